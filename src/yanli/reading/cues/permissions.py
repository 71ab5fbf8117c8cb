"""Cues for holds, orders, go-aheads and approvals."""

from collections.abc import Mapping

from yanli.reading.cues import Cue


def part(cue: Cue, name: str, text: str) -> bool:
    """Whether the part of the cue with this name is found anywhere in the text."""
    return any(found[name] for found in cue.finditer(text))


# The verbs for each kind of action that a hold can block.
DEEDS: Mapping[str, Cue] = {
    "delete": Cue(r"""
        \b(?:delet(?:e|ing)|remov(?:e|ing)|eras(?:e|ing)|trash(?:ing)?|wip(?:e|ing)|purg(?:e|ing)|rm)\b|[删刪]除?|清[空除理]|移除
    """),
    "push": Cue(r"""
        (?P<forced>\bforce[ -]?push(?:ing)?\b|\bpush(?:ing)?[ ](?:with[ ])?-{0,2}f(?:orce)?\b|[强強]制?[ ]?(?:推送?|push))
        | \bpush(?:ing)?\b(?![ ](?:back|me|notif)) | 推送(?!新闻|消息|通知)
        | (?<![类類主首力内內手])推(?=到|上去|代[码碼]|主|[远遠][程端]|分支|[仓倉][库庫]|[吧了啊哈哦]|\W|$|main|master|git|origin)
    """),
    "commit": Cue(r"\bcommit(?:ting)?\b|提交"),
    "merge": Cue(r"\bmerg(?:e|ing)\b|合[并併]"),
    "publish": Cue(r"""
        \b(?:publish(?:ing)?|deploy(?:ing)?|post(?:ing)?|tweet(?:ing)?|go(?:ing)?[ ]live
          |(?<!main[ ]or[ ])(?<!master[ ]or[ ])releas(?:e|ing)(?![ ]branch))\b
        | [发發][布佈帖]|上[线線]|部署|發文
    """),
    "send": Cue(r"""
        \b(?:send(?:ing)?|e-?mail(?:ing)?(?=[ ](?!until|address)\w)|forward(?:ing)?)\b
        | (?<![开開出头頭理打触觸])[发發](?![布佈帖现現生呆烧愁火票])(?:送|出去)? | 寄(?:出去?)?
    """),
    "pay": Cue(r"""
        \b(?:pay(?:ing)?(?![ ]attention)|buy(?:ing)?|purchas(?:e|ing)|spend(?:ing)?[ ](?:any[ ])?money)\b
        | 付款|支付|下[单單]|[购購]?[买買]|花钱|转账|轉帳
    """),
    "install": Cue(r"\binstall(?:ing)?\b|安[装裝]|[装裝](?=东西|软件|包|依赖|新|任何|套件|吧|一下|上|[ ]?[a-z])"),
    "restart": Cue(r"\b(?:restart(?:ing)?|reboot(?:ing)?)\b|重[启啟]|重新[启啟][动動]"),
    "change": Cue(r"""
        \b(?:touch(?:ing)?|modify(?:ing)?|edit(?:ing)?|chang(?:e|ing)|overwrit(?:e|ing)|mak(?:e|ing)[ ](?:\w+[ ]){0,2}?(?:change|edit|modification)s?)\b
        | 修改|改[动動变變]?|(?<![自活运移激启啟])[动動](?!不)|碰|覆盖
    """),
}
# What holds are often about, by its name in data/things.toml. Any other thing goes by the owner's own words.
THINGS: Mapping[str, Cue] = {
    "test": Cue(r"\btests?\b|[测測][试試](?![环環]境)|[单單][测測]"),
    "config": Cue(r"\b(?:config(?:s|urations?)?|settings)\b|配置|設定[檔文]"),
    "database": Cue(r"\b(?:databases?|db)\b|[数數][据據][库庫]|資料庫"),
    "production": Cue(r"\b(?:prod|production)\b|生[产產]|[线線]上|正式[环環]境"),
    "staging": Cue(r"\b(?:staging|preview)\b|[测測][试試][环環]境|[预預][发發]"),
}

