"""Cues for what is raised, offered or prepared unasked. Each only holds something back, or picks among few."""

from yanli.reading.cues import Cue

# Words that two texts on different matters have in common.
OF_ANY_MATTER = Cue(r"""
\b(?:decid\w+|decision|going[ ]with|switch\w*|use|using|send|look|find|ask|work\w*|new|around|round|through)\b|'ll\b
| [决決]定|[定想]好?了|就[这這][么麼]|我[们們]|[帮幫]我|整理|[发發给給]你|不急|一般
""")

# Decisions
AN_OPTION = Cue(r"""
\b(?:(?:option|plan|approach|route)[ ](?:[a-e1-9]|one|two|three)|the[ ](?:first|second|third|last|other|former|latter)(?:[ ](?:one|option))?(?=\W*$|[ ](?:one|option|approach))|(?:that|this)[ ]one|those|these|your[ ](?:idea|plan|suggestion))\b
| 方案[ ]?[一二三四五1-9a-e]|第[一二三四五1-9][个個种種套条條]|[前后後]者|你[说說]的|你的建[议議]|[这這那][个個种種]\W*$
""")
FOR_TODAY = Cue(r"""
\b(?:tonight|for[ ](?:lunch|dinner|breakfast|supper|tea)|takeaway|this[ ](?:afternoon|evening))\b|今晚|中午|[早午晚][饭飯餐]|外[卖賣]|晚上吃
""")
# Nothing comes of it that could work out well or badly.
DECIDES_AGAINST = Cue(r"""
\b(?:decided[ ](?:no|not|against)|(?:not|won'?t[ ]be)[ ](?:going|taking|buying|doing|renewing|moving))\b|不(?:去|[买買]|做|接|[换換]|搬|[报報]|[续續]|考)
""")
AN_OUTCOME = Cue(r"""
\b(?:work(?:s|ed|ing)[ ](?:out|well|fine|great)|going[ ](?:well|fine|badly)|happy[ ]with|lov(?:e|ing)|regret|mistake|turned[ ]out|(?:went|going|switch\w+|moved)[ ]back|gave[ ]up|dropp(?:ed|ing)|scrap\w*|cancell?ed|changed[ ](?:my|our)[ ]minds?|returned|disaster)\b
| 挺好|不[错錯]|好用|[难難]用|[顺順]利|[后後]悔|[换換改]回|放[弃棄]|退[了掉]|取消|不[用办辦搞换換]了|效果
""")

# Requests that a job could serve
THIS_PERIOD = Cue(r"""
\b(?:this[ ](?:morning|week(?:end)?|month)|today|tonight|tomorrow|yesterday|overnight|last[ ](?:night|week|month)|latest)(?:'?s)?\b
| [今明昨][天日晚早]|[这這本上][个個]?[周週月]|最新
""")
A_ROUTINE = Cue(r"""
\b(?:weather|forecast|rain\w*|pollen|air[ ]quality|traffic|commute|trains?|news|headlines|digest|briefing|round-?up|summar\w+|report|prices?|rates?|stocks?|shares|markets?|portfolio|bitcoin|btc|balance|spending|sales|revenue|sign-?ups|orders
  |inbox|e-?mails?|calendar|scores?|standings|trending|top[ ](?:posts|stories)|new[ ](?:posts|papers|releases|listings|issues|jobs|reviews)|open[ ](?:prs|pull[ ]requests|issues|tickets)|back[ ]?up|sync|disk|uptime|stats|metrics|analytics)\b
| 天[气氣]|[气氣][温溫]|下雨|空[气氣]|路[况況]|限[号號行]|新[闻聞]|[资資][讯訊]|[热熱][点點搜榜门門]|[头頭][条條]|[早日周週月晚简簡][报報]|[报報]表|[汇匯彙][总總率]|[总總][结結]|行情|大[盘盤]|股|基金|[价價]|[余餘][额額]|[销銷][量售]|[订訂][单單]|[邮郵][件箱]|比分|[备備]份|同步|磁[盘盤]|多少了
""")
# It points at the work in hand, brings its own material, or asks how and why.
AT_HAND = Cue(r"""
\b(?:this|these|that|those|above|below|attached|here|again|instead|why|how[ ](?:do|can|to|does|would)|what[ ](?:is[ ]an?|does))\b|\bit\b(?![ ](?:going|rain|be))(?<!is[ ]it)|[:：]\W*\w(?!\d\b)|\n|(?:\d+\D+){3}\d
| [这這那][个個些段篇份张張里裡条條]|[上下]面|以[上下]|[刚剛]才|再|重新|[继繼][续續]|[为為](?:什[么麼]|啥)|怎[么麼](?![样樣])|如何(?!\W*$)
""")
# It changes something, which somebody should watch, or makes something new each time.
A_STEP = Cue(r"""
\b(?:commit|push|merge|rebase|deploy|fix|debug|refactor|implement|install|delete|remove|rename|edit|add|create|test(?:s|ing)?|lint|restart|translate|rewrite|caption|reply|buy|pay|book|cost|changes|diff|code|file)\b
| 提交|推送|合[并併]|部署|修[复復改]|改|[实實][现現]|安[装裝]|[删刪]|添加|[创創新]建|[测測][试試]|重[启啟]|翻[译譯成]|文案|回[复覆]|[发發](?:送?[邮郵]件|[给給](?!我))|下[单單]|[买買]|代[码碼]|配置|文件
| \b(?:what'?s[ ]on|what[ ](?:have|do)[ ]i[ ](?:got|have)|do[ ]i[ ]have)\b|(?:啥|什[么麼])(?:事|安排)|[还還]有啥
""")
ON_A_SCHEDULE = Cue(r"""
\b(?:every|each|cron)\b|每[天日周週月个個隔]|定[时時]
""")

