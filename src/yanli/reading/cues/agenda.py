"""Cues for the agenda. Whether a remark tells of something that is coming is left to a classifier."""

from yanli.reading.cues import Cue

# Around the words that say when, which are read in reading/times
LEADS = Cue(r"""
(?:\b(?:on|at|by|in(?![ ](?:on|at|by|before|for)\b)|from|before|until|till|around|for|to|(?:this|the)(?:[ ]coming)?|between)[ ]){1,3}\Z | (?:[这這][个個]?|每年的?|(?<=[请請定须須将將拟擬需应應])[于於])\Z
""")
TRAILS = Cue(r"""
之前|以前|前(?![台臺任面端往])|左右|那天
""")
BEFORE_A_BARE_HOUR = Cue(r"""
\b(?:make[ ](?:it|that)|(?:moved?|pushed|changed?)[ ](?:it[ ]|that[ ])?to)[ ](?=\d\d?(?:[ ]instead)?\W*$) | \b\d\d?(?:st|nd|rd|th)[ ](?=(?:1[0-2]|[1-9])\.(?:00|15|30|45)\b)
""")
# "3.24" is a version or an amount, unless it stands where a day does in talk of an occasion.
DOTTED_DATE = Cue(r"""
(?:^|(?<=[我在是到于,])|(?<=[\u4e00-\u9fff][ ]))(1[0-2]|[1-9])\.([12]\d|3[01])(?=[ ]?$|,|[ ]?(?![元块万亿倍米分秒克斤度版个公小的折%]|上线|发布)[\u4e00-\u9fff])
""")
# Before and after a length of time that is left until something.
STILL = Cue(r"""
(?:[还還][有剩]|只剩|再有|就剩)下?[ ]?\Z
""")
ROUGHLY = Cue(r"""
\b(?:few|several|couple)\b|[几幾多]|左右
""")
TO_GO = Cue(r"""
[ ](?:(?:to[ ]go|left)[ ](?:until|till|before)|until|till|til|to[ ]go|away)\b(?![ ](?:from|[§¢¶]))
""")
A_MEASURE = Cue(r"""
\d-[a-z]
""")
NEXT_MATTER = Cue(r"""
[ ](?=(?:and|then|plus)[ ])|(?=[还還]有|然[后後]|、)
""")
BY = Cue(r"""
\b(?:by|before|until|till)\b|前$
""")

# The kinds of entry, in the order in which they are tried. Anything else is an appointment.
KINDS = {
    "anniversary": Cue(r"""
\b(?:birthday|b-?day|anniversary|turn(?:s|ing)[ ](?:\d\d?|one|two|three|four|five|six|seven|eight|nine|ten)|\w+'s[ ]\d0th)\b(?![ ](?:party|dinner|lunch|drinks|do|cake|meal))
| 生日(?![会會宴聚派蛋])|[纪紀]念日|[周週]年|忌日|大[寿壽]|[金银銀]婚|[满滿].{1,3}[岁歲]
"""),
    "renewal": Cue(r"""
\b(?:expir\w+|renew\w*|runs?[ ]out|lapses?|valid[ ](?:until|till)|(?:is|'s)[ ]up|(?:lease|contract|trial|warranty|rate|subscription|membership|policy)[ ]ends)\b|到期|[过過]期|[续續][费費签簽约約保租]|失效|清零|[年][检檢审審]
"""),
    "deadline": Cue(r"""
\b(?:due|deadline|closes?|cut-?off|submit\w*|hand[ ]in|last[ ]day[ ]to|by[ ]friday|by[ ]tomorrow)\b|截[止稿]|ddl|[周週]五前|明天前|最[晚迟遲]|[要得须須前]交|提交|[还還]款|交[稿付房]|[缴繳]
"""),
    "trip": Cue(r"""
\b(?:fl(?:y|ying|ight)|trip|(?:train|ferry|off|heading|driving[ ]\w+|travel\w*)[ ]to|leav(?:e|ing)[ ]for|set[ ]off|away|holiday|vacation|cruise|honeymoon|camping)\b|[飞飛]|航班|[机機]票|高[铁鐵]|火[车車]|出差|出[发發]|旅[游遊行]|回[国國]|回老家|自[驾駕]|蜜月|露[营營]
"""),
}
A_COUNT_OF_YEARS = Cue(r"""
\d|\b(?:turn\w+|first|tenth|golden|silver)\b|[一二两三四五六七八九十][十周週岁歲]|大[寿壽]|[金银銀]婚
""")

# What follows is a text to work on, or is no prose.
A_TEXT_FOLLOWS = Cue(r"""
\b(?:draft|write|translate|proofread|reword|rewrite|polish|summari[sz]e|rephrase|shorten|typos?|spelling|grammar|wording|punctuation)\b[^.!?\n]{0,60}(?::(?!\d)|\bsaying\b) | (?:[错錯][别別]?字|病句|[语語]法|措[辞辭]|校[对對]|翻[译譯]|[润潤]色|改[写寫]|[写寫拟擬][个個一条條段份封])[^。！？\n]{0,20}(?:[:：](?!\d)|[说說])
| (?<!\w)[-dl][-rwx]{9}
""")

