"""Cues for whom a hold is about, when it holds, and what lifts it."""

from yanli.reading.cues import Cue

# Whom a message goes to
_NOT_A_NAME = r"(?!(?:me|us|it|this|that|these|those|them|him|her|you|an?|any\w*|every\w*|out|off|over|back|again|now|yet|until|till|to|be|go|see|make|get|check|review|e?mails?|messages?|more|some|all)\b)"
_EN = rf"(?:any[ ](?:of[ ])?)?{_NOT_A_NAME}(?:(?:my|our|the)[ ])?[\w.#@+-]*\w"
_ZH = r"(?![你他她它我](?![们們]?[妈媽爸哥姐弟妹老的家同朋领領])|任何|[别別]人|大家)(?:[\u4e00-\u9fff]?[ ]?[a-z][\w.@+-]*|[\u4e00-\u9fff]{2}(?:(?<=老)[师師板闆]|(?<=[经經])理)?)"
RECIPIENT = Cue(rf"""
\b(?:to|(?:tell|text|message|msg|dm|ping|e-?mail|notify|ask|let|contact)(?:ing)?(?![ ]to\b))[ ](?P<en>{_EN})(?![\w'’])
| \b(?:send|forward)[ ](?!(?:the|my|our)\b)(?P<first>{_EN})(?=[ ](?:the|an?|my|our|this|that|some)\b)
| (?:[给給跟和向]|告[诉訴]|通知|[联聯][系繫]|回[复覆]|回(?![滚滾答退到去来來头頭车車显顯传傳调調收放避写寫填])(?=[^，]{{2,6}}\W*$)|[问問]一?[下问問]|[往在](?=[^，]{{0,6}}群)|[发發]到?(?=[^，]{{0,6}}群))(?P<zh>[^，发發给給]{{0,6}}群[里裡]?|{_ZH})
""")
# These are no names, so a call does not show whether it goes to them.
SOME_PEOPLE = Cue(r"""
^(?:my|our|the|any)[ ] | ^(?-i:[a-z]+s)$ | \b(?:mum|mom|dad|boss|team|legal|hr|people)\b | ^我 | 客[户戶]|老[板闆]|[领領][导導]|同事|家[里裡人]|群|甲方|[对對]方|用[户戶]|朋友|供[应應]|房[东東]|[厂廠商]家|[员員]工|[学學]生
""")
_ZH_NAME = r"(?:[老小阿](?![板闆师師组組区區])[\u4e00-\u9fff]|[\u4e00-\u9fff](?:[姐哥总總叔姨]|老[师師]|[经經]理))"
# What somebody is, before their name: "the supplier Oakes", "客户常姐". But not "tell the team Bob is out".
ROLE = Cue(rf"""
\b(?:my|our|the)[ ](?-i:[a-z]+[ ](?=(?!I\b|\w+day\b)[A-Z][a-z]+(?:\W*$|,|[ ](?:to|about|that|and|the|an?|saying|until|yet)\b)))
| (?<=[给給跟和向诉訴知])我?的?(?:客[户戶]|供[应應]商|同事|朋友|[领領][导導]|甲方|房[东東])(?:[里裡中]的)?(?={_ZH_NAME}|[ ]?[a-z])
""")
A_NAME = Cue(rf"""
(?<![a-z])(?-i:(?!\w+day\b)[A-Z][a-z]+)(?=[ ](?:is|has|needs|wants|asked)\b) | (?<=[a-z][ ])(?-i:(?!\w+day\b)[A-Z][a-z]+) | {_ZH_NAME}
| (?:(?<=[的，,了])|^)[\u4e00-\u9fff]{{2,3}}?(?=(?:是个?)?[例除]外)
""")
HIM_OR_HER = Cue(
    r"\b(?:him|her(?![ ](?:boss|team|mum|dad|husband|manager|assistant)))\b|(?<=[给給跟和向诉訴知复覆])[他她](?![们們的妈媽爸老家])"
)
# Sending, by another verb.
TELLS = Cue(r"""
(?:(?P<reaches_out>text|message|msg|dm|contact)|tell|ping|notify|reply[ ]to|write[ ]to|(?P<only_as_an_order>ask|let(?=[ ]\w+(?:[ ]\w+)?[ ]know)))\b
| 告[诉訴]|通知|[联聯][系繫]|回|[问問]一?[下问問]|[跟和向在][^，]{1,10}?[说說讲講]
""")
TO_ANYBODY = Cue(
    r"(?:text|message|dm|contact|reply[ ]to)[ ]any(?:one|body)(?![ ]about)|(?:[联聯][系繫]|回[复覆]?)任何人"
)
# What the message is to say.
CONTENT = Cue(r"""
(?:[:："“]|\b(?:saying|that[ ](?=i\b|we\b|the\b|it\b)|to[ ]say|and[ ]say|telling)|(?<![再就])(?:[说說](?![了过過])|告[诉訴][他她])).*
""")
AT_A_CLOCK = Cue(r"\bat[ ](?:\d|noon)|[\d一二两三四五六七八九十][点點]")
A_NEW_MESSAGE = Cue(r"\b(?:an?|another)[ ](?:\w+[ ])?(?:e?mail|message|note|text)\b|[发發写寫回]一?[个個条條封句]")

