"""Every threshold on a chance or a score, with its reason. A chance runs from 0 to 1."""

# The classifiers
WORDING_SHARE = 0.35  # of a label's logit; the two classifiers err in different places
MODEL_SHARE = 0.75  # with the share above, over 1: where both agree, that is more than either alone
# Added to a logit by wording alone. That classifier is timid, and takes "I am…" for sample text.
WORDING_ALONE = {"signal": 0.5, "lasting": 1.0, "rule": 1.7, "form": 1.7, "persona": 2.6, "task": 0.5}
WORDING_ALONE |= {"invented": -2.2, "leans": -3.1, "resume": -0.2}

# Statements
SIGNAL = 0.22  # a missed signal costs more than a needless line in SESSION-STATE.md
SIGNAL_IN_LONG_MESSAGE = 0.7  # among many sentences, some look like one by chance
KIND = 0.45  # for each kind beyond the likeliest
INVENTED = 0.5  # role-play, sample text or somebody else's wish, so at most a guess
SURELY_INVENTED = 0.8  # not even that
FOREIGN = 0.8
LASTING = 0.9  # sure enough for MEMORY.md. In real talk, one message in twenty belongs there
LASTING_IN_LONG_MESSAGE = 0.95  # among many sentences, and perhaps pasted ones
PLAINLY_LASTING = 0.85  # for a short statement that says nothing else
PLAIN_AND_OWN = 0.6  # the same, where it gives a value of the owner's, or only the more timid classifier read it
AN_ORDER = 0.65  # it is a rule or a one-off, and not a fact
RULE = 0.97  # sure enough to be shown on every turn
SAID_TO_STAND = 0.6  # for a rule that also says "from now on", "always" or the like
FORM = 0.6  # sure enough to be shown in groups too
FORM_EVERYWHERE = 0.75  # and in other projects, where "use tabs" would be wrong
GUESS = 0.13  # it may be lasting or a rule, so it is recalled as one would be
LEANS = 0.25  # it cannot be understood without the turn before
PERSONAL = 0.5  # it is about the owner, and so holds in every project
PERSONA = 0.5
SAME_LINE = 0.5  # of their words in common, with which a line that lost its comment is one of ours reworded
TASK = 0.4
GUESSED_TASK = 0.15  # with none open, a doubtful one is better than none
# The share of a message's words that the task has too, plus the chance that it leans on the turn before
SAME_WORK = 0.35  # a remark that is taken for the task does more harm than a new task that is taken for a step
SAME_WORK_OF_AN_ORDER = 0.5
AFTER_A_PAUSE = 0.8  # how much the words count then
ORDER_LEANS = 0.4  # how much of that chance counts for a plain order, so that it is never enough alone
NAMES_THE_WORK = 0.5  # the share of the words of "pick up the invoice thing" that a task has
RESUME = 0.55
ASKS_TO_RESUME = 0.25  # a question loses nothing by being shown earlier work
REQUEST = 0.3  # it is shown loosely related memories too
MAYBE_REQUEST = 0.05

# The agenda
AGENDA_WORTH_A_LOOK = -5.0  # a logit by wording. Below it, a remark is not given to the slower classifier
MAY_BE_COMING = 0.1  # it is listed when the owner asks, and never raised
COMING = 0.25
COMING_IN_A_PROJECT = 0.85  # most dates there belong to the work
NOT_THEIR_PLAN = 0.95  # that it is role-play or sample text. A plain list of dates looks much like one
ASKS_WHAT_IS_ON = 0.4
MAY_ASK_WHAT_IS_ON = 0.12  # of a day that it names. A wrong guess costs a few lines, and none if that day is clear
NAMES_AN_ENTRY = 0.5  # of the shorter one's words
SAME_OCCASION = 0.5  # closeness in meaning, where no word is shared

