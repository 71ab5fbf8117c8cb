"""The words of which a time is made. `reading/times/words.py` looks for them in a fixed order.

They read folded text in simplified characters. What has been read is then covered over, so that a later pattern can
tell what it stands beside: § is a day, ¢ a time of day, ¶ a part of the day, and ¦ a length of time.
"""

from yanli.reading.cues import Cue

_Days = tuple[tuple[Cue, dict[str, int]], ...]
_ONES = "one|two|three|four|five|six|seven|eight|nine"
_HOUR = rf"(?:{_ONES}|ten|eleven|twelve)"
_TEENS = "ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
_EN = rf"(?:(?:twen|thir|fou?r|fif|six|seven|eigh|nine)ty(?:[ -](?:{_ONES}))?|{_TEENS}|{_ONES})"
_MINUTE = rf"(?:oh?[ -](?:{_ONES})|(?:twen|thir|fou?r|fif)ty(?:[ -](?:{_ONES}))?|{_TEENS})"
_FIRSTS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"
_NTH = r"\d\d?(?:st|nd|rd|th)"
_ORDINAL = (
    rf"(?:{_NTH}|(?:(?:twenty|thirty)[ -])?(?:{_FIRSTS})|(?:ten|eleven|twelf|[a-z]{{3,5}}teen|twentie|thirtie)th)"
)
_MONTH = "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
_WEEKDAY = "(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|tues?|weds|thu(?:rs?)?|fri)"
_SHORT = "(?:mon|wed|sat|sun)"  # these are other words too
_ZH = r"(?:(?<!\d)\d\d?(?!\d)|[零〇一二两三四五六七八九十廿卅]{1,3})"
_WEEK = "(?:周|星期|礼拜)"
# The last character of 剧本, 线上 or 楼下 belongs to that word. In 生日本周四 and 3号楼下周四 it does not.
_ENDS_A_WORD = r"""(?:(?:(?<=[版样脚绘账帐副基根])|(?<=笔记|记事|户口)|(?<=[日剧房])(?<![\d生节假念作止话喜歌新看交收验买退].)|(?<=[交写]剧))本
|(?:(?<=[线网楼路镇岛班])(?<![\d号栋大学公字酒上下航专热官加值].))上
|(?:(?<=[线楼私乡])(?<![\d一二三四五六七八九十号栋大学公字酒茶上下路航专热产止回返家老隐].))下)"""
_SHIFT = rf"(?!{_ENDS_A_WORD})(?:上上|下{{1,3}}|[上这本])"
# What follows a bare number that is a time or a day, and not a count of things.
_ENDS = r"""(?=[ ]*(?:$|[,.;:!?)](?!\d)|-|[§¶¢¦])|[ ](?:tell|send|give|remind|ping|nudge|wake|ask|check|run|write|get|let|show|message|call|set|can|could|you|we|me|my|to|that|about|on|in|at|and|or|but|
every\w*|each|daily|weekly|monthly|this|next|sharp|instead|too|then|please|pls|thanks|so|for|if|i|with|is|until|till|from|starting|as|because|not|rather|back|ish|[a-z]{1,2}[sd]?t|utc|eastern|pacific|central|(?:\w+[ ]){1,2}time)\b)"""
_SET_FOR = r"(?:(?:reminders?|alarms?|set|it|one|me|[§¶¢]),?[ ]{1,3}|^)for"

# Put into figures before anything else is read
PAST_OR_TO = Cue(rf"""
(?:\b(?:a[ ])?(?=quarter|half[ ]past|\S{{1,12}}[ ](?:five[ ])?(?:min\w*[ ])?past)|(?<=\bat[ ])|(?<=alarm[ ]for[ ])
  |(?<!from[ ])\b(?=(?:five|ten|twenty(?:[ -]five)?)[ ]to[ ]{_HOUR}[ ](?:to(?:night|morrow|day)|in[ ]the|this|on)\b)|\b(?=\S{{1,12}}[ ]minutes[ ]to[ ]\w+[ ]?(?:[ap]m|o'clock))(?<!in[ ]))(?P<minutes>quarter|half|{_EN}|\d\d?)[ ](?:min(?:ute)?s?[ ])?(?:past|after|(?P<to>(?<!one[ ])(?<![1-46-9][ ])to|before|till?))[ ]
(?P<hour>1[012]|[1-9]|{_HOUR})(?=\b|[ap]m)(?![:.]\d)
""")
HALF_HOUR = Cue(rf"""
(?<=\bat[ ])(?P<minutes>half)[ ](?P<hour>1[012]|[1-9]|{_HOUR})\b
""")
SHORT_OF_ZH = Cue(r"""
(?P<to>差)(?P<minutes>一刻|\d\d?|二?十五?|五)分?[钟鐘]?到?(?P<hour>\d\d?|十[一二]?|[一两兩三四五六七八九])[点點]
""")
SHORT_BY_ZH = Cue(r"""
(?P<hour>\d\d?|十[一二]?|[一两兩三四五六七八九])[点點](?P<to>差)(?P<minutes>一刻|\d\d?|二?十五?|五)分?[钟鐘]?
""")
HALF_OF_DAY = Cue(r"""
(?<![a-z])([ap])[ ]?\.[ ]?m\b(?:[ ]?\.)?
""")
SPACED_CLOCK = Cue(r"""
(?<=\d)[ ]([:./])[ ](?=\d)
""")
MAYBE_MISSPELT = Cue(r"""
\b(?:to|mo|t[uh]|we|f[rie]|s[aue]|ja|oc|no|de)[a-z]{3,8}\b
""")

