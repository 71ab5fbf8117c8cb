"""Cues for reminders, watches, reports of things done, and the agent's promises."""

from yanli.reading.cues import Cue

# Asking for a reminder
REMIND = Cue(r"""
\b(?:remind[ ]me(?![ ](?:what|where|who|how|why|which|again(?![ ](?:in|at|on|after|later|next|this|to\w+|[a-z]{3,6}day)\b)|when[ ](?:we|i|it|the)[ ]\w+[ ](?:is|was))\b)|(?:set|add|put)[ ](?:up[ ])?(?:a|an)[ ](?:(?:daily|weekly|monthly)[ ])?(?:reminder|alarm)\b|(?:ping|nudge|wake|poke)[ ]me|don'?t[ ]let[ ]me[ ]forget)
| (?<![谢感])(?<!谢你)提醒(?:一下|下)?我(?!们?(?:了|的))|[记記]得(?:叫|喊|催|提醒)我?|[设設定][个個一][^\n]{0,10}(?:提醒|闹钟|鬧鐘)|[别別][让讓]我忘|(?<=[点點时半])(?:叫|喊|催)我|(?<=[钟鐘时時天][后後])(?:叫|喊|催)我
""")
# The classifier takes most things with a time for a reminder, so what is asked for has to be a word to the owner.
A_WORD = Cue(r"""
\b(?:(?!(?:for|book|take|drive|pick|sign|put|show|help|find|check|enrol+|register|add|log|count|walk|pencil)\b)[a-z]{2,12}[ ](?:me|us)\b(?![ ](?:(?:an?|the|some|my|two|what|when|who|where|how|which|about[ ]\w+'s)\b(?![ ](?:few|couple|day|night|hour|week)\b)|\w+'s))
  |(?:give|send|drop|shoot|flick)[ ](?:me|us)[ ]an?[ ](?:\w+[ ])?(?:shout|nudge|ping|heads[ -]up|buzz|call|ring|text|message|note|line|poke|prod|yell|holler|tap|kick|alert|warning|notification|prompt)
  |me[ ]not[ ](?:to[ ])?forget|make[ ]sure[ ](?:that[ ])?i|so[ ](?:that[ ])?i[ ](?:don'?t|remember|won'?t)|i[ ]remember|my[ ]memory
  |alarm|alert|buzz|timer|remind\w*|ping|nudge|prod|shout|holler|telling|count[ ]?down|say[ ]something|speak[ ]up|heads[ -]up|wake[ -]up[ ]call)\b
| [吱说說叫喊]我?一[声聲]|[响響]一下|[闹鬧][钟鐘铃鈴]|倒[计計][时時]|提[个個]?醒|定[时時](?!任)|[别別][让讓]我|[记記]得[让讓]我|[时時点點半午上][让讓]我
| (?:[叫喊催问問敲戳拍吼跟找]醒?|call|通知|告[诉訴]|督促|知[会會]|念叨|[追盯][着著])一?下?我(?![们們的]|[^\n,，。]{0,12}(?:[几幾][点點]|什[么麼][时時]候|多少|哪))
| [给給]我[^\n,，。]{0,4}(?:消息|信息|[讯訊]息|信儿|通知|招呼|提示|[电電][话話])
""")
ONLY_MENTIONS = Cue(r"""
\b(?:how[ ](?:do|can|to|would)|thanks?[ ](?:you[ ])?for|reminded|(?:i|we)[ ](?:need|have|ought|should|must|will|'ll|try)(?:[ ]to)?[ ]keep)\b | \bremind[ ]me[,:][ ](?:what|where|who|when|how|which)
| \b(?:don'?t|do[ ]not|never|did[ ]you|why)[ ](?:\w+[ ]){0,2}(?:cancel|delete|remove|drop|clear|stop|turn|switch|change|move)\b | (?:[别別没沒]|不要|不用)(?:把[^\n,，。]{1,14})?(?:取消|[删刪关關停改]|去掉)
| 怎[么麼]|如何|[谢謝亏虧]你|(?:妈|爸|他|她|老婆|老公|医生|老板|同事|这件?事|这个?|手机|闹钟)(?:每天|总是?|老是?|一直|经常|又|都|也|还)*提醒了?我|我(?:得|要|会)(?:盯|留意)
""")
# Between the "when" and the "what" of a request.
WHAT_BEGINS = Cue(r"""
(?<!quarter[ ])\bto\b(?![ ](?:\d|(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,6}day)\b))|\bthat\b(?![ ](?:day|morning|afternoon|evening|night))|(?<!in[ ])(?<!at[ ])\babout\b|^[ ]of\b|\b(?:if|whether|re|i|it's|we)\b|:(?!\d)
""")
A_STATEMENT = Cue(r"""
\b(?:is|are|was|were|be|has|have|will|that|i|we|he|she|they|it|starts?|closes?|opens?|leaves?)\b|'s\b|[是有要就得我他她了]|(?<![开開例周晨聚约約])[会會](?![议議])|截止|到期|[开開]始|[关關][门門]|之?前
""")
# Words that do not tell one commitment from another.
FILLER = Cue(r"""
\b(?:remind\w*|alarms?|ping|nudge|forget|check\w*|again|let'?s|let|know|tell|back|forward|get|got|keep|eye|follow|sure|later|soon|now|done|did|came|already|finally|finished|sorted
  |actually|make|instead|rather|stop|need(?:ed)?|want|go|going|once|give|show|hear|result|update|anything|thing|stuff|appointment|yesterday|accept|dismiss|snooze|automate|move|push|cancel|skip|longer|anymore|off|rid
  |set|add|put|say|time|sorry|wait|oops|meant?|better|yep|yup|good|idea|great|works|fine|maybe|cheers|thx|oh|btw|fyi|number)\b
| 提醒|[闹鬧][钟鐘]|[记記]得|到[时時]候?|告[诉訴]|通知|[结結]果|消息|已[经經]?|[终終][于於]|搞定|[完好到]了|[改换換挪调調移][成到为為至]|一[下声聲次遍]|看看|盯|[会會再忘从從]|接受|忽略|稍[后後]
| 麻[烦煩]|需要|[这這那]件?事|的事|那[个個条條]|[设設定][个個一]|[叫喊催]我|[开開]始|直到|[为為]止|不[对對]|[还還]是|[时時][间間]|[刚剛]才?|昨[天晚]|所有|全部|[关關][于於]|算了|[说說][错錯]
| (?<![\u4e00-\u9fff])[好行对對到先][的啊呀]?(?![\u4e00-\u9fff])
""")