# Recall. A fact's score is its closeness in meaning and a bonus for words in common; a thread's has a greater bonus
LOOSELY_RELATED = 0.15  # a taste, where advice is asked
THREAD = 0.12  # a short one, for a new subject: "my hoover" shares nothing with a talk of vacuums
LONG_THREAD_MORE = 0.5  # a long one costs more, and matches by chance
BEHIND_THE_BEST = 0.6  # an older one that far below the best is left out
THREAD_GAINS = 0.5  # a thread rarely scores more than this above its passage, so one further off is not weighed
THREAD_FOR_SMALL_TALK = 0.62
THREAD_AFTER_A_PAUSE = 0.7  # for a message that asks nothing, and mostly goes on where it stopped
THREAD_AT_WORK = 0.8  # all of a project's talk is alike, and its agent can search for more
THREAD_ASKED_FOR = 0.5  # at work too, when the owner asks what was said before
THREAD_IN_MID_TALK = 0.85
MID_WORK_MORE = 0.25
LEANS_ON_THIS_TALK = 0.5  # the chance that "try it again" needs the turn before, and so no other talk

# Changes
MAY_REPLACE = 0.3  # both are shown, so a wrong guess costs a line of context
MAY_REPLACE_A_RULE = 0.6  # that line would be shown on every turn
MAY_REPLACE_UNALIKE = 0.8  # a passing remark that has no word of the old fact: "too slow, switched to Zen"
CORRECTS = 0.15  # by wording alone
MAY_CORRECT = 0.005  # enough to look further for what it corrects: an implied change scores low, and plain talk lower
FAINT_SIGNAL = 0.02  # too little to be kept, unless it changes something
NEAR_A_CORRECTION = 0.05  # closeness to where an earlier version would lie. One true change in 100 is further off
NEAR_A_CHANGE = 0.16  # the same where nothing sounds like a correction, so that only a close fact is changed
NOT_RULED_OUT = 0.1  # where the words themselves make a change sure: see reading/replacements.py

# A language model's reading: when, in seconds and the owner's messages
QUIET = 600  # after so long, a conversation has paused
MESSAGES_A_CALL = 10  # on average. While the calls are ahead of that, a quiet conversation waits for more
GATHERS_FOR = 8 * 3600  # but no longer than this
RUNS_LONG = 24  # messages, which are read without waiting for a pause
READ_WITHIN = 7 * 86_400  # older turns are history, and are read only when the owner asks
ANSWER_WITHIN = 900
# How much, in tokens
READ_AT_ONCE = 10_000  # of turns. Models overlook more in a longer prompt
READ_AT_LEAST = 1500  # with less left of the day's budget, a call would be mostly instructions
AN_EXCHANGE = 800  # at most, once it is shortened
BESIDE_A_TURN = 6
BESIDE_THE_TURNS = 2000  # the instructions, the known facts and the answer
# The check. Each is a share of a note's words, unless it says otherwise
GROUNDED = 0.4  # in its turns. The rest may be rewording
ADDS_TO_A_NOTE = 0.15  # only in a turn just before those, which is then a source too
OWN_RULE = 0.7  # in the owner's own words, for a standing rule
BORROWED = 0.25  # in one text from outside, and not in the owner's words: it is then not theirs
MOSTLY_BORROWED = 0.5  # the same of a reply or of a local file, with which any talk of the work shares words
RESTATES = 0.6  # of a fact's words, in a note that stands for it
REFUSED_SHARE = 0.34  # of a model's entries. With more, it retires nothing
REFUSED_AT_LEAST = 4  # entries, before a model is judged by that share

# Commitments and notices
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
MATTERS = 0.4  # that a decision lasts. What to have for lunch is not asked about a week later

# The brief, in seconds
BRIEF_IN_QUIET_HOURS = 2 * 3600  # the owner chose its time, so for this long after it quiet hours give way
PUSHES_FOR = 14 * 86_400  # a host that confirmed a push so lately will push the brief too
TIME_TO_ACT = 2 * 3600  # what begins sooner after the next brief cannot wait for it
RAISED_AHEAD = 4 * 3600  # and is raised this long before it begins, or on the evening before
WAITING_SHOWN_AHEAD = 7 * 86_400  # of the day on which somebody is to be chased
SAME_WARNING = 7 * 86_400  # is not given twice within this time
HAS_BEEN_TRIED = 2 * 86_400  # after so long, to speak of a decision is to tell how it is going
BRIEF_GOT_READY = 3600  # so long before it goes, promises for that morning are kept and a model looks it over
LONG_SILENT = 4 * 86_400  # without a brief. Then an offer, or a draft for a plan, may be a message by itself

# Holds
GUESSED_HOLD = 0.9  # with no cue to back it; a wrong one costs the owner a question
SPECIFICATION = 0.6  # it says what a program is not to do, so the agent is at most asked first
SURE_SPECIFICATION = 0.75  # it makes no hold at all
GO_AHEAD = 0.8  # counts only for a message that names nothing, so it can mean little else

