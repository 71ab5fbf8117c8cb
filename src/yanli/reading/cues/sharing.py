"""Cues for what a group may know. Each is matched against a whole clause."""

from yanli.reading.cues import Cue

_OPENS = r"""(?:(?:@\S+|please|pls|and|also|but|so|ok(?:ay)?|yes|oh|btw|actually|hey|from[ ]now[ ]on)[ ]|[请請]你?|那[么麼]?(?![个個件些])|另外|[还還]有|以[后後]|但是?|不[过過]|[现現]在)*"""
_CLOSES = r"""(?:[ ](?:please|pls|too|now|as[ ]well|from[ ]now[ ]on|though|any[ ]?more|again)|[了的吧啊哈哦呀啦]|[没沒](?:[关關][系係]|[问問][题題]))*[ .!。！~]*"""
_GROUP = r"""(?P<group>(?:(?:every(?:one|body)|people|members)[ ](?:in|of)[ ])?
  (?:(?:[^ ]+[ ]){0,5}?(?:group[ ]chat|group|chat|channel|room)|(?:(?:the|our)[ ])?\#[\w-]+(?:[ ]channel)?) | (?:every(?:one|body)|people)[ ](?:in[ ])?here
  | (?P<titled>(?:the|my|our)(?:[ ][^ ]+){1,3}?))"""
_GROUP_ZH = r"""(?P<group>(?:(?![让讓跟把在给給不别別]|告[诉訴]|可以).){0,16}?(?:群[组組聊]?|[频頻]道)(?:[里裡]面?)?(?:的?(?:人|大家|成[员員]))?)"""
_THING = r"(?P<thing>.{1,200}?)"
_FIRST_ZH = r"(?P<thing>.{0,60}?)[ ]?"  # Chinese often puts the thing before the group
_MAY = r"(?:may|can|(?:is|are)[ ]allowed[ ]to)(?:[ ](?:also|now))?"
_KNOW = r"(?:know|hear|be[ ]told)"
_YOU_MAY = r"(?:you[ ](?:may|can)(?:[ ]also)?|you(?:'re|[ ]are)[ ](?:allowed|free)[ ]to|feel[ ]free[ ]to|it(?:'s|[ ]is)[ ](?:ok(?:ay)?|fine|alright)[ ]to)"
_MAY_ZH = r"你?[都也是]{0,2}(?:可以|允[许許]|能)"
_STOP = r"(?:don'?t|do[ ]not|never|you[ ](?:may[ ]not|can'?t|cannot|must[ ]not|(?:may|can)[ ]no[ ]longer))"
_STOP_ZH = r"你?[都也就]?(?:不可以|不能|不[许許准用要该該再]|不允[许許]|[别別])再?"
_TELL_ZH = r"(?:知道|[说說提讲講]|分享|共享|公[开開]|透露)"


def _forms(*forms: str) -> tuple[Cue, ...]:
    return tuple(Cue(f"{_OPENS}(?:{form}){_CLOSES}") for form in forms)


