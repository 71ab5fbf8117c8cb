"""Cues for asking for a reminder, for the parts of the request, and for changing one."""

from yanli.reading.cues import Cue

# Asking for one
# One that is asked for by name ends before its noun, and before what says which or when: "set a | 7am gym reminder".
REMIND = Cue(r"""
\b(?:(?:remi?n?d|remaind|rmind)[ ](?:me|us)(?![ ](?:what|where|who|how|why|which|again(?![ ](?:in|at|on|after|later|next|this|to\w+|[a-z]{3,6}day)\b)|when[ ](?:we|i|it|the)[ ]\w+[ ](?:is|was))\b)
  |(?:ping|nudge|wake|poke|nag)[ ]me(?:[ ]up)?|get[ ]me[ ]up|(?:don'?t|do[ ]not)[ ]let[ ]me[ ]forget|make[ ]sure[ ](?:that[ ])?i[ ](?:don'?t[ ]forget|remember)|help[ ]me[ ](?:to[ ])?remember(?=[ ]to)|(?:need|want|like)[ ](?:to[ ]be[ ]reminded|reminding))\b
| (?<![谢感])(?<!谢你)提醒(?:一下|下)?我(?:一下(?![班午])|下(?![班午周週个個载載单單楼樓次回下月季半旬礼禮星])|一[声聲])?(?!们?(?:了|的))|[记記]得(?:(?:叫|喊|催)醒?我|提醒(?![他她你])我?)|[别別][让讓]我忘[了记記]?|[叫喊]醒我|[叫喊]我(?=起[床来來])
| (?:(?<=[点點时半早晚午候分\d])|(?<=[钟鐘时時天以之][后後])|(?<=[点點][钟鐘整])|(?<=忘了))[ ]?(?:叫|喊|催)一?下?我(?:一[下声聲])?|(?<=[点點半天午上候后後])提醒一?下(?![他她你大])
| (?P<by_name>\b(?:set(?:[ ]up)?|add|put(?:[ ](?:in|on))?|create|make|schedule|start|give|(?<!not[ ])(?<!n't[ ])(?<!you[ ])(?:need|want)|(?<=d[ ])like|(?<=can[ ]i[ ])(?:get|have)|(?<=could[ ]i[ ])(?:get|have))(?:[ ](?:me|us))?
    (?:[ ](?:an?|another|some|these|two|three|a[ ]few|the[ ]following)(?=[ ](?:(?!(?:to|for|of|the|in|with|that|and)\b)[\w:.'-]+[ ]){0,4}(?:reminder|alarm|timer|count[ ]?down|wake[ -]up[ ]call)s?\b)
      |(?:(?:(?<=set)|(?<=set[ ]up)|(?<=start))[ ](?:my|the)(?=[ ](?:alarm|timer)))?(?=[ ](?:new[ ]|wake[ -]?up[ ]|daily[ ]|weekly[ ]|monthly[ ]|recurring[ ]|repeating[ ])?(?:reminder|alarm|timer)s?\b))
  |\bput[ ](?:an?|the|my)(?=[ ](?:\w+[ ])?(?:timer|alarm)[ ]on\b)|^(?:two|three|four|some|a[ ]few|a[ ]couple[ ]of|quick)(?=[ ]reminders?\b(?![ ](?:are|is|were|was|that|have|did)))
  |\b(?:turn|switch)(?:[ ]on[ ](?:an?|the|my)(?=[ ](?:alarm|timer)s?[ ](?:for|at)\b)|[ ](?:an?|the|my)(?=[ ](?:alarm|timer)s?[ ]on[ ](?:for|at)\b))
  |^(?:please[ ])?(?:have|get)(?:[ ](?:an?|the|my))?(?=[ ](?:alarm|timer|reminder)s?[ ]set\b[^?]*$)|^(?=(?:alarm|timer|reminder)s?,?[ ](?:please|pls|plz)\b)
  |\bset(?:[ ]up)?(?:[ ]me)?[ ]an(?=[ ]alert[ ](?:for|at|in|on)[ ](?:\d\d?(?:[:.]\d\d|[ ]?[ap]\.?m|[ ](?:min|hour))|to(?:day|night|morrow)|[a-z]{3,6}day|noon))
  |^(?:new[ ])?(?=(?:alarm|timer|reminder)s?[ ](?:for|at|in)[ ](?:\d|to|[a-z]{3,6}day|half|an[ ]hour)|(?:an?[ ])?\w+[ -]?(?:min|hour|sec)\w*[ ]timer\b(?![ ](?:is|was|has)))
  |(?:(?:[设設][置定]?|[定订訂建加弄搞整上来來调調开開]|[创創新]建|添加)一?[个個条條下]|[设設][置定]|[创創新]建|添加|[定设設][两兩三几幾][个個])(?=[^\n,，。]{0,16}(?:提醒|[闹鬧][钟鐘铃鈴]|倒[计計][时時]|[计計]时器))
  |^(?=[闹鬧][钟鐘][ ,，:：])|(?:[帮幫给給]我|^)(?=(?:倒?[计計]|定)[时時][ ]?[\d半一二两兩三四五六七八九十]{1,3}[个個]?(?:分|小[时時]|秒)))
""")
# The classifier takes most things with a time for a reminder, so what is asked for has to be a word to the owner.
A_WORD = Cue(r"""
\b(?:(?!(?:for|book|take|drive|pick|sign|put|show|help|find|check|enrol+|register|add|log|count|walk|pencil)\b)[a-z]{2,12}[ ](?:me|us)\b(?![ ](?:(?:an?|the|some|my|two|what|when|who|where|how|which|about[ ]\w+'s)\b(?![ ](?:few|couple|day|night|hour|week)\b)|\w+'s))
  |(?:give|send|drop|shoot|flick)[ ](?:me|us)[ ]an?[ ](?:\w+[ ])?(?:shout|nudge|ping|heads[ -]up|buzz|call|ring|text|message|note|line|poke|prod|yell|holler|tap|kick|alert|warning|notification|prompt)
  |me[ ]not[ ](?:to[ ])?forget|make[ ]sure[ ](?:that[ ])?i|so[ ](?:that[ ])?i[ ](?:don'?t|remember|won'?t)|i[ ]remember|my[ ]memory
  |alarm|alert|buzz|timer|remind\w*|ping|nudge|prod|shout|holler|telling|count[ ]?down|say[ ]something|speak[ ]up|heads[ -]up|wake[ -]up[ ]call)\b
| [吱说說叫喊]我?一[声聲]|[响響]一下|[闹鬧][钟鐘铃鈴]|倒[计計][时時]|提[个個]?醒(?!一?下?[他她你])|定[时時](?!任)|[别別][让讓]我|[记記]得[让讓]我|[时時点點半午上][让讓]我
| (?:[叫喊催问問敲戳拍吼跟找]醒?|call|通知|告[诉訴]|督促|知[会會]|念叨|[追盯][着著])一?下?我(?![们們的]|[^\n,，。]{0,12}(?:[几幾][点點]|什[么麼][时時]候|多少|哪))
| [给給]我[^\n,，。]{0,4}(?:消息|信息|[讯訊]息|信儿|通知|招呼|提示|[电電][话話])
""")
ONLY_MENTIONS = Cue(r"""
\b(?:how[ ](?:do|can|to|would)|(?:did|didn'?t|have|haven'?t)[ ](?:you|i)|(?:i|i've|i'll|we|he|she|they)[ ](?:just[ ]|already[ ]|always[ ]|usually[ ]|will[ ])?(?:set|put|start|make)\b(?=[ ]\w+[ ](?:\S+[ ]){0,3}(?:alarm|timer|reminder))|you[ ](?:didn'?t|never|forgot[ ]to|failed[ ]to|were[ ]supposed[ ]to)|(?:he|she|they|it|who|app|phone)[ ](?:will|would|should|can|could|always|never|used[ ]to)|thanks?[ ](?:you[ ])?for|(?<!be[ ])reminded|(?<!d[ ])like(?=[ ](?:remind|set))|such[ ]as|(?:ask|asked|tell|told)[ ](?:it|him|her|them)[ ]to|(?<!you[ ])(?<!need[ ])(?<!want[ ])(?<!like[ ])(?<!forget[ ])(?<!remember[ ])to(?=[ ](?:set|create|add|schedule)[ ])|(?:i|we)[ ](?:need|have|ought|should|must|will|'ll|try)(?:[ ]to)?[ ]keep)\b | \bremind[ ]me[,:][ ](?:what|where|who|when|how|which)
| \b(?:don'?t|do[ ]not|never|did[ ]you|why)[ ](?:\w+[ ]){0,2}(?:cancel|delete|remove|drop|clear|stop|turn|switch|change|move)\b | (?:[别別没沒]|不要|不用)(?:把[^\n,，。]{1,14})?(?:取消|[删刪关關停改]|去掉)
| 怎[么麼]|如何|[没沒]有?(?=提醒我)|[谢謝亏虧]你|(?:妈|爸|他|她|老婆|老公|医生|老板|同事|这件?事|这个?|手机|闹钟)(?:每天|总是?|老是?|一直|经常|又|都|也|还)*提醒了?我|我(?:得|要|会)(?:盯|留意)
""")
# Between the "when" and the "what" of a request.
WHAT_BEGINS = Cue(r"""
(?<!quarter[ ])\bto\b(?![ ](?:\d|(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,6}day)\b))|\bthat\b(?![ ](?:day|morning|afternoon|evening|night))|(?<!in[ ])(?<!at[ ])\babout\b|^[ ]of\b|\b(?:if|whether|re|i|it's|we)\b|:(?!\d)
""")
A_STATEMENT = Cue(r"""
\b(?:is|are|was|were|be|has|have|will|that|i|we|he|she|they|it|starts?|closes?|opens?|leaves?)\b|'s\b|[是有要就得我他她了]|(?<![开開例周晨聚约約])[会會](?![议議]|\W|$)|截止|到期|[开開]始|[关關][门門]|之?前
""")
# Words that do not tell one commitment from another.
FILLER = Cue(r"""
\b(?:remind\w*|alarms?|ping|nudge|forget|check\w*|again|let'?s|let|know|tell|back|forward|get|got|keep|eye|follow|sure|later|soon|now|done|did|came|already|finally|finished|sorted
  |actually|make|instead|rather|stop|need(?:ed)?|want|go|going|once|give|show|hear|result|update|anything|thing|stuff|appointment|yesterday|accept|dismiss|snooze|automate|move|push|cancel|skip|longer|anymore|off|rid
  |timer|set|add|put|say|time|sorry|wait|oops|meant?|better|yep|yup|good|idea|great|works|fine|maybe|cheers|thx|oh|hm+|um+|btw|fyi|number)\b
| 提醒|[闹鬧][钟鐘]|[记記]得|到[时時]候?|告[诉訴]|通知|[结結]果|消息|已[经經]?|[终終][于於]|搞定|[完好到]了|[改换換挪调調移][成到为為至]|一[下声聲次遍]|看看|盯|[会會再忘从從]|接受|忽略|稍[后後]
| 太[早晚]了?|麻[烦煩]|需要|[这這那]件?事|的事|那[个個条條]|[设設定][个個一]|[叫喊催]我|[开開]始|直到|[为為]止|不[对對]|[还還]是|[时時][间間]|[刚剛]才?|昨[天晚]|所有|全部|[关關][于於]|算了|[说說][错錯]
| (?<![\u4e00-\u9fff])[好行对對到先][的啊呀]?(?![\u4e00-\u9fff])
""")