# Somebody else's words
ABOUT_A_TEXT = Cue(r"""
\b(?:is|does|do)[ ](?:this|that|it|these)[ ](?:\w+[ ]){0,3}(?:scam|spam|phishing|legit\w*|genuine|real|fake|fraud|dodgy|suspicious)\b
| \bwhat[ ](?:does|do)[ ](?:this|that|these|they)[ ](?:\w+[ ]){0,2}(?:mean|say)\b | \b(?:reply|respond|answer)[ ](?:to[ ])?(?:this|that)\b
| \b(?:this|that|the[ ]following)[ ](?:text|sms|message|e-?mail|letter|voicemail)\b | \b(?:scam|phishing|legit)\?
| [诈詐][骗騙]|[骗騙][子人局]|[钓釣][鱼魚](?:短信|[邮郵]件|[吗嗎])|真的假的|是真的[吗嗎]|(?:什[么麼]|啥)意思|怎[么麼]回[复復覆]|[这這][条條封个個段则則]?(?:短信|[简簡][讯訊]|消息|[邮郵]件|通知)
""")
TO_THE_OWNER = Cue(r"""
\byour\b(?![ ](?:calendar|agenda|diary|list|notes?|memory|records?|help|info\w*|reference|advice|thoughts|opinion))
| \byou(?:'re|'ve|[ ]are|[ ]have)[ ](?:been[ ]|now[ ])?(?:an?|booked|scheduled|due|expected|invited)\b(?<!do[ ]you[ ]have[ ]a)
| [你您](?:的(?!日[程历曆]|[记記建意看])|所?[预預][约約订訂]的|原定) | 您(?:[已在于於将將有]|[本这這下]?[周週])
""")
SALUTATION = Cue(r"""
(?:【[^】]{1,20}】)?\W*(?:dear[ ](?:customer|patient|client|guest|parents?|sir|madam|mr|mrs|ms)\b|尊敬的|各位家[长長])
| [^\n]{0,40}\b(?:sent|wrote|texted|forwarded)(?:[ ](?:me|us))?[ ]this[ ]?[:\n] | \W*(?:fwd?|from[ ](?:the[ ])?[a-z]+(?<!day)(?<!tomorrow)|[转轉][发發])[:：]
""")
QUOTATION = Cue(r"""
"[^"]{12,700}" | “[^“”]{6,700}” | 「[^「」]{6,700}」
""")
ONESELF = Cue(r"""
\b(?:i|my)\b|我(?![们們院司行校店])
""")
# The same order, ahead of a text that is to be taken as the owner's.
PUT_THIS_DOWN = Cue(r"""
^\W*(?:(?:please|can[ ]you)[ ])*(?:put|add)[ ](?:(?:this|these|that|the[ ]following)[ ])?(?:in|into|on|to)[ ]my[ ](?:calendar|diary|agenda)(?:,?[ ]please)?\??[ ]?:
| ^(?:[请請]|麻[烦煩]|[帮幫给給]我)*(?:把(?:[这這][个個条條些]|下面的?))?[加记記写寫][到进進入](?:我的)?日[程历曆][里裡上]?吧?[:：]
""")
PUT_IT_DOWN = Cue(r"""
\b(?:put|add|update)\b[^.!?\n]{0,30}\bmy[ ](?:calendar|diary|agenda)\b|(?:[加记記写寫][到进進入]|更新)(?:我的)?日[程历曆]
""")