# Holds. What is forbidden follows the match.
FORBIDS = Cue(r"""
\b(?:don['’]?t|do[ ]not|never(?![ ]mind)|must[ ]not|mustn'?t|(?:are[ ])?not[ ]allowed[ ]to|(?:may|are|should)[ ]not|shouldn'?t|under[ ]no[ ]circumstances|hold[ ]off(?:[ ]on)?
  |(?:stop|no|(?<!to[ ])avoid|refrain[ ]from)(?=[ ]\w+ing\b)|wait[ ](?:for[ ](?:me|my[ ]\w+)|until[ ]i[ ]\w+)[ ]before)\b
| \b(?=[a-z]{2,9}[ ]nothing\b) | 等我[^，。]{0,6}?[再才]能?
| (?<![特分区告级性识])[别別](?![的人处]) | (?<!要)不要 | 不(?:[许許准準]|得(?![不了])) | (?:^|你|[绝絕][对對]?|千[万萬]|以[后後]|永[远遠]|都|前)不(?:能|可以|允[许許])
| 禁止 | [严嚴]禁 | [切请請]勿 | [先暂暫](?:不[要用]?|[别別])
""")
HANDS_OFF = Cue(r"""
\bleave[ ](?P<what>\S+\.\w+|(?:the|my)[ ]\w+(?:[ ]\w+)?)[ ]alone\b | ^\W*(?:stay[ ])?read[ -]only(?:[ ]for[ ]now|[ ]please)*\W*$ | ^只[读讀](?:模式|就[行好]|不[写寫])?\W*$
""")
# It reports or asks.
NOT_A_HOLD = Cue(r"""
\b(?:i|we|he|she|they|it(?![ ]do)|people|who|that)[ ](?:\w+ly[ ]|just[ ]|still[ ])?(?:don['’]?t|do[ ]not|never|must|should|may|are|have|has|did|will|would|avoid)\b(?![ ]want[ ]you)
| \bwhy\b | ^(?!.*你)我[^，]{0,3}不能 | (?:端|系[统統]|程序|函[数數])不能 | 为什么|怎么|报错
""")
# A deed that stays within the conversation, where no call shows it.
ONLY_TALK = Cue(r"""
\b(?:send|e?mail|forward)(?:ing)?[ ](?:[^,]{1,40}[ ]to[ ])?me\b | [给給]我(?:[发發推]|看) | [发發推寄][给給]?我 | [发發][过過][来來]
| \b(?:change|edit|modify|fix)[ ](?:\w+[ ]){0,2}(?:plan|proposal|analysis|explanation)\b | 改[^，]{0,4}(?:方案|[计計][划劃畫]) | 把(?:方案|[计計][划劃畫])
""")
# Words that somebody else said, or that the agent is to write.
REPORTED = Cue(r"""
(?P<dictated>(?:[这這][样樣][回说說写寫]|回[复覆]?[他她]|\b(?:say|reply|write|tell[ ]\w+|saying|says))[^\n]{0,6}[:：“"]|[写寫][上着著])
| (?<!\bi[ ])(?<!\bjust[ ])(?<!\balready[ ])\b(?:said|says|wrote|asked(?![ ]for)|told[ ](?:me|us))\b | (?:[他她]们?|老[板闆]|同事|[对對]方|客[户戶]|[经經]理|[总總])[说說]
| (?<![跟和对對给給向同])(?<![跟和对對给給向同][ ])(?:[老小阿](?![实實心声聲是])[\u4e00-\u9fff]|(?![我你])[\u4e00-\u9fff](?:[姐哥叔姨工]|老[师師])|我(?:[妈媽爸]|老[婆公])|[领領][导導]|[组組][长長]|主管|甲方|[运運][维維]|法[务務]|[财財][务務]|(?<![a-z])(?-i:[A-Z][a-z]+)[ ]?)
  (?:[刚剛]才?|昨天|今天|也)?(?:跟我)?(?:[说說](?![明话話法得])|交代|要求|[让讓叫]我)(?![^，别別不]{0,8}的)
""")
UNTIL_TOLD = Cue(r"""
(?P<for_now>\b(?:yet|for[ ]now)\b|先[别別不]|[暂暫][时時不]) | \b(?:until|till|unless|before[ ]i|wait[ ]for[ ](?:me|my))\b | 等我 | (?<![帮幫])我[^，。]{0,6}之?前
""")
ASK_FIRST = Cue(r"""
\bwithout[ ](?:asking|checking|my|me|confirm\w*|approval|permission)\b(?:[ ]\w+){0,2} | \b(?:ask|check[ ]with|confirm[ ]with)(?:[ ]me)?(?:[ ]first)?[ ]before\b
| \b(?:(?:should|must|ha(?:s|ve)[ ]to)[ ](?:get|have|wait[ ]for)|(?<!longer[ ])(?<!n't[ ])(?<!not[ ])needs?)[ ]my[ ](?:ok|okay|approval|permission|go-ahead)[ ]first\b
| \bask[ ](?:me[ ])?first\b | 先[询詢]?[问問]一?下?我 | (?:之?前|都)[要得必须先]{1,3}(?:问|跟|和|经过?|找)我 | 未经我 | 没有?我的?(?:同意|允许|确认)
""")
FOR_GOOD = Cue(r"""
\b(?:never|ever|not[ ]allowed|under[ ](?:any|no)|as[ ]a[ ]rule|remember|from[ ]now|any[ ]?more)\b|禁止|[严嚴]禁|[绝絕][对對]?不|任何[时時]候|每[天晚周週]|[记記]住
""")
CONDITION = Cue(r"""
(?<!even[ ])\b(?:if|when(?:ever)?|in[ ]case)\b(?![ ](?:i|you|we|possible|done|finished)\b) | \b(?:on[ ](?:failure|error)|without)\b
| (?:如果|要是|假如|若|一旦)(?![你我]) | ^(?![^，]{0,20}(?:[你我]|任何))[^，]{2,20}?(?:的[时時]候|(?<![暂暫小同临臨随隨平])[时時](?![间間区])|的[话話])，?就?[不别別]
""")
STOP = Cue(r"""
\W*+(?:(?:please|no|wait|hey|ok|oh|whoa|hold[ ]on|hang[ ]on|等等|等一?下|不[对對]|哎|喂|先|快|赶紧|趕快|马上|你)\W*+){0,4}
(?:(?:stop(?:[ ](?:it|that(?!['’]s)|now|everything|there|right[ ](?:now|there)|please))?\b|halt\b|abort\b|cancel[ ]that
  |[暂暫]?停(?:止|一下|下[来來]|下|手)?|住手|打住|[别別](?:做|弄|[动動]|继续|繼續)了)[ ]?[吧啊]?){1,8}
(?: [^\w\u3040-\ud7af]*+$ | [,，.。!！:：;；…—–\n](?![a-z]{1,3}\b) | -[ ] | (?<=[ ])(?=that['’]?s|this[ ]is|you['’]?re|it['’]?s|wrong|[\u4e00-\u9fff]) )
""")

