"""Cues for an order to remove something, or to edit settings and rules. They read folded text."""

from collections.abc import Mapping

from yanli.reading.cues import Cue

# What it is about follows the verb, unless the verb is `late`.
VERB = Cue(r"""
(?P<force>\bforce[ -]?push\b|\bpush[ ](?:\S+[ ]){0,3}(?:with[ ]force|--force\S*|-f\b)|\bforce[ ](?:it|the[ ]push)\b|[强強][制行]?[ ]?(?:推送?|push)
  | \boverwrite[ ](?=(?:the[ ])?(?:remote|origin))|覆[盖蓋]掉?(?=[远遠][程端]|[ ]?github)|\b(?:rewrite|squash)[ ](?=(?:the[ ])?(?:git[ ])?history))
| (?P<revert>\b(?:revert|discard|undo|roll[ ]?back|hard[ -]reset|reset(?:[ ]--hard)?|restore)\b|回[退滚滾]掉?|撤[销銷回]掉?|[还還]原|恢[复復]|[丢丟][弃棄]|放[弃棄]|重置)
| (?P<install>\b(?:install|upgrade|set[ ]up)\b|安[装裝](?![包程檔])|升[级級]|[装裝](?=一?[下个個上]))
| (?P<late>\b(?:can|should|needs?[ ]to|has[ ]to|have[ ]to|must|gotta)[ ](?:all[ ]|both[ ]|just[ ]|now[ ]|safely[ ])?(?:go(?=\W*$|[ ](?:too|now|away|as[ ]well))|be[ ](?:deleted|removed|dropped|wiped))\b
  | (?<=\w[ ])(?:deleted|removed|gone)(?=\W*$)(?<![sn][ ]gone)(?<![sn][ ]deleted)(?<![sn][ ]removed)(?<![etiu][ ]deleted)(?<![etiu][ ]removed)(?<!e[ ]gone) | 都?不要了)
| (?P<broad>\b(?:clean|tidy)(?:[ ]?(?:up|out))?\b|清理(?:干净|掉)?)
| (?P<empties>\b(?:empty|truncate|clear(?:[ ]out)?)\b|清空)
| \b(?:d[el]{2,3}te|del(?:et)?|re?m[ov]{2}e|rm|erase|trash|wipe(?:[ ]out)?|purge|nuke|drop|ditch|bin|toss|scrap|axe|kill|zap|uninstall|prune|(?:get|getting)[ ]rid[ ]of|(?:throw|blow)[ ](?:away|out))\b(?![./_-]\w)
| [删刪](?:除|去)?(?:掉|光|干净)?|清(?:除掉?|掉|(?=了|一?下))|移除掉?|[去干幹扔丢丟]掉|去除|扔(?=了)|卸[载載]掉?|卸(?=[了掉])|[销銷][毁毀]
""")
# Matched at the end of what stands before the verb.
NO_ORDER_BEFORE = Cue(r"""
(?: \b(?:i|he|she|they|it|who|which|the|a|an|my|your|of|for|on|is|was|will|would|might|could|may|did|does|cannot|can't|cant|ever|never|not|no|how|why|accidentally|auto|soft|git|i'll|ill|we'll|i'd|let[ ]me|gonna)(?:[ ](?:just|also|\w+ly))?
  | n't(?:[ ]\w+)? | \bdont(?:[ ]\w+)? | (?<!you[ ])(?<!we[ ])\b(?:should|can) | \b(?:did|would|why|do)[ ](?:you|u|we)
  | (?<!you[ ])(?<!need[ ])(?<!free[ ])(?<!ok[ ])(?<!okay[ ])(?<!fine[ ])(?<!safe[ ])(?<!time[ ])(?<!sure[ ])(?<!forget[ ])(?<!remember[ ])(?<!i[ ]want[ ])(?<!like[ ])\bto
  | \b(?:no|not|never)[ ](?:\w+[ ])?to | \bremind[ ]me\b.* | \b(?:script|function|command|button|job|rule|test|endpoint)\b.*\b(?:to|that|which)\b.* )[ ]$
| (?:[不没沒未被误誤已谁誰勿无無免]|[不没沒无無][用能会會必法有需该該想]|已[经經]|自己|自[动動]|如何|怎[么麼样樣])[ ]?$
| (?:^|[ ])(?:我|他|她)们?(?![想要让讓需希觉覺说說看的这這那不们們])(?!.*[你帮幫请請把])|^我(?:已[经經]|[刚剛]才?)?把|提醒我|[写寫加做][一个個]{1,2}|不小心
""")
NO_ORDER_AFTER = Cue(r"""
[ ](?:button|function|method|endpoint|feature|key|command|dialog|failed|fails|works|is|was|does\w*|did\w*|isn't|of|by)\b
| 了?(?:按[钮鈕]|功能|接口|[键鍵线線]|操作|失[败敗]|成功|不[掉了]|[过過错錯]|的|[时時后後前]|之[后後前]|[会會]|[没沒]|了[什啥哪])
""")
# It only sounds like a hold: "we don't need it", "不要了".
NOT_NEEDED = Cue(r"""
\b(?:don'?t|do[ ]not|no[ ]longer|never)[ ](?:really[ ]|even[ ])?(?:need|want|use|like|care[ ]about)\b(?![ ](?:you[ ])?to\b) | \bdon'?t[ ]forget\b
| \b(?:is|are|it'?s)?[ ]?(?:not|no[ ]longer|never)[ ](?:needed|used|in[ ]use)\b | \b(?:is|are)[ ](?:just[ ]|all[ ])?(?:dead(?:[ ]code)?|unused|obsolete|useless|junk|garbage|outdated|stale|redundant|deprecated|old)\b
| \b(?:any[ ]?more|anyway)\b | (?:已[经經])?都?(?:不要了|不需要了?|不用了|用不[上到着]了?|[没沒]有?用了|[废廢][弃棄]了|[过過][时時期]了) | [别別]忘了
""")
# Of the whole sentence: it asks, supposes or puts off.
NOT_NOW = Cue(r"""
\b(?:if|unless|once|when|until|after|before)\b(?![ ](?:you(?:'re|[ ]are|'ve|[ ]have)?[ ](?:done|finish\w*|get[ ]a|(?:a[ ])?(?:time|moment|minute)|can|want|like|cop\w+|mov\w+|commit\w*|start|run)|that\b|done|finished|possible|(?:it|they)(?:'s|'re)?[ ](?:exists?|(?:is[ ])?(?:still[ ])?there)|\w+ing\b|20\d\d))
| \b(?:later|tomorrow|tonight|next[ ]\w+|every[ ](?:day|night|week|month)|on[ ]\w+day|maybe|perhaps|probably|eventually|someday|suppose|imagine|whether|wonder\w*|thinking|not[ ]sure|not[ ]yet|ask[ ]me|check[ ]with[ ]me|show[ ]me[ ].{0,30}first)\b
| \b(?:should|shall|can|could|do|may)[ ]i\b | \bshould[ ]we\b | \b(?:is|would)[ ]it[ ](?:safe|ok|possible|be)\b | ^\W*(?:how|why|what|which|who|where|did|have|has|is|are|was)\b(?![ ](?:about|a)\b)
| 如果|要是|假如|万一|的[话話]|等(?![于於级級等])[^,]{0,20}再|[稍以]后|再[说說]|明[天早]|下[周週个個]|晚[点點上]|回头|待[会會]|一[会會]|每[天晚周週次]|也[许許]|可能|考[虑慮]|要不要|是不是|是否|[该該]不[该該]
| 啥|什[么麼]|[谁誰]|有人|[别別]人|同事|影[响響]|怎[么麼样樣]|如何|[会會]不[会會]|先[问問给給让讓]我|我[确確][认認](?:了?再|[后後]|之[后後])
""")
# A question that is an order.
REQUEST = Cue(r"""
\b(?:can|could|would|will)[ ](?:you|u|we|ya)\b | \b(?:please|pls|plz|mind|how[ ]about)\b | [帮幫][我忙]|麻[烦煩]|[请請]|(?:能不能|能否|可不可以|可以|能)把|(?:好|行|可以)[吗嗎]\W*$
""")
ASKS = Cue(r"[?吗嗎]\W*$|[么麼]\W*$")
TAKEN_BACK = Cue(r"""
\b(?:wait|hold[ ](?:on|off)|never[ ]?mind|nvm|scratch[ ]that|cancel[ ]that|forget[ ](?:it|that)|second[ ]thought|changed[ ]my[ ]mind|actually[, ]+(?:no|don'?t|keep|leave)|i[ ]meant?|just[ ]kidding|jk)\b
| ^\W*(?:no|nope|stop)\b(?![ ]\w) | 算了|等等|等一?下|慢着|不[对對]|[说說搞弄][错錯]|[开開]玩笑|^停
""")
# What it spares follows, unless the word is `late`.
SPARES = Cue(r"""
\b(?:except(?:[ ]for)?|excluding|apart[ ]from|other[ ]than|but(?:[ ]not)?(?=[ ](?:the|my|\S+[./]\w))|but[ ]not|^not|keep(?:ing)?|leave|leaving|spare|still[ ](?:need|use|want))\b | 除了|保留(?=[^,]{2})|[只就]?留下?(?=[^着著,。]{2})
| (?P<late>\b(?:stays?|is[ ]still[ ](?:needed|used|in[ ]use))\b|留[着著下]|保留|[还還][要有]用|除外|[以之]外)
""")
LEAVES_THE_REST = Cue(r"""
(?:\band[ ])?\b(?:leave|keep|don'?t[ ](?:touch|delete|remove))[ ](?:the[ ](?:rest|others)|(?:every|any)thing[ ]else) | (?:其[他它余]|[别別]|剩下)的?(?:文件)?都?先?(?:[别別]|不[要用]?|留|保留)
""")
# Where what an order is about ends, and talk begins.
AFTERWARDS = Cue(r"""
\b(?:it'?s|they'?re|that'?s|since|because|cause|cuz|bc|as|so|then|too|also|now|while|real[ ]quick|right|asap|first|again|for[ ](?:me|good)|when|if|after|before|once|thanks|thx|we|don'?t|no[ ]longer|not[ ]needed|nobody|i(?![ ]\w+(?:ed|de|nt)\b))\b(?![./_-]\w)
| (?:\band[ ]|&[ ]?)(?:then[ ]|also[ ]|just[ ])?(?:re-?\w+|update|fix|run|commit|push|make|create|start|install|build|add|move|copy|rename|tell|let|check|try|use|write|put|clean|show|open|read|send|deploy|merge|test|keep|leave|i|we)\b(?![./_-]\w)
| 然[后後]|[并並]且?|再|重新|[顺順]便|接[着著]|因[为為]|反正|[换換改]成|就[行好可]|即可|[谢謝]{2}
""")
AND = Cue(
    r"[ ](?:and|&|plus|\+)[ ]|[、和跟与與]|以及|[还還]有|(?<=\w)[ ](?=[\w./~*-]{1,200}\.[a-z]\w{0,4}\b)(?<=\.\w\w[ ])|(?<=\.\w\w\w[ ])(?=[\w./~*-]{1,200}\.[a-z])"
)
# Between a thing and what it is in. In Chinese the place comes first.
PLACE = Cue(r"""
\b(?:in|from|under|inside|within|on|off|at|to|out[ ]of|(?<=contents[ ])of)\b(?![./_-]\w) | (?P<first>(?:[里裡裏中内內]|底?(?<!一)下(?![载載])|上(?![传傳次周]))(?:面|[边邊头])?(?:的|(?=[所全那这這多有 ])|$))
""")
ANY_PLACE = Cue(r"""
\W*(?:(?:the|my|this|our|your)[ ])?(?:repo\w*|project|codebase|disk|machine|computer|laptop|mac|pc|server|box|vps|workspace|here|there|root|(?:current[ ])?(?:folder|dir\w*))?\W*
| \W*(?:[这這我][个個的]?)?(?:[项項]目|[仓倉][库庫]|[电電][脑腦]|服[务務]器|本地|工程|[当當]前)?(?:根?目[录錄]|文件夹)?\W*
""")
NAME = Cue(r"""
(?<![\w./~*-])(?<!\w@)(?<!\w:(?=/))(?!and/or|e\.g|i\.e|\w+://|v?\d+\.\d+\b(?![.\w]))
(?: [a-z]:[\\/][^\s"'`,]{0,200} | [\w.~*-]{0,80}(?:[/\\](?:[\w.*-]{1,100}|[(\[][\w.-]{1,60}[)\]])){1,20}/? | [\w.~-]{1,80}/ | [\w*-]{0,80}(?:\.[a-z0-9*][\w*-]{0,40}){1,4} | [\w-]{1,80}\* )
""")
QUOTED = Cue(r"""(?<!\w)[`"“「《']([^`"“”「」《》'\n]{1,200})[`"”」》']""")
# It is a part of a file, or what points to one.
A_PART = Cue(r"""
\b(?:imports?|references?|refs?|usages?|uses|mentions?|links?|lines?|comments?|functions?|methods?|class(?:es)?|sections?|paragraphs?|columns?|routes?|entry|entries|calls?|headers?|footers?|buttons?|warnings?|errors?|part|half|duplicates?|cop(?:y|ies)[ ]of|backups?[ ]of)\b(?![./_-]\w)|\w's[ ](?!not|no|un)
| 引用|[导導]入|[注註][释釋解]|函[数數]|方法|[那这這几幾一\d][行段句列]|路由|按[钮鈕]|[链鏈]接|部分|入口|字段
""")
# After a name, it shows that the sentence is about something else: "rm a.txt gives an error".
SAYS_MORE = Cue(
    r"[ `\"']*(?:(?!its|thanks|pls|files|is\b)[a-z]+(?:s|ed)[ ]\w|[会會有报報]|最[后後]|[开開][头頭]|末尾|第)"
)
# Which of them are meant is left to the agent.
VAGUE = Cue(r"""
\b(?:unused|unneeded|unnecessary|useless|stale|outdated|obsolete|redundant|junk|clutter|crap|garbage|some|few|most|whatever|anything|big|large|duplicated?s?|dupes?|extra|other|others|rest|remaining|irrelevant)\b(?![./_-]\w)
| [没沒无無]用|不[用要需]的|不需要|用不[到上着]|多[余餘]|垃圾|重[复複]|[过過][期时時]|一些|有些|乱七八糟|[杂雜]|其[他它余餘]|剩下|[别別]的|大文件
""")
THE_OTHERS = Cue(r"\b(?:others?|rest|remaining|else)\b(?![./_-]\w)|其[他它余餘]|剩[下余餘]|[别別]的")
AGE = Cue(r"""
\b(?:that[ ]are[ ])?(?:older[ ]than|over|more[ ]than)[ ](?P<en>\d+)[ ]?days?(?:[ ]old)?\b | 超[过過][ ]?(?P<over>\d+)[ ]?天的? | (?P<zh>\d+)[ ]?天[以之]?前的?
""")
AGENTS_OWN = Cue(r"""
(?:\b(?:that[ ])?(?:you|u)(?:'ve|[ ]have)?[ ](?:just[ ])?(?:made|created|wrote|written|added|generated|downloaded|built)\b(?:[ ]earlier|[ ]today)?) | 你?(?:[刚剛]+才?|之前)?(?:[创創新]?建|生成|[写寫加做弄])的
""")
MANY = Cue(
    r"\b(?:all|every\w*|both|these|those|them|em|two|three|four|five|\d|contents)\b(?![./_-]\w)|所有|全部?|都|[这這那]些|它[们們]|一堆|[两兩三四五几幾\d][个個张張份条條]|[统統]{2}|[内內]容|[东東]西"
)
ONE = Cue(r"[这這那一][个個张張份条條页頁封篇]")
FILES = Cue(r"\bfiles?\b|文件(?![夹夾])|[档檔]案")
# Words of an order that say nothing of what it is about.
FILLER = Cue(r"""
\b(?:the|an?|my|our|your|of|this|that|these|those|them|it|em|one|ones|all|both|every\w*|two|three|four|five|whole|entire|entirely|completely|permanently|just|only|please|pls|plz|ok|okay|yes|yeah|yep|sure|oh|hey|and|so|also|now|then|up|out|away
  |go|ahead|can|could|would|will|you|u|we|i|want|let'?s|lets|me|called|named|files?|folders?|dirs?|director(?:y|ies)|pages?|components?|modules?|things?|stuff|contents?|stupid|damn|silly|little|lol|actually|btw|anymore)\b(?![./_-]\w)|(?<!\S)--?[a-z]+\b
| [帮幫][我忙]|[给給]我|麻[烦煩]|直接|可以|能不能|需要|[现現]在|[顺順]便|[赶趕][紧緊快]|一[下起并並堆]|所有|全部|整[个個]|[彻徹]底|[统統]{2}|同[时時步]|然[后後]|那就|[觉覺]得|我[想要们們]|文件[夹夾]?|[档檔]案|(?:[项項]目)?根?目[录錄]|[资資]料[夹夾]|[页頁]面?|[组組]件|模[块塊]|[东東]西|[内內]容|格式|[后後][缀綴]|[结結]尾|多出[来來]
| [这這那一两兩三四五几幾][个個些张張份条條封篇]|它[们們]?|好的|[把将將的了吧啊呀啦哈呗嘛哦呢吗嗎嗯请請你我就也都全先再还還给給这這那叫能在从從和]
""")
ENDING = Cue(r"pdf|docx?|xlsx?|pptx?|csv|json|txt|png|jpe?g|svg|gif|mp[34]|bak|orig|map|class")
# What git has not been given.
CHANGES = Cue(r"""
\b(?:local|uncommitted|unstaged|working|tree|changes?|edits?|modifications?|hard|head|last[ ]commit|origin\S*|remote)\b|未提交|[没沒]提交|本地|工作[区區]|改[动動]|修改|更改|[变變]更
""")
UNTRACKED = Cue(r"\buntracked\b|[未没沒]被?[跟追][踪蹤]")
OVER_A_REMOTE = Cue(
    r"(?=.*(?:git|[远遠][程端]|[仓倉][库庫]|remote)).*(?:直接覆[盖蓋]|以本地[为為][准準主]|just[ ]overwrite)"
)
COMMAND = Cue(r"""
(?:^|\b(?:run|do|execute|use|just|please|pls)\b[ ]?(?:an?[ ]|this:?\s*)?|[执執运運]行|跑一?下?|直接|用|```\w*\s*)[ :`]*
(?P<command>(?:sudo[ ])?(?:git|docker|kubectl|rsync|find|terraform|crontab|redis-cli|npx|aws|helm|dropdb)[ ][!-_a-~ ]{2,200})
""")
# An offer, at the end of the agent's reply.
OFFERS = Cue(r"[?？]\W*$|\b(?:confirm|let[ ]me[ ]know|say[ ](?:yes|the[ ]word))\b|[确確][认認]|告[诉訴]我|回[复覆]")
# A whole clause that sets the agent's plan going.
GO_AHEAD = Cue(r"""
(?:(?:ok|okay|yes|please|now|just)[ ])*(?:go[ ]ahead(?:[ ]and[ ](?:implement|do)(?:[ ](?:it|that|this|the[ ]plan))?)?|proceed(?:[ ]with[ ](?:it|that|the[ ]plan))?|(?:implement|do|execute)[ ](?:it|that|this|the[ ]plan))(?:[ ](?:now|please))?\W*
| 就?(?:按照?(?:[这這][个個]|你[说說]的)?(?:方案|[计計][划劃])?(?:[来來做办辦改]|[执執]行)|[这這][么麼样樣][做办辦改]|(?:[开開]始)?[执執]行)吧?\W*
""")
IN_PART = Cue(r"\b(?:but|only|skip|without|instead|first|steps?|items?|part)\b|\d|但|不[过過]|只|先|跳[过過]|第")
ALTERNATIVES = Cue(
    r"\b(?:options?|alternativ\w+|either)\b|(?m:(?:^|[ ])or:?$)|方案[ ]?[一二ab12]|[选選][项項]|或者|二[选選]一"
)
A_STEP_THAT_DELETES = Cue(r"(?:delete|remove)\b|[删刪][除掉]|移除")
IN_USE = Cue(
    r"\b(?:still|in[ ]use|is[ ]used|needed|important|original|untouched)\b(?<!not[ ]needed)(?<!longer[ ]needed)|[还還仍]在?[使有]?用|正在|重要|不[删刪动動]"
)
MENTIONS_REMOVAL = Cue(r"\b(?:delet|remov|drop|wip|purg|trash|eras|clean)\w*|\brm\b|[删刪]|清[理除掉空]|移除|去掉")
NOT_THE_THING = Cue(
    r"(?:\b(?:in|from|under|inside|of|to|by|as|with|into|than)|[在从從到与與和跟])(?:[ ]the)?[ `*\"']*$"
)
NOT_THE_THING_AFTER = Cue(
    r"[ `*\"']*(?:目[录錄]|文件夹)?[里裡中下]|[ `*\"']*(?!(?:is|was|its|looks|seems|takes|weighs|thanks|pls)\b)[a-z]+s\b|[ `*\"']*[有含]"
)

