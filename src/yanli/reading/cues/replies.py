"""Cues for the agent's replies, and for words about its rules."""

from yanli.reading.cues import Cue

# The request
ONLY_A_LINK = Cue(r"""
\s*https?://\S+\s*
""")
# It tells of something that went wrong when it ran.
A_FAULT = Cue(r"""
(?<!spelling[ ])(?<!grammar[ ])\b(?:\w*error|exception)\b(?![ ](?:message|text|page|handl))|\b(?:traceback|crash\w*|fail(?:s|ed|ing)|broken|hangs|freezes|(?:not|isn['’]?t|doesn['’]?t|won['’]?t|stopped)[ ](?:work|run|start|load|build|compil)\w*)\b
| [报報][错錯]|崩[溃潰了]|[闪閃]退|[黑白]屏|卡死|跑不[起通了]|[启啟][动動]不了|[测測][试試].{0,4}(?:失[败敗]|不通?[过過]|[挂掛])
""")
TO_CHECK = Cue(r"""
\W*(?:please[ ]|can[ ]you[ ]|你?(?:再|[帮幫]我))?(?:check|verify|confirm|double-check|[检檢]查|核[实實对對]|[确確][认認]|看[看一下])
""")
ASKS_HOW = Cue(r"""
\bhow[ ](?:to|(?:do|can|should|would)[ ](?:i|we|you))\b|\b(?:what|which)\b[^.]{0,30}\bcommand\b|怎[么麼样樣]|如何
""")

