"""Thresholds for commitments and notices, each with its reason."""

REMIND = 0.7  # with no "remind me" in it, and then only with a time and a word to the owner
REMIND_WITHOUT_A_TIME = 0.2  # below it, "remind me…" with no time asks for a fact
WATCH = 0.7  # with no phrase for watching in it
NAMED_WATCH = 0.05  # "keep an eye on" is enough, unless the classifiers rule it out
WATCH_OR_CARE = 0.4  # "watch out for" also means "be careful of"
WATCH_ON_WORK = 0.95  # beside a text or a draft, it is nearly always care over that work
SHORT_ANSWER = 0.7  # a yes, a no or a later in other words
OWN_PURPOSE = 0.5  # it asks for something, so it is no answer to a notice
FOLLOWED_UP = 0.5  # a decision leads to a notice, so it has to be sure
EDIT = 0.4  # it changes a draft, so it is neither a decision to follow up nor a request that recurs
COUNTED_REQUEST = 0.5  # three of these lead to a notice, so each has to be sure