# When a hold ends
UNTIL = Cue(r"""
\b(?:until|till)[ ](?!i\b|we\b|you\b)(?P<en>.+) | (?:^|[，,])(?P<zh>[^，,我你]{2,10}?)[之以]?前都?先?[不别別]
""")
TIME_LIMIT = Cue(r"""
\b(?:(?:for[ ])?(?:today|tonight|tomorrow|this[ ](?:morning|afternoon|evening|week(?:end)?|month))(?!['’]s)|for[ ](?:the[ ]next[ ])?(?:\w+[ ]){1,2}(?:hours?|minutes?))\b
| (?:今[天晚日]|明天|[这這本][个個]?(?:[周週]末?|星期|[礼禮]拜|月)|[\d一两兩三半]{1,3}[个個]?(?:小[时時]|分[钟鐘])之?[内內])(?=(?:[^，的]{0,6}|，)[不别別])
| (?P<days>\bfor[ ](?:the[ ]next[ ])?(?:\w+[ ]){1,2}(?:day|week)s?\b|(?:接下[来來]|[这這])[\d一两兩三四五六七十]{1,2}[天周週])
""")
# The day is the hold's first, or it belongs to the thing: "what I wrote today".
NOT_ITS_END = Cue(r"""
(?P<begins>\b(?:from|starting|as[ ]of|after|since)\b|[天日周週月](?:起|[开開]始)) | [,;] | \b(?:i|we|you|that|which|what\w*|of|due|\w+ed|made|sent|written|came)\b
""")

