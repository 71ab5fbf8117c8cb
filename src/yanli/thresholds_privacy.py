"""Thresholds for what is forgotten or not saved, and for posts to a group."""

# Off the record and forgetting
OFF_RECORD = 0.5  # a miss saves what was meant to leave no trace; a false alarm loses one message, and says so
INCOGNITO = 0.8  # a false alarm loses a whole conversation
ON_RECORD = 0.8  # asked only in an incognito conversation, where little else sounds like it
FORGET = 0.9  # sure enough to hide the message before, which can be undone
MAYBE_FORGET = 0.5  # the agent asks
FORGOT = 0.8  # "I forgot to say that…" must still make its fact
UNFORGET = 0.5  # asked only while something is hidden

# Posts to a group. Each is a closeness in meaning between the post and something private
AMOUNT_GIVEN_AWAY = 0.2  # the same figure turns up by chance in unrelated talk
SENSITIVE_GIVEN_AWAY = 0.3  # with one sensitive word in common
WORD_GIVEN_AWAY = 0.35  # with any word in common, in a post about a person
TOPIC_GIVEN_AWAY = 0.45  # with most words in common, in a post about nobody
GIVEN_AWAY = 0.5  # with no word in common, in a post about a person
