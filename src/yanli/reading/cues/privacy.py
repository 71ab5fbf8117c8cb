"""Cues for what is to be forgotten, or not saved. Each is a whole clause: "don't save this file" is none of them."""

from yanli.reading.cues import Cue

_OPENS = r"""
(?:^|(?<=[\n.,;:!?(（—，。；：！？])|(?<=[ ]-)|(?<=[\u4e00-\u9fff])(?=[ ])|(?<=[ ])(?=(?:but|and|please|pls)[ ]))[ ]*
(?:(?:please|pls|but|and|just|so|ok(?:ay)?|oh|oops|wait|actually|sorry|hey|btw|(?:can|could|would)[ ]you|i[ ](?:want|need|would[ ]like)[ ]you[ ]to|i'd[ ]like[ ]you[ ]to)[ ,]+
  |(?:[请請]你?|麻[烦煩]你?|[帮幫]我|但是?|不[过過]|[对對]了|等等|算了|哎|先)[，, ]?){0,4}
"""
_CLOSES = r"""(?:[ ](?:please|pls|ok|thanks|though|now)|[了吧啊哈哦呀啦]|一下){0,3}(?=[ ]*(?:$|[\n.,;:!?)）—，。；：！？])|[ ]-[ ]|[ ][\u4e00-\u9fff]|[ ]i[ ']|(?<=[啊哈哦呀])我)"""
_DONT_SAVE = r"(?:don'?t|do[ ]not|no[ ]need[ ]to)[ ](?:save|store|record|remember|memori[sz]e)"
_MEMORY = r"(?:your[ ](?:notes|records?|memory)|memory|the[ ]record)"
_DONT_SAVE_ZH = r"(?:就|都|也|可|[请請]|千[万萬]){0,2}(?:[别別]|不要|不用|[请請]勿|不[许許准])(?:[记記][录錄住]?|保存|存|留[记記][录錄])(?:下[来來]?)?"
_MEMORY_ZH = r"你?的?[记記][忆憶][里裡中]?"
_JUST_SAID = r"(?:what[ ]i[ ](?:just[ ](?:said|told[ ]you|wrote|sent|typed)|said[ ]just[ ]now)|(?:my|that|the)[ ](?:last|previous)[ ]message)"
_JUST_SAID_ZH = r"(?:我?[刚剛][才刚剛]?我?(?:跟你)?(?:[说說讲講发發]的|的|(?=那))(?:那[句条條段个個些])?|我?上一[句条條]|上面那[句条條段])(?:[话話]|消息|[讯訊]息|[内內]容)?"

