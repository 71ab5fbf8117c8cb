"""Thresholds for holds and approvals."""

# Holds
GUESSED_BAN = 0.9  # with no cue to back it; a wrong one costs the owner a question
SPECIFICATION = 0.6  # it says what a program is not to do, so the agent is at most asked first
SURE_SPECIFICATION = 0.75  # it makes no hold at all
GO_AHEAD = 0.8  # counts only for a message that names nothing, so it can mean little else