# Stopping and moving one
STOP = Cue(r"""
\b(?:(?:stop|quit|no[ ]more)[ ](?:remind(?:ing|ers?)|nagging|(?P<watching>watching|monitoring|keeping[ ]an[ ]eye))|(?:don'?t|do[ ]not|never|no[ ]need[ ]to)[ ](?:remind[ ]me|(?P<eye>keep[ ]an[ ]eye))
  |(?:cancel|delete|remove|drop|scrap|scratch|clear|kill|ditch|disable|stop|end|(?P<skip>skip)|(?:turn|switch)[ ]off|get[ ]rid[ ]of|no[ ]more|no[ ]need[ ]for|(?:don'?t|no[ ]longer)[ ](?:need|want))(?=[ ](?:[\w':]+[ ]){0,5}(?:reminder|alarm)s?\b)
  |(?:turn|switch)(?=[ ](?:[\w':]+[ ]){0,5}(?:reminder|alarm)s?[ ]off)|(?:reminder|alarm)s?[ ](?:can[ ]go|is(?:n't|[ ]not|[ ]no[ ]longer)[ ]needed))
| (?:别|別|不用|不要|不必|不需要|停止|取消)再?(?:[帮幫]我)?(?:提醒|催我|(?P<watching_zh>盯))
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
| (?P<instead>\binstead\b|改[成到为為在]) | [还還]是(?=.{1,10}吧)|改|[换換挪调調移]|推[迟遲到后後]|延[后後迟遲到期]|往[前后後]|提前|提早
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
^\W*(?:(?:yes|ok(?:ay)?|no|please|just|好的?|[请請先])\W*){0,2}(?:(?P<accept>(?:accept|automate)\b|接受)|(?P<snooze>snooze\b|推[迟遲])|(?P<dismiss>dismiss\b|忽略))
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
""")

