"""Cues for the agent's question, and for what may stand beside the owner's yes."""

from yanli.reading.cues import Cue

# Yeses that only a question about a deed gets. The common ones are in common.YES.
ASSENT = Cue(r"""
\b(?:ya|yah|yas|ye+s+|ye+a+h*|yu+p|yep+|aye|k+|okie|okey|mhm|mm-?hmm?|uh-?huh|affirmative|definitely|certainly|totally|obviously|granted|authori[sz]ed|by[ ]all[ ]means|sure[ ]thing|be[ ]my[ ]guest|works[ ]for[ ]me
  |i(?:['’]?m|[ ]am)[ ](?:sure|certain|positive|(?:fine|ok|okay|happy)[ ]with[ ](?:it|that))|i[ ](?:confirm|agree|approve|allow[ ](?:it|that))|(?:permission|approval)[ ](?:granted|given)|you[ ]have[ ]my[ ](?:ok|permission|approval|blessing)
  |(?:run|nuke|kill|bin|toss|chuck|ditch|zap|drop[ ]all[ ]of|get[ ]rid[ ]of|get[ ]on[ ]with|allow|approve|clear|clean)[ ](?:it|them|that|those)(?:[ ](?:out|up))?|(?:it|they|that|those)[ ]can[ ](?:all[ ])?go|go[ ]right[ ]ahead|carry[ ]on|continue)\b | ^\W*go\W*$
| 好[嘞滴哒噠勒咧]|[恩嗯]{2,}|[妥成中欧歐][了啊]?(?=\W*$)(?<!\w[妥成中欧歐])|ok的|必[须須]的|准了|准奏|(?<!你)我?(?:[确確][定认認]|同意|批准|授[权權])了?|[继繼][续續]吧?(?=\W*$)|[搞干幹弄做整跑][吧啊呗唄]|干掉|清掉|清了|[动動]手吧|去吧|放心|[尽儘]管|就[这這][么麼样樣][办辦]?|没事儿?|[删刪发發推]{2,}|[当當]然要
""")
THUMBS_UP = Cue("[👍✅👌🆗]")
# With these alone, the owner may only have taken note.
MERE_OK = Cue(r"(?:\W|ok(?:ay)?|k+|alright|all[ ]right|fine|sure|right|[好行嗯恩哦对對的了吧啊])+")
HESITATION = Cue(
    r"\b(?:u+[hm]+(?!-?huh)|e+r+m*|ah+|well(?=,)|lol|haha+|damn|bloody|f+ing|fucking|dude|man|mate|bro)\b | [呃额額哎唉诶欸]+呀? | 那个(?=[，, ]) | 哈{2,} | 大哥"
)
# The owner has said so before, or is tired of being asked.
INSISTING = Cue(r"""
\b(?:(?:(?:like|as)[ ])?i(?:['’]ve|[ ]have)?[ ](?:just[ ]|already[ ]|literally[ ])*(?:said|told[ ](?:you|u))(?:[ ](?:so|that|to|already|twice|before|earlier))*
  |(?:didn['’]?t|did|haven['’]?t)[ ]i[ ](?:not[ ])?(?:just[ ]|already[ ])?(?:say|said|tell[ ]you|told[ ]you)(?:[ ](?:so|that|to|already))*\??|that['’]?s[ ]what[ ]i[ ](?:just[ ])?(?:said|asked(?:[ ]for)?|meant|want(?:ed)?)
  |(?:why[ ](?:are|do)[ ](?:you|u)[ ](?:even[ ]|still[ ]|keep[ ])*ask(?:ing)?|(?:stop|quit|don['’]?t|no[ ]need[ ]to|(?:you[ ])?don['’]?t[ ](?:need|have)[ ]to)[ ](?:keep[ ])?ask(?:ing)?)(?:[ ]me)?(?:[ ](?:again|twice|every[ ]time))?\??
  |(?:so|too)[ ]many[ ]questions|(?:enough|no[ ]more)[ ](?:with[ ]the[ ]|of[ ]the[ ])?(?:questions|asking|talk(?:ing)?)|(?:do[ ])?you[ ](?:really[ ]|even[ ])+(?:have|need)[ ]to[ ]ask\??
  |how[ ]many[ ](?:more[ ])?times[ \w]{0,30}\??|for[ ]the[ ]\w+[ ]time|for[ ]\w+['’]?s?[ ]sake|ffs|jeez|omg|ugh|come[ ]on|hurry[ ]up|already(?=\W*$)|don['’]?t[ ](?:worry(?:[ ]about[ ]it)?|forget[ ]to))(?!\w)
| 我?(?:[刚剛]才?)?(?:不是|不都|不)?(?:[刚剛]才?|都|已[经經]|早就?|之前|前面)*(?:跟你|和你)?(?:(?<=[是都刚剛才经經就前面你我])[说說讲講][过過了]{1,2}|[说說讲講]过了|告[诉訴]过?你了?|[确確][认認]过了?)(?:[几幾多好两兩三][遍次少]{1,2}了?)?[吗嗎么嘛呀啊]?[?？]?
| [让讓叫]你[删刪发發推](?=你就) | 我?不是[让讓叫]你[删刪发發推][了掉]?[吗嗎么嘛][?？]? | 都?[说說]了(?=[删刪发發推可])
| 你?(?:[别別]|不[用要]|哪[来來]?|怎么|咋)?(?:[问問][这這那][么麼]多[遍次]?|[这這那][么麼](?:多[废廢]?[话話]|多[问問][题題]|[啰囉]嗦|磨[叽嘰蹭]))(?:[干幹](?:嘛|啥|什么))?[了啊呀呢]?[?？]? | [这這]?[还還]用[问問说說][吗嗎]?[?？]? | 有完[没沒]完[啊了]?[?？]? | [问問](?:啥|什么)[问問] | 少[废廢][话話] | [烦煩]死了
| 要?我?[说說][几幾多][少]?[遍次][啊了]?[?？]? | (?:怎么|咋|为啥|为什么|干嘛)?[还還又老](?:要|在|是)?[问問](?:什么|啥|我|一遍)?[啊呀呢]?[?？]? | (?:[别別]|不用|不要|不必)(?:再|老|一直|每次都?)?(?:[问問]我?|[确確][认認]|[啰囉]嗦|磨[叽嘰蹭]|[废廢][话話]|担心)了? | [废廢][话話] | 快[点點]儿? | [赶趕][紧緊]的 | [烦煩]不[烦煩]啊? | 真?[啰囉]嗦 | [别別]忘了
""")
# What adds nothing to a yes: urging, and a wish to hear when it is done.
URGING = Cue(r"""
\b(?:(?:let[ ]me[ ]know|tell[ ]me|ping[ ]me)[ ](?:when|once)[ ](?:it['’]?s[ ]|you['’]?re[ ])?(?:done|finished|gone)|(?<=that[ ])one|right[ ](?:now|away)|asap|quickly|for[ ]good|completely)\b
| (?<=[删刪发發推])完[了后後]?(?:告[诉訴]我|[跟和]我[说說]|[说說])(?:一[声聲下])? | [赶趕][紧緊快]|[马馬]上|立[刻即马馬]|[统統]{2}|[干乾][净淨]|[彻徹]底|[快呗唄咯喽]|(?<![干幹])嘛|全(?=[删刪发發])
""")
# What comes next is to follow the deed, whose kind is the name of the part.
ONCE_DONE = Cue(r"""
(?:\b(?:once|when|after)[ ](?:(?:it|that|they|you)(?:['’](?:s|re|ve)|[ ](?:is|are|have))[ ])?|^(?=[删刪发發推]))
(?:(?P<delete>delet(?:ed|ing)|remov(?:ed|ing)|gone|[删刪]除?)|(?P<send>sent|sending|[发發]送?)|(?P<push>push(?:ed|ing)|推送?))
(?:(?<=[a-z])(?:[ ](?:it|them))?(?=\W*$|[ ](?!the\b|my\b))|(?:[完好]了?|[掉了](?=[之以]?[后後]))(?:[之以]?[后後])?再?)
""")
# Why it may go.
REASON = Cue(r"""
(?:\b(?:because[ ]|since[ ])?(?:(?:i|we)[ ](?:don['’]?t|do[ ]not|won['’]?t|no[ ]longer|never)[ ](?:need|use|want|care[ ]about)[ ](?:it|them|that|those|these|any[ ]of[ ](?:it|them|that))
  |(?:i|we)(?:['’]ve|[ ]have)?(?:[ ]already)?(?:[ ]got)?[ ](?:(?:an?|other)[ ])?(?:backups?|cop(?:y|ies)|backed[ ](?:it|them|everything)[ ]up|checked)(?:[ ](?:elsewhere|already|of[ ]\w+|(?:on|in)[ ](?:\w+[ ])?\w+))?
  |(?:it|that|they|those|these|everything)(?:['’]?s|['’]?re|[ ]is|[ ]are|[ ]was|[ ]were)[ ](?:all[ ]|just[ ]|only[ ]|already[ ])*(?:an?[ ])?(?:(?:old|junk|trash|garbage|rubbish|stale|obsolete|useless|unused|safe|duplicates?|temp\w*|leftovers?|scratch|test|stuff|files|data|backed[ ]up|in[ ]git|not[ ](?:needed|important|used))[ ]?)+
  |(?:it|that|they|those)(?:['’]s|['’]re|[ ]is|[ ]are)[ ](?:just|only)[ ](?!.*\b(?:that|not?|i|we|but|if|need\w*|cop(?:y|ies)|one)\b)[\w'’ -]{1,40}
  |(?:nothing|nobody|no[ ]one)[ ](?:important|(?:uses|needs)[ ](?:it|them)|(?:in[ ])?there[ ](?:i[ ]need|matters))(?:[ ](?:in[ ])?there)?)(?:[ ]?(?:any[ ]?more|anyway|now))?
| (?:反正|那些?|这些?|里面|[东東]西|我|都|也|早就?|已[经經]|全)*(?:[没沒](?:啥|什么|人)?用了?的?|用不[上着到]了?|是?(?:[垃]圾|[旧舊]的|临时的|[没沒]用的|测试)(?:文件|[东東]西|数据)?|有[备備]份了?的?|[备備]份[过過好]?了|不重要|留着(?:也?[没沒]用|干嘛|占地方?)|看[过過]了|(?<=[都也就经經我些西])不要了))[啊呀的]?\W*$
""")
POINTS_BACK = Cue(
    r"\b(?:it|them|they|that|those|these|this|there|inside|files?|folders?)\b|[它这這那]|里面|文件|目[录錄]"
)
# The owner wants to know more, has second thoughts, or wants something done first or spared.
DOUBT = Cue(r"""
\b(?:show|list|tell[ ]me|explain|let[ ]me|sure|safe|really|undo|recover|restore|lose|lost|happens?|mean|hold|hang|stop|actually|kidding|which|why|size|how[ ](?:many|big|much)|archive
  |first|before|wait|back[ -]?ups?|back[ ](?:\w+[ ]){1,3}up|cop(?:y|ies)|keep|leave|except|skip)\b
| [看列][看一下出]*(?:\W*$|里|再|有|是|清单)|列表|想想|[确確]定|真的|安全|恢复|找回|[丢丟]|影[响響]|意思|哪些|多[少大]|为什么|为啥|算了|停|[归歸]档|先(?!生)|之前|等[等一下我]|[备備]份|留|除了
""")