# The parts of the request
THE_NOUN = Cue(r"""
\b(?:reminder|(?P<rings>alarm(?:[ ]clock|[ ]call)?|alert|timer|count[ ]?down|wake[ -]up[ ]call))s?\b(?:[ ](?:set(?:[ ]up)?|going|running|on(?=[ ](?:for|at)\b)))?(?:,?[ ](?:please|pls|plz)\b)?
| 的?(?:提醒(?:事[项項])?|(?P<rings_zh>[闹鬧][钟鐘铃鈴]|倒[计計][时時]|[计計定][时時]器?))
""")
WAKES = Cue(r"""
\b(?:wake[ ](?:me|us)|get[ ]me[ ]up|wake[ -]up[ ]call)\b|[叫喊]醒|[叫喊]我起|起床|早[^,，。]{0,8}[叫喊]我\W*$
""")
# A reminder or a timer that is a part of some program.
OF_A_PROGRAM = Cue(r"""
\b(?:feature|button|table|column|field|component|function|method|class|api|endpoint|schema|hook|widget|module|handler|loop|ui|users?|players?|cpu|threshold|cloudwatch|metric|readme|comment|docs|prompt|tests?[ ](?:for|that))\b|`|\w\(\)|\.(?:py|tsx?|md|js)\b
| 功能|按[钮鈕]|[组組]件|接口|函[数數]|[页頁]面|界面|字段|模[块塊]|用[户戶]|[逻邏][辑輯]|代[码碼]|脚本
""")
AN_OLD_ONE = Cue(r"""
\b(?:the|my|that|your)[ ](?:\w+[ ]){0,2}reminders?\b
""")
TO_CALL = Cue(r"""
^(?:phone|ring|telephone)\b
""")
# Any word for a reminder, in a request or an offer.
ANY_REMINDING = Cue(r"""
\b(?:remind(?:ers?)?|alarms?|timers?|(?:an?|to)[ ](?:nudge|ping|alert)|(?:nudge|ping|alert|notify|wake)[ ](?:me|us|you))\b|提[个個]?醒|[闹鬧][钟鐘]|通知[我你您]
""")
FOR_A_DEED = Cue(r"""
\bremind[ ](?:me|us)[ ]to\b|forget[ ]to\b
""")
# What a request is wrapped in, and says nothing.
POLITE = Cue(r"""
\b(?:please|pls|plz|kindly|thanks|thank[ ]you|thx|cheers|hey|hi|ok(?:ay)?|oh|um+|uh+|btw|also|and|then|so|yes|yeah|no|just|for[ ]me|as[ ]well|too|again|(?:can|could|would|will)[ ](?:you|u)|you[ ](?:should|can|could)|i[ ](?:need|want)[ ]you[ ]to|i'?d[ ]like[ ]you[ ]to|(?:be|make)[ ]sure[ ](?:to|you)|(?:remember|don'?t[ ]forget)[ ]to(?=[ ]*$)|if[ ]you[ ](?:can|could|don'?t[ ]mind))\b
| (?:\b(?:(?:because|cos|as|or)[ ])?i(?:[ ]keep|[ ]always|'ll|[ ]will)[ ]forget(?:ting)?|(?:不然|免得)?我(?:老是?|[总總]是?|又|怕|[会會])忘[了记記]?)(?=\W*$)
| 麻[烦煩]你?|[请請](?![假客教])|你?[帮幫给給]我(?=[ ]*$)|能不能|可不可以|[记記]得|[别別]忘了|到[时時]候?|[对對]了|另外|[还還]有|然[后後]|[顺順]便|那[个個](?=\W|$)|[谢謝]{2}你?|一[声聲]|好[吗嗎不]|行[吗嗎不]|可以[吗嗎]|[吧啊呀哈哦呗唄啦吗嗎嗯]|[就再也都你](?=[ ]*$)
""")
# Between the asking, or its time, and the thing.
LEADS_TO_THE_THING = Cue(r"""
^(?:[\s,，、:：;；.。!！?？\-–—]|(?:to|that(?![ ]one)|about|of|re|for|up|with|saying|so(?:[ ]that)?(?:[ ]i(?:[ ]can)?)?|called|i[ ](?:need|have|ought)[ ]to|i[ ](?:must|should))\b|一?下(?![班午周週个個载載单單楼樓雨课課次回])|一[声聲]|[记記]得|[别別]忘了|了(?!解)|[该該要](?![钱錢账賬回])|内容是)+
""")
BETWEEN_TIME_WORDS = Cue(r"""
(?:[\s,、:：/@.\-]|\b(?:at|on|in|the|of|and|an?|this|by|for|from|now|to|past|quarter|after|time|about)\b|[的在于於和从從到起半]|[开開]始){0,8}
""")
BEFORE_TIME_WORDS = Cue(r"""
(?:\b(?:at|on|in|by|for|from|this|that|the|an?|about|quarter|to|past|later|sometime)[ ]+|@[ ]?|[在于於从從]){0,5}$
""")
BEFORE_THE_LAST_DAY = Cue(r"""
(?:\b(?:through|thru|up|ending)|(?:一?直|截止?|持[续續])?(?<![签簽报報迟遲收])到|截至)[ ]*$
""")
SAYS_WHEN_OR_WHERE = Cue(r"""
\W*(?:at|on|in|by|from|after|before|during|around|when|while|once|as|or|if|via|right|early|late|(?:\w+[ ]){1,2}time)\b
""")
POINTS_BACK = Cue(r"""
\b(?:it|her|him|them|she|he|they|there|one|(?:this|that|those|these)(?=[ ]*$))\b|[他她它]|[这這那][件个個]事?|到[时時]候?
""")
A_PERSON = Cue(r"""
\b(?:her|him|she|he)\b|[他她]
""")
A_DAYS_LUNCH = Cue(r"""
(?:(?<=day[ ])|(?<=tomorrow[ ])|(?<=by[ ]))lunch\b
""")
THAT_DAY = Cue(r"""
\b(?:(?:that|the[ ]same)[ ](?:day|morning|afternoon|evening|night)|on[ ]the[ ](?:day|morning|night))\b|[那当當]天|到[时時]候?
""")
# The time in such a clause is not one to be reminded at.
IS_PAST = Cue(r"""
\b(?:was|were|had|did|(?<!ve[ ])(?<!'s[ ])got(?![ ](?:an?|to)\b)|went|sent|saw|met|bought|paid|came|rang|yesterday|last|ago|since|(?:call|email|text|messag|ask|order|post|submitt|appli|start|finish|miss)ed)\b|昨|上[周週个個]|[刚剛]|前天
""")
GETS_READY = Cue(r"""
\b(?:pack|prepare|prep|charge|print|iron|revise|study|book|wrap|check[ ]in)\b|收拾|[准準][备備]|充[电電]|打印|复习|[订訂]|值[机機]
""")
HALF_OF_THE_DAY = Cue(r"""
\d[ ]?[ap]\.?m|morning|afternoon|evening|night|noon|[早晚午晨夜]|\b(?:0\d|1[3-9]|2[0-3])[:：点點]
""")
VAGUE_DAY = Cue(r"""
\b(?:few|couple|later|sometime|weekend|(?:next|this)[ ](?:week|month|year)|months?|years?)\b|[几幾]天|[过過][两兩]天|[周週]末|[个個]月|月[初中底]|年|(?:[周週]|星期)(?![一二三四五六日天])|左右
""")
# "Set an alarm for 7" names an hour.
FOR_AN_HOUR = Cue(r"""
\bfor(?=[ ]\d\d?(?:[:.]\d\d)?(?:[ ]*$|[,.;!?]|[ ](?:in[ ]the|on|to|tomorrow|tonight|every|please|and|[a-z]{3,6}day)\b))
""")
_OOPS = r"\b(?:no|nope|wait|hang[ ]on|so?rr?y|soz|oops|actually|i[ ]meant?|scratch[ ]that)\b|[说說][错錯]了|算了"
# "At three, no, four": the time that follows takes the place of the one before.
CORRECTS_ITSELF = Cue(rf"""
(?:[,，.。…—]+[ ]*|[ ])(?:(?:{_OOPS}|\bmake[ ](?:it|that)\b|[哦啊呃]?不[对對]?(?=\W|是?[\d一两三四五六七八九十明后周上下晚早])|[还還]是|改[成到]|是)[ ,，]*){{1,4}}
""")
# A message that opens so puts right the one before it.
OPENS_A_CORRECTION = Cue(rf"""
^\W*(?:(?:oh|ah|hm+|ugh)\W+)?(?:(?:{_OOPS}|[哦啊呃]?不[对對]|等[等下]|等一下)\W*)+
""")
A_REASON_BEGINS = Cue(r"[ ](?:because|cos|cuz|since|s?he|they|we|i)\b|因[为為]")
A_BARE_HOUR = Cue(r"""
(?:(?<=it[ ])|(?<=that[ ])|(?<=,[ ])|(?<=meant[ ])|(?<=mean[ ])|(?<=say[ ])|(?<=no[ ])|(?<=actually[ ])|(?<=sorry[ ])|(?<=do[ ]))
(?P<hour>\d\d?(?:\.\d\d)?)(?=\W*$|[ ](?:instead|then|please|pls|actually|(?:is|would[ ]be|works)[ ]better)\b)
""")
THE_OTHER_HALF = Cue(r"""
(?P<am>\bin[ ]the[ ]morning\b|(?<!i[ ])\bam\b|是(?:早上|上午))|(?P<pm>\bin[ ]the[ ](?:afternoon|evening)\b|\bat[ ]night\b|\bpm\b|是(?:晚上|下午))
""")
# "Not on Saturday" is one day, where "not on Saturdays" and "only on Saturday" are every week.
ONE_WEEKDAY = Cue(r"""
^(?!.*\b(?:only|just|until|till|every|except)\b).*\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b(?![ ](?:and|or))
""")
# A heading for several requests.
FOR_ALL_OF_THEM = Cue(r"""
\b(?:reminders|alarms|these|those|following|both|each|all|things)\b|都|分[别別]|[这這以][些下几幾]|[几幾两兩三四五][件个個条條]事?|[:：]$
""")
A_GREETING = Cue(r"""
\b(?:good|great|nice|lovely|enjoy[ ](?:the|your))[ ]?(?:morning|afternoon|evening|night|day|weekend)\b|^\W*(?:(?:thanks|ok|cheers)\W+)?(?:night|morning)\W*$|[早晚午][上]?[好安]|愉快
""")
NOTE_DOWN = Cue(r"""
\b(?:note|down|create|new)\b|[记記][录錄]?|[添加建设設置定]
""")
BULLET = Cue(r"""
^[ \t]*(?:[-*•·–](?:[ ]\[[ ]\])?|\(?\d{1,2}[.)）、](?!\d{2}(?:\b|[ap]m))|[①-⑩]|[一二三四五]、)[ \t]*
""")
NUMBERED_IN_A_LINE = Cue(r"""
(?<=[ :：,，;；])(?=\(?[1-9][.)）、](?![0-5]\d(?:\b|[ap]m))|[-•][ ])|(?=[①-⑩])
""")
THAT_ONE = Cue(r"""
\bthe[ ](?:\w+[ ]){1,3}one\b|那[个個条條]
""")
NTH = Cue(r"""
(?P<first>\bfirst\b|第一[个個条條]?|前[面一])|(?P<second>\bsecond(?=[ ](?:one|reminder))|第二[个個条條]?)|(?P<third>\bthird\b|第三[个個条條]?)
""")