# Zones
ZONE = Cue(r"""
(?P<offset>\b(?:utc|gmt)[ ]?[+-]\d\d?(?::?[0-5]\d)?|(?<=:\d\d:\d\d)[+-](?:0\d|1[0-4]):[03]0(?!:)|(?<=t\d\d:\d\d)[+-]\d\d:\d\d)
| (?P<zulu>(?<=:\d\d)z\b) | \b(?:africa|america|asia|australia|europe|pacific)/[a-z_]{3,20}
""")
PLACE = Cue(r"""
(?P<short>\b(?:utc|gmt|[pecm][sd]t|bst|ces?t|jst|kst|ist|hkt|sgt|ae[sd]t|nz[sd]t|msk)\b|(?<=¢[ ])(?:[pecm]t|eastern|pacific|central|mountain)\b(?![ ](?:\w+[ ])?time))
| (?<![a-z])(?P<place>(?:[a-z]{2,12}[ ]){1,3})time\b(?:[ ]?zone)? | (?P<zh>[一-鿿]{2,7}?)(?:当地|标准)?时间
| (?<=¢[ ])(?P<city>(?!in\b|on\b|to\b|at\b|for\b)[a-z]{3,12}(?:[ ](?!to\b|on\b|time)[a-z]{4,9})?)(?=[ ]*(?:$|[,.;])|[ ](?:to|on)\b|[ ]§)
| (?<=it's[ ])¢+[ ]in[ ](?P<there>[a-z]{3,12}(?:[ ][a-z]{3,12})?)
""")
# A zone is meant, and Yanli cannot tell which.
SOME_ZONE = Cue(r"""
¢[ ,(]{1,2}(?!(?:my|our|local|this|that|the|each|every|next|on|in|at|same|any|some|it|is|to|for|about|and|when|if|a|of|with|bed|bath|nap|tea|lunch|dinner|play|story|screen)\b)(?:[a-z']{2,12}[ ]){1,2}time\b(?![ ](?:to|for)[ ]?$)
| (?:当地|那边|对方|他们|[国洲亚兰坡斯尔顿哥罗]|加拿大)的?时间[ ]?[§¶¢] | ¢[ ](?:[a-z]{1,2}[sd]t(?<!ust)(?<!ast)(?<!ost)(?<!est)(?<!ist))\b
""")

