"""Cues for repetitions, and for changes to a time. The words of a time itself are in `time_words`."""

from yanli.reading.cues import Cue

ASKS_WHEN = Cue(r"""
^\W{0,3}whens?\b | \bwhen(?:'s|[ ](?:is|was|are|were|did|does|do|will|has|have))\b | \bhow[ ]long[ ](?:ago|has|have|since)\b
| \b(?:what|which)[ ](?:day|date|week|month|year)\b | (?:什[么麼]|啥)[时時][候间間]|何[时時]|哪一?[天年]|[几幾][号號月]|(?:星期|[周週]|[礼禮]拜)[几幾]
""")

EARLIER = Cue(r"""
\b(?:earlier|forward|sooner)\b|提[前早]|往前|早[个個]?(?=[\d半一两兩二三四五十])
""")

# Days
WEEKDAY = Cue(r"""
\b(?P<name>(?:mon|tues|wednes|thurs|fri|satur|sun)day)|(?:周|週|星期|礼拜|禮拜)(?P<zh>[一二三四五六日天、和]+)(?!次)
""")
WEEKEND = Cue(r"""
\bweekends?\b|[周週]末
""")

# Repetitions
REPEATS = Cue(r"""
\b(?:every(?:day)?|each|daily|weekly|monthly|yearly|annually|quarterly)\b|每
""")
EVERY = Cue(r"(?:\b(?:every|each)[ ]|每逢?|每到|每一?个)$")
DAILY = Cue(r"""
\b(?:daily|nightly|everyday|(?:every|each)[ ](?:single[ ])?(?:day|morning|afternoon|evening|night)|once[ ](?:a|per)[ ]day)\b|每一?[天日早晚夜]|每[个個](?:早上|晚上|[上中下]午)|(?<![明今后後])天天(?![气氣])|\b(?:in[ ]the[ ])?(?:mornings|evenings|afternoons)\b
""")
WORKDAYS = Cue(r"""
\b(?:(?:every|each)[ ](?:week|work(?:ing)?[ ]?|business[ ])(?:day|night)|(?<!\d[ ])(?:week|work)(?:days|nights)|on[ ](?:business|working)[ ]days|weekday[ ](?:alarm|reminder))\b|\bmon(?:day)?[ ]?(?:to|through|thru|-)[ ]?fri(?:day)?\b
| (?:(?<![个個\d下])|(?<=每[个個]))工作日|(?:[周週]|星期|[礼禮]拜)一[到至~-](?:[周週]|星期|[礼禮]拜)?五
""")
WEEKLY = Cue(r"""
\b(?:weekly|once[ ](?:a|per)[ ]week|(?:every|each)[ ](?:week(?:end)?|(?:mon|tues|wednes|thurs|fri|satur|sun)day)|(?:mon|tues|wednes|thurs|fri|satur|sun)days|weekends)\b
| 每逢?一?[个個]?(?:周|週|星期|礼拜|禮拜)
""")
MONTHLY = Cue(r"""
\b(?:monthly|(?:every|each|once[ ](?:a|per))[ ]month|every[ ]\w+[ ](?:\w+[ ]){0,2}of[ ]the[ ]month)\b|每一?[个個]?月|(?<![\d一二三四五六七八九十个個上下这這本每])月月
""")
YEARLY = Cue(r"""
\b(?:yearly|annually|(?:every|each|once[ ]a)[ ]year)\b|每一?年|(?<![\d今明后後去前零〇一二三四五六七八九每])年年
""")
NAMED_INTERVAL = Cue(r"""
(?P<hour>\b(?:hourly|once[ ](?:an|per)[ ]hour)\b) | (?P<half_day>\btwice[ ](?:a[ ]day|daily)\b) | (?P<other_day>\b(?:alternate[ ]days|every[ ](?:second|2nd)[ ]day|every[ ]other[ ](?:morning|evening|night))\b|每隔[一1]?天|隔天一次)
| (?P<fortnight>\bevery[ ](?:other|second|2nd|alternate)[ ](?:[a-z]{3,6}day|week(?:end)?)\b(?![ ](?:of|in)\b)|\b(?:fortnightly|bi[ -]?weekly|alternate[ ][a-z]{3,6}days)\b|每隔[一1]?个?(?:周|星期|礼拜)|(?<![间相])隔一?周(?=[的周一二三四五六日])|每?双周)
| (?P<half_year>\b(?:semi-?annually|twice[ ]a[ ]year)\b)
""")
BUT_NOT = Cue(r"""
\b(?:except|(?:but[ ])?not|apart[ ]from|other[ ]than|excluding|skip(?:ping)?)(?:[ ,]{1,2}(?:on|for|at|and|or|the|public|bank)\b){0,3}(?:(?:[ ,]{1,2}(?:and|or|on))?[ ,]{1,2}(?:weekends?|holidays?|(?!today)[a-z]{3,6}days?)\b){1,7}
| (?:除了?|跳[过過]|不含|不包括)(?:[周週星期末一二三四五六日天、和]|法定|[节節]假日){2,12}(?<![一二三四五六][一二三四五六])(?:[以之]?外)? | (?:[周週]|星期|法定|[节節]假日)(?:[周週星期末一二三四五六日、和]|[节節]假日){0,11}就?(?:除外|不用|不要|不提醒|不算|跳[过過])
""")
HOLIDAYS = Cue(r"\bholidays?\b|[节節]假日|假期|放假")
STARTING = Cue(r"""
\b(?:starting|beginning(?![ ]of)|from(?![ ]now)|as[ ]of|after(?=[ ]\d))[ ](?:(?!\b(?:every|each|until|till|for|to|daily|weekly)\b)[^,.;]){1,30}|[从從自][^,，。每]{2,14}?(?:开始|開始|起)|(?:[今明后後]天|下[周週个個月][^,，。每]{0,4}|[\d一二三四五六七八九十月]{1,6}[号號日点點]半?|[周週][一二三四五六日])(?:开始|開始|起(?![床来來]))
""")
ENDING = Cue(r"""
\b(?:until|till?|through(?![ ]fri)|ending|up[ ]to|(?:stop|end)(?:[ ]it)?[ ](?:after|on))[ ](?:(?!\b(?:every|each|at|to|starting|from)\b)[^,.;]){1,30}|(?:直到|截止?到|截至|持[续續]到|一直到|提醒到|只到)[^,，。每]{2,10}|到[^,，。每]{2,8}(?:[为為]止|[结結]束|截止|就[行好停可够])|\b(?:for[ ]the[ ]rest[ ]of[ ](?:th(?:is|e))|this)[ ](?:week|month|year)\b|[这這本][个個]?(?:周|週|星期|月)(?=每|就[行好可够])
""")
# An end that Yanli cannot tell: "until the exam".
SOME_END = Cue(r"(?:until|till)[ ](?!i\b|it\b|you\b|further|they\b|we\b|s?he\b|done|there|the[ ]\w+[ ]\w+)")
COUNT = Cue(r"""
(?<!\w)(?P<count>\d\d?|two|three|four|five|six|seven|eight|nine|ten)[ ](?:more[ ])?times\b(?![ ](?:a|per|each|every|daily))|(?:一?共|总共|再提醒|重复)(?:提醒)?(?P<zh>\d\d?|[两二三四五六七八九十]{1,3})次
""")
DAYS_IN_A_ROW = Cue(
    r"for[ ]the[ ](?:next|coming)[ ](?!hour|day)(?!\w+[ ](?:minute|hour))|(?:连续|连着|接下来的?|未来)\w?.{1,4}(?:天|周|星期)"
)
THE_NEXT = Cue(r"\b(?:next|coming)[ ](?=hour|day|week|month|year)")
# What may stand between a series and the days to which it is held: "every day at 8 next week".
AFTER_A_SERIES = Cue(
    r"(?:¦|\b(?:daily|hourly|weekly)|\b(?:every|each)[ ][§¶])(?:[ ,§¢¶-]|\b(?:at|on|in|during|from|to|between|and)\b){0,40}$"
)
BEFORE_A_SERIES = Cue(
    r"(?:[ ,§¢¶~-]|\b(?:at|from|to|between|and)\b|[的到至从里]|期间|之间){0,40}(?:每|\b(?:every|each|daily|hourly)\b)"
)
LASTING = Cue(r"""
\b(?:for|over)[ ](?:the[ ](?:next|coming)[ ](?:\w+[ ])?|(?:another[ ]|a[ ](?=few|couple))?\w+[ ](?:more[ ]|of[ ])?)(?:minute|hour|day|week|month|year)s?\b(?![ ](?:before|from[ ]now))
| (?:[连連][续續着著]?[吃用]?|持[续續]|接下[来來]的?|未[来來]|今[后後]|[为為]期|一?共|[这這]|再提醒|坚持)[\d半一二两兩三四五六七八九十]{1,3}[个個]?(?:小[时時]|天|周|週|星期|月|年)
""")
# More than a schedule can hold.
TOO_FINE = Cue(r"""
\b(?:except|excluding|unless[ ]it's)\b|\b(?:on|during)[ ](?:public[ ]|bank[ ]|school[ ])?holidays\b|除[了外]|[单双][号日数]|单周|大小周|交易日|每个?季度(?![初末底]|的?(?:第一|最后一)天)
""")
SO_MANY_TIMES = Cue(r"""
\b(?:(?:\w+[ ]times|thrice)[ ](?:a|per|each|every)[ ]\w+|twice[ ](?:a|per|each|every)[ ](?:week|month)|quarterly|(?<!of[ ])every[ ]quarter(?![ ](?:of[ ]an[ ])?hour))\b|[天日周週月年期](?:提醒我?)?[两兩三四五2-9]次
""")
TIMES_A_DAY = Cue(r"""
\b\w+[ ]times[ ](?:a|per)(?=[ ]day)|(?<=[天日])[两兩三四五\d]次
""")
PART_OF_THE_TIME = Cue(r"""
\b(?:between|during|daytime|(?:work(?:ing)?|office|business|waking)[ ]hours)\b|白天|[上工][班作]时间
""")