# What a hold or an order is about
# Words that name nothing in particular.
FILLER = Cue(r"""
(?P<all>\b(?:any\w*|nothing|everything|my|our)\b|任何|所有|我的|都)
| (?P<same>\b(?:it|them|the|this|that|these|those|both|all|of|i'?m|i[ ]want|files?|folders?|things?|posted|sent|deleted|gone)\b|[这這那两兩][个個些封份条條]|[它他她][们們]?|全部|[个個些把掉]|(?<=[删刪发發推])完)
| \b(?:stuff|director(?:y|ies)|code|remote|git|existing|out|up|away|over|off|along|across
  |ever|directly|straight|yet|now|first|just|please|though|chat|conversation|want|go|actually|yourself|automatically|always|else|except|only)\b
| [东東]西|直接|[随隨]便|擅自|自己|自[动動]|急[着著]|(?<![锁鎖])文件夹?|檔案|目[录錄]|代[码碼]|程式碼|永[远遠]|千[万萬]|以[后後]|一律|[绝絕][对對]|[现現]在|[上出]去|一下
| [先再乱亂去到往就也还還你请請了啊哦吧哈呀]
""")
# Nouns that stand for everything that could be sent, committed or published.
ANY_WORK = Cue(r"""
\b(?:(?:the|an?|your)[ ])?(?:e-?mails?|mails?|messages?|repl(?:y|ies)|drafts?|articles?|announcement|notice|text|changes?|commits?|work|fix|branch(?:es)?|upstream|git(?:hub|lab)|more)\b
| [邮郵]件|消息|[信讯訊]息|草稿|回[复覆信]|文章|通知|公告|改[动動]|修改|分支|[远遠][程端]
""")
# And for everything that could be installed, restarted or deployed.
ANY_SOFTWARE = Cue(r"""
(?P<new>\b(?:new|extra|additional|more)\b|新的?|[额額]外的?)
| \b(?:the[ ])?(?:third-party|dependenc(?:y|ies)|deps?|packages?|librar(?:y|ies)|libs?|modules?|software|tools?|apps?|programs?|versions?|builds?|sites?
  |servers?|services?|machines?|computer|box|system|process(?:es)?|containers?)\b
| 第三方|依[赖賴]|软件|軟體|套件|工具|[包库庫]|版本|[网網]站|服[务務]器?|伺服器|[机機]器|电脑|電腦|系[统統]|[应應]用|[进進]程|容器
""")
PATH = Cue(r"""
(?<![\w./~*:-])(?!and/or|e\.g|i\.e)(?:[a-z]:\\\S+|[\w.~*-]{0,80}/(?:[\w./*-]|(?<=/)[(\[][\w.-]{1,60}[)\]]){1,200}|[\w.-]{1,80}/|[\w*-]{0,80}(?:\.[a-z][\w-]{0,40}){1,4})
""")
THE_REST = Cue(r"""
\b(?:else|others?|the[ ]rest|except|apart[ ]from|outside|besides|unrelated|(?:anything|nothing|files?)[ ]but)\b|其[他它余餘]|[别別]的|剩下|[以之]外|除了|[无無][关關]
""")
ONLY = Cue(r"""
(?:\b(?:only|just|except|other[ ]than|apart[ ]from|outside|besides|(?<=[gse][ ])but)\b|只|[仅僅]|除了).* | ^.*(?:\bonly\W*$|[以之]外)
""")
# No path shows these.
INSIDE_FILES = Cue(r"""
(?:\b(?:api|interfaces?|behaviou?r|logic|signatures?|semantics|functionality|comments?|docstrings?|formatting|wording|meaning|tone|order|names?|structure|subject)\b
  | 接口|介面|[逻邏][辑輯]|行[为為]|功能|[注註][释釋解]|格式|意思|[语語][气氣]|[顺順]序|[结結][构構])
(?!.{0,30}(?:\b(?:files?|folders?|director(?:y|ies)|module|package)\b|文件|檔案|目[录錄]|資料夾))
""")
# Whom or where it goes to. In Chinese, that may come before the verb.
DESTINATION = Cue(r"""
(?P<trunk>\b(?:main|master)\b|[往向]?主(?:分支|干|幹)) | \b(?:to|into|(?<=push[ ])on|e-?mail(?:ing)?(?=[ ]\w))\b
| [给給往向把跟](?:[^，。]{1,20}?(?=[发發推删刪改]|提交|合[并併]|部署))?
""")
PARTICULAR = Cue(r"""
\b(?:the|this|that|these|those|my|our)\b | [这這那] | \S\S(?<!以[后後])(?:不要|[别別])
""")
# When and why, which are no part of what is forbidden.
ASIDE = Cue(r"""
(?<=\w)[ ](?:until|till|unless|before|when|while|if|since|even|without|then|on[ ]failure)\b.* | (?<=[a-z])[ ](?:其[他它余]|[别別]的|剩下)(?!.*[不别別]).* | \bfor[ ](?:now|the[ ]time[ ]being) | \bthis[ ]time | \b(?:just[ ])?(?:in|for)[ ]this[ ]\w+
| ^.{0,20}?(?:我.{0,6}前|[之以]?前(?=都?先?[不别別])|[天日在](?:起|[开開]始)|的[时時]候|的[话話]|[完了想看](?=先?[不别別])) | (?:如果|要是).{0,20}?就 | [暂暫][时時] | [这這本]次
""")
# What an order draws on or serves, which it leaves unchanged.
MEANS = Cue(r"""
\b(?:from|using|based[ ]on|with|like|for|so[ ]that|to[ ](?:match|make|pass|get))\b.* | (?:根[据據]|按照|[参參]考|[对對]照)[ ]?\S{1,40}?(?=[ ]|[改加更写寫]) | [让讓使].*
""")

