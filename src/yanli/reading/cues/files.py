"""HEARTBEAT.md and trackers as people write them."""

from yanli.reading.cues import Cue

PLACEHOLDER = Cue(r"""
[\W_]*|[_*]*(?:\[[^\]]*\]|[(（][^)）]*[)）]|none(?:[ ]yet)?|n/a|tbd|todo|暂无|无|無)[_*]*
""")
# A line of HEARTBEAT.md about the file itself, or about what to answer.
NO_CHORE = Cue(r"""
^(?:\#|keep[ ]this[ ]file|add[ ]tasks[ ]below|(?:if|when)[ ](?:nothing|there[ ]is[ ]nothing)|otherwise|如果?(?:没有|无)|否则)
| ^\W*(?:(?:reply[ ]|回复)\W*)?HEARTBEAT_OK | ^\W*(?:last[ ]updated|最后更新)
""")
# What a tracker lists under a heading. Where a heading names two of these, the earlier here counts.
SECTION = Cue(r"""
(?P<pattern>pattern|模式|重复请求) | (?P<decision>outcome|decision|决策|决定|结果追踪) | (?P<idea>idea|惊喜|提案|想法)
| (?P<record>reverse|\blog\b|history|completed|反向|已完成|记录) | (?P<overdue>overdue|逾期)
""")
BEGAN_ON = Cue(r"""
created|added|since|last[ ]done|创建|上次
""")
CLOSED = Cue(r"""
✅|❌|\b(?:done|completed?|automated|resolved|closed|cancell?ed|dropped)\b|已(?:完成|自动化|解决|取消|关闭)
""")
