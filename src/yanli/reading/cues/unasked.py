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

# Reminders
AWAITS = Cue(r"""
\b(?:chase|follow[ ]up|(?:if|unless)[ ][^,.]{0,30}(?:n'?t|not|no|nothing)\b|unless[ ][^,.]{0,30}(?:repl|answer|pa[iy]|arriv|hear|sen[dt])|waiting[ ](?:for|on))
| 催(?!我)|[还還]?[没沒]有?(?:回|到|收到|消息|[给給]|打|[发發]|寄|付|答[复覆])|跟[进進]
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
