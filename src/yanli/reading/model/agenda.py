"""What a model's answer says of the agenda. The day and the matter have to be the owner's own."""

from datetime import datetime

from yanli.acts.agenda import DropEntry, Expect, MoveEntry, When
from yanli.acts.revisions import Batch, Chat, Line, ReviseEntry
from yanli.reading.agenda import changes, hearsay, message, remarks
from yanli.reading.agenda.remarks import things_in
from yanli.reading.clauses import is_question
from yanli.reading.cues import agenda as cues
from yanli.reading.cues import common
from yanli.reading.model import entries, prompt
from yanli.reading.model.entries import Entry, require
from yanli.store import agenda
from yanli.text import clip, fold, one_line

_LONGEST = 160


def read(entry: Entry, batch: Batch, now: datetime, chat: Chat, cited: list[Line], asked: Line) -> ReviseEntry | None:
    """`asked` is the owner's last among the `cited` lines."""
    own, known = one_line(prompt.surely_own(asked.turn)), batch.agenda.get(entry.text("id"))
    spoken = [prompt.spoken(line) for line in cited if not line.outside]
    said, words = datetime.fromisoformat(asked.turn.at).astimezone(now.tzinfo), clip(own, _LONGEST)
    if entry.text("id"):
        if not known or known.dated_in == asked.turn.number:  # it has changed, or was seen to at the time
            return None
        require(datetime.fromisoformat(known.at) <= said, "that came before it")
        is_named = any(things_in(known.text) & things_in(each[:2000]) for each in spoken)
        require(
            is_named or known.dated_in in {line.turn.number for line in cited}, "its turns are about something else"
        )
        require(not is_question(own), "the owner only asked")
        require(not hearsay.among(remarks.split(own[:2000], said)), "those are somebody else's words")
        require(not known.repeat, "only its party can move or be off")
    if known and entry.flag("off"):
        require(any(cue.search(own) for cue in (cues.OFF, cues.SEEN_TO, common.NEGATION)), "nobody called it off")
        return ReviseEntry(words=words, turn=asked.turn, change=DropEntry(words=words, entry=known.id))
    phrase = entry.text("when")
    require(phrase and any(fold(phrase) in fold(one_line(each)) for each in spoken), "nobody said that time")
    when = _when(phrase, said, known)
    if not when or (when.last_day or when.day) < now.date():
        return None
    if known:
        is_the_same = (str(when.day), when.time and f"{when.time:%H:%M}") == (known.day, known.time)
        move = MoveEntry(words=words, entry=known.id, when=when)
        return None if is_the_same else ReviseEntry(words=words, turn=asked.turn, change=move)
    text = clip(entry.text("text"), _LONGEST)
    cited = entries.borne_out(text, chat, cited)
    remark = remarks.as_one(f"{text} {phrase}", said)
    require(things_in(text := remarks.title(remark)), "it names nothing")
    about = max(cited, key=lambda line: (len(things_in(text) & things_in(line.turn.text[:2000])), line.is_owners))
    new = Expect(words=words, text=text, kind=message.kind_of(remark), when=when, about=about.turn.number)
    return ReviseEntry(words=words, turn=asked.turn, change=new)


def _when(phrase: str, said: datetime, known: agenda.Entry | None) -> When | None:
    """A move keeps the day or the hour that it does not name."""
    remark = remarks.as_one(phrase, said)
    day = next((each for each in remarks.days_meant(remark) if not each.vague), None)
    if known and remark:
        return changes.moved(known, remark, day, remark[-1], said)
    return (
        remarks.when(day.first, day.last, remarks.hour_meant(remark), said) if day and day.first and day.last else None
    )
