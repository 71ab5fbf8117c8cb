"""Cues for reminders, watches, reports of things done, and the agent's promises."""

from yanli.reading.cues import Cue

# Asking for a reminder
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

# Watches
WATCH = Cue(r"""
(?P<or_take_care>\b(?:watch|keep[ ]an[ ]eye)[ ](?:out[ ])?for\b|(?:[帮幫替给給]我)(?:留意|看[着著]))
| \bkeep[ ](?:an[ ]eye|tabs|watch)[ ](?:on|out)\b|^(?:please[ ])?(?:monitor[ ]|watch[ ](?:this|that|the|my)[ ].*\b(?:every|until|and[ ](?:tell|let))\b)
| [帮幫替给給]我(?:盯|[关關]注|[监監]控)|盯一?下|^盯[着著]
""")
WORK_IN_HAND = Cue(r"""
\b(?:typos?|grammar|spelling|punctuation|wording|tone|mistakes|formatting|edge[ ]cases|(?:while|when|as)[ ]you|below|above|following|attached|(?:this|my)[ ](?:text|draft|essay|paragraph|letter|code|function|doc\w*|translation))\b
| [语語]法|[错錯][别別]?字|拼[写寫]|[标標][点點]|措[辞辭]|[语語][气氣]|格式|排版|[这這][段篇句份]|[下上]面|以下|看[着著](?:改|办|辦|写|寫|弄|来|來|安排|[处處]理|[选選]|[调調]|[点點]|[买買])|[写寫改译譯]的[时時]候
| (?<![a-z])context(?![a-z])|上下文|(?:成功|[弄做写寫改搞][好完定])了
""")

