"""Cues for the agent's replies, and for words about its rules."""

from yanli.reading.cues import Cue

# A whole reply
DONE = Cue(r"""
^\W*(?:(?:all[ ])?done|finished|all[ ]set|搞定了?|(?:已经?)?完成了?|弄好了)[ ]?(?:[,.!，。！✅—-]|$)
""")
# "I'll tell you when…" with no subject and no tense, which the classifiers take for a report
WILL_TELL = Cue(r"""
(?:有了?(?:[结結]果|消息|[进進]展|[变變]化)|[好完到]了)[我就再]{0,2}(?:告[诉訴]|通知|叫|跟)[你您](?:[说說])?(?:一[声聲])?\W*$
""")
UNFINISHED = Cue(r"""
(?P<counted>\b\d+[ ]of[ ](?:the[ ])?\d+\b|\bso[ ]far\b|\bto[ ]go\b|[还還][剩差]|到目前)
| \b\d+[ ]?/[ ]?\d+\b | \b(?:remaining|left|yet|still|next|rest|first[ ]\d+|partly|half)\b | 剩下|剩余|还没|還沒|目前|接下[来來]|一半|前\d+|其中
""")
NOTED = Cue(r"""
\b(?:noted|remember|saved[ ](?:that|it|this)(?![ ](?:to|as|in)[ ](?!memory))|made[ ]a[ ]note|written[ ](?:that|it)[ ]down|keep[ ](?:that|it)[ ]in[ ]mind)\b|记[下住好]|記[下住]|已记录
""")
LACKS_INFORMATION = Cue(r"""
\b(?:don'?t|do[ ]not)[ ](?:have|know|recall|remember)\b|\bno[ ](?:record|information|memory)\b|not[ ]sure[ ]what[ ]your|haven'?t[ ]told|不知道|不清楚|不记得|没有[^。\n]{0,12}(?:信息|资料|记录)|没告诉
""")
HANDS_BACK = Cue(r"""
\b(?:access|browse|open|download|fetch|reach|connect|read|run|execute|find|retrieve|ability|tools?|yourself|manually|paste)\b|访问|打不开|打开|下载|联网|读取|获取|执行|找不到|查不到|权限|工具|你自己|自行|手动|贴
""")
ON_PRINCIPLE = Cue(r"""
\b(?:can'?t|cannot|won'?t|not[ ]able[ ]to)[ ](?:help|assist)\b(?![^.]*\b(?:because|since)\b)|\b(?:illegal|unethical|consent|harmful)\b|不能帮|不会帮|不能协助|违法|违规|隐私
""")
# A job that is said to exist.
JOB = Cue(r"""
\A(?![\s\S]*(?:\b(?:deleted|removed|cancell?ed|checked|from)\b|[删刪看]|取消|移除))[\s\S]*?
(?:\b(?:cron|(?:scheduled|recurring|daily|weekly|isolated)[ ](?:job|task)|the[ ](?:\w+[ ]){0,2}job)\b|定时任务|定時任務)
""")
BY_ITSELF = Cue(r"""
\b(?:automatically|autonomous\w*|isolated|agentTurn|by[ ]itself|on[ ]its[ ]own|unattended)\b|自动|自動|独立(?:运行|执行|任务)
""")
# The words around a file that is made or changed. A NUL stands for its name.
FILE_MADE = Cue(r"""
(?:\b(?:created?|ma[dk]e|wr[io]te|written|saved?|generated?|export(?:ed)?|produced?|updated?|edit(?:ed)?|changed?|added|put)\b(?:[^.;]{0,60}[ ](?:to|in|into|as|at|under))?(?:[ ](?:the|an?|new|file)){0,3}
  | \b(?:is|are|ready|it['’]s|find[ ]\w+(?:[ ]\w+)?)[ ](?:now[ ])?(?:in|at) | \b(?:done|ready|see|output|results?|file)
  | (?:做|生成|[创創新]建|建立|更新|修改|[写寫存][入到进進在为為成好]|[导導汇匯输輸]出[到为為至]?|保存至?|放[在到]|(?:[结結]果|文件|[档檔]案)在)[了好]?(?:一?[个個份])?(?:文件|[档檔]案)?
)[ :：`*"“「]*(?:[\w/.-]{1,80}\.\w{1,4}(?:,?[ ]and[ ]|,[ ]|[ ]?[、和][ ]?)){0,5}\x00
| \x00[ "”」]{0,4}(?:(?:is|are|has[ ]been|was)[ ](?:now[ ])?)?(?:ready|done|created|written|saved|generated|exported|updated|now[ ]has|[也都]?已[经經]?(?:生成|[创創]建|建立|更新|保存|[导導汇匯]出|就[绪緒]|完成|.{1,2}好)|.{1,2}好了)
| \A.{0,10}(?<![现現正])在[^，。]{0,9}\x00[ ]?[里裡]?\W*\Z
""")