# Reports that settle an item
HAS_NOT_HAPPENED = Cue(r"""
\b(?:not|never|yet|still|will|gonna|going[ ]to|need[ ]to|have[ ]to|remind|almost|nearly|half|last[ ](?:week|month|year|time)|ago)\b|n't\b|'ll\b|没|沒|还未|尚未|提醒|打算|[准準][备備]|[该該要忘]|快(?![递遞])|差点|上[个個]?[月周週次]|去年|[给給][我]
| \b(?:if|once|when|unless|suppose|thought|dreamt|wish)\b|如果|要是|的[话話]|假如|以[为為]
""")
HAPPENED = Cue(r"""
\b(?:[a-z]+ed|paid|sent|bought|rang|rung|spoke|spoken|got|took|taken|wrote|written|made|fed|did|done|gave|given|told|met|saw|put|cut|set|brought|sold|left|hung|swept|ate|drank|ran|went)\b
| [了啦]|已|完|搞定
""")
SEEN_TO = Cue(r"""
\b(?:sorted|handled|resolved|settled|did|done(?:[ ]with)?|(?:took|taken)[ ]care[ ]of|dealt[ ]with|cancell?ed|called[ ]off|(?:is|'s)[ ]off)\b|搞定|[办辦弄][好完妥]|[处處]理[好完]?|解[决決]|完成|取消
""")
ARRIVED = Cue(r"""
\b(?:came(?:[ ]through)?|come|arrived|delivered|here|received|got|(?:turned|showed)[ ]up)\b|[收送寄]?到[货貨账賬]?|回?[来來]
""")
WAITS_FOR = Cue(r"""
\b(?:chase|check|track|follow[ ]up|wait\w*|expect\w*|look\w*|about|whether|if)\b|催|查|[问問]|跟[进進]|看看?|[确確][认認]|等|留意
""")
# Each alternative is one kind of deed.
DEEDS = Cue(r"""
(?P<pay>\b(?:pay|paid|transferr?(?:ed)?)\b|[交付缴繳]) | (?P<call>\b(?:call(?:ed)?|ring|rang|rung|phoned?|spoken?|talk(?:ed)?)\b|打)
| (?P<send>\b(?:send|sent|e?mail(?:ed)?|post(?:ed)?|submit(?:ted)?)\b|[发發寄送]) | (?P<buy>\b(?:buy|bought|get|got|order(?:ed)?|pick(?:ed)?|collect(?:ed)?)\b|[买買])
| (?P<fetch>[拿领領]|取(?!消)) | (?P<book>\b(?:book(?:ed)?|reserved?|scheduled?)\b|[订訂约約]) | (?P<make>\b(?:finish(?:ed)?|completed?|write|wrote|written|do|prepared?)\b|[写寫做])
| (?P<feed>\b(?:feed|fed)\b|[喂餵]) | (?P<renew>\brenew(?:ed)?\b|[续續]) | (?P<give_back>\breturn(?:ed)?\b|[还還]) | (?P<take>[吃喝])
""")
# "Mum called" does not say that she was called.
TO_A_PERSON = Cue(r"""
\bto[ ](?:call|ring|phone|text|email|message|ask|tell|visit|thank|meet|answer|reply|write[ ]to|check[ ]on)\b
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
