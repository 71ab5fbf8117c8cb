"""What hosts write in the place of a message."""

from yanli.reading.cues import Cue

# A host's own sign that earlier turns are gone. It counts only at the very start of a message.
COMPACTED = Cue(r"""
\A\s*(?: <summary>(?:[\s\S]*</summary>|[\s\S]*)
  | [\[(<【（][^\n\])>】）]{0,60}(?:context|conversation|history|messages|上下文|对话|對話|历史)[^\n\])>】）]{0,60}
    (?:truncated|compacted|compaction|summari[sz]ed|omitted|limits?|截断|截斷|压缩|壓縮)[^\n\])>】）]{0,120}[\])>】）]
  | [\[(<【（][^\n\])>】）]{0,20}(?:truncated|compacted)[^\n\])>】）]{0,60}(?:context|conversation|history|messages)[^\n\])>】）]{0,60}[\])>】）]
  | (?:(?:system|note|notice):[ ]*)?(?:the[ ])?(?:(?:earlier|previous|older|prior)[ ])?(?:context|conversation|messages)(?:[ ]history)?
    (?:[ ]before[ ]this[ ]point)?[ ](?:was[ ]|were[ ]|has[ ]been[ ]|have[ ]been[ ])?(?:truncated|compacted)[^\n.]{0,100}\.?
  | this[ ]session[ ]is[ ]being[ ]continued[ ]from[ ]a[ ]previous[ ]conversation[\s\S]*
  | (?:上下文|对话历史|對話歷史|之前的对话)已被?(?:截断|截斷|压缩|壓縮)[^\n。]{0,40}。? )
""")