# Somebody else's news, and what they are to do for the owner. These read Simplified script, with each day as Friday or 周五.
THEIR_RELATIVE = Cue(r"""
(?:^|[,.][ ])\W*(?:(?:and|but|so|oh|apparently)[ ])?(?:his|her|their|(?!(?:it|that|there|here|let|what|who|he|she|friday|tomorrow|today)')\w+'s)[ ](?:\w+[ ])?
  (?:son|daughter|kids?|boy|girl|baby|wife|husband|partner|girlfriend|boyfriend|mum|mom|mother|dad|father|parents|sister|brother|nan|dog|cat)s?\b(?!\W*evening|.*\b(?:drop|pick|collect))
| (?:^|[ ，,。说])(?:[他她]们?|[老小][王李张刘陈杨赵黄周吴]|(?![我大二三表堂小老姐哥])[\u4e00-\u9fff][姐哥总]|.老师)[的家]?(?:儿子|女儿|闺女|孩子|娃|老[婆公汉]|媳妇|对象|[男女]朋友|[妈爸姐哥弟妹猫狗]|父|母|婆婆|爷爷|奶奶)
""")
THEIR_LIFE = Cue(r"""
^\W*(?:he|she|they)(?:'?s|'?re)?\b[^,.]*\b(?:surgery|operation|scan|exams?|married|holiday|off[ ]to|flying|fl(?:y|ies)|moving[ ]house|graduat\w+|retir\w+|marathon|gig)\b
| (?:^|[ ，,。])[他她]们?(?:周五|明天|要)[^ ，,。]*(?:手术|[住出]院|考|结婚|出差|出国|旅[游行]|飞|搬家|退休|休假)
""")
THEIR_TRIP = Cue(r"""
^(?!.*\b(?:i|im|me|we|us|our|family)\b).*(?:\bis|'s|\bs?hes)[ ](?:off[ ]to|away|on[ ](?:holiday|leave|vacation)|(?:flying|heading|travel+ing)[ ](?:to|off|out))\b
""")
CONCERNS_THE_OWNER = Cue(r"""
\b(?:i|im|ive|ill|me|my|we|us|our|coming|arriv\w+|staying|visit\w*|over|here|birthday|bday|invited|need\w*|ha(?:ve|s)[ ]to)\b|[我咱来接送陪请]|生日|得去|要去|随礼|份子
""")
AWAITED = Cue(r"""
\b(?:he|she|they)(?:'?s|'?re|'?ll|'?d|[ ]will|[ ]is|[ ]are)[ ](?:be[ ])?
    (?:send(?:ing)?|post(?:ing)?|e-?mail(?:ing)?|pay(?:ing)?|refund(?:ing)?|confirm(?:ing)?|return(?:ing)?)\b(?![ ](?:an?|the|some)[ ]?(?:engineer|plumber|guy|man|one|body|car|taxi)\b|[ ]someone)
| \b(?:let(?:ting)?[ ](?:me|us)[ ]know|get(?:ting)?[ ]back[ ]to[ ](?:me|us)|pay(?:ing)?[ ](?:me|us)|(?:should|will|'ll)[ ]hear|(?<!my[ ])(?<!wife[ ])(?<!husband[ ])is[ ]paying)\b
| \b(?:deposit|payment|refund|money|quote|results?|numbers|answer|reply|parcel|package)[ ](?:(?:is|are|should|will)[ ])?(?:coming|come|arriv\w+|land\w*|due[ ]back|be[ ]back)\b
| \b(?:says?|said)[ ](?:the[ ])?(?:\w+[ ])?(?:numbers|answer|quote|results?|refund|decision)[ ](?:by[ ])?(?:friday|tomorrow)
| [寄发打转还付退][给回]我(?![的们妈爸姐哥弟妹老儿女朋同])|还我(?:钱|\W*$)|给我(?:个?[信准]|答复|回[复话信]|消息|结果|报价|[打转寄发])|(?:答复|回复|告诉|通知)我(?:结果)?\W*$
| (?<![我好])(?:说|答应)(?![^ ，,。]*[我让要得须卡贷租费])[^ ，,。]{0,8}[ ，,]?(?:周五|明天)前?(?:[上下]午|晚上)?[就能会再才给]*(?:寄[出到来]?|还钱?|打[钱款]?|到[账货]?|出(?:结果|报告)?|发货|退款|付款)(?:\W|$)
""")

# Whether an entry's words say what it is. These read Simplified script.
UNNAMED = Cue(r"""
\b(?:s?he|s?hes|him|they|theyre|theyll|theyve|them|her|their|it|its|itll|that'?s)\b|(?<![其吉])[他她它]|那个|这个
""")
# A request for a text, or a day that was not read as one.
LEFT_OVER = Cue(r"""
\b(?:pls|plz|please|msg|draft[ ]an?|need[ ]an?[ ]\w+[ ]for|mon|tues?|weds|thurs?|fri|tmrw)\b|帮我|写[个一两]
""")
# Of the signs of an occasion, those that need a subject or an object to mean anything.
HAPPENS = Cue(r"""
\b(?:visit\w*|arriv\w+|coming|staying|starts?|seeing|picking|hosting|deliver(?:ed|ing)|install(?:s|ed|ing)|sign(?:ing)?|closing|call|talk|date|ordered|booked|says?|said|due|runs?[ ]out|expires?|\w+ing(?=[ ](?:it|them)\b)|supposedly)\b
| 上门|进场|送货|来[修装量换看家]|[见谈碰]|[要得]?交|到期|截止
""")