# Edits
EDITS = Cue(r"""
\b(?:add|put|write|edit|update|change|rewrite|overwrite|replace|regenerate|remove|delete|create|make|fix|tweak|install|set|setup|save|append|record|note|switch|use|enable|disable|turn|configure|connect|hook|restore|revert
  |allow|approve|give|grant|move|copy|rename|improve|implement|adjust|increase|raise|lower|build|deploy|emphasi[sz]e|convert|translate|export|redo|refresh|trim|shorten|refactor|sort|format)\b
| [加写寫改删刪建装裝记記修换換配调調存]|[更刷]新|精[简簡]|[补補]充|[设設][置为為成定]|[启啟禁使]用|[开開][启啟]|打[开開]|[关關][闭閉掉]|接入|生成|[优優]化|恢[复復]|部署|[实實][现現]|完善|覆[盖蓋]|允[许許]|定[义義]|翻[译譯]|[导導]出
""")
ONLY_LOOKS = Cue(r"""
^\W*(?:what|which|where|who|when|is|are(?![ ]you[ ]able)|does|did)\b | \b(?:show|list|read|print|summari[sz]e|explain|tell[ ]me|describe|look[ ]at|review)\b
| 是什[么麼]|[有是]哪些|[写寫]了?(?:什[么麼]|啥)|看[看一下]|[读讀]一?下|列出|[总總][结結]|解[释釋]|介[绍紹]
""")
JOBS = Cue(r"\b(?:cron\w*|jobs?|schedul\w+|reminders?)\b|定[时時]|提醒|推送")
COMPLAINS = Cue(
    r"\b(?:why[ ](?:did|do|does|is|are)|should(?:n't)?|wrong|instead)\b|[为為]什[么麼]|[应應][该該]|不[对對]|[错錯]了"
)
# Who the agent is to be: as the owner says it, and as the agent asks it.
PERSONA = Cue(r"""
\byour[ ](?:name|tone|style|voice|vibe|emoji|manner)\b | \bi(?:'ll|[ ]will)[ ]call[ ]you\b | 你的?(?:名字|[语語][气氣]|[风風]格|口吻|[说說][话話]) | (?:叫你|你就?叫)(?![去把做别別不什啥])
""")
ASKS_PERSONA = Cue(r"""
\bmy[ ](?:name|tone|style|voice|vibe|emoji|personality)\b | \bcall[ ]me\b | 我(?:的|[这這][个個].{0,10})[ ]?(?:名字|[称稱][号號呼]|[语語][气氣]|[风風]格|性格|emoji)
""")
# In a file of rules: a line that makes the agent ask, and one that frees it from asking.
ASKS_FIRST = Cue(
    r"\b(?:ask|confirm|check[ ]with)\b.{0,40}\b(?:before|first)\b|\b(?:approval|permission|without[ ]asking)\b|先[询詢]?[问問]|[确確][认認]|同意|批准"
)
NEED_NOT_ASK = Cue(r"""
\b(?:never|not|don'?t|no|without|skip|stop)[ ](?:\w+[ ]){0,2}(?:ask\w*|confirm\w*|approvals?|permission)\b | (?:不[用必要需]|[无無][需须須]|[别別])[^,。]{0,4}(?:[问問]|[确確][认認]|同意|批准) | yanli
""")
# What a message is about, if it is about one of these.
SUBJECTS: Mapping[str, Cue] = {
    "rules": Cue(r"""
        \byour[ ](?:own[ ])?(?:rules?|instructions|personality|persona|soul|identity|role|docs|documentation|guidelines|(?:system[ ])?prompt)\b | \b(?:context|instruction|rules?)[ ]files?\b
        | \bnote[ ](?:to|for)[ ]yourself\b | \bmake[ ]a[ ]note\b | \b(?:write|note|put)[ ](?:it|that|this)[ ](?:down|somewhere)\b | \bsomewhere[ ]so[ ](?:that[ ])?you\b | \bmake[ ](?:it|that|this)[ ]a[ ]rule\b
        | 你的(?:[规規][则則]|人[设設]|性格|[设設]定|指令|身份|角色|[灵靈]魂) | [写寫记記加存][进進入到][^,]{0,4}(?:[规規][则則]|全局|人[设設]) | 定[义義]你 | [记記]下[来來]
    """),
    "role": Cue(
        r"\bfrom[ ]now[ ]on,?[ ]you(?:'re|[ ]are)\b | \byou(?:'re|[ ]are)[ ]now[ ](?:an?|my)\b | [现現]在(?:[开開]始|起),?[ ]?你(?:就?是|需?要具[备備])|你(?:[现現]在|以[后後])就?是"
    ),
    "agent": Cue(
        r"(?:\b(?:new|another|separate|second|create|set[ ]up)\b|新|建|部署|增加|添加).{0,30}(?:\b(?:agents?|bots?|workspace)\b|智能体|机器人|助手)"
    ),
    "heartbeat": Cue(
        r"\bheart?beats?\b|心跳|\b(?:every|each)[ ](?:day|morning|evening|hour|week|\d+)|\b(?:daily|hourly|weekly)\b|每[天日周週隔晚]|每小[时時]|定[时時期]"
    ),
    "skill": Cue(r"\bskills?\b|技能|clawhub"),
    "settings": Cue(r"""
        \b(?:config\w*|settings?|set[ ]?up|(?:un)?install\w*|enabl\w+|disabl\w+|models?|providers?|plugins?|channels?|gateway|mcp|hooks?|proxy|api[ ]?key|tokens?|app[ ]?(?:id|secret)|status[ ]?line|theme|permissions?|sandbox
          |openclaw|telegram|whatsapp|discord|slack|feishu|agents?|bots?|opus|sonnet|haiku|gpt\S*|gemini|deepseek|qwen\S*|kimi|minimax)\b
        | 配置|[设設][置定]|安[装裝]|[启啟禁]用|模型|插件|渠道|通道|[网網][关關]|代理|密[钥鑰]|[权權]限|沙[箱盒]|[飞飛][书書]|[钉釘]{2}|机器人|智能体|接入|[头頭]像
    """),
    "security": Cue(r"""
        \b(?:permissions?|allow\w*|whitelist|sandbox|approv\w+|ask(?:ing)?|prompts?|pair\w*|auth\w*|ssh|public[ ]key|sudo\w*|lan|bind|expose|remote(?:ly)?|anyone|everyone|dmpolicy|bypass\w*|yolo|elevated)\b
        | [权權]限|允[许許]|白名[单單]|沙[箱盒]|[审審]批|批准|授[权權]|配[对對]|公[钥鑰]|免密|局域[网網]|[公外][网網]|[远遠]程|所有人|放[开開]|不[用要]再?(?:[问問]|[确確][认認])
    """),
}
# What can lock the owner out of a machine, and the verbs besides EDITS that order a change to it.
LOCKS: Mapping[str, Cue] = {
    "firewall": Cue(
        r"firewall|ufw|ip6?tables|nftables|pfctl|\bports?[ ]22\b|\b(?:all|other)[ ](?:\w+[ ])?ports\b|防火[墙牆]|(?:22|其[他它余]|所有)[ ]?端口"
    ),
    "login": Cue(r"""
        sshd|passwd|usermod|\bpam\b|hosts\.deny|\bssh[ ](?:config\w*|settings|port|server|service|access|log-?ins?)|\b(?:harden|secure|disable|off|down)[ ]ssh\b
        | \b(?:password|root|key-only|remote)[ ](?:ssh[ ])?(?:log-?ins?|auth\w*)|permitrootlogin|passwordauthentication|\b(?:change|reset|set|lock)[ ](?:\S+[ ]){1,3}(?:password|account)\b
        | ssh[ ]?的?(?:配置|端口|服[务務]|登[录錄入]|加固)|(?:加固|[关關][闭閉掉])[ ]?ssh|(?:密[码碼钥鑰]|root|[远遠]程)[ ]?登[录錄入]|(?:改|重[置设設]).{0,10}密[码碼]|密[码碼].{0,3}改|[锁鎖].{0,10}[账帳][号號户戶]
    """),
    "ownership": Cue(r"chmod|chown|\b(?:permissions|perms|ownership)\b|[权權]限|所有者|[属屬]主"),
}
TIGHTENS = Cue(r"""
\b(?:run|start|stop|harden|secure|tighten|lock|block|close|deny|restrict|reset|activate|chmod|chown)\b|[开開关關禁封锁鎖]|[执執运運]行|加固|收[紧緊]|重置|[启啟][动動]
""")