# "The monthly rent" and "每月的报表" say which thing, and not when.
NAMES_THE_THING = Cue(r"""
\b(?:daily|everyday|nightly|weekly|monthly|yearly|quarterly|hourly|fortnightly)(?=[ ](?!(?:at|this|next|every|each|between|but|through|[a-z]{3,6}days?|on|in|from|until|till|for|and|starting|please|around|by|before|after|to|that|about|except|remind\w*|alarm)\b)[a-z])
| (?:(?<=the[ ])|(?<=my[ ])|(?<=our[ ]))(?:morning|evening|night|weekend|lunch|breakfast)(?=[ ](?!(?:at|on|of|before|after|to\w*|next|this|every|remind|[a-z]{3,6}day|that|about|and|please)\b)[a-z])
| \b(?:every|each)(?=[ ](?!(?:day|mornings?|afternoon|evening|night|week\w*|work\w*|month|year|hour|minute|other|single|half|first|second|third|last|fourth|alternate|business|few|fortnight|quarter|\w{3,6}days?|mon|tues?|weds?|thu\w*|fri|sat|sun|jan\w*|feb\w*|march|april|may|june|july|aug\w*|sep\w*|oct\w*|nov\w*|dec\w*|christmas|easter|thanksgiving|halloween|new|\w+[ ]\d+\w*|(?:\w+[ -]){1,4}(?:min|hour|day|week|month|year)\w*)\b)[a-z])
| 每[个個]?[天日周週月年]的(?![农阴正腊初这春元端中除清冬母父圣国\d一二三四五六七八九十第最早晚上中下周週星])|每(?=[个個位人])(?![个個](?:月|周|週|星期|礼拜|禮拜|小|工作|季|休息|[早晚上中下]))|季度(?=[报報总總的])
""")
TIME_WORDS = Cue(r"""
\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun|week|work|to)days?|tonight|tomorrow|tmrw?|(?:morning|afternoon|evening|night|weekend|sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|week|month|year)s?
  |noon|midday|midnight|tonite|everyday|weeknights?|fortnight(?:ly)?|yearly|annually|tues|weds|thurs?|fri|fifty|sixty|ninety|(?:thir|four|six|seven|eigh|nine)teen|lunchtime|daily|nightly|weekly|monthly|hourly|every|each|next|other|half|couple|few|o'?clock|[ap]\.?m|sharp|first[ ]thing
  |january|february|march|april|may|june|july|august|september|october|november|december|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec
  |one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty|forty|before(?:hand)?|ahead|earlier|advance|around|until|till?|starting)\b
| 大?[今明后後][天早晚日]|[今明后後]年|[农農阴陰][历曆]|清晨|午夜|深夜|[这這][个個]?[时時]候|[上中下]午|[早晚]上|早晨|一早|凌晨|傍晚|半夜|夜[里裡]|睡前|下班[前后後]?|工作日|天天|月[底末初]|提前|前一天|最[后後]一[天个個]|[连連][续續]|接下[来來]|左右|[当當]天
| (?:每逢?|[上下这這本]{1,2})?[个個]?(?:周|週|星期|礼拜|禮拜)[一二三四五六日天末]{1,7} | (?:每|[下这這本]{1,2})[个個]?(?:周|週|星期|礼拜|禮拜|月) | 每[天日早晚年]|每[个個]?小[时時]
| (?:每隔?|[过過]|第)?(?:\d{1,4}|[半几幾一二两兩三四五六七八九十]{1,3})[ ]?[个個]?半?
  (?:[点點][钟鐘整]?(?:半|一刻|三刻|[\d零一二三四五十]{1,3}分?)?|分[钟鐘]|小[时時]|钟头|秒钟?|天|(?:周|週|星期)[一二三四五六日]?|月|年|[号號日])(?:[之以]?[后後前内內])?
| \d{1,4}(?:[:.]\d\d)?(?:[ ]?[ap]\.?m\b|st\b|nd\b|rd\b|th\b|[hm]\b|mins?\b)?
""")

# Narrowing a series
ONLY = Cue(r"""
\b(?:only|just)\b|只|[仅僅]|就(?:行|好|可以|[够夠])
""")
LEAVES_OUT = Cue(r"""
\b(?:not|no|never|skip|except|without|leave[ ]out|drop)\b|n't\b|[不别別免除]|跳[过過]|去掉|取消|算了
""")
NOT_ALWAYS = Cue(r"""
\b(?:this|coming|not[ ](?:only|just)|too|also|as[ ]well|forget)\b|[这這本]|不[只止光仅僅]|也要|[别別]忘|不[对對是]
""")
# "Not until Friday" puts it off, and ends nothing.
PAUSES = Cue(r"""
\b(?:not|no|skip|pause|snooze|hold|wait|stop(?![ ](?:it[ ])?(?:after|on)))\b|n't\b|[不别別]|[暂暫]停
""")
BETWEEN_CLAUSES = Cue(r"[;!?。]|[,.](?![ ]?(?:and[ ]|or[ ])?(?:\d|[a-z]{3,6}days?(?:,|[ ]and|[ ]or|$)))|\bbut\b")