# Events and conditions
OPENS_A_PROVISO = Cue(r"""
\b(?:(?P<condition>(?:only[ ])?if|unless|in[ ]case)(?![ ](?:possible|so|not\b|needed|that'?s|you[ ](?:can|could|would|don'?t[ ]mind|remember)))
  |(?:the[ ])?next[ ]time|(?:every|each|any)[ ]time|whenever|when(?![ ](?:you|u)[ ](?:can|get|have))|once(?=[ ](?:i|we|he|she|they|the|my|it|[a-z]+(?:'s|[ ]is|[ ]has|[ ]\w+s))\b)|as[ ]soon[ ]as|the[ ](?:moment|minute)(?=[ ](?:i|we)\b)
  |(?P<beside>after|before|while))[ ](?=\w)
| (?P<condition_zh>如果|要是|假如|若是?|万一|除非) | 下一?[次回]|每次|每[当當]|一旦|(?<![\u4e00-\u9fff])(?:等(?![会會下等]|一[下会會])|[当當](?![天日晚]))
""")
# In Chinese, what marks one may come last. It stands just before the asking.
CLOSES_A_PROVISO = Cue(r"""
(?:(?P<condition>[^,，。；;]*(?:[没沒未不][^,，。；;]+(?:的[话話]|(?=[,，]?[ ]?就)|(?=[ ]*$))|的[话話]))
  |[^,，。；; ]+(?:的[时時]候|(?<![小到准準按及同定计計\d])[时時]|[之以]?[前后後](?<!提前)(?<!然[后後])(?<!最[后後]))
  |[^,，。；; ]+(?:了|完[^,，。；; ]{0,4})(?![,， ])|(?:我|[今明]天)?一?(?:到(?![时時点點期])|回|[见見]|路[过過]|出[门門])[^,，。；; ]{0,8}|[^,，。；; ]{0,8}一[^,，。；; \d]{1,6}(?=就))
(?=[,， ]{0,2}(?:[就再你请請要都]|[记記]得|麻[烦煩]|[别別]忘了)*$)
""")
ENDS_A_PROVISO = Cue(r"""
(?=[,，。;；!?！？]|\.(?!\w)|$)|(?=[ ]then\b)|(?=就|再|[记記]得|[别別]忘)|的[话話]
""")
# The same, where the thing is still to follow.
ENDS_BEFORE_THE_THING = Cue(r"""
(?<!get)(?<!got)(?<!go)(?<!going)(?<!back)(?<!talk)(?<!talking)(?<!speak)(?<!come)(?<!drive)(?<!fly)(?<!head)(?<!write)(?<!about)(?<!need)(?<!want)(?<!it)(?<!reply)(?<!replied)(?=[ ]to[ ](?!(?:the|my|our|an?|me|us)\b))|(?<=\bit)(?=[ ]to[ ])|(?=[ ]that[ ])
| 的[时時]候|[时時](?![间間])|[之以]?[前后後](?![台面端天])|了
""")
# "Ask Sam when the train leaves" waits for nothing.
ASKS_WHETHER = Cue(r"""
\b(?:ask|check|see|know|confirm|find[ ]out|look[ ]up|decide|tell|work[ ]out|wonder|look|take[ ]care)(?:[ ][\w']+){0,3}[ ]$|[问問看查][^,，。]{0,6}$
""")
# "If I haven't told you that it's signed" waits for the signing.
UNLESS_I_SAY = Cue(r"""
\bi(?:'ve|[ ]have|[ ]haven'?t|[ ]don'?t)?(?:[ ]not)?[ ](?:t(?:old|ell)[ ](?:you|u)|sa(?:id|y))(?:[ ]that)?\b|我[还還]?[没沒]有?(?:告[诉訴]你|[跟和]你[说說]|[说說])
""")
# A length that counts from something which has not happened yet.
AFTER_AN_EVENT = Cue(r"""
\b(?:minute|min|hour|day|week|month)s?[ ]after[ ](?!tomorrow|today|next|now|[a-z]{3,6}day|\d)|\b(?:day|week)s?[ ]after\W*$
| (?:完[^\d,，。 ]{0,3}?|[^然以最][后後]|[发發到收][货貨]|[货貨收]到|下[单單]|付款|手[术術]|[签簽][约約]|出院|上[线線]|提交|[结結]束)[过過第]?[\d半一二两兩三四五六七八九十]{1,3}[个個]?(?:分[钟鐘]|小[时時]|天|[周週]|星期|月)
""")
ITS_PROVISO = Cue(r"""
(?:[(（]|[;；][ ]?)(?P<words>[^()（）;；]+)[)）]$
""")
ITS_ASIDE = Cue(r"""
[ ]?[(（](?P<words>[^()（）]+)[)）]$
""")
# What happens on an occasion. Each alternative is one kind.
HAPPENINGS = Cue(r"""
(?P<mention>\b(?:mention\w*|talk(?:ing)?[ ]about|ask(?:ing)?[ ](?:you[ ])?(?:about|for)|bring[ ]up|discuss\w*|work(?:ing)?[ ]on|touch)\b|提[到起]|[说說聊谈談][到起]|[问問][到起你]|聊)
| (?P<arrive>\b(?:arriv\w+|reach\w*|land\w*|(?:get|gets|got|made[ ]it)(?:[ ]back)?(?:[ ](?:in)?to|[ ]in|(?=[ ](?:home|there)))|(?:i'?m|am|we'?re|are|just|now|finally)[ ](?:(?:back|now|finally)[ ])?(?:at|in|back|(?=home))|back(?:[ ]at)?|walked[ ]in(?:to)?)\b|^(?:at|in)[ ]the\b|^(?=home\b)|(?<![收看买買找想得遇等直拿碰提见見说說聊])到[达達]?|回(?=[家公到来來])|(?<![现現正])在(?!.*路上)|落地|[进進])
| (?P<leave>\b(?:(?:leav\w+|left)(?![ ](?:it|them|that|this|off)\b)|head(?:ing)?[ ]out|set(?:ting)?[ ]off)\b|出[门門发發]|[离離][开開]|下班)
| (?P<go>\b(?:go|goes|going|head(?:ing|ed)?|off[ ]to|on[ ](?:my|the)[ ]way|visit\w*|driving|popping|near|pass(?:ing)?)\b|去|路[过過]|路上|逛)
| (?P<book>\b(?:book\w*|buy\w*|bought|order\w*|reserv\w+|get[ ]me)\b|[订訂买買]|下[单單]|[预預][约約定]|定(?=[张張个個机機酒票]))
| (?P<meet>\b(?:see|seeing|meet(?:ing)?(?=[ ](?!is|ends|with))|talk\w*|speak\w*|call\w*|ring\w*|phon(?:e|ing)|chat\w*|with)\b|[见見]到?|碰[到见見面]|打[电電][话話]|[联聯]系)
| (?P<write>\b(?:e?mail\w*|writ\w+|draft\w*|messag\w+|text\w*|reply\w*|send\w*)\b|[写寫]|[发發](?![版布])|起草)
| (?P<release>\b(?:deploy\w*|releas\w+|ship(?:ping)?|publish\w*)\b|部署|[发發][版布]|上[线線])
| (?P<finish>\b(?:finish\w*|done|over|end(?:s|ed)?|out[ ]of|wrap\w*[ ]up)\b|完|[结結]束)
| (?P<seek>\b(?:find|look\w*|search\w*|need|want|plan\w*|compar\w+|cheap\w*|help|sort)\b|[查看找想要]|打算|[准準][备備])
""")
ANY_OCCASION = Cue(r"""
\b(?:ever|trip|new|start\w*|begin|cut|try|use|happen|sit|down|open|anywhere|somewhere)\b|以[后後]|[开開]始
""")
# Things that go by several names.
PLACES = Cue(r"""
(?P<office>\b(?:office|work|desk)\b|公司|[单單]位|[办辦]公室|工位) | (?P<home>\bhome\b|(?<![大人商老回])家|(?<=回)家)
| (?P<flight>\b(?:flights?|fly(?:ing)?|plane(?:[ ]tickets?)?|airfares?)\b|[飞飛]?[机機]票|航班|[飞飛][机機]) | (?P<train>\b(?:trains?|rail)\b|火[车車]票?|高[铁鐵]票?|[动動][车車]票?)
| (?P<shop>\b(?:supermarket|grocer\w+|shops?|store|shopping)\b|超市|商[场場店]) | (?P<hotel>\b(?:hotels?|airbnb|accommodation)\b|酒店|[宾賓][馆館]|民宿)
| (?P<doctor>\b(?:doctor'?s?|gp|clinic|hospital)\b|[医醫][院生]|看病|[诊診]所) | (?P<pharmacy>\b(?:pharmacy|chemist'?s?|drugstore)\b|[药藥][店房])
""")
# What may come before the verb, where a message asks for a thing or reports it.
LEADS_UP_TO_IT = Cue(r"""
\b(?:i|we|i'?m|we'?re|am|are|about[ ]to|going[ ]to|gonna|time[ ]to|ready[ ]to|go[ ]ahead|help[ ]me|like[ ]to|right|alright|finally|now)\b|[帮幫给給]我|我们?|[准準][备備]|打算|[现現]在|正在|待[会會]儿?|可以|直接|[把跟和要想]
""")
# Before a word such as "release", these show that it is a thing and no deed.
MAKES_IT_A_NOUN = Cue(r"""
(?:\b(?:the|this|that|my|your|our|their|its|each|every|any|of|for|in|on|at|about|with|from|is|be|been|it|he|she|they|and[ ]then)|的|[这這那][个個次])[ ]?$
""")
# And after it, these show that it is a deed: "deploy it", and not "deploy script".
FOLLOWS_A_DEED = Cue(r"""
^(?:\W*$|[,.!，。！]|[ ](?:it|this|that|the|a|my|our|to|on|in|at|for|from|and|now|again|please|today|everything)\b|[一到吧了下啦完好])
""")
ASKS_HOW = Cue(r"""
\b(?:how|why|whether|what[ ](?:is|does|happens)|does|did|should|would|where|which|explain)\b|怎[么麼样樣]|如何|[为為](?:什[么麼]|啥)|是否|是不是|什[么麼]是|了[吗嗎]|哪
""")
NOT_NOW = Cue(r"""
\b(?:not|never|if|was|were|(?<!at[ ])last|yesterday|ago|used[ ]to|remind\w*|your[ ]work)\b|^(?:get[ ](?:back[ ])?to[ ]work|leave[ ])|n't\b|[没沒别別]|不(?![错錯])|如果|要是|上[次回周週]|去年|昨|提醒
""")
A_PATH = Cue(r"""
[!-~]*\w[/\\._]\w[!-~]*
""")
LATER_ON = Cue(r"""
\b(?:will|when|once|after|before|until|later|soon|tomorrow|nearly|almost|next)\b|'ll\b|[再才快等]|明天|[后後]天|[马馬]上|以[后後]|之[前后後]
""")