# Onboarding
AT_WORK = 0.5  # the message asks for something, so it answers no question and overwrites no field
PLACE = 0.1  # the clause names a time zone too, so little more is needed
IN_INTRODUCTION = 0.3  # a clause among others about the owner is probably one more
TELLS = 0.6  # a clause is about its field whatever else it looks like
IN_PASSING = 0.85  # nobody asked, and USER.md is in every prompt
MAYBE_INVENTED = 0.3  # too doubtful to replace a name or a time zone

# Replies
REPLY = 0.5  # a label on a short reply
LONG_REPLY = 0.8  # the opening or close of a long one looks like a claim or a surrender by chance
WANTS = 0.5  # that the request asked for work or a file, which holds the reply to more
WANTS_NOTHING = 0.1  # under this chance of a task, a reply that speaks of work is looking back
MAY_WANT = 0.25  # that it asked for words only, or called the work off: in doubt a reply is left alone
MOTIVE = 0.5  # that a proposal is for show or for novelty; the owner can still ask for the change

# The clock, in seconds
CLOCK_HOLDS = 1800  # a new time that lasts so long is believed
CLOCK_GAP = 2 * 3600  # a longer gap between ticks may be a mistake; a shorter one makes no reminder count as missed
CLOCK_LEAP = 3 * 86_400  # after a longer silence, nothing is erased for its age until the new time has held

# Lessons
SAME_ERROR = 0.6  # the share of their words that two errors have in common

# OpenClaw's first conversation. Past either of these the files are written, and the host ends it
FIRST_RUN_SECONDS = 3600  # from the first message
FIRST_RUN_TURNS = 200

# Off the record and forgetting
OFF_RECORD = 0.5  # a miss saves what was meant to leave no trace; a false alarm loses one message, and says so
OFF_RECORD_IN_OTHER_WORDS = 0.85  # with no word of saving, notes or memory
INCOGNITO = 0.8  # a false alarm loses a whole conversation
ON_RECORD = 0.8  # asked only in an incognito conversation, where little else sounds like it
FORGET = 0.85  # sure enough to hide the message before, which can be undone
MAYBE_FORGET = 0.5  # the agent asks
FORGOT = 0.8  # "I forgot to say that…" must still make its fact
UNFORGET = 0.5  # asked only while something is hidden

# Posts to a group. The chance that a sentence tells of somebody's private affairs
DISCLOSES = 0.5
MAY_DISCLOSE = 0.1  # enough where it names a person, and a matter that the owner has told of
TELLS_NOTHING = 0.05  # of anybody's affairs, so that a few words or a topic in common give nothing away
# Its closeness in meaning to something private. Among a few hundred messages, the nearest scores 0.3 to 0.5 by chance
FIGURE_OF_A_PERSON = 0.15  # the same figure, said of somebody
GIVEN_AWAY_WITH_MORE = 0.3  # the same figure and a word; or it discloses, of somebody, and the owner's words did too
GIVEN_AWAY_IN_PART = 0.45  # with one other sign: the same amount or matter, half of the words, or that it discloses
GIVEN_AWAY_OF_A_PERSON = 0.55  # it is about somebody, or has most of the words
GIVEN_AWAY = 0.68  # with no other sign

# Two texts about one thing. Each is a share of the shorter one's words, unless it says otherwise
ABOUT_AN_OCCASION = 0.5  # the share of its nouns that a message has, for the reminder to be shown
IS_THE_OCCASION = 0.66  # and for it to be closed
NAMES_AN_ITEM = 0.3  # only the best fit is taken, so little is needed
NAMES_A_NOTICE = 0.5  # every notice above it is answered
COVERS_A_PROMISE = 0.5  # a job or a reminder stands behind it, so it is not tracked
SPEAKS_OF = 0.5  # a message is about an item, a promise or a decision
SAME_TURN = 0.8  # a hook and a transcript have one turn, with a secret or an attachment in only one of them
SAME_CORRECTION = 0.5  # three of these lead only to a proposal, which the owner decides
SAME_REQUEST = 0.44  # closeness in meaning, plus half the share of all their words that both have
SAME_REQUEST_BY_WORDS = 0.3  # that share alone, without the models