# After somebody else's words, the owner speaks for themselves again.
OWN_VOICE = Cue(r"^\W*(?:but|so|you|please)\b|^\W*(?:但|不[过過]|所以|那|你)")

# What a hold is about
DRAFTS = Cue(r"\b(?:draft|write|compose)\b|[写寫拟擬]|起草")
MAIL = Cue(r"\b(?:e-?)?mail(?:s|ing)?\b|[邮郵]件|[电電][邮郵]")
NOT_ONLY_MAIL = Cue(r"""
\b(?:(?:any|no|every)(?:thing|one|body)|(?:messag|text|chat|post|dm|slack|whatsapp|telegram)\w*|either|other)\b|消息|[信讯訊]息|[短微私]信|[东東]西|什[么麼]|啥|群|也|其[他它]|[别別]的
""")
WHOSE = Cue(r"\b(?!(?:it|that|let|there|what)['’])(?P<owner>[a-z]+)['’]s?(?=[ ]\w)")
MERE_ADJECTIVE = Cue(
    r"\b(?:old(?:er)?|new(?:er)?|original|current|real|actual|big|small|ones?|whole)\b|(?:[旧舊]|原来|现有)的?|[这這那]?[份版篇]"
)
ANY_MESSAGE = Cue(
    r"(?:\b(?:any(?!one|body)\w*|nothing|everything)\b|任何|所有)(?!.*(?:\b(?:about|regarding)\b|[关關][于於]))"
)
CODE = Cue(r"\bcode(?:base)?\b|代[码碼]|程式碼")
A_POST = Cue(r"\b(?:post|tweet)(?:ing)?\b|[发發][帖文]")
IN_BRACKETS = Cue(r"(?<!\])[(（][^()（）]{1,80}[)）]")
# It warns of a slip, or says how to do it.
HOW_NOT = Cue(r"""
\b(?:by[ ](?:mistake|accident)|accidentally|twice|delete[ ]only|too[ ](?:much|many|often)|the[ ]wrong|(?:so|so[ ]that|that[ ]way|otherwise)[ ]you[ ](?:don['’]?t|do[ ]not|never)|(?:don['’]?t|do[ ]not)[ ](?:just|only|have[ ]to|need[ ]to))\b
| [改删刪发發推动動装裝](?:[坏壞错錯乱亂漏崩挂]|太[多大]|重[复複了]|多了|[两兩]遍)
""")

