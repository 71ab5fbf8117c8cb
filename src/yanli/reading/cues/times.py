"""Cues for times of day, lengths of time and repetitions. The words for dates are in data/dates.toml."""

from yanli.reading.cues import Cue

ASKS_WHEN = Cue(r"""
^\W{0,3}whens?\b | \bwhen(?:'s|[ ](?:is|was|are|were|did|does|do|will|has|have))\b | \bhow[ ]long[ ](?:ago|has|have|since)\b
| \b(?:what|which)[ ](?:day|date|week|month|year)\b | (?:什[么麼]|啥)[时時][候间間]|何[时時]|哪一?[天年]|[几幾][号號月]|(?:星期|[周週]|[礼禮]拜)[几幾]
""")

# Times of day
CLOCK_EN = Cue(r"""
(?<![\d:./-])(?: (?:\b(?:at|by|around|before)[ ]|@[ ]?)(?=\d\d?(?:[:.]\d\d)?[ ]?(?:[ap]\.?m\b|o'?clock|[ ]*(?:$|[,.;!?](?!\d))|[ ](?:tell|send|give|remind|ping|nudge|wake|ask|check|run|write|get|let|show|message|call|you|we|me|to|that|about|on|in|and|every|each|this|next|tomorrow|tonight|today|sharp|instead|too|then|please|pls|so|for|if|i|with|[a-z]+days?)\b))
  | \b(?=\d\d?(?:[:：]\d\d|(?:\.\d\d)?[ ]?(?:[ap]\.?m\b|o'?clock))) )
(?P<hour>\d\d?)(?:[:：.](?P<minute>\d\d))?(?:[ ]?(?P<half>[ap])\.?m\b)?
""")
CLOCK_IN_WORDS = Cue(r"""
\b(?:at|by|around)[ ](?P<hour>one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b(?![ ](?:of|(?:minute|hour|day|week|month)s?)\b)
(?:[ -](?P<minute>fifteen|(?:twenty|forty)(?:[ -]five)?|thirty|fifty)\b)?
""")
CLOCK_ZH = Cue(r"""
(?P<part>[早晚]上|[上中下]午)?
(?P<hour>\d\d?|(?<![早晚快慢多少好这那有差大小])二?十[一二三四]?|(?<![早晚快慢多少好这那有差大小])[零一二两兩三四五六七八九]|(?<=[早晚])[二两兩三四五六七八九十][一二]?)[ ]?(?:[点點](?![点點儿兒心评])|[时時](?=\d))(?P<minute>半|一刻|三刻|\d\d?|[二三四五]?十[一二三四五六七八九]?)?
""")
PAST_OR_TO = Cue(r"""
(?:\b(?:a[ ])?(?=quarter|half[ ]past)|(?<=\bat[ ]))(?P<minutes>quarter|half|five|ten|twenty(?:[ -]five)?|5|10|2[05])[ ](?:minutes[ ])?(?:past|after|(?P<to>to))[ ]
(?P<hour>1[012]|[1-9]|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)(?=\b|[ap]m)
""")
SHORT_OF_ZH = Cue(r"""
(?P<to>差)(?P<minutes>一刻|\d\d?|二?十五?|五)分?钟?(?P<hour>\d\d?|十[一二]?|[一两兩三四五六七八九])[点點]
""")
SEVERAL_CLOCKS = Cue(r"""
(?:\d|[ap]m|[点點半])(?:,?[ ]and[ ](?:at[ ])?|,[ ]?|[和、])(?:[早晚]上|[上中下]午)?[\d一两兩三四五六七八九十]
""")
PART_OF_DAY = Cue(r"""
(?P<small_hours>凌晨|半夜|\bmidnight\b)
| (?P<morning>\b(?:mornings?|first[ ]thing|breakfast)\b|早上|早晨|上午|一早|[今明每]早)
| (?P<noon>\b(?:noon|midday|lunch(?:time)?)\b|中午|午饭)
| (?P<afternoon>\bafternoons?\b|下午)
| (?P<dusk>\b(?:after[ ]work|end[ ]of[ ](?:the[ ])?day|eod)\b|傍晚|下班)
| (?P<evening>\b(?:evenings?|tonight|nights?|nightly|bedtime)\b|晚上|夜里|睡前|[今明每]晚)
""")
ELSEWHERE = Cue(r"""
(?<=[\dm][ ])(?:[a-z]+[ ]){1,2}time\b|\b[pec][sd]t\b|[^\x00-\x7f]{2}时间
""")

