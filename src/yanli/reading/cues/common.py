"""Cues that several readers share."""

from yanli.reading.cues import Cue

# Between two clauses. A joining word stays with the clause that it opens.
CLAUSE_BREAK = Cue(r"""
[，;；]|,(?!\d{3})|[ ][-–—][ ]|—|(?<=[\u4e00-\u9fff])[ ]+(?=[\u4e00-\u9fff])
| [ ](?=(?:but|because|though|although|so(?![ ](?:that|far|much|many))|and[ ]then)[ ])(?<!thing[ ])(?<!file[ ])(?<!files[ ])
| [ ](?=and[ ](?:don['’]?t|do[ ]not|never)\b) | (?<!不)(?=但) | (?=不[过過](?![就的了去]|\W|$))
""")
QUESTION = Cue(r"""
[?？吗嗎呢]\W*$|怎么|怎麼|什么|什麼|如何|啥|咋|哪|[谁誰]|多少|[几幾][点點号號个個楼岁]|^(?:whats?|hows?|why|whens?|wheres?|whos?|which)\b
""")
EITHER = Cue(r"""
\bor\b|或|[还還]是
""")
# A yes is no answer to a question with one of these.
A_CHOICE = Cue(r"""
\b(?:which|or)\b|哪|或|[还還]是
""")
QUOTED = Cue(r"""
"[^"]{1,2000}" | “[^“”]{1,2000}” | 「[^「」]{1,2000}」
""")
NEGATION = Cue(r"""
\b(?:not|no|never|nor|without|stop(?:ped)?|hate|dislike|(?:has|have|had|is|are|was|do|does|did|wo|ca)nt)\b|n't\b|不|没|沒|别|別|无|無|讨厌|討厭|戒
""")
BY_THE_WAY = Cue(r"""
\W*(?:(?:and[ ])?(?:btw|by[ ]the[ ]way|anyway|unrelated)\b|[对對]了|另外|[顺順]便)
""")
FIRST_PERSON = Cue(r"""
\b(?:i|my|me|we|our)\b|我
""")
FROM_NOW_ON = Cue(r"""
\b(?:from[ ](?:now|here)[ ]on|going[ ]forward|in[ ](?:the[ ])?future|henceforth|permanently|for[ ]good(?![ ](?!pls|please)\w))\b
| (?:^|[.,;!][ ])(?:please[ ])?(?:always|never(?![ ]mind))[ ]
| 以后|以後|今后|今後|后续|後續|往后|往後|从现在|從現在|从今|從今|一律|永远|永遠
""")
ONLY_NOW = Cue(r"""
\b(?:this[ ]time|just[ ]this[ ]once|(?:just|only)[ ](?:for[ ])?today|for[ ]today|for[ ]now|(?:for|in)[ ]this[ ](?:chat|conversation|session|thread)
  | for[ ](?:tonight|the[ ]rest[ ]of[ ](?:the[ ]day|today))|(?:today|tonight)[ ]only)\b
| ^今[天晚](?:都|先|就|一律|全部|只|别|別|不要)
| 这次|這次|这回|這回|本次|暂时|暫時|就今天|仅限今天|[这這本][个個次轮輪]?(?:对话|對話|会话|會話|聊天)
""")
NEXT_TIME = Cue(r"""
\bnext[ ]time\b|下一?[次回]|(?P<always>\b(?:(?:every|each|any)[ ]time|whenever)\b|每次|每[当當]|以[后後].*都)
""")
EVERYWHERE = Cue(r"""
\b(?:all|every|any|whichever|whatever)[ ](?:(?:of[ ])?(?:my|our)[ ])?(?:other[ ])?(?:projects?|repos?|repositor\w+|codebases?)\b|\bglobally\b|\bin[ ]general\b
| (?:所有|任何|每个|每個|全部|哪个|哪個|什么)的?(?:项目|項目|仓库|倉庫|工程) | 全局(?!变量|變量)
""")
# Matters that people keep to themselves.
SENSITIVE = Cue(r"""
\b(?: divorc\w*|affair|break-?up|custody|pregnan\w*|miscarr\w*|ivf|abortion|cancer|chemo\w*|tumou?r|diagnos\w*|surgery|therap\w*|psychiatr\w*|depress\w*|anxiety|adhd|autis\w*|dyslex\w*
  |diabet\w*|hiv|medication|medical|rehab|addict\w*|weight[ ]loss|debts?|loans?|mortgage|bankrupt\w*|salary|lawyer|solicitor|lawsuit|court|arrest\w*|visa|asylum
  |interview\w*|job[ ](?:hunt|search|offer|application)\w*|resign\w*|laid[ ]off|layoffs?|redundan\w*|funeral|dating )\b
| [离離]婚|出[轨軌]|分手|相[亲親]|[怀懷]孕|流[产產]|[试試]管|癌|化[疗療]|[肿腫]瘤|[确確][诊診]|手[术術]|住院|病|症|障[碍礙]|心理[咨諮]|[焦][虑慮]|抑[郁鬱]|[减減]肥|欠[债債款]|[负負][债債]|[贷貸]款|房[贷貸]|破[产產]
| 工[资資]|薪|律[师師]|官司|起[诉訴]|[签簽][证證]|面[试試]|跳槽|找工作|[辞辭离離][职職]|裁[员員]|葬[礼禮]
""")
SOMEONE_ELSE = Cue(r"""
\b(?:mum|mom|mother|dad|father|parents|wife|husband|partner|girlfriend|boyfriend|sister|brother|son|daughter|kids?|aunt|uncle|cousin|grand\w+|friend|colleague|coworker|neighbou?r|roommate|flatmate|dog|cat|gran|nan)\b | \b(?!(?:it|that|he|she|let|there|here|what|one)')[a-z]+'s[ ](?!(?:been|gone|left|now|got|moved|on|in|at|a|the|not|called)\b)[a-z]
| [妈媽爸]|老[婆公伴]|[爱愛]人|[先]生(?=的)|太太|媳[妇婦]|[儿兒]子|女[儿兒]|我[哥姐弟妹]|[爷爺]{2}|奶奶|外[婆公]|姥|朋友|同事|室友|[邻鄰]居|[闺閨]蜜
""")