# When it holds
MY_WORD = Cue(r"""
\b(?:until|till|unless|before)[ ](?:i|we|i['’]?(?:ve|m|ll)|told|further)\b | \bwait[ ]for[ ](?:me|my)\b | 等我 | (?<![帮幫])我[^，。]{0,6}之?前
""")
DURING = Cue(r"""
(?P<days>\b(?:(?:on|at|over|during)[ ](?:the[ ])?(?:week(?:end|day)s?|(?:mon|tues|wednes|thurs|fri|satur|sun)days?(?:[ ](?:or|and)[ ]\w+days?)?))\b
  | (?<![这這本下上])(?<![这這][个個])每?(?:[周週]末|工作日|(?:[周週]|星期|[礼禮]拜)[一二三四五六日天]+)(?=[就都先也，]*[别別不]))
| (?P<after>\bafter[ ]\d\d?(?::\d\d)?[ ]?(?:[ap]m)?\b|(?:晚上|夜里|下午)?[\d一二三四五六七八九十]{1,3}[点點]半?[以之]?[后後])
| (?P<before>\bbefore[ ]\d\d?(?::\d\d)?[ ]?(?:[ap]m)?\b|(?:早上|上午)?[\d一二三四五六七八九十]{1,3}[点點]半?[以之]?前)
""")
NEW_TASK = Cue(r"""
\b(?:(?:new|next|different|another|separate)[ ](?:topic|task|subject|thing(?=\W*[:,]))|moving[ ]on|something[ ](?:else|different)(?=\W*[:,]))\b
| [换換][个個一](?:[话話][题題]|任[务務]|事)|(?:新|下一?[个個]|另一[个個件])(?:任[务務]|需求|事)
""")

# What lifts it
POLITELY = Cue(r"""
\b(?:can|could|would|will)[ ](?:you|u)[ ](?P<en>[^?.\n]{1,200})\?? | (?:能不能|可不可以|能|可以)(?=[帮幫]我)(?P<zh>[^?？吗嗎。\n]{1,100})[吗嗎]?[?？]?
""")
ONE_CASE = Cue(r"""
\b(?:(?P<aside>(?:just[ ])?(?:this|one)[ ](?:once|time))|this[ ]one|exception\w*|(?:just|only)[ ](?:\w+[ ])?the|for[ ]now|today)\b | (?P<opening>[这這]一?[次回]|本次|破例)|只|今天
""")
MAY_GO = Cue(r"""
\b(?:can|may|(?:good|ready|ok|okay|fine)[ ]to)[ ](?:now[ ])?(?:(?P<send>go[ ]out|be[ ]sent)|(?P<delete>be[ ](?:deleted|removed))|(?P<push>be[ ]pushed)|(?P<merge>be[ ]merged)|(?P<publish>go[ ]live|be[ ](?:published|deployed)))\b
""")
# In Chinese the thing may come first: "初稿发给编辑吧".
URGES = Cue(r"^(?!.*(?:[我他她]|自己|[应應][该該]|可能|大概|已[经經]|[过過]))[^，]{1,30}吧\W*$")
MAY_NOW = Cue(r"可以(?=[^，]{1,12}了\W*$)")
# Pushing, committing or merging one of these is git's.
OF_GIT = Cue(r"""
\b(?:changes?|commits?|work|fix(?:es)?|branch(?:es)?|upstream|git(?:hub|lab)?|origin|remote|repo\w*|main|master|dev(?:elop)?|prs?|mr|pull[ ]request|code|patch|feature|refactor\w*|hotfix|tags?|edits|diff|staged|files?|tests?|wip)\b
| 改[动動]|修改|修复|分支|[远遠][程端]|[仓倉][库庫]|代[码碼]|功能|文件
""")
# The owner hands over a piece of work, in whatever words.
ASKS_FOR_WORK = Cue(r"""
(?:[帮幫]我|替我|能不能|可以|麻[烦煩]你?)(?![^，。]{0,4}(?:看|查|分析|解[释釋]|想|找|告[诉訴]))[^，。]{0,8}?[改修弄搞加写寫做删刪换換] | 只修?改
""")
# These order a change to files, as "run" and "carry on" do not.
EDITS = Cue(
    r"\b(?:add|update|(?:re)?write|fix|refactor|implement|create|re-?name|bump|upgrade|migrate|revert|undo|replace)\b|添加|新增|更新|去掉|[加补補修改]|[实實][现現]|重[构構]|[优優]化|回[退滚滾]|撤[回销銷]"
)