# Lengths of time
_COUNT = r"""
(?P<count>\d{1,5}(?:\.\d{1,3})?|[半几幾]|[一二两兩三四五六七八九十]{1,3}
  |\b(?:half(?:[ ]an?)?|a[ ]couple(?:[ ]of)?|a[ ]few|an?|other|the(?=[ ](?:hour|\w+[ ]before))
    |one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|(?:twenty|forty)(?:[ -]five)?|thirty|fifty|ninety)\b)
"""
_UNIT = r"""
[ ]?[个個]?(?P<half>半)?(?P<unit>(?:s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|(?:night|week|month)s?)\b
  |秒钟?|分[钟鐘]|小[时時]|钟头|天|周|週|星期|月)(?P<and_half>[ ]and[ ]a[ ]half)?
"""
LENGTH = Cue(rf"(?<![a-z\d]){_COUNT}{_UNIT}")
DELAY = Cue(rf"(?P<lead>\b(?:in|after|within)[ ](?:about[ ])?|[过過])?{_COUNT}{_UNIT}(?(lead)|[之以]?[后後内內])")
AHEAD = Cue(rf"(?P<lead>提前|前(?=一天))?{_COUNT}{_UNIT}(?(lead)|[ ](?:before|ahead|earlier|in[ ]advance))")
INTERVAL = Cue(rf"(?:\b(?:every|each)[ ]|每隔?[ ]?){_COUNT}?{_UNIT}")
EARLIER = Cue(r"""
\b(?:earlier|forward|sooner)\b|提[前早]|往前
""")

# Days
WEEKDAY = Cue(r"""
\b(?P<name>(?:mon|tues|wednes|thurs|fri|satur|sun)day)|(?:周|週|星期|礼拜|禮拜)(?P<zh>[一二三四五六日天、和]+)(?!次)
""")
WEEKEND = Cue(r"""
\bweekends?\b|周末|週末
""")
DAY_OF_MONTH = Cue(r"""
\b(?:the|and)[ ](?P<day>\d\d?)(?:st|nd|rd|th)\b(?![ ](?:floor|time|one|[a-z]{3,6}day))|(?P<zh>\d\d?|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九])[号號](?![楼樓门門线線房柜窗])
""")
MONTH_END = Cue(r"""
\bend[ ]of[ ](?:the|this|each|every)[ ]month\b|last[ ]day[ ]of|月底|月末|月的?最后一天
""")
NTH_WEEKDAY = Cue(r"""
\b(?P<nth>first|second|third|fourth|last|1st|2nd|3rd|4th)[ ][a-z]{3,6}day\b|(?:第(?P<zh>[1-4一二三四])|最[后後]一)[个個]?(?:周|週|星期|礼拜|禮拜)
""")