# Words that an entry is better without.
AROUND_A_GAP = Cue(r"""
(?:[ ](?:is|are))?(?:[ ]?(?:[(（]\x00+[)）]|\x00)(?:'s|的)?)+(?:(?:,|[ ](?:and[ ])?back)[ ]?\x00)*
""")
MOVED_TO_A_GAP = Cue(r"""
(?:(?:'s|[ ](?:is|was|has|have|had|been|got|now|just))*[ ](?:moved|pushed|rescheduled|rebooked|postponed|bumped|shifted|brought[ ]forward)(?:[ ](?:back|forward))?
| (?:只[好能]|不得不|已[经經]?|[临臨][时時]|[又就被])*
  (?:(?:(?<![修整批空])[改调調换換]|推[迟遲]?|延[期后後]?|[顺順]延|提前)[到至]|改[成为為在]|挪[到至]?|(?<![修整批])改(?=\x00\W*$))了?
)(?=[ ]?\x00)
""")
GAP_IN_CHINESE = Cue(r"""
(?<=[\u4e00-\u9fff])\x00[ ]?|\x00(?=[\u4e00-\u9fff])
""")
# A clause that only says that the time is taken. The next one says by what.
TAKEN = Cue(r"""
^\W*(?:i[ ])?(?:can'?t(?:[ ]do)?|no[ ]good|won'?t[ ]work|not[ ]free|busy)\W*$|^我?(?:[早上中下晚][上午])?我?(?:不得?行|[没沒]得?空|不得空|有事|不方便)[了啊哦哈]?$
""")
# How far the work had got, which will be untrue when the entry is raised.
PROGRESS = Cue(r"""
[ ，][^ ，]*(?:才[^ ，]了|[还還](?:[剩差]|[没沒](?:[开開]始|[动動写寫做弄]))|一[个個]?字[没沒])[^ ，]*$|,[ ](?:and[ ]|but[ ])?(?:i[ ]|i'?ve[ ])?(?:have?n'?t[ ](?:even[ ])?started|only[ ](?:done|written))\b[^,]*$
""")
A_FESTIVAL = Cue(r"""
[节節]|除夕|中秋|端午|清明|[国國][庆慶]|元[旦宵]|七夕|\b(?:christmas|easter|thanksgiving|halloween|eve|valentine|new[ ]year|(?:mother|father)'?s)
""")
OPENERS = Cue(r"""
^(?:(?![(（【《「“"])\W|\d[.)、][ ]?|(?:oh|ah|ugh|so|and|also|but|then|plus|btw|fyi|ps|anyway|ok(?:ay)?|well|hey|hi|yeah|yeh|yep|yup|yes|no|um+|hm+|dunno|can'?t[ ]do(?=[ ]i'?(?:ve|m)?[ ])|actually|by[ ]the[ ]way|just[ ]so[ ]you[ ]know|note[ ]to[ ]self|heads[ ]up|remember(?:[ ]that)?
    |(?:please[ ]|can[ ]you[ ])?(?:help[ ]me[ ](?:\w+[ ]){1,2}?(?:for|with)|put|add|stick|enter|pencil[ ]in|note(?:[ ]that)?)|(?:to|for)[ ]my[ ](?:calendar|diary|agenda)|(?:i[ ])?need[ ]an?[ ]\w+[ ]for(?=[ ](?:the|my|our)[ ]))\b
  |(?:[帮幫]我)?(?:日[程历曆][里裡]?[加记記]一?[条條下]|[记記][着著]|[准準][备備]一?下)
  |[对對]了|[哦噢唉哎嗯啊]+|[还還]有(?=\W|$)|另外|然[后後]|[顺順]便[说說]一?下|[话話][说說]|本[来來]|原[本定]|[记記](?:一下|住|着)|的)+
""")
LOOSE_ENDS = Cue(r"""
(?:(?![)）】》」”"])\W|\b(?:in|to|on)[ ](?:my|the)[ ](?:calendar|diary|agenda|planner)\b|[写寫加记記排][到进進]日[程历曆][里裡]?|\b(?:is|are|was|it's|that's|on|at|for|to|from|and|btw|now)\b|'s\b|[定约約排改]?(?<![不现現实實存都])在|(?<![但可还還于於不也])是|[约約]的|(?:^|(?<=[排约約改 ]))到$){1,12}$
""")
TO_THE_AGENT = Cue(r"""
^\W*(?:(?:and|so|but|please|pls)[ ])*(?:(?:can|could|would|will)[ ]you|help[ ]me|please|any[ ]|what|how|where|should[ ]i|give[ ]me|tell[ ]me|find|make[ ]me|write|draft|list|suggest)|[帮幫给給替]我|你|[请請][帮幫你问問]|麻[烦煩]
""")
PRONOUN = Cue(r"""
\b(?:it|that|this|they|he|she|his|her|their|which)\b|[他她它这這那]
""")