SHARE = _forms(
    rf"it(?:'s|[ ]is)[ ](?:ok(?:ay)?|fine|alright)[ ]for[ ]{_GROUP}[ ]to[ ]{_KNOW}[ ]{_THING}",
    rf"{_GROUP}[ ]{_MAY}[ ]{_KNOW}(?:[ ]{_THING})??",
    rf"(?:allow|i[ ]allow|i'm[ ]happy[ ]for)[ ]{_GROUP}[ ]to[ ]{_KNOW}[ ]{_THING}",
    rf"i(?:[ ]don'?t[ ]mind|(?:'m|[ ]am)[ ](?:fine|ok(?:ay)?|happy)[ ]with)[ ]{_GROUP}[ ]knowing(?:[ ]{_THING})??",
    rf"{_YOU_MAY}[ ]tell[ ]{_GROUP}(?:[ ](?=about[ ]|that\b|this\b|my[ ]|our[ ]|the[ ]){_THING})??",
    rf"{_YOU_MAY}[ ]let[ ]{_GROUP}[ ]know(?:[ ]{_THING})??",
    rf"{_YOU_MAY}[ ](?:share|mention|discuss|talk[ ]about)[ ]{_THING}[ ](?:with|in|to)[ ]{_GROUP}",
    rf"{_THING}[ ](?:(?:may|can)[ ]be[ ](?:shared|mentioned|discussed)|is[ ](?:fine|ok(?:ay)?)[ ]to[ ](?:share|mention))[ ](?:with|in)[ ]{_GROUP}",
    rf"(?P<thing>(?:.{{1,60}}(?:的事[情儿兒]?|[这這那]件事)|[这這那][个個些事]?(?:[项項]目)?))[ ]?(?![群频頻]){_GROUP_ZH}{_MAY_ZH}知道",
    rf"{_GROUP_ZH}{_MAY_ZH}知道{_FIRST_ZH}",
    rf"在{_GROUP_ZH}{_MAY_ZH}{_TELL_ZH}{_FIRST_ZH}",
    rf"{_MAY_ZH}把{_THING}(?:告[诉訴]|(?:分享|共享|透露)[给給到]){_GROUP_ZH}",
    rf"{_MAY_ZH}(?:告[诉訴]|(?=[让讓在跟]|.{{1,18}}知道)[让讓在跟]?){_GROUP_ZH}{_TELL_ZH}?{_FIRST_ZH}",
    rf"{_THING}{_MAY_ZH}(?:告[诉訴]|(?:分享|共享|透露)[给給到]|[让讓在跟]){_GROUP_ZH}{_TELL_ZH}?",
)
# These may be orders to post something once.
MAYBE_SHARE = _forms(
    rf"share[ ]{_THING}[ ]with[ ]{_GROUP}",
    rf"把{_THING}共享[给給到]{_GROUP_ZH}",
)
UNSHARE = _forms(
    rf"{_GROUP}[ ](?:(?:may|can|should|must)[ ](?:not|no[ ]longer)|can'?t|cannot|shouldn'?t|mustn'?t|(?:is|are)[ ](?:not|no[ ]longer)[ ]allowed[ ]to|(?:doesn'?t|no[ ]longer)[ ]needs?[ ]to)[ ]{_KNOW}(?:[ ]{_THING})??",
    rf"(?:{_STOP}[ ]tell|stop[ ]telling)[ ]{_GROUP}(?:[ ](?=about[ ]|any|that\b|this\b|my[ ]|our[ ]|the[ ]){_THING})??",
    rf"(?:{_STOP}[ ]let|i[ ](?:don'?t|no[ ]longer)[ ]want)[ ]{_GROUP}[ ](?:to[ ])?know(?:ing)?(?:[ ]{_THING})??",
    rf"(?:stop[ ]sharing|unshare|{_STOP}[ ](?:share|mention))(?:[ ]{_THING})??[ ](?:with|from|in|to)[ ]{_GROUP}",
    rf"(?:stop[ ]sharing|unshare)(?:[ ]{_THING})??",
    rf"(?:keep|make)[ ]{_THING}[ ]private(?:[ ]again)?",
    rf"(?:keep|hide|take[ ]back|withdraw|revoke)[ ]{_THING}[ ](?:from|out[ ]of)[ ]{_GROUP}",
    rf"(?:revoke|remove|end)[ ]{_GROUP}'s[ ]access(?:[ ]to[ ]{_THING})??",
    rf"{_GROUP_ZH}{_STOP_ZH}知道{_FIRST_ZH}",
    rf"{_STOP_ZH}把{_THING}(?:告[诉訴]|(?:分享|共享)[给給到]){_GROUP_ZH}",
    rf"{_STOP_ZH}(?:告[诉訴]|[让讓在跟]){_GROUP_ZH}{_TELL_ZH}?{_FIRST_ZH}",
    rf"{_THING}(?:[还還]是)?{_STOP_ZH}(?:告[诉訴]|(?:分享|共享)[给給到]|[让讓在跟]){_GROUP_ZH}{_TELL_ZH}?",
    rf"(?:取消|停止|撤[销銷回]|不再)(?:[对對给給向和跟]?{_GROUP_ZH}的?)?(?:共享|分享){_FIRST_ZH}",
    rf"(?:取消|停止|撤[销銷回]){_THING}的(?:共享|分享)",
)
OUTRIGHT = Cue(
    r"\b(?:stop|unshare|revoke|withdraw|access|take[ ]back|no[ ]longer|any[ ]?more|again|anything)\b|取消|停止|撤|再|任何"
)
LIST = Cue(r"""
\bwhat[ ](?:(?:have|did)[ ]i|am[ ]i|is|are[ ]you|'s)[ ](?:being[ ])?shar(?:ed?|ing)(?:[ ]with[ ].{0,40}(?:groups?|chat|channel)\b|\W*$)
| \bwhat[ ](?:may|can|does|do)[ ].{0,40}(?:groups?|chat|channel)[ ]know\b | \b(?:list|show)[ ](?:me[ ])?(?:my[ ]shares|what(?:'s|[ ]is|[ ]i've)[ ]shared)\b
| 群[里裡]?都?(?:可以|能)?知道些?(?:什[么麼]|哪些|啥) | 我.{0,16}共享[了过過]些?(?:什[么麼]|哪些|啥)
""")
NAMES_THE_GROUP = Cue(rf"""{_OPENS}(?:
    this(?:[ ](?:group|chat|channel|one))?[ ]is[ ](?:the|our|my)[ ](?P<name>(?:[^ ]+[ ]){{1,3}}?)(?:group[ ]chat|group|chat|channel)
  | (?:[这這][个個里裡]?群?|本群)就?(?:是|叫)(?P<name_zh>[^ ]{{1,10}}?)群
){_CLOSES}""")
# A condition, an exception, a doubt or somebody else's words, anywhere in the message.
HEDGED = Cue(r"""
\b(?:if|unless|until|once|after|when|before|except|only|but[ ]not|later|tomorrow|next[ ]\w+|already|maybe|perhaps|probably|think|guess|worr\w+|afraid|suspect|wonder
  |said|says|wrote|asked|translate|example|sentence|imagine|suppose|pretend|kidding|joking|not[ ]really)\b
| 一下|如果|要是|假如|假[设設]|除非|除了|等[到我他她]|之[后後]|到[时時]候|明天|下[周週个個]|已[经經]|可能|也[许許]|恐怕|担心|[觉覺]得|[说說][，,:：]|翻[译譯]|比如|例如|造句|玩笑|才怪|才可以|才能|只[能有是]
""")
THIS_GROUP = Cue(r"""
(?:(?:every(?:one|body)|people|members)[ ](?:in[ ]|of[ ])?)?(?:(?:this|the|our)[ ](?:group[ ]chat|group|chat|channel|room)|here)
| (?:[这這][个個]?|本|咱[们們]?|我[们們]?)?(?:群[组組聊]?|[频頻]道)(?:[里裡]面?)?(?:的?(?:人|大家|成[员員]))?
""")
AROUND_A_NAME = Cue(r"""
\b(?:every(?:one|body)|people|members|in|of|the|our|my|one|group|chat|channel|room)\b | ^(?:我[们們]?|咱[们們]?)的? | 那[个個]|的$
| (?:群[组組聊]?|[频頻]道)(?:[里裡]面?)?(?:的?(?:人|大家|成[员員]))?$
""")
# Names that mean the same group.
KINDS_OF_GROUP = {
    "family": Cue(r"family|fam|家[庭人族里裡]?"),
    "team": Cue(r"team|[团團][队隊]"),
    "work": Cue(r"work|工作"),
    "friends": Cue(r"friends|朋友"),
}
AROUND_A_THING = Cue(r"""
^(?:(?:all[ ]|everything[ ]|anything[ ])?about[ ]|of[ ]|一下|[关關][于於]|有[关關]) | [ ](?:thing|stuff|business|situation|details|info)$
| (?:的?[这這那]件?事[情儿兒]?|的?事[情儿兒]?|的?情[况況]|的?信息|的消息)$
""")
# A clause that only names what the next is about: "过敏的事，家庭群可以知道".
TOPIC = Cue(
    r"(?:as[ ]for|about|regarding)[ ](?P<en>.{1,60})|(?:至[于於]|[关關][于於])?(?P<zh>.{0,20}(?:的事[情儿兒]?|[这這那][件个個]?事|[项項]目))[呢啊嘛]?"
)
THAT = Cue(r"(?:this|that|it|what[ ]i[ ]just[ ](?:said|told[ ]you)|[这這那][个個些条條]?|我?[刚剛]才?[说說]的)?")
EVERYTHING = Cue(r"(?:anything|everything|things|任何|所有|全部|一切)?(?:[东東]西|[内內]容)?")
STATEMENT = Cue(r"that[ ](?=(?:\S+[ ]){2})")
PROJECT = Cue(r"""
(?:(?:this|the|my|our)[ ])?(?P<name>.{0,40}?)[ ]?(?:project|repo|repository|codebase) | project[ ](?P<after>\S+)
| (?:[这這][个個]?|本|[当當]前)?(?P<name_zh>.{0,20}?)(?:[这這那][个個]|的)?[ ]?(?:[项項]目|[仓倉][库庫])
""")
# Between two things that one clause says. "Peanuts and sesame" is one.
AND_ALSO = Cue(r"""
[ ](?=(?:and|plus|while|since|as|which|who)[ ](?:\S+[ ]){2}) | [ ](?=and[ ](?:i|we|he|she|they)\b) | [ ]?[(（)）] | (?=而且|另外|然[后後]|[并並]且|因[为為]|所以|[顺順]便)
""")
# The rest of a list, after a comma.
LISTED = Cue(r"(?:[a-z-]+[ ])?(?:and|or)[ ][a-z-]+(?:[ ][a-z-]+)?\W*|[a-z-]+\W*")
LEADS_IN = Cue(r"""
(?:(?:remember|note)(?:[ ]that)?|btw|fyi|oh|and|but|also|so|because|plus|[记記]住|[记記]一下|[对對]了|而且|另外|[还還]有|[并並]且)(?![a-z])[ :：]*
""")
RUNS_ON = Cue(r".{4}(?:\b(?:i|we|he|she)\b|[我他她])")