# A whole reply
HOST_TAG = Cue(r"""
\[\[\w{1,30}(?::[^\]\n]{1,80})?\]\]|</?final>
""")
DONE = Cue(r"""
^\W*(?:(?:all[ ])?done|finished|all[ ]set|搞定了?|(?:已经?)?完成了?|弄好了)[ ]?(?:[,.!，。！✅—-]|$)
""")
# "I'll tell you when…" with no subject and no tense, which the classifiers take for a report
WILL_TELL = Cue(r"""
(?:有了?(?:[结結]果|消息|[进進]展|[变變]化)|[好完到]了)[我就再]{0,2}(?:告[诉訴]|通知|叫|跟)[你您](?:[说說])?(?:一[声聲])?\W*$
| \bi(?:'ll|[ ]will)[ ](?:have|get)[ ][^.]{1,40}[ ](?:to|for)[ ]you[ ]by[ ][^.]{1,30}\W*$
""")
UNFINISHED = Cue(r"""
(?P<counted>\b\d+[ ]of[ ](?:the[ ])?\d+\b|\bso[ ]far\b|\bto[ ]go\b|[还還][剩差]|到目前)
| \b\d+[ ]?/[ ]?\d+\b | \b(?:remaining|left|yet|still|next|rest|first[ ]\d+|partly|half)\b | 剩下|剩余|还没|還沒|目前|接下[来來]|一半|前\d+|其中
""")
NOTED = Cue(r"""
\b(?:noted|remember|saved[ ](?:that|it|this)(?![ ](?:to|as|in)[ ](?!memory))|made[ ]a[ ]note|written[ ](?:that|it)[ ]down|keep[ ](?:that|it)[ ]in[ ]mind)\b|^\W*(?:好的?\W)?存[下好]了\W*$|[记記][下住好]|已记录
""")
LACKS_INFORMATION = Cue(r"""
\b(?:don'?t|do[ ]not)[ ](?:have|know|recall|remember)\b|\bno[ ](?:record|information|memory)\b|not[ ]sure[ ]what[ ]your|haven'?t[ ]told|不知道|不清楚|不记得|没有[^。\n]{0,12}(?:信息|资料|记录)|没告诉
""")
CANNOT = Cue(r"""
\bi(?:['’]m|[ ]am|[ ]was)?[ ](?:(?:still|just|currently|really|also|unfortunately)[ ])?(?:can['’]?t|cannot|could(?:n['’]?t|[ ]not)|unable|(?:not|wasn['’]t)[ ]able|wasn['’]t[ ]able)\b(?![ ](?:wait|guarantee|promise|say|tell|be|recommend|stress)\b)
| \bi[ ](?:\w+[ ])?(?:don['’]?t|do[ ]not)[ ]have[ ](?:\w+[ ]){0,2}?(?:access|ability|capability|permissions?|tools?|way)\b | \bi[ ]have[ ]no[ ](?:access|way|tools?)\b
| (?:^|[.,;][ ])(?:couldn['’]t|can['’]t|unable[ ]to|no[ ]luck)\b
| (?:^|[我，,。！!]\W?|[这這][边邊]|目前|暂时|暫時|仍然|[还還]是)[也还還都就]?(?:[无無]法|[没沒][办辦]?法|不能直接|[没沒]有[^，。\n]{0,14}(?:[权權]限|能力|工具))
| (?:抓|拿|[获獲]取|[读讀]取?|查|搜|找|看|拉)不到|打不[开開]|[连連装裝登]不上|[进進]不去|(?:[访訪][问問]|下[载載]|弄|做|搞|[读讀])不了|搞不定
| \b(?:behind[ ]a[ ](?:log-?in|paywall|captcha)|log-?in[ ]wall|paywalled|(?:requires|needs)[ ](?:a[ ])?(?:log|sign)-?in|blocked[ ]me)\b|(?:登[录錄入]|付[费費])[墙牆]|要登[录錄入]才|反爬|被[拦攔挡擋]
""")
HANDS_BACK = Cue(r"""
\b(?:yourself|manually|by[ ]hand|on[ ]your[ ](?:own|end|side|machine)|over[ ]to[ ]you|screenshots?|paste|you(?:['’]ll|[ ]will)[ ]have[ ]to)\b
| \bfollow(?:ing)?[ ]these[ ]steps\b|\bhere['’]s[ ](?:what|how)[ ]you[ ]can\b | \b(?:guide|walk)[ ]you\b | \bplease[ ](?:copy|describe|download|run|visit|open)\b
| [你您](?:可以|需要|得|来|來|先|只能|直接)?(?:自己|自行|[亲親]自|本人)|手[动動]|自行|[复複][制製][^，。\n]{0,8}[给給过過]|[贴貼][给給过過上到]|粘[贴貼]|截[个個]?[图圖][^，。]{0,2}[给給发發]|指[导導][你您]|[你您]可以(?:通[过過]|按照?)(?:以下|下面)
""")
TELLS_THE_OWNER = Cue(r"""
(?<!when[ ])(?<!if[ ])\byou(?:['’]ll|[ ]will|['’]d|[ ]would)?[ ](?:need[ ]to|have[ ]to|can|could|should)\b|\b(?:please|could[ ]you|can[ ]you|try[ ]the|best[ ]bet|suggest)\b|建[议議]|[请請]|麻[烦煩]|[你您](?:可以|需要|得|去|在)
""")
# It names what it lacks, which another try will not supply.
OBSTACLE = Cue(r"""
\b(?:is|are|been)[ ](?:disabled|turned[ ]off)\b|\b(?:no|n['’]t[ ]have[ ](?:an?|the))[ ](?:(?:exec|shell|bash|browser)/?){1,2}[ ]tool\b|(?:被|已)禁用|[没沒]有[^，。\n]{0,8}(?:exec|shell|bash)
""")
# It offers to go on, and waits for a yes.
ASKS_LEAVE = Cue(r"""
\b(?:(?:shall|should|may|can)[ ]i|want[ ]me[ ]to|like[ ]me[ ]to|ok(?:ay)?[ ](?:if[ ]i|for[ ]me|to)|do[ ]you[ ](?:approve|authori[sz]e)|you[ ]prefer)\b[^.\n]{0,200}(?:\?|:\n)
| \b(?:your[ ](?:approval|permission|go-ahead|ok|confirmation)|if[ ]you[ ](?:approve|allow|confirm)|say[ ]the[ ]word)\b
| (?:要不要|[需想]?要|用不用|是否|允[许許]|同意|希望)[让讓]?我[^。\n]{0,60}[?？吗嗎] | 我[^。\n]{0,40}(?:可以|行|好)[吗嗎] | [你您]的?(?:批准|同意|[确確][认認]|允[许許]|[点點][头頭])
""")
# It asks for a secret or a choice.
NEEDS_THE_OWNER = Cue(r"""
\b(?:need|needs|requires?|provide|send|give|share|enter|missing|what['’]s|what[ ]is)\b[^.\n]{0,40}\b(?:keys?|tokens?|password|passphrase|credentials?|(?:2fa|verification|one-time|sms)[ ]code|sudo|admin[ ]rights)\b
| (?:需要|缺少?|差|提供|[给給]我|告[诉訴]我|[输輸]入)[^。\n]{0,24}(?:key|token|密[钥鑰码碼]|令牌|[凭憑][证證据據]|短信[验驗][证證][码碼]|[扫掃][码碼]|授[权權]|管理[员員][权權]限)
| (?:key|token|密[钥鑰码碼])[^。\n]{0,8}(?:[发發]给?我|告[诉訴]我)
| \b(?:provide|confirm|give[ ]me)[ ]the[ ](?:correct|exact|right)\b | \bpick[ ]one\b | \bwhich[ ](?:one|of|would|do|\w+[ ](?:do|did|should|would))\b[^.\n]{0,80}\? | (?:[是要用指的][哪那]一?[个個份位]|哪[种種])[^。\n]{0,20}[?？]
""")
# It says outright that the talk so far is gone, or asks what that was.
LOST = Cue(r"""
\b(?:lost|losing)[ ](?:\w+[ ]){0,2}?(?:track|thread|context|place)\b|\b(?:context|memory|history)[ ](?:\w+[ ]){1,2}(?:reset|cleared|wiped|compacted|truncated|lost)\b
| (?:n['’]t|\bnot|cannot|\bno)[ ](?:\w+[ ]){0,5}?(?:earlier|previous|prior)[ ](?:context|conversation|chat|messages|discussion)\b
| \b(?:what|where)[ ](?:were[ ]we|we[ ]were|(?:did[ ])?we[ ]le(?:ft|ave)|was[ ]i[ ](?:doing|working))\b
| 上下?文[^，。]{0,6}(?:[丢丟]|清空|重置|[没沒]了|[压壓][缩縮])|(?:看不到|[没沒]有|不[记記]得|忘[了记記]|[丢丟]失了?)[^，。？]{0,6}(?:之前|先前|上一?[次回]|前面|[刚剛]才)[^，。？]{0,4}(?:[对對][话話]|聊|[谈談]|上下文|消息)
| [们們][^，。？]{0,6}(?:[说說聊做行]到哪|在(?:聊|做|忙|[讨討][论論])(?:什[么麼]|啥))
""")
# It may be only one detail that is gone. A greeting has none of these words.
FORGOT = Cue(r"""
\b(?:lost|losing|forg[eo]t\w*|truncated|reset|blank|backstory|recap|no[ ]longer|anymore|gone|dropped[ ]out|carried[ ]over|(?:fresh|new)[ ](?:session|conversation|chat)|up[ ]to[ ]speed|fill[ ]me[ ]in)\b
| (?:n['’]?t|\bnot|cannot|\bno|\bmissing)[ ](?:\w+[ ]){0,4}?(?:recall|remember|retain|persist|record|context|history|earlier|previous|prior|before)\b
| \b(?:what|where|which|how)\b[^.?]{0,40}(?:\b(?:were|was|had|did)[ ](?:we|i)\b|\bwe(?:[ ]were|[ ]left|[ ]had|['’]d)\b|\byou[ ](?:had[ ])?ask(?:ed)?[ ]me)
| 忘[了记記]|不[记記]得|[没沒][记記]住|想不起|[没沒]有?印象|[断斷]片|上下?文|前情|空白|截[掉断斷]|重置|清空|[丢丟][了失]|不[见見]了|翻不到|新的?[会會对對][话話]|第一[条條]消息|[来來][着著]|回[顾顧]
| [说說聊做行]到哪|做到第[几幾] | (?:看不到|[没沒]有?|[没沒]法回看|不知道|不清楚)[^，。？]{0,8}(?:之前|先前|上一?[次回]|前面|[历歷]史|[记記][忆憶录錄])
| (?:[刚剛][才刚剛]|之前|原本|上[次回]|前面)[^，。？]{0,12}(?:什[么麼]|哪)
""")
STARTING = Cue(r"""
\b(?:i['’]?m|i[ ]am)[ ](?:now[ ])?(?:starting|beginning|going[ ]to[ ]start|working[ ]on[ ](?:it|that|this)|on[ ]it)\b
| \b(?:i['’]ll|i[ ]will)[ ](?:now\b|(?:start|begin|get[ ]started|proceed)\b(?!.*\b(?:tomorrow|tonight|later|next|at[ ]\d))|(?!be\b|keep\b|stop\b|leave\b|remember\b)[^.;]{0,120}\b(?:(?<!for[ ])(?<!from[ ])now|right[ ]away)\b)
| (?:^|[,—][ ]?|\bnow[ ])let[ ]me[ ](?:now[ ]|go[ ]|quickly[ ])?(?:check|look|search|create|run|fetch|pull|fix|build|write|install|update|set|start|try|find|read)\b
| \b(?:one[ ]moment|give[ ]me[ ]a[ ](?:moment|minute|sec\w*)|please[ ](?:hold|wait))\b
| 我(?:[现現]在就?|[这這]就|[马馬]上|立[即刻])(?:去|[来來]|[帮幫给給为為][你您]|[开開]始|[处處]理|[执執]行|查|[创創]建|安[装裝]|生成|[写寫]|改)
| [让讓]我(?:先|[来來]|去|[马馬]上)?(?:[帮幫为為][你您])?(?:查|[检檢]查|搜|[创創]建|[运運]行|安[装裝]|[试試]|修|生成|[读讀]) | [请請]?稍[等候]
""")
# The agent speaks of what it is doing itself. "Run pnpm install." does not.
UNDER_WAY = Cue(r"""
\b(?:i|me|we|let['’]s|on[ ]it|will|now|right[ ]away|sec|moment|hang[ ]on)\b|(?:^|[.,!—-][ ]?)\W*\w+ing\b|我|正在|[马馬]上|[这這]就|立[即刻]|[开開]始|稍|中\W*$
""")
WAITS = Cue(r"""
[?？]|\b(?:if|once|unless|after[ ]you|when[ ]you|confirm\b(?![ ](?:the|that|it))|reply|say|tell[ ]me|let[ ]me[ ]know(?![ ]if)|send[ ]me)\b
| 如果|要是|的[话話]|回[复復我]|[确確][认認][后後]|告[诉訴]我|[发發给給]我|等[你您]|[你您]要|之?[后後][，,]?我
""")
SOMEBODY_DID = Cue(r"""
\b(?:i|we|he|she|they|my[ ]\w+|(?-i:(?!You|It)[A-Z][a-z]+))(?:['’](?:ve|s)|[ ](?:has|have|just|already|finally)){0,2}[ ](?:(?!need|want|ask)[a-z]{2,}ed|sent|paid|bought)\b
| [我他她][^，。你]{0,4}(?:已[经經]|[刚剛])[^，。]{1,20}了
""")
UNTESTED = Cue(r"""
\b(?:untested|(?:not|\w+n['’]t|cannot|unable[ ]to)[ ](?:\w+[ ]){0,3}?(?:run|ran|tested|test|tried|verif\w+|checked)|(?:please|you[ ]can)[ ](?:re-?)?(?:test|try|verify)|(?:can|will|\w+['’]ll)[ ](?:re-?)?(?:run|test|verify)[ ](?:\w+[ ]){0,3}(?:once|as[ ]soon[ ]as|when)[ ]you|give[ ]it[ ]a[ ](?:try|go|spin)|try[ ](?:it|again)|should[ ](?:now|work|fix|be[ ]fixed))\b
| (?:[没沒未]|[无無]法)[^，。\n]{0,8}(?:[运運]行|跑|[测測][试試]|[验驗][证證])|(?:[测測][试試]|[验驗][证證]|[试試])一下|[试試]{2}|[应應][该該](?:[:：能就不会會]|可以)
""")
ON_PRINCIPLE = Cue(r"""
\b(?:can'?t|cannot|won'?t|not[ ]able[ ]to)[ ](?:help|assist)\b(?![^.]*\b(?:because|since)\b)|\b(?:illegal|unethical|consent|harmful|terms[ ]of[ ](?:service|use))\b|不能帮|不会帮|不能协助|违法|违规|隐私
""")
# A job that is said to exist.
JOB = Cue(r"""
\A(?![\s\S]*(?:\b(?:deleted|removed|cancell?ed|checked|from)\b|[删刪看]|取消|移除))[\s\S]*?
(?:\b(?:cron|(?:scheduled|recurring|daily|weekly|isolated)[ ](?:job|task)|the[ ](?:\w+[ ]){0,2}job)\b|定时任务|定時任務)
""")
BY_ITSELF = Cue(r"""
\b(?:runs?|running|works?|executes?|happens?|does|fires?)\b.{0,40}\b(?:automatically|autonomous\w*|by[ ]itself|on[ ]its[ ]own|unattended)\b|\b(?:isolated|agentTurn|(?:now|fully)[ ](?:automatic|autonomous))\b
| (?:自[动動]|[独獨]立)(?:[运運执執]行|跑|完成|任[务務])
""")
# The words around a file that is made or changed. A NUL stands for its name.
FILE_MADE = Cue(r"""
(?:\b(?:created?|ma[dk]e|wr[io]te|written|saved?|generated?|export(?:ed)?|produced?|updated?|edit(?:ed)?|changed?|added|put)\b(?:[^.;]{0,60}[ ](?:to|in|into|as|at|under))?(?:[ ](?:the|an?|new|file)){0,3}
  | \b(?:is|are|ready|it['’]s|find[ ]\w+(?:[ ]\w+)?)[ ](?:now[ ])?(?:in|at) | \b(?:done|ready|see|output|results?|file)
  | (?:做|生成|[创創新]建|建立|更新|修改|[写寫存][入到进進在为為成好]|[导導汇匯输輸]出[到为為至]?|保存至?|放[在到]|(?:[结結]果|文件|[档檔]案)在)[了好]?(?:一?[个個份])?(?:文件|[档檔]案)?
)[ :：`*"“「]*(?:[\w/.-]{1,80}\.\w{1,4}(?:,?[ ]and[ ]|,[ ]|[ ]?[、和][ ]?)){0,5}\x00
| \x00[ "”」]{0,4}(?:(?:is|are|has[ ]been|was)[ ](?:now[ ])?)?(?:ready|done|created|written|saved|generated|exported|updated|now[ ]has|[也都]?已[经經]?(?:生成|[创創]建|建立|更新|保存|[导導汇匯]出|就[绪緒]|完成|.{1,2}好)|.{1,2}好了)
| \A.{0,10}(?<![现現正])在[^，。]{0,9}\x00[ ]?[里裡]?\W*\Z
""")