# Stopping and moving one
STOP = Cue(r"""
\b(?:(?:stop|quit|no[ ]more)[ ](?:remind(?:ing|ers?)|nagging|(?P<watching>watching|monitoring|keeping[ ]an[ ]eye))|(?:don'?t|do[ ]not|never|no[ ]need[ ]to|don'?t[ ](?:need|have)[ ]to)[ ](?:(?:remind|wake|ping)[ ]me|(?P<eye>keep[ ]an[ ]eye))
  |(?:cancel|delete|remove|drop|scrap|scratch|clear|kill|ditch|disable|stop|end|(?P<skip>skip|pause|snooze|mute|suspend)|(?:turn|switch)[ ]off|get[ ]rid[ ]of|no[ ]more|no[ ]need[ ]for|(?:don'?t|no[ ]longer)[ ](?:need|want))(?=[ ](?:[\w':]+[ ]){0,5}(?:reminder|alarm)s?\b)
  |(?:turn|switch)(?=[ ](?:[\w':]+[ ]){0,5}(?:reminder|alarm)s?[ ]off)|(?:reminder|alarm)s?[ ](?:can[ ]go|is(?:n't|[ ]not|[ ]no[ ]longer)[ ]needed))
| (?:别|別|不用|不要|不必|不需要|停止|取消)再?(?:[帮幫]我)?(?:提醒|[催喊]我|叫我(?=起|了|\W|$)|(?P<watching_zh>盯))
| (?P<pause>[暂暫]停(?=[^\n,，。]{0,14}提醒)|(?:提醒|[闹鬧][钟鐘])先?(?:[暂暫]停|停(?=[一两兩三几幾到\d])))
| (?:取消|[删刪][掉除了]?|[关關][掉闭閉了]|去掉|停掉|清[空除掉]|撤[销銷掉]|不要|不用)(?=[^\n,，。]{0,14}(?:提醒(?!一?下?我)|[闹鬧][钟鐘]))
| (?:提醒(?!一?下?我)|[闹鬧][钟鐘])(?:[都全部也就先给給帮幫我可以]{0,4})(?:取消|[删刪][掉除了]?|[关關][掉闭閉了]|去掉|停[掉了]|清[空除掉]|不[要用]了|不需要)
""")
TAKES_BACK = Cue(r"""
^\W*(?:(?:actually|oh|no|wait)\W+)?(?:never[ ]?mind|(?:forget|cancel|delete|remove|scrap|scratch)[ ](?:it|that)|(?:(?:算了|不用了|不要了|取消|[删刪][掉了])吧?\W{0,2}){1,2})\W*$
""")
A_REMINDER = Cue(r"""
\b(?:reminder|alarm)s?\b|提醒(?!一?下?我)|[闹鬧][钟鐘]
""")
THE_ONE = Cue(r"""
\b(?:it|that|the|one|at|to|reminder)\b|[这這那][个個条條]|都|提醒
""")
ALL_OF_THEM = Cue(r"""
\b(?:all|every|both)\b(?![ ](?:day|morning|evening|night|week))|所有|全部|[都全]|清空
""")
MOVES = Cue(r"""
\b(?:change|move|shift|push|reschedule|switch|update|postpone|delay|bump|bring|make|put[ ](?=it|that|the|my)|set[ ](?=it|that|the|my))\b|\bshould[ ]be\b
| (?P<instead>\binstead\b|改[成到为為在]) | [还還]是(?=.{1,10}吧)|改|[换換挪调調移][成到为為至]?|推[迟遲到后後]|延[后後迟遲到期]|往[前后後]|提前|提早
""")
TO_THE_NEW_TIME = Cue(r"""
(?<!quarter[ ])\b(?:to|until|till|should[ ]be)\b|[改换換挪调調移迟遲推前后後期][成到为為至在]
""")
RATHER_THAN = Cue(r"""
\b(?:instead[ ]of|rather[ ]than|not)[ ][^,.]{1,20}|不是[^,，。]{1,10}
""")
ONE_MORE = Cue(r"""
\b(?:also|too|again|another|as[ ]well)\b|[再也]
""")
# An answer to a notice that names itself, and so holds whatever else has been asked.
BY_NAME = Cue(r"""
^\W*(?:(?:yes|ok(?:ay)?|no|please|just|好的?|[请請先])\W*){0,2}(?:(?P<accept>(?:accept|automate)\b|接受)|(?P<snooze>snooze\b|推[迟遲])|(?P<dismiss>dismiss\b|忽略)|(?P<end>(?:end|stop|[结結]束|停[止掉])(?=[ ]?第?[1-9][条條]?\W*$)))
""")
# Nothing but the numbers of notices, and that they are done: "done 2", "1 and 3 are done", "第2条搞定了".
_NUMBERS = (
    r"(?:(?:\#|no\.[ ]?|number[ ]|第)?[ ]?[1-9]\d?(?!\d)[ ]?[条條项項]?(?:[ ]?(?:,|and|&|[，、和跟])[ ]?|[ ])?){1,12}"
)
_DONE = r"(?:done(?:[ ]with)?|did|finished|completed?|sorted|已?[经經]?(?:完成|搞定|[做办辦弄][完好])了?)"
DONE_BY_NUMBER = Cue(rf"""
(?:(?:ok(?:ay)?|yes|好的?)\W+)?(?:(?:i['’]ve[ ]|i[ ])?{_DONE}[ :：]*{_NUMBERS}|{_NUMBERS}(?:is[ ]|are[ ]|都)?{_DONE})[ .!。！了]*
""")
A_NUMBERED_LIST = Cue(r"(?:^|\s)\W{0,3}2[.)、）](?!\d)")
# The number of a notice, where a time follows it: "snooze 2 until Friday".
WHICH_NOTICE = Cue(r"""
(?:^|(?<=snooze)|(?<=推[迟遲])|(?=第))[ ]?第?(?P<number>[1-9]\d?)(?:[条條]|(?=[ ](?:until|till|for|to)[ ]|[ ]?到(?![ ]?\d+[ ]?[天个個小分])))
""")
BRINGS_BACK = Cue(r"""
\b(?:undo|restore|resume|restart|re-?enable|reinstate|(?:bring|put|turn|switch)(?=[ ](?:[\w']+[ ]){0,5}back\b)|start(?=[ ].*again))\b|恢[复復]|撤[销銷回]|重新[开開打]{1,2}|加回
""")
# What people say around a corrected time.
CORRECTING = Cue(r"""
\b(?:ah|er+m?|ugh|so?rr?y|soz|oop|nah|nope|apologies|whoops|scratch|wrong|mistake|bad|typo|second[ ]thoughts?|hang|hold|rather|prefer|probably|think|safer?|early|late|bit|too|sharp|then|like|try|do|use|can|could|past)\b
| [搞弄记記打看][错錯]|算了|等等|等一?下|[应應][该該]|不好意思|抱歉|要不|不如|干脆|其[实實]|保[险險]|比[较較]好|[来來]不及|有[点點][早晚]|[哦噢呃诶哎唉]
""")
BY_SO_MUCH = Cue(r"""
\b(?:later|earlier|sooner|back|forward|more|another|extra|by|push|delay|postpone|bump|add|in|before|after)\b|[推提延晚早再加往后後前过過]
""")
# Words that only say that a series is to leave days out.
NARROWS = Cue(r"""
\b(?:only|just|not?|skip|stop|cancel|off|except|without|leave[ ]out|drop|bother|though|needed|enough|one|through|end)\b|n't\b|只|[仅僅]|就[行好够夠]|不[用要必需]|[别別免]|算了|除[了外]|跳[过過]|去掉|取消|以[后後]|休息|[叫喊]|其[实實]
""")