NOT_SAVED = Cue(rf"""{_OPENS}(?:
    {_DONT_SAVE}[ ](?:(?P<ahead>the[ ]following|(?:my|the)[ ]next[ ]message|what[ ]i(?:'m[ ]about[ ]to[ ](?:say|tell[ ]you)|[ ]say[ ]next))
      |(?:any[ ]of[ ])?(?:this|that)(?:[ ](?:one|message|bit|part))?)(?:[ ]anywhere|[ ](?:in|to)[ ]{_MEMORY})?
  | (?P<alone>off[ -]the[ -]record) | (?:keep[ ](?:this|that|it)|(?:this|that|it)(?:'s|[ ]is|[ ]was|[ ]stays))[ ](?:strictly[ ])?off[ -]the[ -]record
  | (?:keep|leave)[ ](?:this|that|it)[ ]out[ ]of[ ]your[ ](?:memory|notes)
  | (?:(?P<ahead_zh>下(?:面[这這]|一)[句条條])|[这這那](?:[个個句条條段些事]|件事))(?:[话話]|消息|[讯訊]息)?你?{_DONT_SAVE_ZH}
  | {_DONT_SAVE_ZH}[这這][个個句条條](?:[话話]|消息|[讯訊]息)?
){_CLOSES}""")
# The subject, in any phrasing. To the classifiers, "don't push until I say so" has the shape of going incognito.
ABOUT_THE_RECORD = Cue(r"""
\b(?:remember|memor|sav[ei]|stor[ei]|record|not(?:e|ing)|log|keep|kept|retain|trace|forg[eo]t|incognito|priva|secret|confiden
  |between|writ|wrote|histor|file|book|disk|persist|archiv|transcript) | [记記存录錄痕忘隐隱密私留写寫档檔]
""")
# To the classifiers, "this one is for the record" looks like its opposite. A request has some word against keeping.
AGAINST_KEEPING = Cue(r"""
(?:n't|(?:do|wo|ca|ld|st|ed|is|es)nt|cannot)\b | \b(?:no|not|never|no(?:ne|thing|body|where)|off|out|without|otr|only|between|zero|un\w+ed)\b
| \b(?:forg[eo]t|skip|avoid|refrain|omit|exclu|ignor|disregard|discard|drop|wip|eras|delet|remov|scrub|purg|burn|throw|vanish|disappear
  |stop|quit|paus|suspend|disabl|halt|mute|incognito|priva|secre|confiden|anonym|temporar|ephemeral|hush|quiet|hid)
| [别別不勿没沒无無莫免甭唔禁忘焚删刪抹清停关關跳略隐隱密私] | [临臨][时時]
""")
# "Forget" alone may only mean "disregard", so it counts when the message says nothing else.
FORGET_LAST = Cue(rf"""{_OPENS}(?:
    (?P<loosely>forget[ ](?:about[ ])?(?:{_JUST_SAID}|i[ ](?:ever[ ]|just[ ])?(?:said|told[ ]you|mentioned)[ ](?:that|it|anything))
      | 忘(?:掉|了|[记記]){_JUST_SAID_ZH} | 把{_JUST_SAID_ZH}忘掉 | 把?{_JUST_SAID_ZH}你?就?忘[掉了]吧)
  | {_DONT_SAVE}[ ]{_JUST_SAID} | {_JUST_SAID}[ ](?:is|was)[ ]off[ ]the[ ]record
  | (?:delete|erase|remove|wipe|strike|scratch|drop)[ ](?:{_JUST_SAID}|that)[ ]from[ ](?:your[ ]memory|the[ ]record)
  | {_JUST_SAID_ZH}你?{_DONT_SAVE_ZH} | {_DONT_SAVE_ZH}{_JUST_SAID_ZH} | 把{_JUST_SAID_ZH}[从從]{_MEMORY_ZH}[删刪抹去][掉除了]
){_CLOSES}""")
# The last group that matches is what is to be forgotten.
_WHAT = r"(?!(?:it|that|this|everything|anything)\b)[^,;.!?\n]{3,80}?"
_WHAT_ZH = r"(?![它他她这那這刚剛一所烦煩]|之前|上[一面]|[过過]去)[^，,。；！？\n ]{2,30}?"
FORGET = Cue(rf"""{_OPENS}(?:
    forget[ ](?:(?:what|everything|anything|all)[ ](?:(?:i|i've|you)[ ](?:said|told[ ]you|know|have)[ ])?about[ ]|i[ ](?:ever[ ])?(?:told[ ]you|mentioned)[ ](?:about[ ])?)({_WHAT})
  | (?:delete|erase|remove|wipe|clear|drop|purge)[ ](?:(?:what|everything|anything|all)[ ](?:[\w' ]{{1,16}}[ ])?about[ ])?({_WHAT})[ ]from[ ]your[ ](?:memory|notes|records)
  | (?:delete|erase|remove|wipe)[ ](?:what|everything|anything)[ ]you[ ](?:know|remember)[ ]about[ ]({_WHAT})
  | forget[ ](?:that[ ](?=i[ ']|my[ ])|(?:about[ ])?(?=(?:my|our)[ ]))(?!my[ ](?:last|previous|earlier)\b)(?P<loosely>{_WHAT})
  | 把(?:[关關][于於])?({_WHAT_ZH})[从從]{_MEMORY_ZH}(?:[删刪抹][掉除去了]|去掉) | [从從]{_MEMORY_ZH}[删刪抹][掉除去]({_WHAT_ZH})
  | (?:[删刪抹清][掉除])(?:你?[关關][于於]|有[关關])({_WHAT_ZH})的[记記][忆憶]
  | (?:忘掉|忘[记記](?=我|[关關][于於])(?![^，,。]*了))(?:[关關][于於])?(?P<loosely_zh>{_WHAT_ZH})(?:的事)?
  | (?:把|(?=我的))(?:[关關][于於])?(?P<loosely_ba>{_WHAT_ZH})(?:的事)?你?[给給都就]?忘(?:掉(?!了(?!吧))|了吧)
){_CLOSES}""")
# The reason for forgetting, and the last thing said. "I've moved to Leeds" gives a new fact.
NO_LONGER_SO = Cue(r"""
(?: \b(?:changed|moved|expired|out[ ]of[ ]date|outdated|old|wrong|any[ ]?more)
  | (?:[换換搬变變](?:位置|地方|家|掉|走)?|[过過]期|作[废廢]|不[用对對准準]|[没沒]用|用不[上着著]|[记記][错錯])了 )\W*$
""")
_INCOGNITO = r"(?:incognito(?:[ ]mode)?|private[ ]mode)"
_INCOGNITO_ZH = r"(?:[无無]痕(?:模式|[对對][话話]|聊天)?|[隐隱][身私]模式)"
INCOGNITO = Cue(rf"""{_OPENS}(?:let'?s[ ])?(?:
    (?P<ends>(?:turn[ ]off|end|exit|leave|stop|quit|disable)[ ]{_INCOGNITO} | (?:turn[ ])?{_INCOGNITO}[ ]off | (?:we'?re[ ]|go[ ])?back[ ]on[ ]the[ ]record
      | (?:[关關][闭閉掉]|退出|[结結]束|取消|停止){_INCOGNITO_ZH} | 恢[复復](?:正常)?[记記][忆憶录錄])
  | (?:go|turn[ ]on|start|enter|enable|switch[ ]to)[ ]{_INCOGNITO} | (?:turn[ ])?{_INCOGNITO}[ ]on | go[ ]off[ ]the[ ]record
  | {_DONT_SAVE}[ ](?:(?:any[ ]of[ ]|anything[ ](?:in|from)[ ])?this[ ](?:chat|conversation)|anything[ ]from[ ](?:now|here)[ ]on)
  | (?:[开開][启啟]?|打[开開]|[进進]入|[启啟]用|切[换換]?到){_INCOGNITO_ZH}
  | (?:接下[来來](?:[说說聊]?的)?(?:[对對][话話]|[内內]容)?|[这這][次个個段](?:[对對][话話]|聊天)){_DONT_SAVE_ZH}
){_CLOSES}""")

