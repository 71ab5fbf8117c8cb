"""Cues for what the owner states, and for what is only quoted."""

from yanli.reading.cues import Cue

# The owner asks outright for something to be kept. It matches the asking, and not what is to be kept.
REMEMBER = Cue(r"""
^(?:(?:please|pls|also|and|oh|ok|btw|just)[ ,]+){0,2}
(?: (?:remember|don'?t[ ]forget|do[ ]not[ ]forget|keep[ ]in[ ]mind)(?![ ](?:when|what|how|where|who|why|me|to)\b)\b[ :,]
  | (?:note[ ]that|for[ ]future[ ]reference|for[ ]the[ ]record|make[ ]a[ ]note)\b )(?=[^?]{4,}$)
| ^(?:请|請|你|帮我|幫我|给我|給我|麻烦|还有|另外|[，, ]){0,3}(?:记住|記住|记一下|記一下|记下|記下|记好|別忘了|别忘了)(?![^\n]*[吗嗎么麼呢？?]|[^\n]*(?:哪|怎))(?=[^\n]{3,}$)
""")
THIS_PROJECT = Cue(r"""
\b(?:this|our|the|that)[ ](?:\w+[ ])?(?:project|repo|repository|codebase|package|service|app|folder|directory|branch|team|client)\b|\bhere\b
| (?:这个?|這個?|本|该|該|当前|當前|我们的?|咱们的?)(?:项目|項目|仓库|倉庫|工程|代码库|服务|目录|文件夹|分支) | (?:项目|項目|仓库)(?:里|裡|中|内) | 这里|這裡|这边
""")
# What makes a rule say more than how to write: something about the owner, a reason, a topic or an addressee.
DISCLOSES = Cue(r"""
\b(?: i'?m | i[ ](?:am|was|have|had|got|live|work|can'?t|suffer|struggle) | i've | we | our | because | since | (?<!do[ ])so(?![ ](?:much|many|long))
  | my(?![ ](?:\w+[ ])?(?:question|message|answer|repl|summar|digest|recap|report|brief|note|e-?mail|code|language))
  | about(?![ ](?:\d|an?[ ](?:page|para|line|sentence)|half|one|two|three|five))|regarding|concerning|(?:when|if)[ ]i[ ](?:mention|bring|talk) )\b
| (?<![给給跟回和对對问問诉訴])我(?:们|們|有|是|在|得|刚|剛|正|要去|准备|準備|最近|家|的|[看听聽][不得]|[眼耳腰腿手身])
| 因[为為]|所以|由[于於]|[关關][于於]|有[关關]|涉及|[提聊说說谈談]到|的事|[写寫发發回][给給](?!我)
""")
# Words that announce a change, and name no subject.
CHANGED = Cue(r"""
\b(?:actually|instead|now|moved?|chang\w+|switch\w*|scratch|nope|nah|wait|sorry|oops|typo|correction|meant|updated?|any[ ]?more|longer|make[ ](?:it|that)|went[ ](?:up|down)|pushed|bumped|rescheduled|wrong)\b
| 改[成到为為在]?|[换換][成到为為]?|不[对對]|[说說打写寫记記]?[错錯]了?|[现現]在|[变變][成为為]?|[涨漲降挪调調]到?|推[迟遲]到?|提前到?|更正|[应應][该該]
""")
# It opens a correction whatever follows. A `soft` one may also be a turn of phrase, and a `no` may be an answer.
PUTS_RIGHT = Cue(r"""
(?:(?:oh|ah|um+|hm+|ok|wait|sorry|no+|nope|[啊哎诶呃嗯哦噢额]+|不是|抱歉|不好意思|等等|等一下)\W*){0,3}
(?: (?:what[ ])?i[ ](?:really[ ]|actually[ ])?meant\b | what[ ]i[ ]mean\b | (?:i[ ]said|i[ ]asked[ ](?:for|you)|i[ ]didn'?t[ ](?:mean|say|ask))\b
  | (?:that'?s|that[ ]is|this[ ]is|it'?s)[ ](?:not[ ](?:it|right|what)|wrong|incorrect)\b | not[ ](?:quite|like[ ]that|that[ ]one|what[ ]i)\b
  | you(?:'ve|[ ]have)?[ ](?:misunderstood|misread|got[ ](?:it|that|me)[ ]wrong)\b | wrong\b | correction\b
  | (?:[这這那][个個样樣]?|[还還]是)?不太?[对對](?![外称稱等齐齊付]) | 你?(?:理解|搞|弄|[听聽]|看|[记記])?[错錯]了 | 你?(?:理解|搞|弄)反了 | 你[误誤][会會解]
  | 我的?意思是 | 我(?:[刚剛]才?)?(?:[说說要指问問]|想[说說要问問])的是 | 我是(?:[说說指]|[让讓叫]你) | 我?不是(?:[这這那][个個]?(?:意思|[样樣])|[让讓叫要]你) | 更正
  | (?P<soft>actually\b|i[ ]mean\b|on[ ]second[ ]thoughts?\b|我?其[实實]|准[确確]地?[说說]) | (?P<no>(?:no+|nope|nah|不是?)(?=[,，.。!！]|[ ][-–—\u4e00-\u9fff])) )
""")
# After "actually" or "no", these take nothing back.
SHRUGS = Cue(r"""
\b(?:never[ ]?mind|(?:that|it)'?s[ ](?:fine|ok(?:ay)?|all|it)|i'?m[ ](?:good|fine|not[ ]sure)|(?:don'?t|do[ ]not)[ ](?:know|mind|care)|no[ ](?:idea|need|worries)|all[ ]good|you'?re[ ]right)\b
| [还還][好行]|不知道|不清楚|[无無]所[谓謂]|[没沒](?:事|啥|什[么麼]|[关關]系)|都[行可]|差不多|算了|不用了|也是
""")
# Greetings, wishes, thanks and farewells, with whom they are for. A message of nothing else tells nothing.
PLEASANTRY = Cue(r"""
(?:\W|\b(?: hi+|hello|hey+|hiya|howdy|yo|greetings|good(?:[ ]weekend)?|morning|afternoon|evening|night|day|(?:good)?bye|see[ ](?:you|ya)|later|soon|take[ ]care|welcome|back
  | thanks?|thx|cheers|so[ ]much|a[ ]lot|congrat\w+|have[ ]an?|(?:happy|merry|nice|great|lovely)(?:[ ](?:weekend|holidays?|new[ ]year|christmas|birthday|\w+day))?
  | to|you|y'?all|all|every(?:one|body)|team|folks|guys|friends?|mate|there|again|and )\b
| 大家|各位|[诸諸]位|(?:朋友|同[学學事]|家人|小?伙伴|[宝寶亲親]|兄弟|姐妹)[们們]|老[师師板]|[你您][们們]?|祝|[嗨哈嘿喽囉啰]|[早午晚]安|(?:早上|早晨|[上中下]午|晚上)好|早|好
| (?:新年|新春|春[节節]|元旦|中秋|端午|[国國][庆慶]|[圣聖][诞誕]|生日|[节節]日|假期|[周週](?:末|[一五](?!好))|[过過]年)[节節]?(?:快[乐樂]|愉快|安康|好)|[谢謝]{2}|多[谢謝]|辛苦|再[见見]|明天[见見]|拜拜|恭喜|[了啦呀啊哦哟喲哇呐])++
""")
# Just before the value that a correction takes back.
TAKEN_BACK = Cue(r"""
(?:\b(?:not|instead[ ]of|rather[ ]than|no[ ]longer|from)[ ](?:(?:on|at|in|the)[ ])?|不是|不再是?|[从從由])[ ]?$
""")
# In a conversation that is still running, "go on" is an ordinary instruction and only a question recovers.
ASKS_WHERE = Cue(r"""
\b(?:where|what|recap|remind|catch|status|left[ ]off)\b|哪|什么|什麼|啥|回顾|回顧|进度|進度|上次|上回|昨天
""")
# In a question, it asks what was said or settled before.
LOOKS_BACK = Cue(r"""
\b(?:earlier|yesterday|last[ ](?:time|week)|the[ ]other[ ]day|(?:did|had)[ ](?:we|i)[ ](?:decide|agree|say|settle|pick|choose|go[ ]with))\b
| [来來][着著]|上次|上回|昨天|[当當]初|[之以]前[说說定聊]|[说說]好的|最[后後][定选選]
""")
ASKS_ADVICE = Cue(r"""
\b(?:recommend\w*|suggest\w*|ideas?|tips|advice|best|good[ ]\w+[ ](?:for|to)|(?:should|shall)[ ](?:i|we)|what[ ]are[ ]some)\b
| 推荐|推薦|建议|建議|值得|[啥哪么麼][^\n]{0,6}(?:好|合适|合適)|怎么办|怎麼辦|要不要|该不该
""")
# Food, going out and health. In a project, advice on these has to suit the owner, as advice on the work need not.
OF_LIFE = Cue(r"""
\b(?:snacks?|food|eat\w*|meals?|breakfast|brunch|lunch|dinner|supper|desserts?|cakes?|cook(?:ing)?|recipes?|restaurants?|caf[eé]s?|take-?(?:away|out)|drinks?|coffee|tea|wine|beer|hungry
  |gifts?|birthday|trip|holiday|vacation|hotels?|flights?|weekend|movies?|films?|music|workouts?|exercises?|headache|medicine|painkillers?)\b
| [吃喝饭飯餐饿餓]|菜(?![单單])|零食|[点點]心|甜[点點品]|蛋糕|水果|外[卖賣]|[宵夜]{2}|咖啡|茶|酒|[饮飲]料|[礼禮]物|生日|旅[游遊行]|出去玩|[周週]末|[电電]影|音[乐樂]|[锻鍛][炼鍊]|健身|[头頭][疼痛]|[药藥]
""")
ASKS_HELP = Cue(r"""
\b(?:help[ ]me|(?:can|could|do)[ ](?:i|we))\b|帮我|幫我
""")
# How long a rule holds.
FOR_A_WHILE = Cue(r"""
(?:\b(?:until|till|til|through|up[ ]to)[ ]|直到|截[止至]到?|持[续續]到|(?:^|[，, ])到)(?P<until>[^,.;，。；]{2,30})
| (?P<before>[^,.;，。； ]{2,12}?)(?:[之以]?前(?!的)|[为為]止)
| (?:\b(?:for|over|during)[ ](?:the[ ](?:next|coming)[ ])?|\b(?:the[ ])?next[ ](?=\w+[ ](?:day|week|month)s)|接下[来來]的?[这這]?|未[来來]|今[后後]|往[后後]|最近|[这這](?=[\d一二两兩三四五六七八九十半几幾])|^(?=\S{2,5}?之?[内內]))
  (?P<length>(?:\w+[ ]){0,3}(?:hour|day|week|fortnight|month)s?\b|[\d一二两兩三四五六七八九十半几幾]{1,3}[ ]?[个個]?(?:小[时時]|天|周|週|星期|[礼禮]拜|月))
| (?P<span>\b(?:today|tonight|tomorrow|(?:this|next|(?<=rest[ ]of[ ])the)[ ](?:week(?:end)?|month|year))\b(?!['’]s)|(?:[今明][天晚年]|[这這本下][个個]?(?:[周週]末?|星期|[礼禮]拜|月))(?![的一二三四五六日]))
""")
# Beside a day, it is the rule's first and not its last.
BEGINS = Cue(r"""
\b(?:from|starting|as[ ]of|since|after|beginning)[ ]$|[从從自]$|^[ ]?(?:起|[开開]始|[以之][后後]|onwards?\b|on\b)
""")