# The agent's promises
# It undertakes something, or says that something will reach the owner.
UNDERTAKES = Cue(r"""
\b(?:(?:i|we)(?:'ll|[ ]will|[ ]shall|'m[ ]going[ ]to|[ ]am[ ]going[ ]to)|(?:^|and[ ])will|you(?:'ll|[ ]will|[ ]should)[ ](?:get|have|hear|see|receive|find)|will[ ](?:follow|arrive|reach|be[ ](?:posted|sent|ready))|expect|from[ ]me|^going[ ]to|(?:report|check)\w*[ ]back|count[ ]on|leave[ ]it[ ]with[ ]me|i'm[ ]\w+ing|let[ ]me(?![ ]know))\b
| (?:告[诉訴]|通知|[给給发發转轉叫喊跟找问問向帮幫替]|提醒|同步|回[复覆]?)[你您]|[汇匯彙][报報]|[反回][馈饋音]|答[复覆]
| (?:我|再)[^，。,！!你您]{0,14}?(?:查|看|[试試]|跑|整理|[处處]理|跟[进進]|[问問]|[确確][认認]|核[实實对對]|盯|留意|[订訂]|[发發]|寄|[写寫]|做|弄|改|提|催|追|取消|更新|同步|回[复覆]|[执執]行|[联聯][系繫]|找)
""")
# With a time, it is enough that the agent speaks of itself or of what it will bring.
A_DOER = Cue(r"""
\b(?:i|me|my|we|will|coming)\b|'ll\b|我|奉上|[报報]告
""")
# The word is to come only if something happens. The end of the agent's own work is no such thing.
ON_A_CONDITION = Cue(r"""
\b(?:if|unless|when(?:ever)?|once|as[ ]soon[ ]as|the[ ]moment)\b(?![ ](?:i|we)\b|[^,.]{0,30}\b(?:done|finish\w*|complete\w*|ready)\b)
| 如果|要是|一旦|有(?:消息|[货貨票]|[变變]化|[动動][静靜]|回[复覆音])|超[过過]|[低高][于於]|跌[破到]|[涨漲降]到|才(?:告[诉訴]|通知|提醒|[叫跟]你)
""")
ACKNOWLEDGES = Cue(r"""
^\W*(?:(?:ok(?:ay)?|got[ ]it|noted|understood|sure|right|alright|good|great|nice)\b|(?:好[的嘞呀啊]?|行|嗯+|收到|明白了?|了解|知道了|[记記][住下]了|[没沒][问問][题題])\W)
""")
ADVISES = Cue(r"""
\b(?:(?<!'ll[ ])remember[ ]to|don'?t[ ]forget|be[ ]sure[ ]to|you(?:'ll)?[ ](?:need|want|have[ ]to|can|could|might)|good[ ]luck|enjoy)\b|^(?:(?:so|then|and)\W+)?you(?:'re|[ ](?!get|have|hear))|(?<!我)(?<!我[会會])[记記]得|[别別]忘|祝你|你(?:可以|要|得)
""")
# Without a time, only this makes it work for later.
REPORTS_BACK = Cue(r"""
\b(?:let[ ]you[ ]know|tell[ ]you|(?:get|come|circle|report|check)[ ]back|keep[ ]you|(?:update|ping|notify|message|alert)[ ]you|follow[ ]up|you'll[ ]hear|as[ ]soon[ ]as|the[ ]moment|in[ ]touch|once|when(?:ever)?|after|before|ahead|overnight|(?:remind|nudge)[ ]you|if|should|watch\w*|until|later|afterwards|shortly|monitor|keep[ ](?:an[ ]eye|watch|checking|trying))\b
| (?:告[诉訴]|通知|[给給发發转轉叫喊跟]|提醒|同步|回[复覆]?)[你您]|[汇匯彙][报報]|[反回][馈饋音]|答[复覆]|回[头頭]|稍[后後]|晚[点點些]|[过過][两兩几幾]天|到[时時]|一[有旦]|一[^，。]{1,6}[就立]|[等待][^。]{2,}|[后後][我再就，]|盯|跟[进進]
""")
# A way of behaving, or mere readiness.
A_MANNER = Cue(r"""
\b(?:(?:'ll|will)[ ](?:\w+ly[ ]|also[ ]|just[ ])?(?:always|never|not|no[ ]longer|use|stop|avoid|stick|skip|leave|limit|remember|note|bear|treat|assume|switch|include|call[ ]you(?![ ](?:back|at|on|tomorrow))|make[ ](?:it|them|that|sure)|ensure|(?:answer|reply|write|respond)[ ]in
    |keep[ ](?!you|an[ ]eye|watch|checking|trying|tabs)|be[ ](?:here|ready|waiting|around|more|less|brief\w*|on[ ]standby))|(?:next|every|each)[ ]time)
| 下[次回]|每次|注意|不再|不[会會]再|都[会會]?[用按]|[改换換][成为為用]|一律|待命|[随隨][时時](?:叫|找|告[诉訴]|[问問])?我
""")
# A new setting, where it is said of no routine: "starting tomorrow it will be shorter".
A_SETTING = Cue(r"""
\b(?:starting|instead|from[ ](?:tomorrow|now[ ]on|here[ ]on)|going[ ]forward|in[ ](?:every[ ]|the[ ])?future)\b
| [天周週一二三四五六日](?:起|[开開]始)|(?<![天时時钟鐘周月])以[后後]|今[后後]|往[后後]
""")
# The owner wants more, less or another kind of something that they get already.
ADJUSTS = Cue(r"""
\b(?:too[ ]\w+|more|less|fewer|shorter|longer|earlier|later|instead|only|enough|make[ ](?:it|that|them)|change|drop|skip|no|not|without|stop)\b|n't\b
| 太|[多少短长長早晚][一点點些了放]|[改换換加减減]|只|[别別]|不[要用够夠]|去掉|[条條个個篇]吧|就[行好够夠]
""")
UP_TO_THE_OWNER = Cue(r"""
\b(?:(?:if|once|when(?:ever)?|after)[ ]you(?!'re[ ](?:away|out|asleep))|let[ ]me[ ]know|tell[ ]me|say[ ]the[ ]word|(?:send|share|paste)[ ][^.]{1,40}[ ]and[ ]i|shall[ ]i|want[ ]me[ ]to)\b
| 如果你|你要是|等你(?:[发發回说說确確定]|的)|(?<![跟给給向和])你(?:[发發回说說]|把)|告[诉訴]我|需要的[话話]|要不要|[吗嗎]\W*$
""")
RIGHT_NOW = Cue(r"""
\b(?:now|right[ ]away|straight[ ]away)\b(?![^.]*\b(?:and|then)\b)|(?:[现現]在|[马馬]上|[这這]就)(?![^。]*(?:告[诉訴]|通知|[给給发發跟叫喊]|提醒)[你您])
""")
ASKS_FOR_A_DELIVERY = Cue(r"""
\b(?:send|give|tell|get|message|email|text|show|quiz)[ ](?:me|us)\b|\bi[ ](?:want|need|'d[ ]like)\b|[给給发發帮幫为為考问問]我|告[诉訴]我|推送|我(?:想|要)
""")
NOT_YET = Cue(r"""
\b(?:not[ ]yet|still|so[ ]far|nothing[ ]yet|no[ ](?:word|news|reply)|sorry|working[ ]on|couldn'?t|(?:has|have|did)n'?t)\b|[还還][没沒在未]|尚未|[没沒]有?(?:消息|[结結]果|回|到|查到)|抱歉|正在
""")
# The whole message asks how it is going, and names nothing.
ASKS_AFTER_IT = Cue(r"""
^\W*(?:(?:so|well|and)\W+)?(?:any[ ](?:luck|news|joy|updates?|progress)|(?:did[ ]you[ ])?(?:find|found|got)[ ]anything|what[ ]did[ ]you[ ]find|(?:is[ ]it[ ])?(?:ready|done)(?:[ ]yet|(?=\?))
  |(?:[查找问問弄做写寫]|整理)?[到好完]了?[没沒吗嗎]有?|(?:[查找问問弄]得)?(?:怎[么麼]|咋)[样樣]了|有(?:[结結]果|消息)了?[没沒吗嗎]有?|[结結]果呢)\W*$
""")
NO_LONGER_WANTED = Cue(r"""
\b(?:never[ ]?mind|no[ ]need|don'?t[ ](?:bother|worry|need)|forget[ ](?:it|about|the)|(?:found|got|did|sorted|bought)[ ][^.?]{0,30}(?:myself|already|in[ ]the[ ]end))\b|不用|算了|不需要|我自己[^，。]{0,8}了
""")

