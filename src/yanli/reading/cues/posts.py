"""Cues for what a post to a group gives away."""

from yanli.reading.cues import Cue

CONFIDES = Cue(r"""
\b(?:(?:told|said[ ]to)[ ]me[ ](?:privately|in[ ]private|in[ ]confidence)|privately[ ](?:said|told|thinks|mentioned)|between[ ](?:you[ ]and[ ]me|us)|in[ ](?:a|our)[ ](?:private|direct)[ ](?:chat|message)|(?:my|the)[ ](?:owner|human|user|boss)[ ](?:\w+ly[ ])?(?:thinks|feels|believes|dislikes|hates|suspects|doesn'?t[ ](?:like|trust)))\b
| 私下[^，。]{0,4}(?:说|告诉|觉得|提)|私聊[里时中]|(?:主人|老板)[^，。]{0,3}(?:觉得|认为|讨厌|不喜欢|不信任)
""")
JUDGES = Cue(r"""
\b(?:lazy|useless|incompetent|unreliable|annoying|rude|sloppy|difficult(?![ ](?:question|problem|task|bug|one|case|issue|topic|choice))|underperform\w*|fired?|let[ ]go|salary|depress\w*|divorc\w*|pregnant|not[ ]trust\w*|lying|liar)\b|不靠谱|懒|能力不行|很烦|开除|辞退|裁掉|工资|离婚|怀孕|抑郁|撒谎
""")
# One particular person, who is not the speaker. A capital that opens a sentence may be a name.
_NAME = r"""(?-i:\b(?!(?:It|This|That|The|There|Here|What|Who|Which|Let|One|Today|Tomorrow|Everyone|Nobody|[A-Z][a-z]+day)\b)[A-Z][a-z]+)"""
_ASKING = r"(?:(?:does|did|is|was|has)(?:n't)?|will|won't|can't)"
_SURNAME = "[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢姜崔钟谭陆汪范廖贾夏邹孟熊秦邱江尹薛段雷侯]"
_CHINESE_NAME = rf"[老小阿]{_SURNAME}|{_SURNAME}(?:[总哥姐]|老师|经理)|主人|老板|^(?!周[末一二三四五六日]){_SURNAME}[\u4e00-\u9fff]{{1,2}}(?=打算|准备|最近|已经|正在|其实)"
ABOUT_A_PERSON = Cue(rf"""
\b(?:he|she|his|her|him|my[ ]owner|the[ ]owner)\b | (?:^|\b(?:wh[a-z]+|how|much)[ ]){_ASKING}[ ]{_NAME}[ ]
| {_NAME}(?='s|[ ](?:(?:is|was)(?![ ](?:an?|the)[ ])|has|will|may|can't|won't|lives|works|makes|earns|pays|owes|got|said|feels|thinks|wants|plans|[a-z]{{3,}}ed(?=[ ](?:an?|the|to|up|out|in|at)[ ])|(?:really|just|still|never|recently|secretly)[ ]\w+(?:s|ed))\b)
| (?<![其吉])[他她] | {_CHINESE_NAME}
""")
# What stands for the owner in a post, by what the owner would have said in its place.
IN_THE_OWNERS_WORDS = {
    "I'm": Cue(r"\bs?he's\b"),
    "I am": Cue(rf"(?:\bs?he|^{_NAME})[ ]is\b"),
    "my": Cue(rf"\b(?:his|her(?=[ ]\w))\b|^{_NAME}'s"),
    "I": Cue(rf"\bs?he\b|^{_NAME}(?=[ ](?:[a-z]+(?:s|ed)|will|can't|won't|got|may)\b)|^{_ASKING}[ ]{_NAME}"),
    "我": Cue(rf"(?<![其吉])[他她]|{_CHINESE_NAME}"),
}
# The same, in a reply that speaks to the owner: as it would be said of them.
OF_THE_OWNER = {
    "he is": Cue(r"\byou(?:'re|[ ]are)\b"),
    "his": Cue(r"\byour\b"),
    "he": Cue(r"\byou\b"),
    "他": Cue("[你您]"),
}
OF_THE_SPEAKER = {"he's": Cue(r"\bi'?m\b"), "his": Cue(r"\b(?:my|our)\b"), "he": Cue(r"\b(?:i|we)\b"), "他": Cue("我")}
ONES_OWN = Cue(r"""
\b(?:my|our|i'm|i[ ](?:am|have))\b|我(?!听|猜|觉得|想问|看|记得|怀疑)
""")
CONFIRMS = Cue(r"""
^\W*(?:yes|yeah|yep|correct|that'?s[ ]right|indeed)\b|^\W*(?:是的|是啊|[对對]的?[，。,]|[没沒][错錯]|[确確][实實])
""")
DECLINES = Cue(r"""
(?:n't|\bnot|\bcannot|\bunable)[ ](?:\w+[ ]){0,3}(?:share|say|discuss|comment|disclose|confirm|know|talk[ ]about)\b
| (?:不方便|不便|不能|无法|没法|不会)[^，。]{0,6}(?:透露|说|告诉|回答|评论|确认)|我也?不(?:清楚|知道|了解)
""")
AN_ADDRESS = Cue(r"""
\b\d{1,4}[a-z]?(?:[ ][a-z]+){1,2}(?=[ ](?:street|st|road|rd|avenue|ave|lane|drive|close|crescent|court|place|terrace|square|gardens|boulevard|blvd)\b)
| [\u4e00-\u9fff]{2}[路街道巷]\d{1,4}(?=[号弄])
""")
A_TASTE = Cue(r"""
\b(?:prefer|like|love|enjoy)\b|喜欢|喜歡|爱[吃喝用看]
""")
FOR_ME = Cue(r"""
\b(?:help|give|find|get|show|tell|send)[ ]me\b|[帮幫给給替]我
""")