# Changes
MOVED = Cue(r"""
\b(?:mov(?:ed?|ing)(?![ ](?:house|out|in|to[ ](?-i:[A-Z])(?![a-z]*(?:day|ary|ch|il|ay|une|uly|ust|ber)\b)))|push(?:ed)?|re-?(?:schedul|book|arrang)\w+|postponed?|delayed|bumped|shifted|switched|changed?|brought[ ]forward|put[ ](?:back|off)|slipped|extended|extension|instead|make[ ](?:it|that)|now)\b
| 改(?![稿卷天])[成到为為在约約签簽]?|[换換挪调調移][成到为為至]|挪(?=下?[个個]?(?:[周週]|星期|[礼禮]拜)|[今明后後][天早晚]|\d|\W|$)|推[迟遲到后後]|延[后後迟遲到期长長]|[顺順]延|提前|提早|往[前后後]
""")
# Only a journey is rebooked.
REBOOKED = Cue(r"改[签簽]")
# What is done to a celebration, and cannot be done to the day that it marks.
PUT_OFF = Cue(r"""
\b(?:mov(?:ed?|ing)|push\w*|re-?(?:schedul|book|arrang)\w+|postpon\w+|delay\w+|bumped|shifted|brought|celebrat\w+|this[ ]year)\b
| 改[到在]|[挪推延]|提[前早]|今年|[补補再][过過]|[庆慶]祝
""")
CORRECTED = Cue(r"""
\b(?:actually|sorry|meant|oops|correction|my[ ](?:bad|mistake)|wrong|turns[ ]out|not|no|wait)\b|不[对對是]|[记記说說看搞弄打][错錯]|其[实實]|[应應][该該]是
""")
LATER = Cue(r"""
\b(?:push\w*|postpon\w+|delay\w*|back|slipped|exten\w+|later)\b|推|延|往[后後]
""")
# What stands before a day that no longer holds.
FORMER = Cue(r"""
(?:\b(?:not|n't|instead[ ]of|rather[ ]than|was|were|originally|(?:meant|supposed|going)[ ]to[ ]be)|不是|本[来來]是?|原[来來本定先]是?|之前[说說]的?是?)[ ]?\Z
""")
OFF = Cue(r"""
\b(?:cancell?(?:ed|ing)?|call(?:ed)?[ ](?:\w+[ ]){0,3}off|(?:is|are|'s)[ ](?:all[ ])?off(?![ ](?:to|on|for|sick|work))|scrap(?:ped)?|scratch|fell[ ]through|fallen[ ]through|pulled[ ]out|withdr[ae]wn?|dropped[ ]out|postponed|bailed
  |(?:not|n't|no[ ]longer)[ ](?:be[ ])?(?:happening|going(?![ ]to[ ](?:be|lie|cancel))(?:[ ]ahead)?|coming|flying|doing|attending|on(?=\W*$))|skipping|no(?=[ ].{2,30}(?:after[ ]all|any[ ]?more))|(?:take|cross)[ ].{2,40}[ ]off|(?:remove|delete|drop)(?=[ ].*(?:agenda|calendar)))\b
| 取消|不用?(?:去|[来來]|[开開]|[办辦]|[飞飛]|考|搞|做|交|[见見]|看|[参參]加|[续續]).{0,8}了|去不[了成]|[来來]不了|[黄黃]了|泡[汤湯]|[鸽鴿]了|退[掉了]|推[掉了]|作[罢罷废廢]|改天|延期|推[迟遲]了|[删刪][掉了]
""")
# Looser words for a plan that no longer holds, which only put an entry in doubt. This reads Simplified script.
UPSET = Cue(r"""
\b(?:re-?(?:schedul|book|arrang)ed|(?:moved|pushed|changed|bumped|swapped|switched|shifted)[ ](?:me|us|it|(?:\w+[ ]){0,3}(?:to|back))|brought[ ]forward|put[ ](?:back|off)|can'?t[ ](?:do|make|come|go)|frees?[ ]up|rain[ ]?check|another[ ]time|(?:thats|its)[ ]off|\w+s[ ]off(?=\W*$))\b
| 改[期到至约]|改(?=[下本这]?周|明|后天|\d)|[调挪换]到|调整[至到为]|[推延][迟到期后]|提前[到至]|不[吃聚约去来办搞打玩过请][^ ，。]{0,3}了|[^ ，。受]不[了成](?:了|\W|$)|空出来|下次再
""")
# The words of OFF, without those in between, which say what is off.
OFF_ALONE = Cue(r"""
\b(?:scrap\w*|scratch|fell|fallen|through|pulled|withdr\w+|drop\w*|bailed|longer|attending|skipping|take|cross|remove|delete|submitted|handed|turned|sent|filed|renewed|paid|returned)\b
| 不用?(?:[开開办辦考搞做交见見看续續]|[参參]加)(?=了)|不用|去不[了成]|[来來]不了|[黄黃鸽鴿]了|泡[汤湯]|[退推删刪][掉了]|作[罢罷废廢]|(?:提?交|[缴繳还還付换換办辦]|[续續][费費]?)(?:上去|[好完掉过過])?了
""")
ONE_MORE = Cue(r"""
\b(?:also|another|as[ ]well|second)\b|再[约約去来來]|[还還]有|另
""")
NEVER_MIND = Cue(r"""
^\W*(?:(?:oh|no|wait|actually)\W+)*(?:never[ ]?mind|算了)\W*$
""")
SEEN_TO = Cue(r"""
\b(?:submitted|handed[ ](?:\w+[ ]){0,3}in|turned[ ](?:\w+[ ]){0,3}in|sent[ ](?:\w+[ ]){0,3}(?:off|in)|filed|renewed|paid|returned|(?:is|'s)[ ](?:done|sorted|in(?=\W*$)))\b
| (?:交|提交|[缴繳]|[续續][费費签簽保]?|[还還]|付|[换換]|[办辦]|[报報])(?:上去|[好完掉过過])?了|已[经經]?(?:提?交|[续續缴繳还還付])|搞定
""")
# A change that is only thought of, asked for or denied.
NOT_SO = Cue(r"""
\b(?:if|unless|might|may(?![ ]\d)(?<!\d[ ]may)|maybe|perhaps|should|could|would|can[ ](?:you|i|we)|whether|hope\w*|wish|think(?:ing)?[ ](?:of|about)|(?:want|need|have|going|trying|tempted|like)[ ]to[ ](?:move|cancel|push|re\w+|change|postpone)|ask\w*|almost|nearly|yet|still[ ]on|policy|fee|draft|write)\b
| (?:\bnot|n't|\bnever)[ ](?:been[ ]|be[ ]|get[ ])?(?:cancel|mov|chang|postpon|push|resched|submit|paid|renew|filed|sent|hand)
| 如果|要是|假如|[万萬]一|可能|也[许許]|要不|能不能|能否|可不可以|是不是|[会會]不[会會]|想|考[虑慮]|希望|差[点點]|怕|[写寫]|[问問]|[没沒别別不][有会會能要]?(?:取消|改|推|延|交|[续續])|[还還][没沒]
""")
CHANGE_WORDS = Cue(r"""
\b(?:been|got|has|had|they|rang|called|phoned|texted|emailed|said|says|told|apparently|turns?|out|after|all|any|more|never|mind|whole|plans?|date|day|new|until|further|notice|ahead|agenda|calendar|mean|bad|mistake|wrong|correction|damn|ugh|sadly|unfortunately|happening|coming|off|cancel\w*|thank\w*|god|starts?|lol)\b
| 改天|再约|只[好能]|[后後][来來]|[现現]在|[临臨][时時]|通知|打?[电電][话話]|[说說]|[对對]方|那[边邊]|人家|日程|安排|[计計][划劃]|日[期子]|[结結]果|不用?去|不[来來]|取消|[刚剛]+|[对對]了|本[来來]|原[来來本定]|[哦噢唉哎嗯]|好像|[抱]歉|不好意思
""")
FLYING = Cue(r"""
\bfly(?:ing)?\b|航班|机票|飞机|(?<![起阿小])飞
""")
# Two things are not the same for sharing one of these, and are different if each has another.
OCCASION = Cue(r"""
meet|call|flight|train|hotel|trip|exam|test|class|lesson|birthday|deadlin|dinner|lunch|coffe|drink|parti|interview|review|report|visit|ticket|session|insur|bill|applic|wed|table|order|subscript
| [会會][议議]|[开開][会會]|生日|考[试試]|面[试試]|吃[饭飯]|[饭飯]局|聚[会會餐]|酒店|出差|[报報]告|到期|截止|保[险險]|[订訂][单單]
""")

