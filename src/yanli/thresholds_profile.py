"""Thresholds for what the owner says of themselves."""

# Onboarding
AT_WORK = 0.5  # the message asks for something, so it answers no question and overwrites no field
PLACE = 0.1  # the clause names a time zone too, so little more is needed
IN_INTRODUCTION = 0.3  # a clause among others about the owner is probably one more
TELLS = 0.6  # a clause is about its field whatever else it looks like
IN_PASSING = 0.85  # nobody asked, and USER.md is in every prompt
MAYBE_INVENTED = 0.3  # too doubtful to replace a name or a time zone
