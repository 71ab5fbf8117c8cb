"""Cues for the agent's promises."""

from yanli.reading.cues import Cue

# Words that are written for somebody else
# The reply to these is in someone else's voice.
ASKS_FOR_WORDS = Cue(r"""
\b(?:translate|rephrase|reword|rewrite|paraphrase|proofread|polish|draft|compose|role-?play|pretend|(?:write|give[ ]me|need|suggest)[ ](?:[\w']+[ ]){0,4}(?:reply|response|e?mail|message|note|letter|text|apology|post|speech|sentence|dialogue|story|poem|back)
  |(?:how|what)[ ](?:do|would|should|can)[ ](?:i|you)[ ](?:say|reply|respond|answer|tell|write|put|word)|how[ ]to[ ]say|help[ ]me[ ](?:reply|respond|answer|write|word|say)|(?:in|into)[ ](?:english|chinese|french|spanish|german|japanese)\W*(?:[:?]|$)
  |(?:fix|correct|check)[ ](?:the[ ]|my[ ])?(?:grammar|spelling)|make[ ](?:it|this|that)[ ](?:sound|more|less|shorter|longer|friendlier|politer|warmer)|more[ ](?:formal|polite|casual))\b
| 翻[译譯成]|[译譯]成|[润潤]色|改[写寫]|起草|草[拟擬]|扮演|造句|[写寫拟擬编編][^\n,，。]{0,10}(?:回[复覆信]|[邮郵]件|消息|信|[话話]|通知|假[条條]|文案|稿)|怎[么麼](?:回|[说說写寫])|[帮幫替]我回|(?:正式|客[气氣]|委婉|[礼禮]貌|口[语語]|[简簡][短洁])一?[点點些]
""")
WILL_WRITE = Cue(r"""
\b(?:'ll|will)[ ](?:\w+[ ])?(?:draft|write[ ](?:it|that|the)|translate|proofread|polish|rewrite)\b|\bthe[ ]translation\b|^i(?:'ll|[ ]will)[ ][^.\n]{0,30}\b(?:draft|version)\b|(?:[写寫译譯拟擬]|[润潤]色|起草)[好完]|[译譯]文|[会會再来來](?:[帮幫]你)?(?:翻[译譯]|起草|[润潤]色)
""")
# What marks words as written for someone else to send.
A_DRAFT = Cue(r"""
(?P<letter>(?m:^\W*(?:dear[ ]\w|subject:|(?:best|kind|warm)[ ](?:regards|wishes)|regards,|sincerely|尊敬的|[亲親][爱愛]的|主[题題][:：]|此致)))
| (?:这样[回说写]|回复?[他她]|\b(?:say|reply|write|tell[ ]\w+|saying|says))[^\n]{0,6}[:：“"]|写上|写着
""")

# Work for later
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
