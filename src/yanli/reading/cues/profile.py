"""What the owner says of themselves."""

from yanli.reading.cues import Cue

# A clause that gives a name. `bare` wording gives many other things too, and `plain` wording opens sample texts.
NAME = Cue(r"""
(?:^|\b(?:and|but)[ ])
  (?:(?:actually|no|oh|ok|so|also|sorry|hi|hey|hello|there|please|just|you[ ]can|people|everyone|from[ ]now[ ]on|i'?d[ ](?:rather|prefer)[ ](?:that[ ])?you)[ ]){0,4}
  (?:call(?:ed)?[ ]me|i[ ](?:now[ ])?go[ ]by|i[ ]prefer[ ]to[ ]be[ ]called|change[ ]my[ ]name[ ]to|my[ ]name(?:'?s|[ ]is)[ ](?:actually|now)
    |(?P<plain>my[ ]name(?:'?s|[ ]is))|(?P<bare>i'?m|i[ ]am|name:)(?=[ ](?-i:[A-Z][a-z])))[ ]
  (?!(?:back|later|soon|now|asap|maybe|anytime|crazy|paranoid|lazy|stupid|silly|naive|picky|old\S*|wrong|misspelled|that|this|it|please|sometime|if|when|after|before|once)\b)
  (?P<name>[^\s,.!]{1,20}(?:[ ](?-i:[A-Z])[a-z]+)?)(?:[ ](?:instead|please|now|from[ ]now[ ]on|not[ ]\w+)){0,2}(?=\W*$|[ ](?:and|i|my)\b)
| ^(?:你好)?(?:(?:以[后後]|今[后後]|[还還]是|[请請]|改|你|就|都|那|可以|直接|大家){0,4}(?:叫|喊|[称稱]呼)我|(?:其[实實]我|我其[实實]|我改名)叫|我的名字其[实實][是叫]
    |(?P<plain_zh>我的名字[是叫])|(?P<bare_zh>我叫))[ ]?
  (?!起床|去|了|一[声聲下]|吃)(?P<name_zh>[^\s，。！,]{1,6}?)(?:就[好行可]以?了?|即可|好了|吧)?$
""")
# The words before a place. Where the owner only is, and may not live, is `here`.
PLACE = Cue(r"""
\bmy[ ]time[ ]?zone(?:'s|[ ](?:is|has|should|changed|to))\b(?![ ]not\b)(?:[^,.]{0,12}\bfrom[ ][^,.]{1,30}?[ ]to\b)?
| ^time[ ]?zone\b|^(?:please[ ])?(?:change|set|switch|update)[ ](?:the[ ])?time[ ]?zone[ ]to\b
| \b(?:i|we)(?:'ve|[ ]have)?[ ](?:just[ ])?(?:moved|relocated)[ ](?:back[ ])?(?:from[ ][^,.]{1,30}?[ ])?to\b
| \bi[ ](?:now[ ]|actually[ ])?live[ ]in\b|(?:^|\bi(?:'?m|[ ]am)[ ])(?:now[ ]|actually[ ])?(?:(?:based|living|located)[ ]in|on(?=[ ][\w ]{2,20}[ ]time\b))
| ^(?:[请請把帮幫我的现現在]){0,6}[时時][区區](?:[现現]在|[从從].{1,8}?)?(?:[是改换換设設:：]|[应應][该該])
| ^(?:我[们們家]?)?(?:已[经經]|[刚剛]|[现現]在|最近|其[实實]|上[个個]?[周週月])*(?:[从從].{1,8}?)?(?:搬[到去来來家]|移居|定居|常[驻駐]|住在|生活在)
| (?P<here>\bi(?:'?m|[ ]am)[ ]in(?![ ](?:an?|my|love|charge|touch)\b)|^我?(?:人在|坐[标標]|住|在(?=.{2,4}(?:工作|上班|生活))))
""")
NOT_FOR_GOOD = Cue(r"""
\b(?:this[ ](?:week|month)\w*|until|till|trip|visit\w*|holiday|vacation|temporar\w+|today|for[ ](?:now|the|a|\w+[ ](?:days|weeks))|ago|in[ ](?:19|20)\d\d|used[ ]to|if|hotel)\b
| 出差|旅[游遊行]|度假|[这這][周週几幾两兩]|[暂暫临臨][时時]|今[天晚]|酒店|如果|要是|打算|以前|年前
""")
# The words around it are not the owner's own story. A `game` goes on for several turns.
STAGED = Cue(r"""
(?P<game>\b(?:role-?[ ]?play(?:ing)?|pretend|mock[ ]interview|in[ ]character|let'?s[ ]practi[sc]e|you[ ](?:be|play)[ ]the|i'?ll[ ](?:be|play)[ ](?:the|a))\b
  |扮演|假[装裝]|模[拟擬]面[试試]|陪我[练練]|[练練][习習]?(?:一下)?口[语語])
| \b(?:translate|proofread|suppose|imagine|hypothetically|(?:this|example|sample)[ ]sentence|my[ ](?:grammar|character)|(?:for|in)[ ](?:the|this)[ ](?:[\w&]+[ ])?(?:game|story|scene|exercise|demo|campaign))\b
| [帮幫]我翻[译譯]|翻[译譯](?:成|一下|[:：])|假[设設如]|造句|例句|[这這]句|[剧劇]本|[游遊][戏戲][里裡中]
""")
# What is to become of the questions. Each group is named for a mode of ONBOARDING.md.
WISH = Cue(r"""
(?P<skip>\bskip[ ](?:the[ ])?(?:rest|questions|onboarding|it|that|this|all)\b|^skip\W*$|\bno[ ](?:more[ ])?(?:questions|onboarding|interview)\b|stop[ ]asking
  |跳[过過]|(?:[别別]|不用)[问問]了|不想回答|其[他余它]的?(?:不用|算了|免了|就不))
| (?P<drip>\bask[ ]me[ ](?:the[ ]rest[ ])?later\b|\b(?:bit|little)[ ](?:by[ ]\w+|at[ ]a[ ]time)|\bone[ ]a[ ]day\b|^drip\b|(?:以[后後]|改天|回[头頭]|晚[点點])再[问問]|慢慢(?:[问問]|了解)|每天[问問])
| (?P<interactive>\b(?:let'?s|start|begin|do|resume|continue)\b[^.?!]{0,20}\bonboarding(?:[ ](?:now|again|please|questions))?\W*$|^onboard(?:ing)?\W*$|get[ ]to[ ]know[ ]me
  |[开開]始(?:引[导導]|初始化|[ ]?onboarding)吧?\W*$|(?:[认認][识識]|了解)一下我(?![们們的]))
""")
NO_ANSWER = Cue(r"""
\W*(?:pass|next|no[ ]idea|not[ ]sure|dunno|(?:i[ ])?don'?t[ ]know|nothing|none|下一[个個题題]|不知道|[没沒]想好|[没沒]有|[过過])\W*
""")
# The owner turns from the question: to something else, to a courtesy, or to leave.
ASIDE = Cue(r"""
^\W*(?:(?:oh|ah|ok)\W+)?(?:by[ ]the[ ]way|btw|fyi|unrelated|before[ ]i[ ]forget|remember|note[ ]that|(?:hang|hold)[ ]on|wait\b|[对對]了|[顺順]便|另外|[话話][说說]|[记記][住一]|等一?下)
| ^(?:\W*(?:thanks?|you|thx|cheers|ok(?:ay)?|cool|lol|ha(?:ha)+|hm+|hi|hello|[谢謝]{2}|好的|哈哈|嗯|你好)){1,5}\W*$
| \b(?:(?:good)?bye|good[ ]?night|see[ ](?:you|ya)|talk[ ](?:later|soon)|ttyl|gotta[ ](?:go|run))\b|再[见見聊]|拜拜|晚安|回[头頭]?[见見聊]|先[这這][样樣]|先忙
""")
# A whole sentence about something, where an answer would be a phrase.
NEWS = Cue(r"""
^\W*(?:the|my|our|his|her|their|there|it)\b[^.,]{0,40}?(?:\b(?:is|are|was|were|has|had|got|comes?|came|arrives?|starts?|needs?|broke|died|called|said)|'s)\b
| [号號码碼址]是|是\d|^(?:我[家的]?)?[^\n我想]{1,8}[坏壞到来來丢丟]了
""")
# What somebody does for a living, which is no project of theirs.
OCCUPATION = Cue(r"""
(?:i'?m|i[ ]am|i[ ]work[ ]as|working[ ]as)[ ]an?[ ] | (?:i[ ])?work[ ](?:in|at|for|as)[ ] | an?[ ].*[ ]by[ ](?:trade|profession) | my[ ](?:job|occupation|profession)[ ]is
| 我?(?:[现現]在|目前)?(?:是?[做搞干幹].{1,12}的(?:工作)?$|是(?:一?[名个個位]|自由|[独獨]立)|是?.{0,8}(?:[师師员員]|[经經]理)$|[从從]事|在.{1,12}(?:上班|工作|任[职職])$|的?(?:[职職][业業]|工作)是)
""")
AT_WORK_ON = Cue(r"""
\b(?:working[ ]on|building|writing|making|launching|busy[ ]with)\b|在[做忙写寫搞]
""")
# How an agent puts each question, and the offer to ask them, in its own words.
ASKS_FOR = {
    "offer": Cue(
        r"\b(?:(?:12|twelve|dozen|few|some|of|short|quick|brief|simple)[ ]questions|get(?:ting)?[ ]to[ ]know|know[ ]you|about[ ](?:you|yourself)|onboarding|introduce[ ]yourself)\b|(?:12|十二|[问問][你您]?.{0,3})[ ]?[个個些](?:[简簡][短单單]的?|小)?[问問][题題]|(?:了解|[认認][识識])(?:一?下)?[你您]|[对對][你您].{0,4}了解|介[绍紹]一?下自己|自我介[绍紹]"
    ),
    "name": Cue(
        r"\b(?:(?:call|address)[ ]you\b(?![ ](?:at|back|later|when|tomorrow))|your[ ](?:\w+[ ])?name|(?:be|being)[ ]called|you[ ]go[ ]by|who[ ]am[ ]i[ ](?:talking|speaking))|[称稱]呼|(?:怎[么麼]|如何)叫[你您]|叫[你您]?(?:什[么麼]|啥)|[你您]的?(?:名字|大名)|[贵貴]姓"
    ),
    "timezone": Cue(
        r"\b(?:time[ ]?zone|(?:what|which)[ ](?:city|part[ ]of[ ]the[ ]world)[ ](?:or|are|do[ ]you[ ]live)|where(?:abouts)?[ ](?:\w+[ ]){0,4}you[ ](?:\w+[ ])?(?:based|live|located|living)|where(?:abouts)?[ ](?:in[ ]the[ ]world[ ])?are[ ]you\W*$)|[时時][区區]|[在住]哪[个個座]?城市|[你您人](?:[现現]在|平[时時]|常)?[住在]+哪[里裡儿]?\W*$|坐[标標]"
    ),
    "style": Cue(
        r"\b(?:communicat\w+|(?:talk|write|written|speak|reply|respond)[ ](?:to|with)[ ]you|be[ ]written[ ]to|(?:my|like[ ](?:your|the))[ ](?:answers|replies|responses|messages)|(?:brief|short|direct|concise|casual)\b.{0,30}\b(?:detailed|thorough|formal))|[沟溝]通|交流[方风風]|[说說][话話]?(?:方式|[风風]格)|(?:怎[么麼样樣]+|如何).{0,3}[跟和][你您]|(?:[简簡][短洁潔]|直接).{0,14}[详詳][细細]|[详詳][细細].{0,14}[简簡][短洁潔]"
    ),
    "peeves": Cue(
        r"\b(?:annoy\w*|peeves?|irritat\w+|bugs?[ ]you|drives?[ ]you|nerves|can'?t[ ]stand|you[ ](?:hate|dislike)|(?:i|me[ ]to)[ ](?:should[ ])?(?:avoid|never))\b|(?<!麻)[烦煩]|[讨討][厌厭]|反感|受不了|不喜[欢歡]|雷[区區点點]"
    ),
    "goal": Cue(
        r"\b(?:your[ ](?:\w+[ ]){0,3}(?:goals?|aims?|priority|objective|focus)|(?:main|big|biggest|top|primary)[ ](?:goal|aim|thing)|working[ ]towards?|(?:trying|hoping|want)[ ]to[ ](?:achieve|accomplish))\b|(?:[你您]|主要|最大|眼下|目前|最近).{0,10}目[标標]|最想(?:做成|[实實][现現]|完成|[达達]成)"
    ),
    "vision": Cue(
        r"\b(?:(?:a|one)[ ]year|(?:12|twelve)[ ]months|next[ ]year|success|winning)\b|一年[之以]?[后後]|明年|算是?成功"
    ),
    "ideal": Cue(
        r"\b(?:ideal|dream|perfect)[ ](?:life|day)|\blife[ ](?:be[ ]|look[ ])?like|\bworked[ ]out|理想|(?:[样樣]的|想[过過].{0,6})(?:生活|日子)"
    ),
    "hours": Cue(
        r"\b(?:productive|work[ ]best|best[ ]work|your[ ]best|sharpest|most[ ]focused|morning[ ]person|night[ ]owl|early[ ]bird)\b|效率|[状狀][态態]最|精力|夜[猫貓]|最[专專]注"
    ),
    "pace": Cue(
        r"\b(?:async\w*|real[ -]time|live[ ](?:exchanges?|chats?|back)|read[ ]later|back[ -]and[ -]forth)\b|即[时時]|[实實][时時]|[异異]步|留言"
    ),
    "projects": Cue(
        r"\b(?:you(?:'re|[ ]are)?[ ](?:\w+[ ])?working[ ]on|(?:your|any|what)[ ](?:\w+[ ])?projects|your[ ]plate|keeping[ ]you[ ]busy)\b|手[头頭上]|在忙|在做(?:些|点)?(?:什[么麼]|啥|哪些)|(?:什[么麼]|哪些)[项項]目"
    ),
    "people": Cue(
        r"\b(?:(?:key|important|main)[ ]people|people[ ](?:\w+[ ]){0,4}(?:know|life|matter)|who[ ](?:\w+[ ]){0,5}know[ ]about|any(?:one|body)[ ](?:\w+[ ]){0,3}know|who[ ]matters)\b|(?:重要|[关關][键鍵]|身[边邊])的?人|哪些人"
    ),
    "personality": Cue(
        r"\b(?:personality|persona|vibe|character[ ](?:would|should|do)|(?:like|want)[ ]me[ ]to[ ](?:be|come[ ]across)|kind[ ]of[ ]assistant)\b|性格|人[设設]|[个個]性|希望我是|[样樣]的助[手理]"
    ),
}
# A question that has no question mark.
INVITES = Cue(r"""
\b(?:tell[ ]me|let[ ]me[ ]know|i'?d[ ](?:love|like)[ ]to|(?:i'?m[ ])?curious|if[ ]you(?:'d)?[ ](?:like|want)|happy[ ]to|i[ ]can[ ]ask)\b|告[诉訴]我|[说說]{2}|聊聊|想(?:知道|[问問]|了解)|[愿願]意的[话話]|可以[问問]
""")
# In such talk, "the time zone" is a machine's.
TECHNICAL = Cue(r"""
`|\b(?:servers?|cron\w*|database|docker\w*|containers?|config\w*|scripts?|logs?|timestamps?|api|env|tz|deploy\w*|spreadsheet|dashboard|events?|invite|code|system)\b|服[务務]器|[数數][据據][库庫]|容器|配置|[脚腳]本|日[志誌]|[时時][间間]戳|代[码碼]|部署|系[统統]|定[时時]任[务務]|表格
""")
A_MACHINES_ZONE = Cue(r"(?<![a-z])utc(?![a-z]|[ ]?[+-])|time[ ]?zone[ ]?=")
OF_ONESELF = Cue(r"\b(?:i|my|we)\b|(?<![帮幫给給替])我|^(?:now[ ])?(?:based|living)\b|搬|住")
