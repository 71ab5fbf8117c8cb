"""Cues for a report that settles an item: the thing was done, has arrived or is off."""

from yanli.reading.cues import Cue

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
