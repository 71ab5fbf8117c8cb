"""The prompt. Its fixed instructions come first, so that a provider can cache them."""

from collections.abc import Iterator
from datetime import datetime

from yanli.acts.revisions import Batch, Chat, Line
from yanli.effects import projects
from yanli.language import values
from yanli.language.abridging import abridged
from yanli.reading import voice, yes_no
from yanli.reading.cues import notes as cues
from yanli.store.turns import Turn
from yanli.text import HAN, clip, language_of, one_line, sentences, size, subject, subject_words, without_middle
from yanli.wording import Language, say

_OWN, _PASTE, _REPLY, _EARLIER, _OTHERS = 900, 240, 1200, 700, 240  # bytes
_FACT, _MOST_READ = 200, 6000  # characters: of a known fact, and at each end of a message
_AN_OFFER = 40  # bytes of a reply, below which a bare yes accepts nothing


def is_telling(text: str, after: str = "") -> bool:
    """Whether a message is more than small talk. `after` is the reply that it follows."""
    rest = yes_no.besides(cues.PLEASANTRY.sub(" ", text[:400]))
    agrees = yes_no.is_yes(text) and size(after) >= _AN_OFFER
    return bool(agrees or values.find(rest) or subject_words(rest) or (subject(rest) and size(after) >= _AN_OFFER))


def own_words(turn: Turn) -> str:
    """A message without what it quotes or pastes."""
    return "\n".join(filter(None, voice.around_a_paste(voice.own(without_middle(turn.text, _MOST_READ)))))


def surely_own(turn: Turn) -> str:
    return voice.surely_own(own_words(turn))


def spoken(line: Line) -> str:
    """Of the owner's message, only their own words."""
    return own_words(line.turn) if line.is_owners else line.turn.text


def pasted(turn: Turn) -> str:
    own = one_line(own_words(turn))
    return " ".join(each for each in sentences(without_middle(turn.text, _MOST_READ)) if one_line(each) not in own)


def shortened(turn: Turn, *, new: bool = True) -> str:
    """On one line, so that no text can pass for another turn."""
    if turn.role == "reply":
        return one_line(abridged(turn.text, _REPLY if new else _EARLIER, answered=True))
    if turn.sender != "owner":
        return one_line(abridged(turn.text, _OTHERS))
    own, paste = one_line(own_words(turn)), pasted(turn)
    own = own if size(own) <= _OWN else abridged(own, _OWN, answered=True)
    return one_line(f"{own} <pasted: {abridged(paste, _PASTE)}>" if paste else own)


def tokens_in(text: str) -> int:
    """An estimate that errs on the high side for today's tokenizers."""
    chinese = len(HAN.findall(text))
    return chinese + round((size(text) - 3 * chinese) / 3.5)


def write(batch: Batch, language: Language, now: datetime) -> str:
    """In the language of the owner's messages, which a small model then keeps to. With none, in `language`."""
    lines = (line for chat in batch.chats.values() for line in chat.lines if line.is_owners)
    said = " ".join(own_words(line.turn)[:30] for line in lines).strip()
    language = language_of(said) if said else language
    rows = [say("reading_prompt", language)]
    if batch.known:
        rows += ["", "# Known"]
    for label, fact in batch.known.items():
        standing = "rule" if fact.is_rule else "guess" if fact.guessed else fact.mark or "quote"
        rows.append(f"{label} ({standing}, {fact.at[:10]}) {clip(one_line(fact.text), _FACT)}")
    if batch.reminders:
        rows += ["", "# Reminders"]
    for label, item in batch.reminders.items():
        due = f"{datetime.fromtimestamp(item.due, now.tzinfo):%Y-%m-%d %H:%M}" if item.due else "no time"
        rows.append(f"{label} ({due}) {clip(one_line(item.text), _FACT)}")
    if batch.agenda:
        rows += ["", "# Agenda"]
    for label, entry in batch.agenda.items():
        rows.append(f"{label} ({f'{entry.day} {entry.time}' if entry.time else entry.day}) {entry.text}")
    for label, chat in batch.chats.items():
        rows += ["", *_rows_of(label, chat)]
    return "\n".join([*rows, "", say("reading_prompt_end", language)])


def project_of(chat: Chat) -> str:
    """By its folder's name."""
    project = chat.lines[-1].turn.project
    return one_line(projects.folder_of(project).replace("\\", "/").rstrip("/").rpartition("/")[2]) if project else ""


def _rows_of(label: str, chat: Chat) -> Iterator[str]:
    yield f"# Chat {label}" + (f", project {name}" if (name := project_of(chat)) else "")
    if chat.summary:
        yield f"Work so far: {' | '.join(chat.summary)}"
    day = ""
    for line in chat.lines:
        if day != (day := line.turn.at[:10]):
            yield f"({datetime.fromisoformat(line.turn.at):%Y-%m-%d %A})"
        yield f"[{line.number}] {_speaker(line)}: {shortened(line.turn, new=line.new)}"


def _speaker(line: Line) -> str:
    name = "agent" if line.turn.role == "reply" else line.turn.sender
    return name if line.new else f"{name} (earlier)"