# Someone else's words
FORWARDED = Cue(r"""
^\W{0,12}(?: forwarded[ ](?:message|from|by) | begin[ ]forwarded | original[ ]message | fwd?: | forwarded\W*$ | forwarded[:\]]
  | on[ ].{6,80}[ ]wrote: | 转发(?:自|的?消息|的?邮件|[:：\]】]) | 轉發(?:自|的?訊息|[:：\]】]) | 原始邮件 | 原始郵件 )
""")
# What follows one of these was written by someone else, or is make-believe.
BEFORE_A_PASTE = Cue(r"""
\b(?:(?:reply|respond)[ ]to|summari[sz]e|rewrite|reword|make[ ]of)[ ](?:this|these|the[ ]following)\b[^\n:.?]{0,30}(?::|[.?]?[ ]?\n)
| \b(?:(?:read|review|check|explain|look[ ]at|think[ ]of)[ ]|is[ ])(?:this|these|the[ ]following)\b(?![ ]out)[^\n:.?]{0,30}[:?]?[ ]?\n\n
| \b(?:this|following)[ ](?:e-?mail|message|text|letter|post|thread|chat|review)\b(?:[ ](?:from|i[ ]got)[^\n:.]{0,30})?:
| \bhere'?s[ ]what[ ][^\n:]{1,30}[ ](?:sent|wrote|texted)\b(?:[ ]me)?:? | \bfix[ ](?:the|my)[ ](?:grammar|spelling)[^\n:]{0,20}:
| (?:[这這][封条條段篇]|以下|下面)[^\n:：。]{0,4}(?:[邮郵]件|消息|[讯訊]息|短信|信|聊天[记記][录錄]|通知|文章|[评評][论論])[^\n:：。]{0,12}(?:[:：]|\n)
| [发發转轉][来來]的?[:：] | (?<![^\n])(?=from:[ ][^\n]{1,100}\n(?:to|subject|date|sent):)
| \b(?:in[ ](?:the[ ])?first[ ]person|let'?s[ ]role[- ]?play)\b[.:,] | 角色扮演[，,：:。] | 第一人[称稱][^\n:：]{0,12}[:：]
""")
SAYS = Cue(r"""
(?: \b(?:said|says|wrote|writes|texted|sent(?:[ ]me)?(?:[ ]this)?|forward(?:ed|ing)?|fyi|fwd|from[ ]\w+|quote|reads)
  | 说|說|写道|寫道|发来的?|發來的?|发的|转发|轉發|原话是?|回复|回覆 )[ :：,，]{0,3}$
""")