# The agent's word on a reminder
WILL_REMIND = Cue(r"""
\b(?:remind|ping|nudge|wake|alert)[ ]you\b|\b(?:reminder|alarm|timer)s?(?:'s|[ ](?:is|are|has[ ]been))?[ ](?:now[ ]|all[ ])?(?:set|scheduled|added|created|moved)\b|\b(?:set|scheduled|added|created|moved)[ ](?:up[ ])?(?:an?|the|your)[ ](?:\w+[ ])?(?:reminder|alarm|timer)\b|\byou(?:'ll|[ ]will)[ ]get[ ]a[ ](?:reminder|nudge|ping)|\bgive[ ]you[ ]a[ ](?:nudge|shout|ping)
| (?:提醒|[叫喊催]醒?)一?下?[你您]|[设設定][好置定了]{1,3}[^,，。]{0,16}(?:提醒|[闹鬧][钟鐘])|已[设設]提醒|(?:提醒|[闹鬧][钟鐘])[已时時间間]{0,3}[设設定改]
""")
IS_SET = Cue(r"""
^\W*(?:(?:ok(?:ay)?|sure|done|all[ ]set|got[ ]it|will[ ]do|set|noted)\b|好[的嘞]?(?=\W)|行|收到|已?[设設定记記][好下]了?|那就)
""")
ONLY_OFFERS = Cue(r"""
\b(?:can|could|cannot|unable|shall|should|would|want[ ]me|if[ ]you(?:'d)?[ ](?:like|want|prefer)|not|or|e\.g|for[ ]example|such[ ]as|how[ ]about|let[ ]me[ ]know|tell[ ]me)\b|n't\b|要不要|需要的[话話]|可以|[无無没沒]法|不[能会會]|比如|例如|[还還]是|或者|建[议議]|告[诉訴]我|[先想]提醒|提醒[你您]一下[,，:：]
""")