# Times of day
CLOCKS = (
    Cue(
        r"(?P<lead>^[ ]*|\bme[ ]+)(?P<hour>\d\d?)\.(?P<minute>[0-5]\d)(?=[ ](?:to(?:day|night|morrow)|(?:on[ ])?[a-z]{3,6}day|(?:this|in[ ]the|at)[ ](?:morning|afternoon|evening|night))\b)"
    ),
    Cue(r"(?<=\bat[ ])(?P<hour>\d\d?)(?:[ ](?P<minute>[0-5]\d)[ ]?(?=[ap]m\b)|(?=[ap]\b))(?P<half>[ap])m?\b"),
    Cue(
        r"(?<![\d:.$£€])(?P<hour>\d\d??)(?:[:.]?(?P<minute>\d\d)(?::\d\d)?)?[ ]?(?:o'?[ ]?clock[ ])?(?P<half>[ap])m(?=\b|and)"
    ),
    Cue(
        r"(?<![\d:])(?<!\d\.)(?P<hour>[01]?\d|2[0-4]):(?P<minute>[0-5]\d)(?P<exact>:[0-5]\d(?:\.\d{1,6})?)?(?:(?P<half>[ap])\b|(?P<hours>[ ]?h(?:rs|ours)?)\b)?(?!:?\d)"
    ),
    Cue(
        rf"\b(?P<hour>{_HOUR}|\d\d?(?=[ ]?o'?[ ]?'?[ ]?clock))(?:[ -](?P<minute>{_MINUTE}))?[ ]?(?:o[ ]?'?[ ]?clock(?:[ ](?=[ap]m\b))?|(?=[ap]m\b))(?:(?P<half>[ap])m)?\b"
    ),
    Cue(
        r"(?:(?<=\bat[ ])(?=\d\d?h\d\d|\d\dh\b|\d{4}[ ]?h)|\b(?=0\d\d\d[ ]?h|[12]\d[03]0[ ]?hrs))(?P<hour>\d\d?)h?(?P<minute>[0-5]\d)?(?P<exact>[ ]?(?:h(?:rs|ours)?)?)\b"
    ),
)
CLOCKS_ZH = (
    Cue(rf"""
    (?<![第这那.])(?:(?<![早晚快慢多少好有差大小高低长短])|(?=\d))(?:(?<=[§¶])|(?<=[§¶][ 的])|(?!一[点时])|(?=一点(?:[钟半整\d十二三四五零到吧]|一刻|提醒|叫|喊|的时候|左右|[之以]?前))|(?:(?<=[到成是在])|(?<=醒我)|^)(?=一点(?:$|[给去把打]))|^(?=一点$))
    (?P<hour>{_ZH})[ ]?(?:点(?![点儿心评赞击子]|建议|意见|要求|原因|想法|问题|不同|[一-九\d]个?小时)|(?P<exact>时)(?![间候区代期刻]))[钟整正]?[ ]?
    (?:过?(?P<minute>半|[一三1]刻|(?:\d\d|[零〇][一-鿿](?<=[一二三四五六七八九])|[二三四五]?十[一二三四五六七八九]?(?=分|[^起下定直]|$))|[\d一二三四五六七八九](?=分))(?![\d个位人号楼片元块岁点]|小时|分钟[之以]?[前后])(?:分钟?)?(?:{_ZH}秒)?)?
    """),
    Cue(r"(?<=¶)[ ]?(?P<hour>\d\d?)(?:\.(?P<minute>[0-5]\d)|(?=[ ]?(?:提醒|叫|喊)))"),
    Cue(rf"(?P<hour>{_ZH})(?=[-~到至、][ ]?¢)"),
)
_BARE = rf"(?P<hour>\d\d??|{_HOUR})(?:(?:[.]?|[ -])(?P<minute>[0-5]\d|(?<=[ -]){_MINUTE}))?(?:[ -]?ish)?\b"
_OF_AMOUNTS = r"\b(?:choos|choice|pick(?![ ]\w*[ ]?up)|decid|compar|differ|keep|set|switch|split|number|score|rat[ei]|level|value|range|age[ds]?\b|price|size|gap)"
BARE_CLOCKS = (
    Cue(rf"(?<![\w.$£€/-])(?!20[2-9]\d){_BARE}(?=[ ]?(?:-|~|to|till?|until|and|or|,)[ ]?¢|[ ](?:in[ ]the|at)[ ]¶)"),
    Cue(
        rf"(?P<lead>(?:\b(?:at|by|around|before|after|until|till)|{_SET_FOR})[ ](?:about[ ]|around[ ])?|@[ ]?)(?:(?<=at[ ])|(?<=for[ ])|(?!\d{{3}})){_BARE}{_ENDS}"
    ),
    Cue(
        rf"(?P<lead>(?:^|\bme[ ])(?=\S{{1,7}}[ ](?:\w+[ ])?[§¶])|[§¶],?[ ](?:(?:from|between|about)[ ])?|¦[ ](?:from|between)[ ]|\b(?=[a-z]+[ ]{_MINUTE}))(?!\d{{3}}(?<![1-9][0-5][05])(?!\d)|20[2-9]\d){_BARE}{_ENDS}"
    ),
    # Straight after its day, "8.30" is a time whatever follows, unless that makes it an amount.
    Cue(r"""
    (?P<lead>§,?[ ](?:at[ ])?|\bremind[ ]me[ ](?:at[ ])?)(?P<hour>\d\d?)\.(?P<minute>[0-5][05])
    (?=[ ](?!(?:dollars?|bucks|pounds?|quid|euros?|usd|gbp|eur|each|per|percent|an?|k[gm]?|m[gl]?|miles?|lit\w+|off|release|version)\b)[a-z])
    """),
    Cue(r"(?P<lead>^|\bme[ ])(?P<hour>\d\d?)(?:\.(?P<minute>[0-5][05])|-?ish)(?=$|[ ](?:to|about)\b)"),
    Cue(rf"(?P<lead>\b(?:from|between)[ ])(?=\w+[ ](?:to|and|till|until)[ ]\w+[ ](?:on[ ]|every[ ])?[§¶¦]){_BARE}"),
    # A range with no day beside it is of hours only where it says when: "remind me between 2 and 4".
    Cue(rf"""
    (?P<lead>(?:^|\b(?:remind|ping|nudge|wake)[ ]me[ ]|\b(?:some|any)[ ]?time[ ])between[ ]|\bremind[ ]me[ ]from[ ]|(?:^[ ]?|\bme[ ])to[ ](?:(?!{_OF_AMOUNTS})[^,.;]){{1,80}}?[ ]between[ ])
    (?=\w+[ ](?:to|and|till|until)[ ](?:1?\d|2[0-4]|{_HOUR}){_ENDS}){_BARE}
    """),
    Cue(rf"(?P<lead>¢[ ]?(?:-|~|to|till|until|and|or)[ ]?)(?!one\b){_BARE}{_ENDS}"),
)
THIS_TIME = Cue(r"""
\b(?:th(?:is|e)[ ]same|this|same)[ ]time\b(?=,?[ ](?:on[ ]|in[ ]|every[ ]|each[ ])?[§¦])|(?:(?<=[§¦][ ])|(?<=[§¦],[ ]))(?:at[ ]|around[ ])?(?:this|the[ ]same|same)[ ]time\b
| (?<=[§¦后天])的?(?:这个?时[候间]|这个点儿?|这会儿?|此时|此刻|现在|同一?时间)
""")
# Each group is named for a part of the day. "Tonight" and "明早" are a day and such a part.
PART_OF_DAY = Cue(r"""
(?<!good[ ])(?:
  (?P<small_hours>凌晨|后半夜|\b(?:small|early)[ ]hours\b)
| (?P<midnight>半夜|午夜|\bmid-?night\b)
| (?P<morning>\b(?:mornings?|first[ ]thing)\b|(?<=\bthe[ ])am\b|(?:(?<=at[ ])|(?<=after[ ])|(?<=before[ ]))breakfast\b|(?:早上|早晨|上午|清晨|清早|一大?早|早间)(?!好)|早[饭餐](?=[前后时])|(?<=[今明每])[早晨]|早(?=[\d五六七八九十]{1,2}[点:])|(?<=[天日])早(?=中?晚))
| (?P<noon>\b(?:noon(?:time|ish)?|mid-?day|lunch[ ]?time)\b|(?:(?<=at[ ])|(?<=before[ ])|(?<=around[ ])|(?<=during[ ]))lunch\b|中午|正午|午间|午休|午饭(?=[前时])|(?<=[天日]早)中(?=晚))
| (?P<after_lunch>\bafter[ ]lunch\b|午[饭餐]后|午后)
| (?P<afternoon>\b(?:afternoons?|arvo)\b|(?<=\bthe[ ])pm\b|下午(?![好茶]))
| (?P<work_ends>\b(?:after[ ]work|end[ ]of[ ](?:the[ ])?(?:work(?:ing)?[ ]?)?day|end[ ]of(?=[ ]to(?:day|morrow))|eod|cob|close[ ]of[ ]business|(?:dinner|supper)[ ]?time)\b|(?:(?<=at[ ])|(?<=before[ ]))(?:dinner|supper)\b|傍晚|黄昏|下班|晚饭(?=[前时]))
| (?P<evening>(?<!\d[ ])(?<!two[ ])\bnights\b|\b(?:evenings?|night(?:time|ly)?|bed[ ]?time|after[ ](?:dinner|supper)|before[ ]bed)\b|(?:(?<=day[ ])|(?<=tomorrow[ ]))eve\b|(?:(?<=\bto)|(?<=\bweek))ni(?:ghts?|te)\b|晚上(?!好)|夜[里间晚]|晚间|深夜|睡觉?前|晚饭后|(?<=[今明昨每当])[晚夜]|(?:(?<=前一)|(?<=[天日]早)|(?<=[天日]早中))晚|晚(?=[\d五六七八九十][\d一二]?[点:时]))
)
""")
# What a bare hour is for may show which half of the day it is in.
WHAT_FOR = Cue(r"""
(?P<morning>\b(?:wake|waking|get[ ]up|breakfast)\b|起床|叫醒|早[饭餐]|晨[跑练会]|早[会班读]) | (?P<evening>\b(?:dinner|supper|bed)\b|晚[饭餐宴会安]|睡觉|夜宵)
""")

