"""Cues for watches and jobs."""

from yanli.reading.cues import Cue

# Watches
WATCH = Cue(r"""
(?P<or_take_care>\b(?:watch|keep[ ]an[ ]eye)[ ](?:out[ ])?for\b|(?:[帮幫替给給]我)(?:留意|看[着著]))
| \bkeep[ ](?:an[ ]eye|tabs|watch)[ ](?:on|out)\b|^(?:please[ ])?(?:monitor[ ]|watch[ ](?:this|that|the|my)[ ].*\b(?:every|until|and[ ](?:tell|let))\b)
| [帮幫替给給]我(?:盯|[关關]注|[监監]控)|盯一?下|^盯[着著]
""")
WORK_IN_HAND = Cue(r"""
\b(?:typos?|grammar|spelling|punctuation|wording|tone|mistakes|formatting|edge[ ]cases|(?:while|when|as)[ ]you|below|above|following|attached|(?:this|my)[ ](?:text|draft|essay|paragraph|letter|code|function|doc\w*|translation))\b
| [语語]法|[错錯][别別]?字|拼[写寫]|[标標][点點]|措[辞辭]|[语語][气氣]|格式|排版|[这這][段篇句份]|[下上]面|以下|看[着著](?:改|办|辦|写|寫|弄|来|來|安排|[处處]理|[选選]|[调調]|[点點]|[买買])|[写寫改译譯]的[时時]候
| (?<![a-z])context(?![a-z])|上下文|(?:成功|[弄做写寫改搞][好完定])了
""")
POINTS_BACK = Cue(r"""
\b(?:it|its|that|this|these|those|them|they|he|she|the[ ]one)\b(?![ ](?:drops?|goes|is|changes))|[这這那它他她]
""")
OF_ANY_WATCH = Cue(r"""
\b(?:keep\w*|eye|tabs|watch\w*|monitor\w*|notify|alert|prices?|drops?|falls?|go(?:es)?|rises?|changes?|happens?|moves?|cheaper|down|below|under|above|over|stock|sale|available|opens?|status|news|out|one|ones|\d[\d,.]*)\b
| [帮幫替给給]我|盯[着著到紧緊]?[点點]?|留意|[关關]注|[监監]控|看[着著]|[价價][格钱錢]|[降涨漲][价價]?|跌[破到]?|便宜|打折|[低高][于於]|[有到补補][货貨票]|[开開][售票卖賣]|[变變]化|[动動][静靜]|[状狀][态態]|[这這那][个個款件]?|一下|[块塊元]|[\d.]+
""")

# Jobs
NUDGE = Cue(r"""
\b(?:remind|reminder|ping|nudge|wake|ask[ ]me|tell[ ]me[ ]to)\b|提醒|叫你|叫我|喊|问我
""")
WORK = Cue(r"""
\b(?:build|write|generate|create|update|refresh|check|fetch|run|summari[sz]e|compile|back[ ]?up|sync|send|scan|review|clean|prepare|draft|make|collect|search|download|export|audit|verify)\b
| 生成|整理|汇总|彙總|更新|检查|檢查|抓取|运行|執行|执行|备份|備份|同步|发送|总结|總結|撰写|写|扫描|搜索|清理|导出
""")
NOTHING_TO_REPORT = Cue(r"""
HEARTBEAT_OK|NO_REPLY|NO_CHANGE|\A\W*(?:no[ ]changes?|nothing[ ](?:new|to[ ]report|has[ ]changed)|unchanged|没有变化|无变化|暂无变化)\W*\Z
""")