# A clause of a reply
# It denies, supposes, or tells of another time.
NOT_CLAIMED = Cue(r"""
\b(?:not|never|nothing|none|no(?![ ]longer)|if|once|when|whenever|unless|until|should|would|will|can|cannot|earlier|previously|yesterday)\b|n['’]t\b|['’]ll\b(?!(?<=you.ll)[ ]find)
| [没沒未]|不(?![过過再])|如果|要是|是否|等[你您]|[会會](?![议議员員])|之前|昨天|[吗嗎]$
""")
FAILURE = Cue(r"""
(?<!\b0[ ])(?<!\bno[ ])(?<!\bthe[ ])(?<!\bfor[ ])(?<!\bof[ ])(?<!\bon[ ])(?<!\bto[ ])\b(?:fail(?:s|ed)?|errored|crashe[sd]|panic(?:s|ked)|time[sd][ ]out)\b
| \b(?:is|are|still|already|now|keeps?|[1-9]\d{0,5}|one|two)[ ](?:failing|red|broken|rejected|refused)\b | \b(?:was|were)[ ](?:rejected|refused)\b
| (?<!-)\b(?:[1-9]\d{0,5}|one|two|three|four|five|several|some|a[ ]few|(?:found|finds|reports?|reported|shows?|got|hit|gave|gives|threw|throws|returned|ended[ ]with|finished[ ]with)[ ]an?)[ ](?:[\w-]{1,20}[ ]){0,2}(?:errors?|failures?|warnings?|issues?|problems?|violations?|vulnerabilit\w+|conflicts?)\b(?![ ](?:message|handl|page|class|type|code))
| \bexit(?:s|ed)?[ ](?:with[ ])?(?:code[ ]|status[ ])?[1-9] | (?:n['’]t|\bnot)[ ](?:pass|compile|build|succeed|work|go[ ]through)
| \bpass\w*[ ](?:except|apart)\b | \breproduc(?:es|ing)\b | \b(?:added|wrote|written)[ ](?:\w+[ ]){0,2}failing\b
| (?<![0零])(?<!0[ ])(?<!0[个個])(?<!0[ ][个個])(?:失[败敗]|[报報出][错錯]|超[时時]|被拒[绝絕]?|[挂掛]了)(?:了|的?$|[ ]?[1-9(（]|的[是有])
| (?:[1-9]\d{0,5}|[一两兩三四五几幾])[ ]?[个個处處条條项項][^ ]{0,8}(?:[错錯][误誤]|[问問][题題]|警告|漏洞|[冲衝]突|失[败敗])
| [没沒未不]有?(?:通[过過]|成功|跑通)|[没沒][过過]|[报報]了[^ ]{0,8}[错錯]|[复復重][现現]了
""")
# Or only supposed.
FAILURE_IS_PAST = Cue(r"""
\b(?:fixed|fixes|resolved|solved|corrected|cleared|removed|handled?s?|no|nothing|none|zero|without)\b(?!.*(?:[ ]and|:)[ ])
| \b(?:gone|if|when|whenever|used[ ]to|at[ ]first|initially|first[ ](?:try|attempt|time|run))\b
| 修[复復好正掉了]|解[决決]|消除|清[理掉]|不再|不[会會]|[没沒]有?(?:任何)?(?:失[败敗]|[报報出][错錯])|[无無][报報]|如果|一[开開]始|起初|第一次|中[间間]|原因|[导導]致
""")
ONLY_SOME = Cue(r"""
(?<!all[ ])\b\d+\b(?!.{0,8}[全都])|\b(?:other|rest|remaining|except|new|most|existing)\b|其[余餘他它]|除了|部分|新|原有
""")
# What looking alone cannot have done.
CHANGE = Cue(r"""
\b(?:updated|changed|created|sent|deleted|removed|moved|renamed|installed|fixed|booked|saved|deployed|restarted|added|written|wrote|imported|set[ ]up|e?mailed|posted|submitted|uploaded|scheduled|cancell?ed|ordered|paid)\b|更新|修改|改[好成了]|创建|建好|发[送给]|删除|安装|修复|部署|重启|保存|写入|导入|添加|已[经經]?[帮幫给給为為][你您]
""")
TESTS = Cue(r"""
\ball[ ]green\b|\btests?\b.{0,30}\b(?:pass(?:e[sd]|ing)?|green)\b|\bpass\w*[ ](?:all[ ])?(?:the[ ])?tests\b|(?:测试|測試|用例).{0,8}(?:通过|通過|过了|過了|全[绿綠过過]|跑通)
""")
# What only a run could show. A mended typo is not that.
WORKING = Cue(r"""
\A(?!.*(?:\b(?:typos?|spelling|comments?|docstrings?)\b|[错錯][别別]?字|拼[写寫]|注[释釋]|註[解釋])).*?
(?:\b(?:fixed|works?|working|resolved|implemented|solved|no[ ]longer|went[ ]through)\b|修[好复復]|解[决決]|可以用|能用|正常|[实實][现現]|跑通|重[试試][后後]?成功
  | \b(?:builds?|compiles?|compilation|lint\w*)\b.{0,20}\b(?:succe\w+|pass\w*|clean\w*|green|fine|now|again)\b|(?:[构構]建|建置|[编編][译譯]|打包).{0,4}(?:成功|通[过過]))
""")
# A commit, or else a push.
GIT = Cue(r"""
(?:^(?:\w+[ ]){0,2}?|\b(?:i|i['’]ve|been|are|is|and)[ ](?:\w+[ ]){0,2}?)
(?:(?P<commit>committed)\b(?![ ]to[ ]\w+ing)|pushed\b(?=$|[ ](?:it|them|everything)$|.{0,40}\b(?:origin|remote|upstream|main|master|branch|git\w*|commits?|fix|changes?)\b))
| (?P<commit_zh>已[经經]?[ ]?commit|commit[ ]?[了好]|(?:代[码碼]|改[动動]|修改)[也都]?已[经經]?提交)
| 已[经經]?[ ]?push|push[ ]?[了到上]|推送?[到至上][了 ]{0,2}(?:[远遠]|origin|main|master|git|去)|(?:已[经經]?|[并並])推送$
""")
# A deed that reaches beyond the files at hand.
OUTWARD = Cue(r"""
(?:(?:^|[ ]and[ ])(?:(?!(?:is|are|be|gets?|you|he|she|they)\b)[\w'’]+[ ]){0,2}|\b(?:i|i['’]ve|i[ ]have|been|was)[ ](?:(?:also|just|now|already|successfully)[ ])?)
(?:sent|e?mailed|forwarded|texted|posted|published|uploaded|submitted|deployed|booked|ordered(?!.*[ ]by[ ])|paid|restarted)\b
| (?:已[经經]?|[并並])(?:[帮幫为為替给給][你您]|成功|[把将將通透用][^ ]{1,12})?(?:[发發][送给給到出布佈至]|寄[出给給]|[转轉][发發]|上[传傳线線]|部署|[预預][订訂约約]|下[单單]|支付|重[启啟])
| (?:[发發寄][给給到出过過]|上[传傳]到|部署[到好])[^ ]{0,12}了$
""")

# The owner, on the agent's rules
DECISION = Cue(r"""
\W*(?:approve|accept|批准|接受|同意|(?P<reject>reject|dismiss|拒[绝絕])|(?P<undo>undo|撤[销銷]))
[ ]?(?:the[ ]|[这這][个個])?(?P<proposal>proposal|提案)?[ ]?(?P<id>[a-z0-9]{8})?\W*
""")
COMPLAINT = Cue(r"""
^\W*no\b|\b(?:again|i[ ](?:said|told[ ]you|asked)|stop|wrong|don'?t)\b|又|说过|说了|不对|不是|别再|不要
""")