# Reminders
AWAITS = Cue(r"""
\b(?:chase|follow[ ]up|(?:if|unless)[ ][^,.]{0,30}(?:n'?t|not|no|nothing)\b|unless[ ][^,.]{0,30}(?:repl|answer|pa[iy]|arriv|hear|sen[dt])|waiting[ ](?:for|on))
| 催(?!我)|[还還]?[没沒]有?(?:回|到|收到|消息|[给給]|打|[发發]|寄|付|答[复覆])|跟[进進]
""")

# Watches
POINTS_BACK = Cue(r"""
\b(?:it|its|that|this|these|those|them|they|he|she|the[ ]one)\b(?![ ](?:drops?|goes|is|changes))|[这這那它他她]
""")
OF_ANY_WATCH = Cue(r"""
\b(?:keep\w*|eye|tabs|watch\w*|monitor\w*|notify|alert|prices?|drops?|falls?|go(?:es)?|rises?|changes?|happens?|moves?|cheaper|down|below|under|above|over|stock|sale|available|opens?|status|news|out|one|ones|\d[\d,.]*)\b
| [帮幫替给給]我|盯[着著到紧緊]?[点點]?|留意|[关關]注|[监監]控|看[着著]|[价價][格钱錢]|[降涨漲][价價]?|跌[破到]?|便宜|打折|[低高][于於]|[有到补補][货貨票]|[开開][售票卖賣]|[变變]化|[动動][静靜]|[状狀][态態]|[这這那][个個款件]?|一下|[块塊元]|[\d.]+
""")