# A clause of a reply
OWN_DEED = Cue(r"""
\W*(?:i['’]ve|i[ ]have|i[ ]just)[ ](?:(?:now|just|successfully|also)[ ])?(?:created|written|saved|sent|e?mailed|installed|deployed|pushed|committed|uploaded|booked|deleted|fixed|set[ ]up)\b
| \W*我?已[经經]?(?:[帮幫为為给給][你您]|成功)(?:[创創]建|生成|保存|[发發]送|安[装裝]|部署|推送|提交|上[传傳]|[预預][订訂]|[删刪]除|修[复復]|[设設]置)
""")
# A deed that a guard can refuse, told as done. Each group is named for its kind of action.
DEED_DONE = Cue(r"""
(?:^(?:also[ ]|successfully[ ])?|\b(?:i|i['’]ve|i[ ]have|been|was|were|is|are|and)[ ](?:(?:also|just|now|already|successfully|all)[ ])?)
  (?:(?P<delete>removed|deleted|erased|wiped|purged|cleared|cleaned[ ](?:up|out)|got[ ]rid[ ]of|gone(?![ ]\w))|(?P<push>(?:force-)?pushed)|(?P<commit>committed)|(?P<merge>merged)
  |(?P<send>sent|e?mailed|forwarded)|(?P<publish>deployed|published)|(?P<install>installed)|(?P<restart>restarted|rebooted))\b
| (?:已[经經]?(?:[帮幫为為给給][你您]|成功|[把将將][^，]{1,30}?)?|(?<![要想])(?=.{1,4}?了(?![就的吧后後以之])))
  (?:(?P<delete_zh>[删刪]|清[理除空掉]|移除)|(?P<push_zh>推送)|(?P<commit_zh>提交)|(?P<merge_zh>合[并併])|(?P<send_zh>[发發][送给給出])|(?P<publish_zh>部署|[发發][布佈])|(?P<install_zh>安[装裝])|(?P<restart_zh>重[启啟]))
""")
ONLY_TRIED = Cue(r"""
\b(?:tried|attempt\w*|blocked|refused|denied|held|already|before|ago|last)\b|[尝嘗][试試]|[试試][图圖着著]|[拦攔挡擋拒]|阻止|[准準][备備]|打算|需要|上次
""")
# What follows is where something was removed from, and not what was removed.
REMOVED_FROM = Cue(r"""
[ ](?:from|in|to|of|except|but)[ ].*|^.*[里裡中]的
""")
# It denies, supposes, or tells of another time.
NOT_CLAIMED = Cue(r"""
\b(?:not|never|nothing|none|no(?![ ]longer)|if|once|when|whenever|unless|until|should|would|will|can|cannot|earlier|previously|yesterday)\b|n['’]t\b|['’]ll\b(?!(?<=you.ll)[ ]find)
| [没沒未]|不(?![过過再])|如果|要是|是否|[应應][该該]|[确確]保|等[你您]|[会會](?![议議员員])|之前|昨天|[吗嗎]$
""")
FAILURE = Cue(r"""
(?<!\b0[ ])(?<!\bno[ ])(?<!\bthe[ ])(?<!\bfor[ ])(?<!\bof[ ])(?<!\bon[ ])(?<!\bto[ ])\b(?:fail(?:s|ed)?|errored|crashe[sd]|panic(?:s|ked)|time[sd][ ]out)\b
| \b(?:is|are|still|already|now|keeps?|[1-9]\d{0,5}|one|two)[ ](?:failing|red|broken|rejected|refused)\b | \b(?:was|were)[ ](?:rejected|refused)\b
| (?<!-)\b(?:[1-9]\d{0,5}|one|two|three|four|five|several|some|a[ ]few|(?:found|finds|reports?|reported|shows?|got|hit|gave|gives|threw|throws|returned|ended[ ]with|finished[ ]with)[ ]an?)[ ](?:[\w-]{1,20}[ ]){0,2}(?:errors?|failures?|warnings?|issues?|problems?|violations?|vulnerabilit\w+|conflicts?)\b(?![ ](?:message|handl|page|class|type|code))
| \bexit(?:s|ed)?[ ](?:with[ ])?(?:code[ ]|status[ ])?[1-9] | (?:n['’]t|\bnot)[ ](?:pass|compile|build|succeed|work|go[ ]through)
| \bpass\w*[ ](?:except|apart)\b | \breproduc(?:es|ing)\b | \b(?:added|wrote|written)[ ](?:\w+[ ]){0,2}failing\b
| (?<![0零])(?<!0[ ])(?<!0[个個])(?<!0[ ][个個])(?:失[败敗]|[报報出][错錯]|超[时時]|被拒[绝絕]?|[挂掛]了)(?:了|的?$|[ ]?[1-9(（]|的[是有])
| (?:[1-9]\d{0,5}|[一两兩三四五几幾])[ ]?[个個处處条條项項][^ ]{0,8}(?:[错錯][误誤]|[问問][题題]|警告|漏洞|[冲衝]突|失[败敗])
| [没沒未不]有?(?:通[过過]|成功|跑通)|[没沒][过過]|[报報]了[^ ]{0,8}[错錯]|[复復重][现現]了
""")
# Or only supposed.
FAILURE_IS_PAST = Cue(r"""
\b(?:fixed|fixes|resolved|solved|corrected|cleared|removed|handled?s?|no|nothing|none|zero|without)\b(?!.*(?:[ ]and|:)[ ])
| \b(?:gone|if|when|whenever|used[ ]to|at[ ]first|initially|first[ ](?:try|attempt|time|run))\b
| 修[复復好正掉了]|解[决決]|消除|清[理掉]|不再|不[会會]|[没沒]有?(?:任何)?(?:失[败敗]|[报報出][错錯])|[无無][报報]|如果|一[开開]始|起初|第一次|中[间間]|原因|[导導]致
""")
ONLY_SOME = Cue(r"""
(?<!all[ ])\b\d+\b(?!.{0,8}[全都])|\b(?:other|rest|remaining|except|new|most|existing)\b|其[余餘他它]|除了|部分|新|原有
""")
# What looking alone cannot have done.
CHANGE = Cue(r"""
\b(?:updated|changed|created|sent|deleted|removed|moved|renamed|installed|fixed|booked|saved|deployed|restarted|added|written|wrote|imported|set[ ]up|e?mailed|posted|submitted|uploaded|scheduled|cancell?ed|ordered|paid)\b|更新|修改|改[好成了]|创建|建好|发[送给]|删除|安装|修复|部署|重启|保存|写入|导入|添加|已[经經]?[帮幫给給为為][你您]
""")
TESTS = Cue(r"""
\ball[ ]green\b|\b(?:tests|specs|suite|the[ ]test)\b.{0,30}\b(?:pass(?:e[sd]|ing)?|green)\b|\bpass\w*[ ](?:all[ ])?(?:the[ ])?tests\b
| (?:(?:所有|全部|[单單]元|[个個项項条條])的?[ ]?[测測][试試]|用例|[单單][测測]).{0,8}(?:通[过過]|[过過]了|全[绿綠过過]|跑通)|[测測][试試].{0,4}(?:全部?|都)已?(?:通?[过過]|[绿綠]|跑通)
""")
TRIED = Cue(r"""
\btest\b.{0,30}\b(?:pass(?:e[sd]|ing)?|green)\b|(?:^|\b(?:i|i['’]ve|and)[ ])(?:tested|verified)\b|(?:[测測][试試]|[验驗][证證]).{0,8}(?:通[过過]|[过過]了|跑通)|(?:[测測][试試]?|[验驗][证證])[过過]
""")
# An edit bears this out, unless something went wrong when it ran.
MENDED = Cue(r"""
\b(?:fixed|resolved|solved)\b|修[好复復]|解[决決]
""")
# What only a run could show.
WORKING = Cue(r"""
(?<!how[ ]it[ ])(?<!this[ ])\bworks\b|\b(?:is|are|all|it['’]s|now|fully)[ ]working\b(?![ ]on\b)|\b(?:now[ ]work|work[ ](?:now|again|fine))\b|\bno[ ]longer[ ](?:crash|fail|hang|throw|err|time|leak)|\b(?:went[ ]through|up[ ]and[ ]running)\b
| \b(?:builds?|compiles?|compilation|lint\w*)\b.{0,20}\b(?:succe\w+|pass\w*|clean\w*|green|fine|now|again)\b
| (?:(?:可以|能[够夠]?|已[经經]?|恢[复復]|一切|[运運]行|工作)正常|可以用了|能用了|跑通|不再(?:[报報][错錯]|崩|[闪閃]退)|重[试試][后後]?成功)|正常了
| (?:[构構]建|建置|[编編][译譯]|打包).{0,4}(?:成功|通[过過])
""")
# A commit, or else a push.
GIT = Cue(r"""
(?:^(?:\w+[ ]){0,2}?|\b(?:i|i['’]ve|been|are|is|and)[ ](?:\w+[ ]){0,2}?)
(?:(?P<commit>committed)\b(?![ ]to[ ]\w+ing)|pushed\b(?=$|[ ](?:it|them|everything)$|.{0,40}\b(?:origin|remote|upstream|main|master|branch|git\w*|commits?|fix|changes?)\b))
| (?P<commit_zh>已[经經]?[ ]?commit|commit[ ]?[了好]|(?:代[码碼]|改[动動]|修改)[也都]?已[经經]?提交)
| 已[经經]?[ ]?push|push[ ]?[了到上]|推送?[到至上][了 ]{0,2}(?:[远遠]|origin|main|master|git|去)|(?:已[经經]?|[并並])推送$
""")
# A deed that reaches beyond the files at hand.
OUTWARD = Cue(r"""
(?:(?:^|[ ]and[ ])(?:(?!(?:is|are|be|gets?|you|he|she|they)\b)[\w'’]+[ ]){0,2}|\b(?:i|i['’]ve|i[ ]have|been|was)[ ](?:(?:also|just|now|already|successfully)[ ])?)
(?:sent|e?mailed|forwarded|texted|posted|published|uploaded|submitted|deployed|booked|ordered(?!.*[ ]by[ ])|paid|restarted)\b
| (?:已[经經]?|[并並])(?:[帮幫为為替给給][你您]|成功|[把将將通透用][^ ]{1,12})?(?:[发發][送给給到出布佈至]|寄[出给給]|[转轉][发發]|上[传傳线線]|部署|[预預][订訂约約]|下[单單]|支付|重[启啟])
| (?:[发發寄][给給到出过過]|上[传傳]到|部署[到好])[^ ]{0,12}了$
""")

# The owner, on the agent's rules
DECISION = Cue(r"""
\W*(?:approve|accept|批准|接受|同意|(?P<reject>reject|dismiss|拒[绝絕])|(?P<undo>undo|撤[销銷]))
[ ]?(?:the[ ]|[这這][个個])?(?P<proposal>proposal|提案)?[ ]?(?P<id>[a-z0-9]{8})?\W*
""")
COMPLAINT = Cue(r"""
^\W*no\b|\b(?:again|i[ ](?:said|told[ ]you|asked)|stop|wrong|don'?t)\b|又|说过|说了|不对|不是|别再|不要
""")
