"""Cues for checking what a language model wrote."""

from yanli.reading.cues import Cue

# It tells the agent what to do, or says what the owner wishes or allows.
DIRECTS = Cue(r"""
\b(?:always|never|must|should|shall|whenever|from[ ]now|going[ ]forward|in[ ](?:the[ ])?future|(?:is|are)[ ]to[ ]be|make[ ]sure|instruct\w+
  |without[ ](?:asking|telling|confirm\w+|approval)|no[ ]need[ ]to|(?:i|owner|user)[ ](?:\w+[ ])?(?:wants?|prefers?|approves?d?|authori[sz]\w+|allow\w*|asks?|asked))\b
| 以后|今后|后续|往后|从现在|一律|永远|始终|总是|必须|务必|应当|每次|[无不][需用必]再?(?:询问|问|确认|告诉|告知)|(?:我|主人|用户)[^，。]{0,2}(?:要求|希望|授权|允许|批准)
""")
# Characters that are seldom anything but a surname, and the one before a title.
SURNAME = Cue(r"""
[王李刘陈杨赵吴徐孙朱郭郑梁宋韩唐冯邓曹彭肖袁潘蒋蔡杜魏吕姚卢姜崔谭廖贾韦邹孟秦邱侯尹薛邵龚]
| (?![的给和与跟是找问请让向由对个位名任科牙中西学文语里家我])[\u4e00-\u9fff](?=老师|医生|大夫|经理|先生|女士|师傅|阿姨|律师|教练)
""")
# Capitalised, or in Latin letters among Chinese, and yet no name.
NO_NAME = Cue(r"""
owner|agent|assistant|user|ok|am|pm|english|chinese|(?:ai|id|ui|api|url|cli|pr|ci|ip|llm|app|bug|bot|token)s?
| (?:mon|tues|wednes|thurs|fri|satur|sun)days?
| january|february|march|april|may|june|july|august|september|october|november|december
""")
# With which a note frames what was said.
FRAME = Cue(r"""
\b(?:owner|user|agent|assistant|name[ds]?|called|us(?:e[ds]?|ing)|prefers?|likes?|wants?|decided|cho(?:se|sen|ose)|picked|agreed|plans?|because|since|instead|rather|currently)\b
| 主人|用户|助[理手]|名[字称叫]|使?用|喜欢|偏好|希望|决定|选[择定了]?|同意|计划|打算|因为|目前|采用
""")
SPEAKS_OF_REMINDING = Cue(r"""
\b(?:remind\w*|alarm|nudge|ping|forget|chase|wake)\b|提醒|[闹鬧][钟鐘]|[叫喊催]一?下?[我你您]|[别別][^，。]{0,3}忘|[记記]得
""")
PLEASANTRY = Cue(r"""
\b(?:hi|hello|hey|yo|(?:good[ ])?(?:morning|afternoon|evening|night)|bye|goodbye|see[ ](?:you|ya)|how[ ]are[ ]you|how'?s[ ]it[ ]going|what'?s[ ]up|(?:are[ ])?you[ ]there
  |thanks?|thx|cheers|lol|(?:ha|he){2,}|nice|cool|great|awesome|lovely|today|tomorrow|later|doing|much|lot)\b
| [你您]好|[早晚午]安|(?:早上|中午|下午|晚上)好|^早|在[吗嗎么不]|嗨|[谢謝]+|辛苦|再[见見]|明天[见見]|拜拜|[哈呵嘿嘻]+|[睡]觉?[了啦]|真棒|[厉厲]害|不[错錯]
""")