# Questions
WHAT_TIME = Cue(r"""
\b(?:what[ ](?:time|day|date)|which[ ](?:day|date)|when(?:'s)?|how[ ](?:long|many[ ]days)[ ](?:until|till|to))\b(?:[ ](?:is|are|does|do|will|exactly|your?|the))*|是?在?(?:[几幾][点點号號]|哪一?天|(?:什[么麼]|啥)[时時][候间間]|(?:星期|[周週]|[礼禮]拜)[几幾])
""")
OF_A_QUESTION = Cue(r"""
[你您]的?|具[体體]|[来來][着著]|[呢呀啊?？]
""")
WHEN_TO_REMIND = Cue(r"""
\b(?:remind\w*|ping|nudge|(?:should|shall)[ ]i|like[ ]me|want[ ]me|run|send)\b|提醒|叫你|要我|[发發][给給]你|[运運]行|[执執]行
""")
WHAT_IS_AHEAD = Cue(r"""
\b(?:coming|upcoming|ahead|soon|agenda|schedule|calendar|diary|appointments?|deadlines?|plans?|on|my[ ](?:day|week))\b
| 安排|日程|行程|日[历曆]|最近|近期|接下[来來]|[这這][几幾两兩]天|[预預][约約]|截止|到期
""")
AND_THEN = Cue(r"""
^\W*(?:(?:and|what[ ]about|how[ ]about|ok)[ ]|那)|[呢?？]\W*$
""")