# Reports that settle an item
HAS_NOT_HAPPENED = Cue(r"""
\b(?:not|never|yet|still|will|gonna|going[ ]to|need[ ]to|have[ ]to|remind|almost|nearly|half|did[ ](?:we|you|i|they)|last[ ](?:week|month|year|time)|(?:day|week|month|year|age)s?[ ]ago|should|could|would|must|might|tried|hope\w*|supposed|promised|says?|said[ ](?:s?he|they|it)|wrong|if|once|when|unless|suppose|thought|dreamt|wish)\b|n't\b|'ll\b
| 没|沒|还未|尚未|提醒|打算|[准準][备備]|[该該忘想难難]|(?<![我你])要|快(?![递遞])|差点|上[个個]?[月周週次]|去年|不(?![错錯])|[说說][明后後下周週过過]|一半|[错錯]了|如果|的[话話]|假如|以[为為]
""")
NOT_NEEDED = Cue(r"""
\b(?:no[ ]longer[ ](?:need|have)[ ]to|no[ ]need[ ]to(?![ ]remind)(?=.*(?:any[ ]?more|now|after[ ]all))|don'?t[ ](?:need|have)[ ]to(?![ ]remind)(?=.*(?:any[ ]?more|after[ ]all)))\b|\bafter[ ]all\b|(?:不用|不需要|不必)(?=(?!提醒)[^,，。]{1,10}了)
""")
HAPPENED = Cue(r"""
\b(?:(?:got|gotten)[ ](?:off[ ]the[ ]phone|through[ ]to|hold[ ]of)|had[ ]a[ ](?:\w+[ ])?(?:call|chat|word)|(?:managed|remembered)[ ]to[ ]\w+|got[ ]a?round[ ]to[ ]\w+|(?:finished|done)[ ]\w+ing|(?:went|gone)[ ](?:out|off|through)|(?:handed|turned)[ ]in|wrote[ ]to|got[ ]back[ ]to|been[ ]to
  |[a-z]+ed|paid|sent|bought|rang|rung|spoke|spoken|got|took|taken|wrote|written|made|fed|did|done|gave|given|told|met|saw|put|cut|set|brought|sold|left|hung|swept|ate|drank|ran|went)\b
| [了啦]|已|完(?![成全整善美])|完成(?=\W*$)|搞定
""")
# A verb, with what says that it is over.
DONE_IN_CHINESE = Cue(r"""
.(?=(?:[好完过過掉上到给給]|走|[出回过過][去来來]){0,2}[了啦]|[完好]$)|(?<=[已经經刚剛]).{1,2}
""")
SEEN_TO = Cue(r"""
\b(?:sorted(?:[ ]out)?|handled|resolved|settled|did|done(?:[ ]with)?|(?:took|taken)[ ]care[ ]of|dealt[ ]with|cancell?ed|called[ ]off|(?:ticked|crossed)[ ]off|wrapped[ ]up|out[ ]of[ ]the[ ]way|all[ ]set|in[ ]the[ ](?:post|mail)(?=\W*$)|(?:is|'s|are)[ ](?:off|in)(?=\W*$|[ ]now))\b|搞[定好完]|[办辦弄][好完妥]|[处處]理[好完]?|解[决決]|完成|取消
""")
ARRIVED = Cue(r"""
\b(?:came(?:[ ](?:through|in|back))?|come(?:[ ](?:through|in|back))?|arriv(?:ed?|es)|delivered|(?<=s[ ])here|(?<=re[ ])here|received|got|landed|cleared|(?:turn|show)(?:ed|n|s)?[ ]up)\b|[收送寄]?到[货貨账賬手]?|[回出下]?[来來]
""")
# What someone else does, for which the owner was waiting.
CHASES = Cue(r"""
\b(?:chase|follow[ ]up|nudge|ping|remind|ask|hassle|bug|wait\w*|check(?=[ ](?:if|whether|on|in|with|that)))\b|催|[问問]+|跟[进進]|[确確][认認]|[跟找向](?=.{1,5}要)|要(?=[钱錢账賬])|[看查][看查一下]*(?=.*[没沒是])
""")
# "Train tickets" are still the train, where "a train delay" is not.
STANDS_FOR_IT = Cue(r"""
\b(?:tickets?|payments?|forms?|money|fees?|bills?|booking|slot|application|paperwork|online|last|first|past|over|back|through|across|round|early|late|right|straight|\w+ly)\b
""")
FOR_A_THING = Cue(r"""
\b(?:for|to)\b|[要交还還]
""")
ANSWERED = Cue(r"""
\b(?:replied|responded|answered|confirmed|agreed|emailed|texted|messaged|(?:got|gotten|came|come|wrote|written|called|rang|phoned)[ ]back|(?:got|been)[ ]in[ ]touch|heard(?:[ ]back)?[ ]from|(?:got|had|received)[ ](?:an?|her|his|their|[a-z]+'s)[ ](?:reply|answer|response|email|message)|(?:reply|answer|response)[ ](?:came|arrived)|said[ ](?:yes|no|ok)|(?:called|rang|phoned)(?=[ ]me|\W*$))\b
| [回答][复覆]|回(?:我|[信话話音]|消息|[邮郵]件|[电電][话話]?|微信)|回(?=[了过過])|[给給]我[打发發回]了?个?(?:[电電][话話]|消息|微信|[邮郵]件)|有消息|[确確][认認]|同意|答[应應]|[联聯]系我|[来來][电電][话話]?
""")
# Whoever is quoted has been heard from.
IS_QUOTED = Cue(r"""
^(?P<who>[^,，]{1,24}?)[ ]?(?:\b(?:says|said|told[ ]me|wrote|thinks)\b|[说說])(?!.*(?:\b(?:would|will|reply|answer|get[ ]back|know|nothing)\b|'d|'ll|[会會过過再]|回[复覆我]|答[复覆]))
""")
REPLIES = Cue(r"""
\b(?:repl\w+|respon\w+|answer\w*|hear\w*|back|word|news|confirm\w*|call\w*|touch|writ\w+|email\w*)\b|[回答][复覆信话話音]?|消息|[动動][静靜]|[联聯]系|[确確][认認]
""")
GIVEN = Cue(r"""
\b(?:sen[td]s?(?:[ ](?:over|back|through))?|pa(?:id|ys?)(?:[ ](?:up|back))?|sign(?:ed|s)?|return(?:ed|s)?|shared|forwarded|transferred|submit(?:ted|s)?|approv(?:ed?|es)|refunded|dropped[ ]off)\b|[发發寄转轉打交付还還签簽批退](?:[给給]我|[过過回][来來]|[来來我]|[款账賬](?=[了啦]))?(?![票递遞款账賬货貨证證])|[给給]我
""")
RECEIVED = Cue(r"""
\b(?:hear\w*|received?|(?:got|get|had)(?![ ](?:back|in)\b))\b|[收拿接]到
""")
SOMEBODY = Cue(r"""
\b(?:she|he|they)\b|[他她]们?|[对對]方
""")
NOT_YET = Cue(r"""
\b(?:(?:has|have|is|are|does|do|did)(?:n'?t|[ ]not)|not|no|still|yet|there's|nothing)\b|[还還]?(?:[没沒]有?|未|不)|的[话話]
""")
WAITS_FOR = Cue(r"""
\b(?:chase|check|track|follow[ ]up|wait\w*|expect\w*|look\w*|about|whether|if)\b|催|查|[问問]|跟[进進]|看看?|[确確][认認]|等|留意
""")
# Each alternative is one kind of deed.
DEEDS = Cue(r"""
(?P<pay>\b(?:pay(?:ing)?|paid|transferr?(?:ed)?|went[ ]through)\b|[付缴繳转轉]) | (?P<hand_in>交)
| (?P<call>\b(?:call(?:ed|ing)?|ring|rang|rung|phoned?|speak|spoken?|talk(?:ed)?|chat(?:ted)?|contact(?:ed)?|got[ ](?:off[ ]the[ ]phone|through|hold))\b|[打聊])
| (?P<send>\b(?:send(?:ing)?|sent|e?mail(?:ed)?|post(?:ed)?|submit(?:ted)?|filed?|(?:hand|turn)(?:ed)?[ ]in|(?:went|gone)[ ](?:out|off)|text(?:ed)?|messaged?|repl(?:y|ied)|(?:write|wrote|g[eo]t[ ]back)(?=[ ]to\b))\b|[发發寄送])
| (?P<drop>\b(?:drop(?:ped)?|t(?:ake|ook)(?=.*[ ]back)|g[ia]ve|hand(?:ed)?|br(?:ing|ought))\b)
| (?P<buy>\b(?:buy(?:ing)?|bought|get|got|order(?:ed)?|pick(?:ed)?|collect(?:ed)?|grab(?:bed)?|fetch(?:ed)?|purchased?)\b|[买買抢搶])
| (?P<fetch>[拿领領]|取(?!消)) | (?P<book>\b(?:book(?:ed|ing)?|reserved?|scheduled?|arranged?)\b|[订訂约約]) | (?P<make>\b(?:finish(?:ed)?|completed?|write|wrote|written|do|prepared?)\b|[写寫做])
| (?P<feed>\b(?:feed|fed)\b|[喂餵]) | (?P<renew>\brenew(?:ed)?\b|[续續]) | (?P<give_back>\breturn(?:ed)?\b|[还還]) | (?P<take>[吃喝]) | (?P<mend>\b(?:fix(?:ed)?|mend(?:ed)?|repair(?:ed)?)\b|修)
""")
# "Mum called" does not say that she was called.
TO_A_PERSON = Cue(r"""
(?:call|ring|phone|text|email|message|ask|tell|visit|thank|meet|answer|reply|write[ ]to|check[ ]on)\b
""")
# For whom or how a thing is done, beside the thing itself.
CIRCUMSTANCE = Cue(r"""
\b(?:(?P<whom>for|to|with)|via|by|online|on|in|at|from|over|using)\b.*
| (?<![发發寄送交还還])[给給跟向替](?P<person>[^\n]{1,4}?)(?=[发發寄送交还還买買打回写寫转轉订訂说說做付])|[给給][^\n]{1,4}$
""")

# The agent's promises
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

# Jobs
NUDGE = Cue(r"""
\b(?:remind|reminder|ping|nudge|wake|ask[ ]me|tell[ ]me[ ]to)\b|提醒|叫你|叫我|喊|问我
""")
WORK = Cue(r"""
\b(?:build|write|generate|create|update|refresh|check|fetch|run|summari[sz]e|compile|back[ ]?up|sync|send|scan|review|clean|prepare|draft|make|collect|search|download|export|audit|verify)\b
| 生成|整理|汇总|彙總|更新|检查|檢查|抓取|运行|執行|执行|备份|備份|同步|发送|总结|總結|撰写|写|扫描|搜索|清理|导出
""")
NOTHING_TO_REPORT = Cue(r"""
HEARTBEAT_OK|NO_REPLY|NO_CHANGE|\A\W*(?:no[ ]changes?|nothing[ ](?:new|to[ ]report|has[ ]changed)|unchanged|没有变化|无变化|暂无变化)\W*\Z
""")