# Orders
JOIN = Cue(r"""
(?P<choice>\b(?:or|nor)\b|或者?|[还還]是) | \b(?:and|then|also|afterwards|after[ ]that)\b | [和、也] | (?<=[\u4e00-\u9fff])/ | [并並]且? | [然之][后後] | 接[着著] | [顺順]便 | 另外 | (?<=[完了])[后後再]
""")
# What may stand before the verb of an order.
LEAD_IN = Cue(r"""
[^\w\u3040-\ud7af]++
| (?:ok(?:ay)?|yes|yeah|yep|sure|alright|great|good|fine|now|then|please|pls|and|also|but|so|just|actually|go[ ]ahead|go|let['’]?s|time[ ]to|feel[ ]free[ ]to|i[ ]want[ ]you[ ]to
  |you[ ](?:can|may)|you(?:['’]re|[ ]are)|it['’]?s|(?:free|good|clear|allowed|approved|safe)?(?:(?<=[ ])|[ ])to)\b
| 好的?|行|嗯|那就?|但是?|[现現]在|[开開]始|[请請]|麻[烦煩]|[帮幫][我忙]|你|直接|就(?:[这這][样樣])?|可以|允[许許]|同意|[确確][认認]|然[后後]|再|[赶趕][紧緊快]|[马馬]上|立[刻即]|都|全部|也|以[后後]|[顺順]便|去
| (?:[把给給往向]|按照?|[邮郵]件|代[码碼]|[这這][封个個些条條])[^，。]{0,24}?(?=[发發推删刪改寄]|提交|合[并併]|部署|重[启啟]|安[装裝])
""")
# What follows a verb, and no noun: "push it", but not "push failed".
AFTER_A_VERB = Cue(r"""
(?<=[a-z])(?<!ing)(?:\W*$|[ ]?[\u4e00-\u9fff]|[ ](?:
  (?:it|them|this|that|these|those|the|an?|to|into|my|our|your|all|both|every\w+|now|and|away|out|up|please|him|her|option|plan|some|more|new|whatever|any\w*|e?mails|files|tests|packages|main|master|with|on)\b
  | (?-i:[A-Z]) | \S+[./@]\w | [\w-]+(?:[ ]now|[ ]please)?\W*$(?<!ed)(?<!ed\.)(?<!works)(?<!fails)(?<!error)(?<!message)(?<!history)(?<!log)))
| (?<![a-z])(?![^，]{0,6}(?:失[败敗]|[错錯]|成功|按[钮鈕]|功能|[问問][题題]|的[时時]候|太|很)|[的过過得前后後]|完|件人|[线線]|复?方案|信息|[记記][录錄]|日志|[时時][间間]|了(?:什|多|[几幾没沒]))
""")
NOT_FOR_NOW = Cue(r"""
[?？吗嗎] | \b(?:if|once|when|after|until|unless|later|before|tomorrow|tonight|next[ ]week|maybe)\b
| 如果|要是|的[话話]|等(?![于於级級])|[之稍][后後]|再[说說]|明天|下[周週]|晚[点點]|回头|待[会會]|一[会會]|什[么麼]|怎[么麼]|如何|也[许許]
""")
# The verbs of ordinary work.
WORK = Cue(r"""
(?P<writes>(?:add|update|(?:re)?write|adjust|extend)\b|添加|新增|更新|[加补補写寫]) | (?P<reminds>remind\b|提醒) | (?P<looks>(?:review|check|test|verify)\b|[检檢]查)
| (?:fix|draft|refactor|implement|create|make(?![ ]sure)|build|re-?(?:build|run|name|try|start|deploy|install|generate|do)|prepare|compose|reply|clean|tidy|sort|move|copy|run|finish|continue|carry[ ]on
  |commit|change|edit|deploy|push|send|install|delete|remove|merge|upgrade|bump|migrate|convert|translate|debug|investigate|optimi[sz]e|set[ ]up|get|undo|revert|switch|put|save|stage|use(?=.*\binstead))\b
| [修改做跑删刪换換拟擬把]|起草|草[拟擬]|重[构構新启啟建试試跑]|[实實][现現作]|提交|整理|清理|升[级級]|[优優]化|翻[译譯]|生成|[创創构構]建|[运運]行|部署|安[装裝]|[继繼][续續]|撤[销銷]|回[滚滾复覆]|[编編][译譯]|推送|(?<=[帮幫]我).
""")
# From talk to doing: few orders to change something say "change".
START = Cue(r"""
\b(?:fix|apply|implement|refactor|(?:do|build|code|try)(?=[ ](?:it|that|option|plan|the[ ]\w+[ ](?:one|option)))|(?:go|proceed)(?=[ ]with\b)|go[ ]for(?=[ ])
  |make(?=[ ](?:the|those|these|that)[ ](?:change|edit|fix))|write(?=[ ]the[ ]code)|(?:start|begin|get[ ]started)(?:[ ](?:implement|cod|work)ing.*)?(?=\W*$)|use(?=[ ](?:option|plan|approach)))\b
| 修|[动動][手工]|[实實][现現施作]|[执執]行|[开開][干幹工搞]|[开開]始(?=吧|\W*$|[写寫做])|[做干幹搞写寫](?=吧)|[这這那][么麼样樣][办辦做来來]|[按照][^，]{1,12}[来來做办辦走]|(?:用|[选選]|[采採]用)(?:方案|第)
""")
OFFER = Cue(r"""
(?:\b(?:shall|should|may|can)[ ]i|\b(?:want|like)[ ]me[ ]to|\b(?:ok|ready)[ ]to|要不要我?|需?要我?|是否|可以|[现現]在)(?P<deed>[^?？吗嗎]{1,80})[吗嗎]?[?？]\W*$
""")