# The agent's question
ASKS = Cue(r"[?？]|[吗嗎][。！\W]*$|要不要|是否")
OR_ELSE = Cue(r"\W*(?:or\b|[还還]是|或者)")
# A yes to these is no leave to do anything: a choice, or a question of fact.
NO_OFFER = Cue(r"""
\bor\b(?![ ]no) | [还還]是 | ^\W*(?:did|have|has|was|were|what|which|who|why|how|when|where)\b | \b(?:mind|object|against)\b | 哪|了[吗嗎没沒]|[过過][吗嗎]|介意
""")
SPARED = Cue(
    r"(?:\b(?:not|keep\w*|leav\w+|skip\w*|instead[ ]of|except|but|without)\b|n['’]t\b|(?<![要可删刪是需])不(?![再用需要])|[别別留]|除了).*"
)
KEPT = Cue(r"""
\b(?:keep\w*|kept|leav\w+|stay\w*|still|in[ ]use|(?<!not[ ])(?<!longer[ ])(?<!never[ ])(?:needed|used)|updated|edited|changed|modified|created|added|fixed|wrote)\b|保留|留[着下]|[还還仍]在?[用需]|不[删刪动動]|已?(?:修改|更新|创建|新建|修复)
""")
TO_BE_DELETED = Cue(
    r"\b(?:to|can|will|would)[ ](?:be[ ])?(?:delet|remov)ed?\b|(?:待|要|可以?|[将將拟擬]|建[议議]|准[备備])(?:安全)?(?:[删刪]|清理|移除)"
)
ASKS_LEAVE = Cue(r"""
\b(?:approv\w+|confirm\w*|permission|go[ -]ahead|proceed|continue|ok(?:ay)?|alright|all[ ]right|sure|agree|allow|your[ ](?:word|yes)|say[ ]yes|(?:do|run|try|retry)[ ](?:it|that|this|so)|get[ ]rid|clean|clear|discard|drop|reset|overwrite|can[ ]go)\b
| \b(?:may|shall)[ ]i\? | 批准|[确確][认認定]|同意|授[权權]|允[许許]|[继繼][续續]|[执執]行|(?:可以|行|好|没问题)[吗嗎么不]|清掉|丢弃|覆盖
""")
ASKING_WORDS = Cue(
    r"\b(?:shall|ready|for[ ]you|now|too|as[ ]well|then|ok(?:ay)?)\b|需?要不要|需?要我?|是否|可以|能|[确確][认認定]|[帮幫]你|我|[吗嗎呢]|一[起并]|也"
)
SOME_FILES = Cue(
    r"\b(?:\d+|two|three|four|five|following|above|ones?)\b|[\d两三四五几]+[ ]?[个份]|以[上下]|上[面述]|下[面列]"
)
# Where the things are, which is not what would go.
PLACE = Cue(
    r"\b(?:in|inside|under|from|within|of|at)[ ].*|[`\w./~-]+[ ]?(?:目[录錄]|文件夹?)?[ ]?[里裡下中内](?![载划])"
)
PART_OF = Cue(
    r"\b(?:imports?|references?|lines?|entry|entries|mentions?|links?)\b|['’]s\b|的(?:引用|导入|内容|注释)|[这那][行段]"
)
