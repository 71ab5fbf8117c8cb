"""Cues for what a post to a group gives away."""

from yanli.reading.cues import Cue

CONFIDES = Cue(r"""
\b(?:(?:told|said[ ]to)[ ]me[ ](?:privately|in[ ]private|in[ ]confidence)|privately[ ](?:said|told|thinks|mentioned)|between[ ](?:you[ ]and[ ]me|us)|in[ ](?:a|our)[ ](?:private|direct)[ ](?:chat|message)|(?:my|the)[ ](?:owner|human|user|boss)[ ](?:\w+ly[ ])?(?:thinks|feels|believes|dislikes|hates|suspects|doesn'?t[ ](?:like|trust)))\b
| 私下[^，。]{0,4}(?:说|告诉|觉得|提)|私聊[里时中]|(?:主人|老板)[^，。]{0,3}(?:觉得|认为|讨厌|不喜欢|不信任)
""")
JUDGES = Cue(r"""
\b(?:lazy|useless|incompetent|unreliable|annoying|rude|sloppy|difficult(?![ ](?:question|problem|task|bug|one|case|issue|topic|choice))|underperform\w*|fired?|let[ ]go|salary|depress\w*|divorc\w*|pregnant|not[ ]trust\w*|lying|liar)\b|不靠谱|懒|能力不行|很烦|开除|辞退|裁掉|工资|离婚|怀孕|抑郁|撒谎
""")
ABOUT_A_PERSON = Cue(r"""
\b(?:he|she|his|her|him|they|their|my|owner|i[ ](?:am|was|live|earn|work)|i'm(?![ ](?:glad|happy|sorry|afraid|not[ ]sure|here|on[ ]it)))\b|(?-i:\b(?!It|This|That|The|There|What)[A-Z][a-z]+(?:'s|[ ](?:is(?![ ]an?[ ]|[ ]the[ ])|was|has|will|can't|lives|works|makes|earns|said)\b))|他|她|主人|老板|我(?!们|查|看|找|搜|来|帮|推荐|建议|觉得|可以|会|已|这就|整理|试|不)
""")
CONFIRMS = Cue(r"""
^\W*(?:yes|yeah|yep|correct|that'?s[ ]right|indeed)\b|^\W*(?:是的|是啊|[对對]的?[，。,]|[没沒][错錯]|[确確][实實])
""")
A_TASTE = Cue(r"""
\b(?:prefer|like|love|enjoy)\b|喜欢|喜歡|爱[吃喝用看]
""")
FOR_ME = Cue(r"""
\b(?:help|give|find|get|show|tell|send)[ ]me\b|[帮幫给給替]我
""")