# Days. Each group, and each value beside a pattern, says one thing of the day; `words.Day` lists them.
FULL_DATES: _Days = (
    (
        Cue(rf"(?<![\d.])(?P<year>(?:19|20)\d\d)[-/.](?P<month>\d\d?|{_MONTH})[-/.](?P<day>\d\d?)(?:t(?=\d)|[号日])?"),
        {},
    ),
    (
        Cue(
            rf"(?<![\d.])(?P<year>20[2-9]\d)(?:[-/](?P<month>\d\d?)(?![\d.])|[ ](?P<month_named>{_MONTH})\b(?:[ ](?P<day>\d\d?)(?:st|nd|rd|th)?\b(?![:.]\d|[ ]?[ap]m))?)"
        ),
        {},
    ),
    (Cue(r"(?<![\w#-])(?P<year>20\d\d)(?P<month>0\d|1[0-2])(?P<day>[0-3]\d)\b"), {}),
    (
        Cue(r"(?<![\d./-])(?P<month>\d\d?)(?:(/)|[-.])(?P<day>\d\d?)[-/.](?P<year>(?:19|20)\d\d|(?(2)\d\d|(?!)))\b"),
        {"either_way": 1},
    ),
)
# A festival is a time where it stands as one, and not in "Christmas presents" or "买中秋月饼".
BEFORE_A_FESTIVAL = Cue(rf"""
(?:^|[,;:(\d§]|\b(?:on|at|by|before|after|from|until|till|this|next|every|each|is|of|me|starting|{_SET_FOR}))[ ]?(?:the[ ])?$ | (?:[^一-鿿]|[我在到等年于是逢从定设个至和下]|年的)$
""")
AFTER_A_FESTIVAL = Cue(rf"""
(?P<day>[ ]day\b|那一?天|当天|节气)? (?:{_ENDS}|(?=[ ](?:20\d\d|morning|night|evening|afternoon)|[¶¢§]|[ ]?[一-鿿\d]))
(?![ ]?(?:礼物|快乐|月饼|晚会|活动|放假|假期|长假|期间|档|树|红包|的[^¶¢前后第\d一二两三四五六七八九十早晚上中下时那]))
""")
NEAR_A_FESTIVAL = Cue(r"""
[之以过]?[前后](?![的第]{0,2}[\d一二两三四五六七八九十半]|的?(?:那个)?(?:周|星期|礼拜))
""")
# These terms are weather and people's names as well.
PLAIN_WORD = Cue("雨水|小雪|大雪|小满|白露")
DAYS_EN: _Days = (
    (Cue(r"\b(?:the[ ])?(?P<days>day[ ](?:after[ ](?:tomorrow|tmrw?)|before[ ]yesterday))\b"), {}),
    (
        Cue(r"\b(?P<days>today|tomorrow|tomoz|tmrw?|tmw|2morrow|2moro|yesterday|this[ ]day)\b|\b(?:to|this[ ])(?=¶)"),
        {"days": 0},
    ),
    (Cue(r"\blast[ ](?=¶)"), {"days": -1}),
    (
        Cue(
            rf"\b(?P<day>\d\d?)(?:st|nd|rd|th)?(?=(?:(?:,[ ]?|[ ]?-[ ]?|[ ](?:to|and|or)[ ])(?:the[ ])?\d\d?(?:st|nd|rd|th)?){{1,4}}[ ](?:of[ ])?{_MONTH}\b)(?<!at[ ]\d)(?<!at[ ]\d\d)"
        ),
        {},
    ),
    (Cue(rf"\b(?:the[ ])?(?P<day>{_ORDINAL}|\d\d?(?=[ ]of))[ ]?(?:day[ ])?(?:of[ ])?(?P<month>{_MONTH})\b"), {}),
    (Cue(rf"\b(?P<month>{_MONTH})\.?[ -]?(?:the[ ])?(?P<day>{_ORDINAL}|\d\d?|{_EN})\b(?![:.]\d)"), {}),
    (Cue(rf"\b(?:the[ ])?(?P<day>\d\d?)[ -]?(?P<month>{_MONTH})\b"), {}),
    (
        Cue(
            rf"\b(?:the[ ])?(?P<nth>{_ORDINAL}|last|final)[ ](?:(?P<working>(?:business|work(?:ing)?|week)[ ]?day)|(?:(?P<weekend>weekend)|week)(?=[ ](?:of|in)\b))\b"
        ),
        {},
    ),
    (
        Cue(
            rf"\b(?:the[ ])?(?P<nth>{_FIRSTS}|[1-5](?:st|nd|rd|th)|(?:last|final)(?=[ ]\w+[ ](?:of|in|every|each)\b))[ ](?P<weekday>{_WEEKDAY})s?\b"
        ),
        {},
    ),
    (
        Cue(
            rf"\b(?:the[ ])?(?:(?P<weekday>{_WEEKDAY})|(?P<weekend>weekend)|week)[ ]after[ ]next\b(?![ ](?:week|month|\w+day))"
        ),
        {"weeks": 2},
    ),
    (Cue(r"\b(?:the[ ])?month[ ]after[ ]next\b"), {"months": 2}),
    (
        Cue(rf"\b(?P<weeks>next|last)[ ](?:(?P<weekday>{_WEEKDAY}|{_SHORT})|(?P<weekend>weekend))\b(?![ ]next[ ]week)"),
        {},
    ),
    (
        Cue(
            rf"\b(?:(?:this|the)[ ](?:(?:up)?coming[ ])?|(?<![a-z][ ])(?:up)?coming[ ]|(?<=\b(?:on|by|me)[ ])coming[ ])?(?:(?P<weekday>{_WEEKDAY}|(?:(?<=\bon[ ])|(?<=this[ ])|(?<=every[ ])|(?<=until[ ])|(?<=\bby[ ])|(?<=\bme[ ])|(?<=\bfor[ ])){_SHORT}|{_SHORT}(?=\.?,?[ ](?:at[ ][\d¢]|[¢¶§]|\d\d?/|(?:the[ ])?{_NTH})|[ ]?(?:[-/,&]|to|and|through)[ ]?(?:{_WEEKDAY}|{_SHORT})\b)|(?<=[-/]){_SHORT}|(?<=and[ ]){_SHORT})|(?P<weekend>weekend))(?:'?s)?\b"
        ),
        {},
    ),
    (Cue(r"\b(?:the[ ])?next[ ](?P<working>(?:business|work(?:ing)?|week)[ ]?day)\b"), {"in_working": 1}),
    (
        Cue(
            r"(?<![\d])(?:(?<=every[ ])|(?<=each[ ])|(?<=on[ ])|(?<=only[ ])|(?<=just[ ])|^|\b(?=week))(?P<working>(?:business|work(?:ing)?|week)[ ]?days?\b|week(?=¶))"
        ),
        {},
    ),
    (
        Cue(
            r"\b(?:the[ ](?=next|coming|following)(?!next[ ]\w+[ ]or))?(?P<weeks>next|this|last|coming|following)[ ]week\b"
        ),
        {},
    ),
    (Cue(r"\b(?P<months>next|this|last|coming|following)[ ]month\b"), {}),
    (
        Cue(
            r"\b(?P<quarters>next|this|last)[ ]quarter\b|\bq(?P<quarter>[1-4])\b(?![ ][a-z]{4})|\bthe[ ](?P<quarter_named>first|second|third|fourth)[ ]quarter\b"
        ),
        {},
    ),
    (Cue(r"\b(?P<years>next|this|last)[ ]year\b"), {}),
    (Cue(rf"\bnext[ ](?P<month>{_MONTH})\b"), {"next": 1}),
    (
        Cue(
            rf"(?:(?P<lead>\b(?:in|during|of|early|late|mid|until|till|through|by|every|each|starting|from|on|this(?![ ]may))[ -]|§[ ](?:to|and)[ ])|\b(?=\w+,?[ ]20\d\d))(?P<month>{_MONTH})\b(?!')"
        ),
        {},
    ),
    (Cue(r"(?P<lead>§,?[ -](?:of[ ])?|\b(?:in|of)[ ])(?P<year>(?:19|20)\d\d)\b"), {}),
    (
        Cue(
            r"\b(?:the[ ])?(?P<edge>end|beginning|start|middle|(?:first|last|1st|final)[ ]day|early|late|mid)(?:[ ](?:of|in)[ ]|[ -])(?:(?:the[ ]|each[ ]|every[ ])?(?P<of>week|month|quarter|year)\b|(?=§))|\beo(?P<of_short>[wmqy])\b|\b(?P<of_ending>month|year|quarter)[ -]end\b"
        ),
        {"edge": -1},
    ),
    (
        Cue(
            rf"(?P<lead>\b(?:on|by|for|until|till|from|before|after|every|starting)[ ]|§,?[ ])(?:the[ ](?=\d|\w+(?<!second)\b(?<!first)|\w+[ ]?(?:$|[,.]|to\b|at\b|of\b))|(?={_NTH}))(?P<day>{_ORDINAL}|\d\d?)(?:[ ]day(?=[ ]of))?\b(?:{_ENDS}|(?=[ ]of[ ](?:§|(?:the|each|every)[ ](?:\w+[ ])?month)))"
        ),
        {},
    ),
    (
        Cue(
            rf"\b(?:the[ ](?={_NTH})|(?=(?:the[ ])?\S+[ ](?:day[ ])?of[ ](?:§|(?:the|each|every)[ ]month))(?:the[ ])?|(?<=and[ ])(?={_NTH})|(?={_NTH}[ ]§)|(?<=me[ ])(?={_NTH}))(?P<day>{_ORDINAL})\b(?:{_ENDS}|(?:[ ]day)?(?=[ ]of[ ](?:§|(?:the|each|every)[ ](?:\w+[ ])?month)))"
        ),
        {},
    ),
    (Cue(rf"(?P<lead>§[ ])(?P<day>1[3-9]|2\d|3[01])\b(?![:.]\d|[ ]?[¢¦-]){_ENDS}"), {}),
    (
        Cue(
            rf"(?P<lead>§(?:-|[ ]-[ ]|[ ](?:to|through)[ ](?=\d+[a-z])))(?P<day>\d\d?)(?:st|nd|rd|th)?\b(?![ ]?(?:[-:.]|to)[ ]?[\d¢]){_ENDS}"
        ),
        {},
    ),
)
DAYS_ZH: _Days = (
    (
        Cue(
            r"(?<![以之目提然])(?P<days>大{0,2}后[天日]|大?前天)|(?<![证声聪小发文透表])(?P<days_short>[今明昨])(?:[天日]|儿个?|(?=¶))|本日|当(?=¶)(?!¶+§)"
        ),
        {"days": 0},
    ),
    (Cue(r"[农阴旧]历的?"), {"lunar": 1}),
    (Cue(r"[公阳新]历的?"), {"lunar": 0}),
    (
        Cue(
            r"(?<![\d每])(?P<year>(?:19|20)\d\d|[一二][零〇九][零〇一二三四五六七八九]{2}|(?<![过第])(?:[0-3]\d|[二三][零〇一二三四五六七八九])(?=年(?:[\d一二三四五六七八九十]{1,2}月|[§底初末])))[ ]?年"
        ),
        {},
    ),
    (Cue(r"(?<![以之目提过然])(?P<years>大?[前后]|[去今明来本次]|下一?)年(?!龄|轻)"), {}),
    (
        Cue(
            r"(?P<leap>闰)?(?P<month>[正腊冬]|十[一二]|[一二三四五六七八九十]|\d\d?)月(?P<day>初[一二三四五六七八九十]|廿[一二三四五六七八九]?|卅)"
        ),
        {"lunar": 1},
    ),
    (
        Cue(rf"(?:(?P<leap>闰)|(?=[正腊冬]))(?P<month>[正腊冬]|{_ZH})月(?:(?P<day>{_ZH})(?![点时])[号日]?)?"),
        {"lunar": 1},
    ),
    (Cue(r"大?年(?P<day>初[一二三四五六七八九十])"), {"lunar": 1, "month": 1}),
    (
        Cue(r"(?:(?<=[月逢§])|(?=初[四五六七八九十]|初一[、和]?十五))(?P<day>初[一二三四五六七八九十])(?![点时])"),
        {"lunar": 1},
    ),
    (Cue(rf"(?P<month>{_ZH})(?=[-—~到至]{{1,2}}{_ZH}月(?![之以]?[后内]))(?<![月日号].)"), {}),
    (Cue(r"(?P<lead>§[、和]?)(?P<day>十五)(?![点时分个号日])"), {}),
    (
        Cue(
            rf"(?<![个第每隔])(?P<month>{_ZH}|元)[ ]?月份?(?![之以]?[后内])[ ]?(?:(?P<day>{_ZH}(?=[ ]?[号日])|\d\d?(?!\d)|[二三]?十[一二三四五六七八九]?)(?![点时个天位次]|[一二][点时]|[ ]?[:.]\d)[ ]?[号日]?)?"
        ),
        {},
    ),
    (
        Cue(
            rf"(?:第(?P<nth>{_ZH})|(?P<nth_last>最后)一?)个?(?:(?P<working>工作日)|{_WEEK}(?:(?P<weekend>末)|(?P<weekday>[一二三四五六日天1-7]))?)"
        ),
        {},
    ),
    (Cue(r"下一?个?(?P<working>工作日)"), {"in_working": 1}),
    (Cue(r"(?:(?<![个\d])|(?<=每个)|(?<=每一个))(?:法定)?(?:(?P<working>工作日|上班日)|(?P<off>休息日|非工作日))"), {}),
    (
        Cue(rf"""(?:(?<![晚早马以一每])(?P<weeks>{_SHIFT})一?个?)?{_WEEK}(?:(?P<weekend>末)|(?P<weekday>[二三四五六]|一(?![直定共般些]|下(?![午班¶]))|日(?![程常报期])|天(?![气天])|[1-7](?![\d点月号]))(?![次遍趟]|个|天(?!气))
        (?P<more>(?:[、,和]?[一二三四五六日](?![点时次起个下十¢月号定直]))*))|(?<![\d一二两三四五六七八九十几半个])双休日"""),
        {},
    ),
    (Cue(r"(?P<lead>§[到至~-])(?P<weekday>[二三四五六日])(?![点时十月号日])"), {}),
    (Cue(rf"(?<![晚早马以一每])(?P<weeks>{_SHIFT})(?:(?<!这)一)?个?{_WEEK}"), {}),
    (Cue(rf"(?<![晚早马以一每])(?P<months>{_SHIFT}|[次当])(?:(?<!这)一)?个?月份?"), {}),
    (Cue(rf"(?:(?P<quarters>{_SHIFT})一?个?|第?(?P<quarter>[一二三四1-4首]))季度(?![报总的])"), {}),
    (
        Cue(
            r"(?:(?<=§)的?|(?P<of>月|年|季度?)的?)(?P<edge>[底末初]|[上中下]旬|中(?![午秋国心间学])|第一天|最后一[天日]|(?<=年)终(?![奖总]))"
        ),
        {},
    ),
    (
        Cue(
            rf"(?P<day>{_ZH})(?=[-~到至、]{_ZH}[号日])|(?<![第每./·A-Za-z-])(?P<day_named>{_ZH})[ ]?(?:号(?![楼门线房柜窗床院馆厅位车机口码店桌]|电池|会议室|选手)|日(?![元语文本游报程志记均]|[之以]?[后内]|[一二两三][次餐]))"
        ),
        {},
    ),
)
# Two figures are a date only where one is expected: "on 8/27", "3.15号". "1/2 cup" is none.
SHORT_DATES: _Days = (
    (Cue(r"(?<![\d./-])(?P<month>\d\d?)[-/.·](?P<day>\d\d?)(?:[号日]|(?<=·\d\d)|(?=[ ]?[(]?§))"), {"either_way": 1}),
    (
        Cue(
            rf"(?P<lead>^|\b(?:on|by|for|until|till|from|before|after|starting|me|due|is)[ ]|[§¢¶],?[ ]|§[ ]?(?:-|to)[ ]?|[我在是到于,( ])(?P<month>\d\d?)/(?P<day>\d\d?)(?![\d/])(?:{_ENDS}|(?=[ ]?[一-鿿])(?![ ]?[的杯勺个片]))"
        ),
        {"either_way": 1},
    ),
    (
        Cue(
            r"(?P<lead>^|\bon[ ]|[我在到至于][ ]?)(?P<month>\d\d?)[-.](?P<day>\d\d?)(?=[ ]?(?:提醒|叫|那天|当天)|[ ]?¶+[ ]?[\d一-鿿]|[ ]¢|(?:(?<=on[ ]\d[-.]\d\d)|(?<=on[ ]\d\d[-.]\d\d)|(?<=^\d\d-\d\d))(?:[ ](?:at|to)\b|[ ]?$))"
        ),
        {"either_way": 1},
    ),
)
# Between two words for one day, "the 5th of next month", and between two days or times of a list or a range.
SAME_DAY = Cue(r"(?:[ ,()¢¶]|的|份|里|\b(?:of|in|on|the|at)\b){0,30}")
JOINS = Cue(r"""
[ ¢¶]{0,30}(?:(?P<range>(?:[-~–—]{1,2}|到|至)(?:次日|第二天)?|\b(?:to|till?|until|through|thru)\b)|,?[ ]?(?:\b(?:and|or)(?:[ ](?:again|then|also))?\b|and|[&、,/和跟及与或]|还有|以及|或者))?(?:[ ¶]|\b(?:at|on|the|in)\b){0,30}
""")
LISTED = Cue(r"[§¢¶],?[ ]?(?:and[ ](?:on[ ]|at[ ])?|[、和]|还有)[§¢¶]")
INSIDE_A_TIME = Cue(r"""
(?:[ ~、–—-]|\b(?:of|in|on|at|the|to|and|or|till|until|through|from|between|before|after|starting|every|each)\b|直到|开始|[的份到至从起和每逢]|之?[前后]){0,16}
""")
# These belong to the time that they stand beside.
PART_OF_A_TIME = Cue(
    r"(?<=[§¢¶])(?:[早晚]一?[点些]|[之以过]?[前后内]|起(?![床来])|开始|为止|[春夏秋冬][天季]|[寒暑]假|[上下]半年)|每一?个?(?=[§¶¦])|\b(?:before|after|between|every)[ ](?=[§¢¶])|[~到至-](?:次日|第二天)"
)
BETWEEN = Cue(r"\bbetween[ ](?:the[ ])?$")
BEFORE_OR_AFTER = Cue(r"[ ](?:(?P<before>before)|after)[ ]|[之以]?(?:(?P<before_zh>前)|后)的?(?:那个)?")