# Drafts
THE_DRAFT = Cue(r"""
\b(?:(?:the|your|that)[ ](?:\w+[ ])?draft|you[ ](?:prepared|drafted|wrote[ ]up))\b|drafts[/\\]|草稿|你(?:[准準][备備]|[写寫列]|整理)的
""")
# An appointment for which questions would help. Nobody wants them for a haircut.
WEIGHTY = Cue(r"""
\b(?:hospital|doctor|dr|gp|clinic|consult\w+|specialist|\w+ologist|surg\w+|scan|mri|check-?up|physio|midwife|vet|interview|meeting|review|appraisal|inspect\w+|audit|hearing|court|lawyer|solicitor|accountant|mortgage|viewing|visa|parents\W*evening
  |exam|test|viva|defen[cs]e|presentation|pitch|talk|speech|demo|workshop|negotiat\w+)s?\b
| [医醫][院生]|看(?:病|[^，。]{0,3}[科内內])|[复複復][诊診查]|[门門就][诊診]|[体體产產][检檢]|手[术術]|面[试試签簽谈談]|[会會][议議]|[开開][会會庭]|家[长長][会會]|[评評][审審]|答[辩辯]|考|[汇匯彙][报報]|述[职職]|演[讲講示]|路演|分享|[谈談]判|[检檢][查]|[审審][计計]|看房|律[师師]
""")
ASKS_TO_PREPARE = Cue(r"""
\b(?:help[ ]me|can[ ](?:you|u))[ ](?:prep\w*|plan|pack|outline|list)\b|[帮幫给給]我(?:排|列|[准準][备備]|[规規][划劃])
""")
PREPARATIONS = Cue(r"""
\b(?:gifts?|presents?|what[ ](?:to|(?:should|can|do)[ ]i)[ ](?:get|buy|bring|pack|ask|take)|pack(?:ed|ing)|checklist|outline|questions[ ](?:to|for)|ordered|bought)\b
| [礼禮]物|[送带帶问問买買][点點些]?(?:什[么麼]|啥)|[买買]好?了(?![票机機])|清[单單]|[检檢]查表|[提大][纲綱]|行李
""")
# A trip for which one packs, and those for which the owner does not.
A_STAY = Cue(r"""
\b(?:fl(?:y|ying|ight)|trip|away|holiday|vacation|cruise|honeymoon|camping|nights?|weeks?|days)\b|[飞飛]|航班|出差|旅[游遊行]|回[国國]|老家|自[驾駕]|蜜月|露[营營]|[两兩三四五六七几幾\d][天晚]
""")
A_DAY_TRIP = Cue(r"""
\b(?:day[ ]trip|for[ ]the[ ]day|there[ ]and[ ]back|back[ ](?:the[ ])?same[ ]day)\b|[当當][天日](?:[来來]回|往返|就?回)|一日[游遊]
""")
ANOTHERS_TRIP = Cue(r"""
^(?!.*\b(?:i|im|we|me|us)\b).*(?:\b(?:flies|his|her|their)\b|(?:\bis|\bare|'s)[ ](?:off|away|flying|going|coming|on[ ]holiday)\b)
| ^(?:[他她]|我?(?:[爸妈媽姐哥弟妹]|老[婆公板]|[儿兒]子|女[儿兒]|同事|朋友|室友|[邻鄰]居|[领領][导導]))(?!.*[我咱])
""")
# What has a deadline and could do with an outline. A bill could not.
A_PIECE_OF_WORK = Cue(r"""
\b(?:application|grant|proposal|report|essay|paper|thesis|chapter|draft|manuscript|article|plan|budget|design|project|slides|deck|tender|bid|tax|launch|release|assignment|submission|deliverable)s?\b
| 稿|[设設][计計]|[项項]目|[计計][划劃]|[预預]算|[论論]文|[报報]告|方案|[标標][书書]|申[请請报報]|材料|[总總][结結]|作[业業]|ppt|提案|[报報][税稅]|上[线線]|[发發]布
""")
# What is left of "周五寄" or "has to be ready by noon" without its time.
A_STUMP = Cue(r"""
(?:，[要得就再]?|[说說])[\u4e00-\u9fff]$|\b(?:be|to|is|until|till|by)$
""")
# Words that do not say what or who, once their message is out of sight.
A_LOOSE_END = Cue(r"""
\b(?:it|its|that'?s|them|her|him|he|she|they)\b|\b(?:be|to|(?<!be[ ])in|is)$|'s[ ]to\b|^(?:runs?[ ]out|expires?|(?:is[ ])?due|closes|ends|starts|deadline)\W*$
| (?:^|[ ，])(?:[他她它]|[喊叫让讓]我)|^(?:就|要|得)?(?:到期|截止|[过過]期|答[复覆]|交)了?$
""")
A_PLAN = Cue(r"""
\b(?:(?:i|we)(?:'m|'re|[ ]am|[ ]are)[ ](?:planning|aiming|preparing|training|saving)|(?:i|we)[ ](?:plan|aim|intend)[ ]to|(?:my|our)[ ](?:goal|plan|aim)[ ])|打算|[计計][划劃]|目[标標]是|[筹籌][备備]|[备備]考
""")