# Repetitions
REPEATS = Cue(r"""
\b(?:every|each|daily|weekly|monthly|yearly|annually|quarterly)\b|每
""")
DAILY = Cue(r"""
\b(?:daily|nightly|(?:every|each)[ ](?:single[ ])?(?:day|morning|afternoon|evening|night)|once[ ](?:a|per)[ ]day)\b|每[天日早晚]|天天
""")
WORKDAYS = Cue(r"""
\b(?:(?:every|each)[ ](?:week|work(?:ing[ ])?)day|(?:week|work)days)\b|\bmon(?:day)?[ ]?(?:to|through|-)[ ]?fri(?:day)?\b|工作日|[周週]一[到至][周週]?五
""")
WEEKLY = Cue(r"""
\b(?:weekly|once[ ](?:a|per)[ ]week|(?:every|each)[ ](?:week(?:end)?|(?:mon|tues|wednes|thurs|fri|satur|sun)day)|(?:mon|tues|wednes|thurs|fri|satur|sun)days)\b
| 每逢?[个個]?(?:周|週|星期|礼拜|禮拜)
""")
MONTHLY = Cue(r"""
\b(?:monthly|(?:every|each|once[ ]a)[ ]month|every[ ]\w+[ ](?:\w+[ ])?of[ ]the[ ]month)\b|每[个個]?月
""")
YEARLY = Cue(r"""
\b(?:yearly|annually|(?:every|each|once[ ]a)[ ]year)\b|每一?年
""")
NAMED_INTERVAL = Cue(r"""
(?P<hour>\bhourly\b) | (?P<half_day>\btwice[ ](?:a[ ]day|daily)\b)
| (?P<fortnight>\bevery[ ]other[ ][a-z]{3,6}day\b|\b(?:fortnightly|biweekly|every[ ]fortnight)\b|每?隔一?[周週](?=[的周週一二三四五六日]))
""")
BUT_NOT = Cue(r"""
\b(?:except|but[ ]not|apart[ ]from|excluding)(?:[ ,]{1,2}(?:on|for|at|and|or|the|weekends?|[a-z]{3,6}days?)\b){1,9} | 除了?[周週星期末一二三四五六日天、和]{2,12} | [周週星期末一二三四五六日、和]{2,12}除外
""")
STARTING = Cue(r"""
\b(?:starting|beginning|from(?![ ]now))[ ](?:(?!\b(?:every|each|until|till|for|at|to)\b)[^,.;]){3,30}|[从從][^,，。]{2,10}?(?:开始|開始|起)|(?:明天|下[周週个個][^,，。每]{0,3})(?:开始|開始|起)
""")
ENDING = Cue(r"""
\b(?:until|till|through(?![ ]fri)|ending)[ ](?:(?!\b(?:every|each|at|to)\b)[^,.;]){3,30}|(?:直到|截止?到|截至|持[续續]到)[^,，。每]{2,10}|到[^,，。每]{2,8}[为為]止|\b(?:for[ ]the[ ]rest[ ]of[ ])?this[ ](?:week|month)\b|[这這本][个個]?(?:周|週|星期|月)(?=每)
""")
LASTING = Cue(r"""
\b(?:for|over)[ ](?:the[ ](?:next|coming)[ ](?:\w+[ ])?|\w+[ ])(?:hour|day|week|month)s?\b
| (?:[连連][续續着著]?[吃用]?|持[续續]|接下[来來]的?|未[来來]|今[后後]|[为為]期|一?共|[这這])[\d一二两兩三四五六七八九十]{1,3}[个個]?(?:小[时時]|天|周|週|星期|月)
""")
# More than a schedule can hold.
TOO_FINE = Cue(r"""
\b(?:(?:\w+[ ]times|thrice)[ ](?:a|per)[ ]\w+|twice[ ](?:a|per)[ ](?:week|month|year)|quarterly|every[ ](?:quarter|\w+[ ](?:months|years)|other[ ](?:month|year))|(?:business|working|week)[ ]?day[ ]of|holidays?|except|excluding|fifth[ ][a-z]{3,6}day)\b
| 每隔?[\d二两兩三四五六半]+[个個]?(?:月|年)|季度|[农農阴陰][历曆]|[节節]假日|个工作日|除[了外]|[两兩三四五\d]次
""")
TIMES_A_DAY = Cue(r"""
\b\w+[ ]times[ ](?:a|per)(?=[ ]day)|(?<=[天日])[两兩三四五\d]次
""")
PART_OF_THE_TIME = Cue(r"""
\b(?:between|during|weekdays?|[a-z]{3,6}days?(?<!today)(?<![ ]days)|from[ ]\d)\b|\d[ ]?(?:[ap]m)?[ ]?(?:to|-)[ ]?\d|[点點][到至]|工作日|白天
""")

# "The monthly rent" and "每月的报表" say which thing, and not when.
NAMES_THE_THING = Cue(r"""
\b(?:daily|nightly|weekly|monthly|yearly|quarterly|hourly|fortnightly)(?=[ ](?!(?:at|on|in|from|until|till|for|and|starting|please|around|by|before|after|to|that|about|except|remind\w*|alarm)\b)[a-z])
| (?:(?<=the[ ])|(?<=my[ ])|(?<=our[ ]))(?:morning|evening|night|weekend|lunch|breakfast)(?=[ ](?!(?:at|on|of|before|after|to|that|about|and|please)\b)[a-z])
| \b(?:every|each)(?=[ ](?!(?:day|morning|afternoon|evening|night|week\w*|work\w*|month|year|hour|minute|other|single|half|first|second|third|last|few|fortnight|quarter|\w{3,6}day|\w+[ ](?:min|hour|day|week|month|year)\w*)\b)[a-z])
| 每[个個]?[天日周週月年]的(?![\d一二三四五六七八九十第最早晚上中下周週星])|每(?=[个個位人])(?![个個](?:月|周|週|星期|礼拜|禮拜|小|工作))|季度(?=[报報总總的])
""")
TIME_WORDS = Cue(r"""
\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun|week|work|to)days?|tonight|tomorrow|tmrw?|(?:morning|afternoon|evening|night|weekend|sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|week|month|year)s?
  |noon|midday|midnight|lunchtime|daily|nightly|weekly|monthly|hourly|every|each|next|other|half|couple|few|o'?clock|[ap]\.?m|sharp|first[ ]thing
  |january|february|march|april|may|june|july|august|september|october|november|december|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec
  |one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty|forty|before(?:hand)?|ahead|earlier|advance|around|until|till|starting)\b
| 大?[今明后後][天早晚]|[上中下]午|[早晚]上|早晨|一早|凌晨|傍晚|半夜|夜[里裡]|睡前|下班[前后後]?|工作日|天天|月[底末初]|提前|前一天|最[后後]一[天个個]|[连連][续續]|接下[来來]|左右|[当當]天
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
\b(?:not|no|never|skip|except|without|leave[ ]out|drop)\b|n't\b|[不别別免除]|跳[过過]|去掉
""")
