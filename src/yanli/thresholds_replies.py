"""Thresholds for reading the agent's replies, the requests behind them and a proposal's reasons."""

# Replies
REPLY = 0.5  # a label on a short reply
LONG_REPLY = 0.8  # the opening or close of a long one looks like a claim or a surrender by chance
WANTS = 0.5  # that the request asked for work or a file, which holds the reply to more
MAY_WANT = 0.25  # that it asked for words only, or called the work off: in doubt a reply is left alone
MOTIVE = 0.5  # that a proposal is for show or for novelty; the owner can still ask for the change

# Lessons
SAME_ERROR = 0.6  # the share of their words that two errors have in common
