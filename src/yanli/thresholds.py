"""Every threshold on a chance or a score, with its reason. A chance runs from 0 to 1."""

# The classifiers
WORDING_SHARE = 0.35  # of a label's logit; the two classifiers err in different places
MODEL_SHARE = 0.75  # with the share above, over 1: where both agree, that is more than either alone
WORTH_READING = -3.0  # a logit by wording, below which the slow model is not asked about a pair

# Statements
SIGNAL = 0.25  # a missed signal costs more than a needless line in SESSION-STATE.md
SIGNAL_IN_LONG_MESSAGE = 0.7  # among many sentences, some look like one by chance
KIND = 0.45  # for each kind beyond the likeliest
INVENTED = 0.5  # role-play, sample text or somebody else's wish
FOREIGN = 0.8
LASTING = 0.6  # sure enough for MEMORY.md
RULE = 0.75  # sure enough to be shown on every turn
FORM = 0.6  # sure enough to be shown in groups too
GUESS = 0.15  # it may be lasting or a rule, so it is recalled as one would be
LEANS = 0.5  # it cannot be understood without the turn before
PERSONAL = 0.5  # it is about the owner, and so holds in every project
PERSONA = 0.6
TASK = 0.4
GUESSED_TASK = 0.15  # with none open, a doubtful one is better than none
RESUME = 0.5
REQUEST = 0.3  # it is shown loosely related memories too
MAYBE_REQUEST = 0.05

# Changes
MAY_REPLACE = 0.3  # both are shown, so a wrong guess costs a line of context
MAY_REPLACE_A_RULE = 0.6  # that line would be shown on every turn
CORRECTS = 0.15  # enough to look further for what it corrects
REPLACES = 0.6  # retiring needs the words themselves as well: see reading/changes.py