# Lengths of time
_COUNT = rf"""
(?:\d{{1,2}}[ ])?[13]/[24] | \d{{1,5}}(?:\.\d{{1,3}})? | [半几俩仨]|[零一二两三四五六七八九十百几]{{1,5}}
| \b(?:half(?:[ ]an?)?|(?:a[ ]|three[ ])?quarters?(?:[ ]of)?(?:[ ]an)?(?=[ ]hour)|(?:a[ ])?couple(?:[ ]of)?|(?:a[ ])?few|several|(?:an?[ ])?half|an?(?:other)?|other
    |the(?=[ ](?:hour|(?:day|week|month)[ ](?:before|after|prior)))|(?:(?:a|{_ONES})[ ]hundred(?:[ ]and)?[ ])?{_EN}|(?:a|{_ONES})[ ]hundred)\b
"""
LENGTH = Cue(rf"""
(?:(?<![a-z\d.:/])|(?<=\d[dhm]))(?:(?P<count>{_COUNT})(?:[ ]?(?:[-~到至]|or|to)[ ]?(?:\d{{1,3}}|{_ONES}|[二两三四五六七八九十]))?(?P<and_half>[ ]and[ ]a[ ]half)?(?:[ ]more)?[ -]?多?[个]?(?P<half>半)?多?|(?:(?<=every[ ])|(?<=each[ ])|(?<=每)|(?<=每隔))个?)[ ]?
(?P<unit>(?:sec(?:ond)?s?|min(?:ute)?s?|h(?:(?:ou)?rs?)?|(?:business|work(?:ing)?|week)[ ]?days?|days?|nights|(?:fortnight|week|wk|month|mo|year|yr)s?)(?![a-z])|(?<=\d)[smdw](?![a-z])|(?<=\d[ ])m\b
  |秒钟?|分钟|分(?=[半之以后\d])|(?<=[时头].)分|(?<=[时头]..)分|刻钟|小时|钟头|工作日|天|日(?=[之以]?[后内])|周(?!年|岁)|星期|礼拜|月|季度|年(?!级))
(?P<half_after>[ ]and[ ]a[ ]half|半钟?)?(?:(?<=h)(?P<minutes>[0-5]\d)\b)?
""")
BARE_MINUTES = Cue(
    r"(?<=\bme[ ]in[ ])(?:5|10|15|20|25|30|40|45|five|ten|fifteen|twenty|thirty)(?=[ ]?(?:$|[,.!](?!\d))|[ ](?:to[ ](?!\d)|about|that))"
)
DAY_BESIDE = Cue(r"""
(?P<before>\bthe[ ](?=¶+[ ]before\b)|前一(?=¶)|头一?天(?=¶)|前夕) | (?P<then>(?:\bthe[ ]|^|(?<=me[ ]))(?:next|following)[ ](?:day\b|(?=¶))|(?<![到至~-])(?:次日|翌日|第二天))
""")
# Each group is named for the way in which a length counts; `words.Length` lists them.
BEFORE_A_LENGTH = Cue(r"""
(?:(?P<every>(?:\b(?:every|each)[ ]|每隔?|每过)[ ]?)
| (?P<timer>(?:(?<=reminder[ ])|(?<=alarm[ ])|(?<=timer[ ])|(?<=countdown[ ])|(?<=\bme[ ])|(?<=\bset[ ])|^)for[ ](?:about[ ])?|倒?计时|定时|(?<=timer[ ]))
| (?P<in>\b(?:in|after|within)[ ](?:(?:about|around|like|another|exactly|just|roughly|approximately|the[ ]next)[ ])?|(?:(?<![一-鿿¢])|(?<=[我你那就下]))(?:再?过|再等?|等|隔)个?[ ]?)
| (?P<lasting>\b(?:for|lasts?|takes?)[ ](?:the[ ]next[ ]|about[ ])?)
| (?<=[§¢¶])(?:的?[之以]?(?P<before_it>前)的?第?|(?P<after_it>的?[之以]?后的?第?|再?过))
| (?P<before>提[前早](?:至少|个)?[ ]?|(?<![目当以])前的?) | (?P<after>(?<![然以最今往随])后的?第?)
)$
""")
AFTER_A_LENGTH = Cue(r"""
(?P<in>[ ]from[ ](?:right[ ])?now\b|'?s?'?[ ]time\b|[ ]hence\b|多?(?:左右)?[之以过]?[后内]) | (?P<later>[ ]later\b)
| (?P<before_it>[ ](?:(?:before|prior[ ]to|ahead[ ]of)[ ](?:(?:my|the|our)[ ](?=¢))?(?=[§¢]|¶+(?!\w))|(?:to|till)[ ](?=¶)))
| (?P<after_it>[ ](?:after|from|past)[ ](?=[§¢¶])) | (?P<on>[ ](?:on[ ])?(?=§))
| (?P<before>[ ](?:before(?:hand)?|ahead|earlier|early|prior|in[ ]advance)\b|[之以]?前(?=提醒|叫|通知)) | (?P<after>[ ]after(?:wards?)?\b)
| (?P<ago>[ ]ago\b|多?[之以]?前) | (?P<timer>[ ](?:timer|alarm|countdown|reminder)\b|的?(?:闹钟|倒计时|计时|定时|提醒))
""")
THE_OTHER_DAY = Cue("前[两几]")