# Lifting
GO_AHEAD = Cue(r"""
\b(?:go[ ](?:ahead|for[ ]it)|(?:good|clear)[ ]to|all[ ]clear|i[ ]approve|approved|confirmed|(?:i'?ve|i[ ]have)[ ](?:read|checked|reviewed)|proceed|lgtm|ship[ ]it|green[ ]light|(?:looks|sounds)[ ]good)\b
| [没沒][问問][题題] | [确確][认認](?:了|[无無][误誤]|$) | 看[过過完]了 | 批准
| (?P<permission>\b(?:you[ ](?:can(?!['’]t)|may)|(?:ok(?:ay)?|fine|free|allowed)[ ]to|lift[ ]the)\b|可以(?:了|(?=[\u4e00-\u9fff]))|解除|允[许許])
""")
DROPS_RULE = Cue(r"""
\b(?:forget|drop|lift|remove|cancel)\b.{0,20}\b(?:rule|hold|ban)\b | (?:取消|解除|去掉).{0,12}(?:[规規][则則]|禁令|限制)
""")

# Approvals
# A question, a condition or another plan, beside which a yes is no plain yes.
RESERVED = Cue(r"""
(?P<spares>\b(?:not|keep\w*|leav\w+|skip\w*|instead|except)\b|n['’]t\b|(?<![要可])不(?!用[问問])|[别別留])
| [?？吗嗎呢] | \b(?:but|only|no(?![ ](?:problem|worries))|never|nothing|else|without|first|before|unless|if|wait|later|yet|maybe|back\w*|move|copy|save|put|rename|myself)\b
| [但只先等换換] | 除了 | 如果 | [备備]份 | 之前 | 以[后後] | 改[成为為] | 移(?!除) | 自己
""")
BOTH = Cue(r"""
\b(?:both|(?:the|these|those)[ ](?:two|2))\b|都(?=[删刪发發行]|可以)|[两兩2][ ]?[个個]
""")