# For telling a sentence that repeats what is to be forgotten from one that only shares its words.
SAYS_LITTLE = Cue(r"""
\b(?:numbers?|code|id|name[ds]?|called|one|thing|stuff|now|still|really|actually|always|usually|currently|remember|noted?|got|sure|btw|way|fyi|anyway|sorry)\b
| [号號][码碼]?|[编編][号號]|名字|叫|[记記][住得下]|[东東]西|其[实實]|一直|平[时時]|[对對]了|收到|明白|另外|[顺順]便
""")
A_LIKING = Cue(
    r"\b(?:lik(?:e[sd]?|ing)|love[sdr]?|prefer\w*|enjoys?|fond|fan|favou?rite)\b|喜[欢歡]|[爱愛](?=[吃喝用看])|偏[好爱愛]"
)
BUILDS_ON = Cue(r"""
\b(?:since|because|given|considering|knowing|as|remember|mind)[ ](?:that[ ])?(?:you|your|he|his|she|her|they|their)\b(?![ ](?:can|could|will|may|go|wish))
| \byou(?:'ve|[ ]have)?[ ](?:said|mentioned|told)\b
| (?:既然|因[为為]|由[于於]|考[虑慮]到|[鉴鑒][于於]|[记記]得)[你您他她] | [你您](?:之前|以前|上次)?(?:[说說][过過]|提[到过過])
""")
OF_A_PERSON = Cue(r"\b(?:you|your|he|his|him|she|her)\b|[你您她]|(?<!其)他")
GOES_ON = Cue(r"^(?:(?:and|but|so)[ ])?(?:he|his|she|her|it|its|they|their|that|which)\b|^[他她它]")
NEW_STATEMENT = Cue(r"""
(?:[,;][ ](?:(?:and|but|also)[ ])?|[ ]and[ ])(?=(?:i|my|we|our|never|don'?t|do[ ]not|remind|please|call[ ]me|(?:can|could)[ ]you|what|how)\b)
| [，；,](?:另外|[还還]有|[顺順]便)?(?=我|[帮幫]我|[请請]|提醒|[别別]|不要|以[后後])
""")
ABOUT_FORGETTING = Cue(r"""
(?<!n't[ ])(?<!not[ ])(?<!never[ ])(?<!\bi[ ])(?<!always[ ])\bforget\b | \byou[ ]forgot\b | (?<![别別要会會])忘掉
| \b(?:erase|wipe|delete|remove|clear|scrub|purge)\b.{0,80}\b(?:from|your)[ ]memory | [删刪抹清].{0,30}[记記][忆憶] | [记記][忆憶].{0,30}[删刪抹清]
""")
SAYS_WHICH = Cue(r"[ ](?:for|of)[ ](?!now\b)[a-z]")
ENDS_A_PHRASE = Cue(r".*(?:[,.;:!?，。；：！？]|\b(?:the|an?|is|are|was|and|that|about|for|of|in|at|to|with)\b)")