# The agent's word on a change to one
A_NUDGE = Cue(r"""
\b(?:reminder|alarm|nudge|ping)s?\b(?![ ]me)|(?:(?<='s[ ])|(?<=the[ ]))(?:chaser?|poke|nag)\b|\b(?:remind(?:ing)?|nudge|ping)[ ]you\b|\b(?:don'?t|stop|quit|no[ ]need[ ]to)[ ](?:remind|nag|ping|nudg|pok|shout|bug)\w*
| 提醒(?!一?下?我)|[闹鬧][钟鐘]|(?:不用|[别別]|莫)再?(?:提醒|[催喊叫])我?
""")
WHAT_IT_IS_CALLED = Cue(r"""
(?:\b(?!(?:the|my|that|this|so|and)\b)[\w']+[ ]){1,2}(?=(?:reminder|alarm|nudge|ping)s?\b)|(?:(?<=reminder[ ])|(?<=me[ ]))(?:to|about|for|of)[ ].*
| ^.*(?=提醒|[闹鬧][钟鐘])|(?<=提醒我).*
""")
# A time that only the agent understands: "make it arvo", "2 would suit me".
THE_NEW_VALUE = Cue(r"""
\b(?:make|move|do|push)[ ](?:it|that)\b.*|^\W*\d\d?[ ](?![ap]m).*
""")
HAS_MOVED = Cue(r"""
(?P<verb>\b(?:mov(?:e[ds]?|ing)|chang(?:ed?|ing)|switch(?:ed)?(?![ ](?:it[ ])?off)|shift(?:ed)?|push(?:ed)?|reschedul(?:ed?|ing)|updated?|bump(?:ed)?)\b|改[成到为為在好]?|[换換挪调調移][成到为為至]|(?:推[迟遲]?|提前|延[后後]?)到)
| \b(?:instead|(?:is|'s)[ ]now|only)\b|只[在有]
""")
WRONG_HOUR = Cue(r"\b(?:too|bit)[ ](?:early|late|soon)\b|\b(?:earlier|later)\b|(?:太|有[点點])[早晚]|[早晚]一?[点點些]")
# The owner reports a change that somebody else has made.
WAS_MOVED = Cue(r"\b(?:moved|changed|rescheduled|pushed|postponed)\b|[改挪推调調][到成][^，。]{1,12}了")
IS_OFF = Cue(r"""
(?P<skip>\bskip(?:ped|ping)?\b|跳[过過]) | (?P<pause>\b(?:paus(?:ed?|ing)|muted|on[ ]hold)\b|[暂暫]停)
| \b(?:dropp(?:ed|ing)|cancell?(?:ed|ing)|remov(?:ed|ing)|deleted|cleared|stopped|scrapped|(?<='ll[ ])(?:drop|cancel|remove|delete|stop)|(?:turned|switched|taken|took)(?=[ ](?:[\w']+[ ]){0,4}off\b)|(?<=is[ ])(?:off|gone))\b
| 取消|撤[掉了销銷]|[删刪][掉除了]|去掉|停[掉了]|[关關][掉闭閉了]
""")
NONE_WILL_COME = Cue(r"""
\b(?:no[ ]more[ ](?:\w+[ ]){0,2}(?:nudge|reminder|ping)s?|no[ ](?:nudge|reminder|ping)s?(?=,?[ ](?:needed|then|tomorrow|today|tonight|on|at|until|this|next)\b)|(?:won'?t|will[ ]not)[ ](?:remind|nudge|ping|shout|nag|poke))\b
| 不[会會]?再(?:提醒|催|喊|叫)|不(?:提醒|催|喊|叫)你?(?:了|(?=\W*$))
""")
# It is offered, denied, hangs on something, or happened some other time.
NOT_FOR_SURE = Cue(r"""
\b(?:can|cannot|could|unable|shall|should|would|may|might|want[ ]me|if|unless|once|when|(?<!,[ ])not|never|nothing|was|were|you[ ](?:had|have|\w+ed)|let[ ]me[ ]know|tell[ ]me|say)\b|n't\b
| 要不要|可以|[无無]法|[没沒未]|不[能会會改]|如果|要是|的[话話]|建[议議]|告[诉訴]我|之前|上次
""")
RESUMES = Cue(r"""
\b(?:back|resum\w+|restart\w*|again|next[ ](?:one[ ])?is)\b|恢[复復]|照常|[继繼][续續]
""")
THIS_ONE_TIME = Cue(r"""
\b(?:(?:that|this|the[ ]next)[ ](?:one|time)|just[ ]once)\b|[这這那下]一?[次回]
""")
FROM_DAY_TO_DAY = Cue(r"""
(?<![\d-])\d\d?(?:st|nd|rd|th|[号號日])?[ ]?(?:to|[-–到至])[ ]?(?:the[ ])?\d\d?(?![\d:点點-])|[周週][一二三四五六日][到至]下?[周週]
""")
FOR_A_WHILE = Cue(r"""
\b(?:while|until|till|during|for[ ](?:now|a|the)|away)\b|期[间間]|[这這][几幾两兩段阵陣]|[暂暫]|先|到|之?前|的[时時]候
""")
OF_ANY_CHANGE = Cue(r"""
\b(?:same|next|from|onwards?|daily|weekly|only|for[ ]you|as[ ]asked|nice|sure|no[ ]problem)\b|(?:'ll|'ve|'s)\b|[帮幫给給为為]你|那就|以[后後]
""")
