"""A fortnight of untidy chat, written by a model without sight of the code.

fortnight.txt is the chat with what the owner was sent; delete it to have it written again.
"""

from pathlib import Path

from benchmarks import fortnight
from benchmarks.common import rows

SNAPSHOT = Path(__file__).with_name("fortnight.txt")


def test_a_fortnight(plain):
    chat = rows(SNAPSHOT.with_suffix(".jsonl"))
    told = fortnight.diary(chat, fortnight.play(plain.yanli, plain.workspace, chat))
    written = not SNAPSHOT.exists() and SNAPSHOT.write_text(told, encoding="utf-8")
    assert not written, "the snapshot was written: read it, and run the test again"
    assert told == SNAPSHOT.read_text(encoding="utf-8")