# Signs that the classifiers weigh. None decides alone. They read Simplified script, with each day as Friday or 周五.
SIGNS = {
    "occasion": Cue(r"""
\b(?:appointment|appt|dentist|doctor|dr|gp|hospital|clinic|surgery|op|operation|scan|mri|x-ray|\w+(?:scopy|ologist|iatrist|dontist|opath|ectomy|ogram)|physio|therap\w+|optician|vet|jabs?|vaccin\w+|check-?up|follow-up|blood|biopsy|chemo
  |interview|exams?|test|midterm|finals|viva|defen[cs]e|audition|assessment|appraisal|review|hearing|court|tribunal|jury|inspection|audit\w*|viewing|survey\w*|meeting|call|presentation|presenting|pitch|demo|talk|speech|toast|workshop|course|class|lesson|session|training|conference|offsite
  |wedding|funeral|christening|baptism|graduation|ceremony|party|shower|reunion|recital|concert|school[ ]play|gig|tickets|reservation|dinner|lunch|brunch|coffee|drinks|date|race|marathon|parents'?[ ]evening
  |plumber|electrician|engineer|builders?|movers|fitters?|landlord|cleaner|solicitor|lawyer|accountant|embassy|consulate|visa|passport|haircut|fitting|service|mot|deliver\w+|install\w+|sign(?:ing)?|closing|shift|hosting|visit\w*|arriv\w+|coming|staying|starts?|seeing|picking)\b
| 医院|医生|大夫|门诊|复[查诊试测]|体检|产检|检查|手术|[看拔洗补种]牙|牙[医科]|[胃肠]镜|核磁|疫苗|打针|抽血|挂号|拆线|化疗|[住出]院|科(?![技学])
| 面[试签谈]|笔试|考|答辩|述职|汇报|演示|评审|开.{0,3}会|[个有].{0,3}会|会议|培训|讲座|上课|开[课学庭业工]|仲裁|法院|审计|验[收房厂]|签[约合字证]|[网面]签|过户|交房|看房|入职|报到|见|谈|碰
| 婚|喜酒|满月|酒席|宴|聚[会餐]|饭局|吃饭|请客|团建|年会|典礼|演出|汇演|比赛|运动会|家长|春游|相亲|领证|搬[家去]|师傅|上门|进场|来[修装量换看家]|送货|保养|提车|[接送陪带].{0,4}去|去接|[去跑回]一?趟|[剪理].?发|打.?球|课|复盘|组会|上线|预产期|去.{1,8}[办拿取做]
"""),
    "fixed": Cue(r"""
\b(?:booked|scheduled|confirmed|arranged|set[ ]for|signed[ ](?:\w+[ ])?up|promised|agreed|told|invited|want[s]?[ ](?:me|us|my)|(?:have|has|need|needs|got)[ ]to|gotta|must|calendar|diary|agenda)\b
| [约定订排][了在到的好]|[买抢挂]好?[了到上]|报了|答应|说好|通知我|让我|[要得][去交到还给把做]|必须|日[程历]|记一?[下着]
"""),
    "gift": Cue(r"""
\b(?:gift|present|card|flowers|surprise|what[ ](?:should|can|do)[ ](?:i|you)[ ](?:get|buy|wear|bring|pack|ask))\b|礼物|惊喜|红包|[送穿带问]点?(?:什么|啥)
"""),
    "self": Cue(r"""
\b(?:i|i'm|im|i've|ive|we|we're|we've|me|us|my|our|mine)\b|我|咱
"""),
    "self_does": Cue(r"""
\b(?:i'?m|we're|i[ ]am|we[ ]are)[ ](?:\w+ing|in|at|off|on|away|due)\b|\b(?:i|we)(?:'ve|ve|[ ]have|[ ]fly|[ ]leave|[ ]start|[ ]see)\b|^got\b|我们?(?:周五|明天|三点|[要得去在有还也])
"""),
    "family": Cue(r"""
\b(?:mum|mom|mother|dad|father|parents|wife|husband|partner|girlfriend|boyfriend|fianc\w+|sister|brother|son|daughter|kids|baby|twins|niece|nephew|gran(?:ny|d?(?:ma|pa|dad|ad|mother|father|son|daughter))?|nan|in-?laws?|dog|cat|puppy)\b
| [妈爸娃]|父母|老[婆公丈]|媳妇|[儿孩]子|女儿|闺女|宝宝|我[哥姐弟妹]|爷|奶奶|外[婆公]|姥|公婆|[男女]朋友|[猫狗]
"""),
    "other": Cue(r"""
\b(?:colleagues?|co-?workers?|neighbou?rs?|(?<!best[ ])friends?|mate|boss|manager|(?:room|flat|class|team)mate|ex|someone|somebody|guy|bloke|woman|lady|girl|people|client[ ]of|barber|hairdresser|influencer|competitor|cousin|next[ ]door|from[ ](?:work|accounts|the[ ]gym)|at[ ]work|their|one[ ]of[ ]my)\b
| 同事|邻居|隔壁|楼[上下]|(?<![男女小])朋友|同学(?![会聚])|室友|老板|领导|经理|前任|有个?人|别人|人家|别的|他们[家公组]|[他她](?:家|的|老|姐|妈|爸)|网[上红友]|群里|竞品|哥们|姑娘|表[哥弟姐妹]
"""),
    "they": Cue(r"""
^\W*(?:he|she|they|his|her)\b|^(?-i:[A-Z][a-z]+)(?:'s|[ ]is|[ ]has)[ ](?:off|going|flying|getting|moving|having|his|her)\b|\b(?:has|have|got)[ ](?:his|her|their)\b|^[他她]|^[老小阿].(?=周五|明天)
"""),
    "their own": Cue(r"""
^(?!.*\b(?:i|i'm|i've|me|we|we're|us)\b)\W*(?:\w+[ ])?(?:my|our|a|the|some|this|one[ ]of[ ]my)[ ](?:[\w']+[ ])?(?:colleague|co-?worker|neighbou?r|friend|mate|boss|manager|(?:room|flat|class|team)mate|ex|guy|bloke|woman|barber|hairdresser|student)s?\b
  (?!'s[ ](?:birthday|bday|wedding|funeral|party|leaving)|[ ]wants)
| ^(?:我们?的?|有个|一个)?(?:前|有个|一个)?(?:同事|邻居|隔壁|楼[上下]|朋友|室友|老板|领导|经理|同学(?![会聚]))(?!.*(?:[我咱]|生日))
"""),
    "hearsay": Cue(r"""
\b(?:apparently|heard|read|saw|news|rumou?rs?|according|says|said|reckons|supposedly|i[ ]think|fun[ ]fact|instagram|reddit|twitter|forum|lucky|jealous|good[ ]for|poor|not[ ]my|nothing[ ]to[ ]do)\b
| 听说|据说|传闻|新闻|热搜|刷到|看到|好像|预计|羡慕|酸了|跟我.{0,2}(?:没|无|不)|关我|冷知识|[他她]说
"""),
    "public": Cue(r"""
\b(?:election|vote[sd]?|president|minister|king|queen|pope|government|parliament|fed|summit|earnings|ipo|stocks?|market|olympics?|cup|league|bowl|playoffs?|oscars|grammys|awards|premieres?|season|episode|album|tour|film|movie|festival|comes[ ]out|drops|released?|launch\w*|announc\w+|keynote|apple|iphone|google|tesla|nasa|spacex
  |eclipse|moon|meteor|comet|rain|snow|storm|hurricane|heatwave|forecast|weather|strike|law|clocks|sale|holiday|museum|opens?|reopens)\b
| 大选|总统|总理|政府|两会|美联储|峰会|财报|上市|股|油价|奥运|世界杯|决赛|联赛|[欧英]冠|颁奖|春晚|上映|首播|开播|第.季|专辑|巡演|电影|发布会|发售|发射|开幕|开通|苹果|华为|小米|特斯拉|日食|月食|流星|下[雨雪]|台风|降温|天气|预报|罢工|新规|实施|高考|博物馆|游戏
"""),
    "past": Cue(r"""
\b(?:was|were|had|did|didn't|went|came|saw|flew|ran|took|met|spent|left|felt|cost|paid|sent|gave|bought|won|lost|got[ ](?:back|married)|since|ago|last[ ](?:week|month|year|time|night)|used[ ]to|already|still[ ]recovering|yesterday
  |(?<!be[ ])(?<!been[ ])(?<!being[ ])(?<!is[ ])(?<!are[ ])(?<!'s[ ])(?<!'m[ ])(?<!'ve[ ])(?<!n't[ ])(?<!got[ ])(?<!get[ ])(?<!ting[ ])
   (?!(?:book|schedul|confirm|arrang|sign|promis|agre|invit|mov|push|reschedul|stress|ne|tir|excit|worri|enroll|w|b|r)ed\b)[a-z]+ed(?=.*\b(?:friday|tomorrow|today)))\b
| (?<![要得该就抢买约订挂])[去来看做考交办开完过吃喝跑飞到聊见]了(?!.{0,2}(?:周五|明天))|[完过]了|(?:周五|明天).{0,3}[去来做考开飞到办交吃]的|那[场天顿次]|已经|早就|刚[从才刚]|去年|上次|以前|小时候|总算|当时|出来了|还没(?:消息|出)|挺[好顺开]|真[好不]|得[真很挺]|从周五
"""),
    "off": Cue(r"""
\b(?:cancel+ed|called[ ](?:\w+[ ])?off|(?:is|'s)[ ]off\W*$|scrapped|binned|ditched|axed|fell[ ]through|withdrew|postponed|declined|turned[ ](?:\w+[ ])?down|said[ ]no|skip\w*|a[ ]miss|pulled[ ]out|no[ ]longer|any[ ]?more|after[ ]all|(?:not|\w+n't)[ ](?:going|happening|coming|bother\w*|attending)
  |(?:was|were)[ ](?:going|meant|supposed|due|planning)|originally|would[ ]have|nearly|almost|but[ ](?:i[ ])?didn't|nothing[ ](?:on|planned)|i'm[ ]free|no[ ]\w+[ ]friday)\b
| 取消了|不用?[去来开办飞搞考].{0,3}了|不去|不打算|去不[了成]|黄了|泡汤|作废|[退推拒]掉?了|回绝|没[答搬去]|算了|本来|原[本定来]|差点|要不是|无限期|转给|没(?:啥事|安排|兴趣)
"""),
    "maybe": Cue(r"""
\b(?:if|suppose|imagine|pretend|hypothetical\w*|say(?<=^say)|let's[ ]say|for[ ]example|might|may|maybe|perhaps|could|would|i'd|wish|dream\w*|thinking|toying|tempted|considering|hop(?:e|ing)|chance|probably|possibly|not[ ]sure|undecided|haven't[ ]decided|depends|should[ ]i|or[ ](?:not|something))\b
| 如果|要是|假[如设装]|万一|比如|举个?例|的话|可能|也许|或许|说不定|大概|估计|不一定|要不|[真好在点]想|想[象去]|考虑|犹豫|纠结|梦|恨不得|再[说看]|没想好|没定|看[心情天]|好还是
"""),
    "text": Cue(r"""
\b(?:translat\w+|write|draft|proofread|reword|rephrase|grammar|polite|example|sample|template|sentence|story|novel|character|script|poem|poster|tweet|worksheet|role-?play|how[ ]do[ ](?:you|i)[ ]say|spam|scam)\b
| 翻[译成]|怎么说|写[个一条段份封]|拟|润色|造个?句|范文|模板|小说|故事|剧本|[男女]主|海报|文案|题目|诈骗|客气
"""),
    "code": Cue(r"""
\b(?:fixture|cron|mock|seed|commit|branch|build|deploy\w*|api|token|log|logs|row|column|filter|sort|parse|widget|picker|banner|countdown|page|chart|file|changelog|database|query|bug|users|tests?[ ]fail\w*|backup|migration)\b
| 测试|用例|数据|定时|日志|代码|接口|字段|组件|页面|落地页|按钮|横幅|倒计时|筛选|报表|文件|脚本|部署|回滚|解析|显示|备份
"""),
    "habit": Cue(r"""
\b(?:usually|always|never|every|normally|often|tend|day[ ]off|payday|round[ ]here)\b|一般|通常|总是|每|固定|从来|经常|老[是问]
"""),
    "chore": Cue(r"""
\b(?:i'll|ill|we'll|let's|lets|we[ ]can|gonna|see[ ]you|talk[ ]tomorrow|can't[ ]wait[ ]friday)\b|(?:周五|明天).{0,2}再|试试|看看|接着|[见聊]$|吧$
"""),
    "order": Cue(r"""
(?:^|[,:][ ]?)\W*(?:please[ ]|can[ ](?:you|u)[ ])?(?:find|book(?![ ]club)|order|get[ ]me|reserve|look|check|search|show|give|make|set|change|rename|run|send|tell|let|plan|convert|schedule|sign[ ]me|buy|don't|do[ ]not|no|hold|keep|leave|have[ ]the)\b
| ^(?:帮我|给我|请|麻烦)?(?:[查订买找搜排]|预约|约[个一]|挂周|把)|帮我[查订买找搜约]|发我|^别|不要
"""),
}