# Short answers. Only yes_no.py reads these.
YES = Cue(r"""
\b(?:yes|yeah|yea|yeh|yep|yup|y|ok(?:ay)?|sure|alright|all[ ]right|fine|correct|absolutely|of[ ]course|indeed|go[ ](?:for[ ]it|ahead|on)|no[ ](?:problem|worries)|approved?|allow(?=\W*$)|confirm(?:ed)?|agreed
  |(?:let'?s[ ])?do[ ](?:it|that)|please[ ]do|proceed|(?:sounds|looks)[ ](?:good|great)|good[ ]idea|why[ ]not|that'?s[ ]right|lgtm|(?:ask|fire)[ ]away|let'?s[ ](?:go|start))\b
| [没沒](?:[问問][题題]|[错錯])|不用[问問]了|是的?|好[的啊呀]?(?![像了])|[对對]的?(?![了于於不])|嗯+|可以|行|要(?![是不])|(?<!你)[确確][认認定实實]|批准|同意|[当當]然|[执執]行|[来來]吧|你?[问問]吧|[开開]始|👍
""")
# Turns down an offer, as a plain no may not.
DECLINE = Cue(r"""
\b(?:no[ ](?:thanks|thank[ ]you|need)|not[ ](?:needed|interested)|(?:drop|forget)[ ](?:it|that)|never[ ]?mind|don'?t[ ]bother)\b|不用|不要|不需要|不必|算了
""")
NO = Cue(r"""
\b(?:no|nope|nah|don'?t|do[ ]not|deny|cancel|(?:reject|refuse)(?=\W*$))\b|不(?![错錯])(?:行|可以|好|是|[对對])?|[别別]|拒[绝絕]|取消
""")
LATER = Cue(r"""
\b(?:later|not[ ](?:right[ ])?now|not[ ]yet|(?:ask|remind)[ ]me(?:[ ]again)?|in[ ]a[ ](?:bit|while)|another[ ]time)\b|稍[后後]|晚[点點些]|再[说說]|回[头頭]|改天|[等待][会會]儿?|等一?下|再?(?:提醒|[问問])我
""")
COURTESY = Cue(r"""
\b(?:please|pls|thanks|thank[ ]you|thx|cheers|great|maybe|just|oh|then|now|and|but(?=[ ]\w)|that'?s|it'?s|(?:by|with)[ ]me)\b|[谢謝]{2}你?|麻[烦煩][你了]?|那就?|直接|[现現]在|[请請的了吧啊呀啦哈哦就你]|\W
""")
