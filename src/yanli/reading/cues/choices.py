"""Options in a reply, the owner's pick among them, and going on with work or back to it."""

from yanli.reading.cues import Cue

# Ways to number options, the most telling first.
NUMBERINGS = (
    Cue(r"(?:方案|选项|選項|方法|方式|\b(?:option|plan|approach))[ ]?(?P<n>[1-9a-f一二三四五六])(?![a-z0-9])"),
    Cue(r"(?<![\w.:/-])(?P<n>[1-9])(?:[.)、）](?!\d)|\ufe0f?\u20e3)"),
    Cue(r"(?<![\w.])(?-i:(?P<n>[A-F]))[.)、:：）]"),
    Cue(r"(?P<n>[①-⑥])"),
    Cue(r"(?:第|(?=.是))(?P<n>[一二三四五六])[个個种種是，,：:]"),
)
PICK = Cue(r"""
第(?P<a>[1-9一二三四五六])(?:[个個种種套条條版款家]|方案|$)(?!是|月|星期|问题|問題)
| (?:方案|选项|選項|[选選用]|\b(?:option|plan|number|go[ ]with|take|pick)|\#)[ ]?(?P<b>[1-9]|(?-i:[A-F]))(?![\w.个個天次点點])
| (?:方案|\boption[ ])(?P<c>[a-f一二三四五六])(?![a-z])
| (?<![\w.])(?P<d>[1-9a-f])[ ]?(?:方案|[号號]方案)
| \b(?P<e>first|second|third|fourth|fifth|1st|2nd|3rd|last)(?=[ ](?:one|option|plan|approach|idea|suggestion)\b)
| (?<=the[ ])(?P<f>first|second|third|fourth|fifth|former|latter)(?=\W*$|,|[ ]please)
| (?P<g>前者|后者|後者|最[后後]一)
| ^(?:那?就)?(?P<h>[1-9a-f])(?:\W|吧|[ ]please)*$
""")
# "1. A; 2. B", to a list of questions.
ANSWERS = Cue(r"""
^\W*1[ ]?[.、):：][^\n]*?[\s;；,，]2[ ]?[.、):：]
""")
AGREES = Cue(r"""
[按照]你[说說]的|[听聽]你的|就[这這][么麼样樣]|就按|\b(?:go[ ]with[ ](?:that|it|your)|as[ ]you[ ](?:say|suggest)|(?:that|this)[ ](?:works|would[ ]be[ ](?:great|perfect)))\b
""")
THANKS = Cue(r"""
^\W*(?:ok(?:ay)?|好的?|嗯+|行)\W*(?:thanks|thank[ ]you|thx|[谢謝多])
""")
SUGGESTS = Cue(r"""
\b(?:suggest|recommend|propose|i'?d[ ](?:go|use|pick)|how[ ]about|we[ ]could|i[ ]can)\b|建[议議]|推[荐薦]|不如|要不|我可以
""")
# A question that closes any reply, and leaves nothing open.
ANYTHING_ELSE = Cue(r"""
\b(?:any|some)thing[ ]else|\b(?:how|what)[ ](?:else[ ])?(?:can|may)[ ]i[ ](?:help|do)|\bany[ ](?:other[ ])?questions|how[ ]about[ ]you
| [还還]有(?:什[么麼]|其他|别的|啥)|有(?:什[么麼]|啥)[^\n]{0,8}[帮幫]
""")
HEADS_NEXT = Cue(r"""
\W*(?:next(?:[ ]steps?|[ ]up)?\b|to[ -]?do\b|remaining\b|still[ ](?:to|left)\b|下一步|接下[来來]|后续(?:步骤|工作)|待办|[还還][剩差]|剩下)
""")
TELLS_NEXT = Cue(r"""
\b(?:next[ ](?:i|we|step|is)|is[ ]next|(?:i|we)(?:'ll|[ ]will)|still[ ]needs?|remains?|waiting[ ](?:for|on)|once[ ]you)\b|下一步|接下[来來]|[还還][剩差需]|等你
""")
MOVES_ON = Cue(r"""
^\W*(?:(?:ok(?:ay)?|actually|no)\W+)?(?:drop|forget|scrap|leave|never[ ]?mind|new[ ](?:task|topic)|different|unrelated|separately)\b|算了|先不|先[别別放]|不管[这這那]|[换換][个個]|另一件
""")
REFERS_BACK = Cue(r"""
\b(?:it|them|that|those|again|instead|too)\b|它|[这這那][个個些]|再|也|[还還]是
""")
PICKS_UP = Cue(r"""
^(?:\W|ok(?:ay)?\b|so\b|now\b|please\b|let'?s\b|(?:can|could|shall)[ ](?:we|you)\b|好的?|那|咱们?|我[们們]|[请請])*
(?:pick[ ](?:back[ ])?up|(?:(?:get|go|come)[ ])?back[ ]to|resume|continue|carry[ ]on|keep[ ](?:going|working)|where[ ](?:were|are|did)[ ]we|[继繼][续續]|接[着著]|回到)
| (?:[继繼][续續]|接[着著][弄做来來写]|[弄做写]到哪[儿了]*|进展[^\n]{0,4})[吧啊]?\W*$
""")
# Words of such a request that do not name the work.
NOT_THE_WORK = Cue(r"""
\b(?:pick|back|up|resume|continue|carry|keep|going|go|get|come|work(?:ing)?|thing|stuff|task|one|left|leave|off|stop(?:ped)?|ok(?:ay)?|let'?s|recap|remind
  |catch|status|doing|talking|discussing|yesterday'?s?|earlier|before|last|time|night|week|morning|day|\w+day)\b
| [继繼][续續]|接[着著]|回到|[刚剛][才刚剛]|之前|上[次回周]|[昨前今][天晚]|那[个個件]|事[儿情]?|任[务務]|工作|[东東]西|[进進][度展]|[来來][着著]|咱|到哪|[弄做搞干聊说說完]
""")