# Part of a time that is not understood. With it, the rest would give a wrong moment.
UNREAD = Cue(rf"""
\b(?:at|by|around|before|after|for)[ ](?:the[ ])?(?:sun(?:set|rise|down|up)|dawn|dusk|daybreak|nightfall|first[ ]light)\b | 日出|日落|天亮|天黑|黎明|拂晓
| \bat[ ]\d[\d:.]{{0,7}}[a-z]?{_ENDS} | \bat[ ]¦{{2,3}}(?!¦) | (?:[§¢¶],?[ ]?(?:on[ ])?|\bon[ ])\d{{1,4}}[/:]\d | \b\d\d?o?th[ ](?:of[ ])?§ | §[ ]\d[a-z]{{1,2}}th\b
| [§¢¶][ ](?:in|this|next|during|over)[ ](?:the[ ])?(?:spring|summer|autumn|fall|winter|term|semester|holidays?)\b | \b(?:following|previous|preceding)[ ]§
| (?:[寒暑]假|[春夏秋冬][天季]|学期|假期|[节年][前后]|过完年|开学后?|[上下]半年)的?[§¶¢] | §的?(?:第{_ZH}[天个]|倒数)
""")
# Days that are counted in ways that Yanli does not read. Their words would pass for others.
COUNTED_DAY = Cue(r"""
\b(?:(?:second|third|2nd|3rd)[ -](?:to[ -])?last|next[ -]to[ -]last|penultimate)[ ](?:\w+[ ])?\w{0,9}(?:day|week) | 第[三四五六七八九十\d]{1,2}天(?=[早晚上中下])
""")
PART_OF_A_YEAR = Cue(
    r"\b(?:spring|summer|autumn|fall|winter|half|week|term)\b|[寒暑]假|[春夏秋冬]|学期|开学|[上下]半年|§[前后第首]|¦"
)
# The day is one that Yanli does not know, so a time of day alone is not today's.
SOME_DAY = Cue(r"""
\bon[ ](?:(?:[\w']+[ ]){0,3}(?:birthday|anniversary|payday|holiday|eve)|(?!th[ae]|a[ ])(?:[\w']+[ ]){1,2}day|diwali|hanukkah|passover|eid|ramadan|yom[ ]kippur|rosh[ ]hashanah)\b
| \b(?:some[ ]?day|one[ ]day|another[ ]day)\b | (?:生日|纪念日|节|[发开出考]..?)(?:那天|当天) | 改天|哪天|某天
""")
