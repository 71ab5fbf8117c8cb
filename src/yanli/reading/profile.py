"""What the owner says of themselves, sorted into the twelve answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from typing import Literal, cast

from yanli import thresholds
from yanli.acts import Act, Unclear, initiative, permissions
from yanli.acts.profile import FIELDS, OFFER, Chat, How, Mode, PassOver, ProfileScene, Tell, Wish
from yanli.language import timezone
from yanli.language.meaning import Meaning
from yanli.reading import labels, yes_no
from yanli.reading.clauses import clauses, is_question, sentences
from yanli.reading.cues import profile as cues
from yanli.reading.times import dates, moments
from yanli.reading.utterance import Piece, Utterance, said_before
from yanli.text import HAN, clip, keywords, one_line

_LONGEST, _MOST_CLAUSES = 2000, 40  # a longer message is a document
_LONGEST_CHANGE, _LONGEST_ANSWER, _LONGEST_PLACE = 200, 300, 40
_PLAIN_REMARK = 2  # clauses; among more, one may look like an answer by chance
_SHORT_QUESTION = 40  # characters
_SHORTEST_PASTE = 40  # characters that are not the sender's own
_SMALL_TALK = 6  # keywords
# A message with one of these was about a reminder, a notice, a hold or a held call.
_OTHER_BUSINESS = (
    *(Unclear, initiative.Remind, initiative.MoveReminder, initiative.SkipReminder, initiative.StopReminder),
    *(initiative.WhichReminder, initiative.Settle, initiative.Watch, initiative.StopWatch, initiative.AnswerNotice),
    *(permissions.Forbid, permissions.Lift, permissions.Approve, permissions.Refuse, permissions.Agree),
)
_NUMBERING = re.compile(r"^(?:[-*•]|\d{1,2}[.)、])\s*")
_MODES: dict[str, Mode] = {"start": "interactive", "yes": "interactive", "later": "drip"}  # anything else skips


@dataclass(frozen=True)
class _Found:
    words: str
    value: str
    chance: float = 1.0
    # Of a name or a place. "Call me" is outright, "my name is" plain, and "I'm" bare.
    put: Literal["outright", "plain", "bare"] = "bare"


def read(meaning: Meaning, said: Utterance, scene: ProfileScene, earlier: Sequence[Act]) -> list[Act]:
    """`earlier` is what the other readers have found in the message."""
    text = one_line(said.own)
    if not 0 < len(text) < _LONGEST or _is_invented(said, scene):
        return []
    elsewhere = any(isinstance(each, _OTHER_BUSINESS) for each in earlier)
    asked = scene.asking if _was_put(said, scene) and not elsewhere else None
    quotes_the_reply = bool(said.after) and one_line(said.after)[-_SHORTEST_PASTE:] in one_line(said.text)
    pasted = len(one_line(said.text)) - len(text) > _SHORTEST_PASTE and not quotes_the_reply
    if asked in FIELDS and not said.after:  # the host passes no replies on, and an answer is misread by itself
        chances = labels.classify(meaning, text, *labels.OF_MESSAGES, after=said_before("", scene.question))
        said = replace(said, pieces=(Piece(text, chances, meaning.loaded),))
    working = (
        elsewhere or max(said.chances[each] for each in ("task", "request", "remind", "resume")) >= thresholds.AT_WORK
    )
    found = _sort(meaning, said, scene, asked)
    if found and not asked and (_in_a_game(scene) or _is_somebody_else(found, said, scene)):
        return []

    wish = _wish(said, asked, found)
    changes = {} if pasted else _changes(said, scene, found, working=working)
    acts: list[Act] = [*changes.values(), *([wish] if wish else [])]
    found = {field: each for field, each in found.items() if field not in changes}
    if _is_introduction(said, found, asked, wish, working=working):
        free = found.keys() - scene.answers.keys()
        acts += [_tell(field, each, "answer") for field, each in found.items() if field in free]
    elif asked and asked != OFFER and not acts:
        # With a paste, or after a second question, only words that are plainly about this one answer it.
        doubtful = pasted or _was_another_put(said, asked)
        acts += _answer(said, asked, found, scene.today, working=working, doubtful=doubtful)
    else:
        acts += _in_passing(said, scene, found, working=working)
    if scene.is_open and not working and len(keywords(text)) <= _SMALL_TALK:
        acts.append(Chat(words=text))
    return acts


def typed(field: str, text: str) -> str | None:
    """What to write down for a sure answer. A name is cut out of its sentence, and a place becomes its time zone."""
    text = text.strip(" .。!！")
    if field == "name":
        named = next(filter(None, map(_name, clauses(text))), None)
        return named.value if named else clip(text, 40)
    if field == "timezone":
        return str(zone) if (zone := timezone.named_in(text)) else None
    return clip(text, _LONGEST_ANSWER)


def _tell(field: str, found: _Found, how: How) -> Tell:
    return Tell(words=found.words, field=field, value=clip(found.value, _LONGEST_ANSWER), how=how)


def _is_invented(said: Utterance, scene: ProfileScene) -> bool:
    if cues.STAGED.search(said.own):
        return True
    return any(piece.is_invented for piece in said.pieces) and not _is_first_hello(said, scene)


def _is_first_hello(said: Utterance, scene: ProfileScene) -> bool:
    """The classifiers take a long introduction for a sample. A sample has a frame before it, or a request with it."""
    if "name" in scene.answers or is_question(said.own) or said.chances["task"] >= thresholds.AT_WORK:
        return False
    parts = [part for each in sentences(said.own) for part in _parts(each)]
    name = _name(next((part for part in parts if not cues.ASIDE.fullmatch(part)), ""))
    return bool(name and (name.put == "outright" or scene.asking or not said.after))


def _was_put(said: Utterance, scene: ProfileScene) -> bool:
    """The agent was told to ask. Where the host passes replies on, they show whether it did."""
    if not scene.asking or not said.after:
        return bool(scene.asking) and not scene.sees_replies
    ending = sentences(said.after[-_LONGEST:])
    cue = cues.ASKS_FOR[scene.asking]
    if scene.asking == OFFER:
        return any(map(cue.search, ending))
    # A short question may have its subject in the sentence before: "Now a year from today. What has changed?"
    asked = (pair for pair in pairwise(["", *ending]) if _asks(pair[1]))
    return any(cue.search(each) or (len(each) < _SHORT_QUESTION and cue.search(before)) for before, each in asked)


def _asks(sentence: str) -> bool:
    return is_question(sentence) or bool(cues.INVITES.search(sentence))


def _was_another_put(said: Utterance, field: str) -> bool:
    """Before this one. What follows it, such as "Morning or evening?", only spells it out."""
    ending = sentences(said.after[-_LONGEST:])
    place = next((n for n, each in enumerate(ending) if cues.ASKS_FOR[field].search(each)), 0)
    return any(map(is_question, ending[:place]))


def _in_a_game(scene: ProfileScene) -> bool:
    return any(found["game"] for each in scene.said_before() for found in cues.STAGED.finditer(each[:_LONGEST]))


def _is_somebody_else(found: dict[str, _Found], said: Utterance, scene: ProfileScene) -> bool:
    """An owner whom we know does not introduce themselves under another name, unless to put ours right."""
    name, known = found.get("name"), scene.answers.get("name", "").casefold()
    if not (name and known) or name.put == "outright" or known in said.own.casefold():
        return False
    answer = yes_no.read(said.own)
    if answer and answer.kind == "no":
        return False
    return len(found) > 1 or len(clauses(said.own)) > 1 or is_question(said.after[-200:])


def _sort(meaning: Meaning, said: Utterance, scene: ProfileScene, asked: str | None) -> dict[str, _Found]:
    """By field. The name and the place go by their wording, and the classifiers sort the other clauses."""
    parts = [(number, part) for number, each in enumerate(sentences(said.own)) for part in _parts(each)][:_MOST_CLAUSES]
    found: dict[str, _Found] = {}
    rest = []
    for number, part in parts:
        name, place = _name(part), _place(part)
        if name and (name.put != "bare" or _chances(meaning, name.words)["name"] >= thresholds.IN_INTRODUCTION):
            found.setdefault("name", name)
            part = part.partition(name.words)[2].strip().removeprefix("and ")
        if place:
            found.setdefault("timezone", place)
        rest.append((number, "" if place or cues.WISH.search(part) else part))
    gaps = [field for field in FIELDS if field not in scene.answers] if scene.is_kept else []
    likely = said.chances["lasting"] >= thresholds.GUESS and any(said.chances[gap] >= thresholds.TELLS for gap in gaps)
    return _classified(meaning, rest) | found if asked or found or likely else found


def _parts(sentence: str) -> list[str]:
    parts = (_NUMBERING.sub("", each).strip(" .。!！").removeprefix("and ") for each in clauses(sentence))
    return [part for part in parts if any(map(str.isalpha, part))]


def _chances(meaning: Meaning, text: str) -> labels.Chances:
    return labels.classify(meaning, text, "profile")


def _classified(meaning: Meaning, parts: list[tuple[int, str]]) -> dict[str, _Found]:
    """`parts` are clauses, each with the number of its sentence. One that fits no field goes on from the last."""
    found: dict[str, _Found] = {}
    last: dict[int, str] = {}
    for number, part in parts:
        if not part:
            last.pop(number, None)
            continue
        chances = _chances(meaning, part)
        field = max(FIELDS, key=chances.__getitem__)
        chance = chances[field]
        zone = None if cues.NOT_FOR_GOOD.search(part) else timezone.named_in(part)
        if zone and chances["timezone"] >= thresholds.PLACE and (field == "timezone" or chance < thresholds.TELLS):
            found.setdefault("timezone", _Found(part, str(zone), min(chances["timezone"], thresholds.TELLS)))
            continue
        if chance < thresholds.IN_INTRODUCTION or field in {"name", "timezone"}:
            field, chance = last.get(number, ""), 0
        if field == "projects" and cues.OCCUPATION.match(part) and not cues.AT_WORK_ON.search(part):
            continue
        if before := found.get(field):
            part, chance = f"{before.value}{', ' if part.isascii() else '，'}{part}", max(chance, before.chance)
        if field:
            found[field], last[number] = _Found(part, part, chance), field
    return found


def _name(clause: str) -> _Found | None:
    found = cues.NAME.search(clause)
    name = (found["name"] or found["name_zh"]) if found else ""
    if not found or moments.without(name) != name.casefold():  # "call me Friday"
        return None
    if found["bare"] or found["bare_zh"]:
        return _Found(found[0], name)
    return _Found(found[0], name, put="plain" if found["plain"] or found["plain_zh"] else "outright")


def _place(clause: str) -> _Found | None:
    found = None if cues.NOT_FOR_GOOD.search(clause) else cues.PLACE.search(clause)
    if found and (zone := timezone.named_in(clause[found.end() :][:_LONGEST_PLACE].partition(" not ")[0])):
        return _Found(clause, str(zone), put="bare" if found["here"] else "outright")
    return None


def _wish(said: Utterance, asked: str | None, found: dict[str, _Found]) -> Wish | None:
    """Anyone may ask for the questions. "Skip" and "later" are about them only where they are the subject."""
    cued = next(filter(None, map(cues.WISH.search, clauses(said.own))), None)
    if cued and (asked or "name" in found or cued.lastgroup == "interactive"):
        return Wish(words=cued[0], mode=cast(Mode, cued.lastgroup))
    if (
        not asked
        or cues.NO_ANSWER.fullmatch(said.own)
        or any(each.chance >= thresholds.TELLS for each in found.values())
    ):
        return None
    answer = yes_no.read(said.own) if asked == OFFER else None
    if answer and answer.bare:
        return Wish(words=said.own, mode=_MODES.get(answer.kind, "skip"))
    label = max(("start", "later", "skip"), key=said.chances.__getitem__)
    if said.chances[label] >= thresholds.TELLS and (asked == OFFER or label != "start") and asked != "pace":
        return Wish(words=said.own, mode=_MODES.get(label, "skip"))
    return None


def _changes(said: Utterance, scene: ProfileScene, found: dict[str, _Found], *, working: bool) -> dict[str, Tell]:
    """A new name or time zone in place of the one that was written down."""
    doubtful = (
        len(said.own) > _LONGEST_CHANGE
        or is_question(said.own)
        or said.chances["invented"] >= thresholds.MAYBE_INVENTED
        or (working and len(clauses(said.own)) > 1)
    )
    return {
        field: _tell(field, each, "change")
        for field, each in found.items()
        if each.put != "bare" and scene.answers.get(field, each.value) != each.value
        if not (doubtful or (field == "timezone" and _is_not_their_zone(said)))
    }


def _is_not_their_zone(said: Utterance) -> bool:
    """A trip's is not, nor a server's: "set the time zone to UTC", with no "my", in the middle of such work."""
    talk = f"{said.after[-_LONGEST:]} {said.own}"
    is_technical = cues.TECHNICAL.search(talk) or cues.A_MACHINES_ZONE.search(said.own)
    return bool(cues.NOT_FOR_GOOD.search(said.own) or (is_technical and not cues.OF_ONESELF.search(said.own)))


def _is_introduction(
    said: Utterance, found: dict[str, _Found], asked: str | None, wish: Wish | None, *, working: bool
) -> bool:
    """It takes fewer answers where they were invited, and more where they may all belong to one open question."""
    if "name" in found and (len(found) > 1 or wish or asked == OFFER):
        return True
    if wish or (asked == OFFER and said.chances["lasting"] >= thresholds.LASTING):
        needed = 1
    else:
        needed = 2 if asked in {OFFER, "name", "timezone"} else 3
    return not working and sum(each.chance >= thresholds.TELLS for each in found.values()) >= needed


def _answer(
    said: Utterance, field: str, found: dict[str, _Found], today: date, *, working: bool, doubtful: bool
) -> list[Act]:
    """Almost anything could be the answer, so this looks for signs that the owner has turned to something else."""
    text = one_line(said.own)
    if cues.NO_ANSWER.fullmatch(text):
        return [PassOver(words=text)]
    told = field in found and found[field].chance >= thresholds.TELLS
    working = working and len(keywords(text)) > 1  # one word is too little to order work with
    if is_question(text) or not (told or (_could_answer(said, field, today) and not working and not doubtful)):
        return []
    value = found[field].value if told and field in {"name", "timezone"} else typed(field, text)
    return [Tell(words=text, field=field, value=value, how="answer")] if value else []


def _could_answer(said: Utterance, field: str, today: date) -> bool:
    if cues.ASIDE.search(said.own):
        return False
    if field == "name":
        short = len(said.own.split()) <= 3 and len(HAN.findall(said.own)) <= 5
        return short and not ((answer := yes_no.read(said.own)) and answer.bare)
    if field == "timezone" or said.chances[field] >= thresholds.IN_INTRODUCTION:
        return True
    hoped = field in {"vision", "ideal"}  # "the shop is profitable" is how those are answered
    names_a_day = any(each.first == each.last for each in dates.find(said.own, today))
    return not names_a_day and (hoped or not cues.NEWS.search(said.own))


def _in_passing(said: Utterance, scene: ProfileScene, found: dict[str, _Found], *, working: bool) -> list[Tell]:
    """Gaps only. The name and the place are sure by their wording, and the rest must be plain and lasting."""
    if not scene.is_kept or is_question(said.own):
        return []
    lasting = not working and len(clauses(said.own)) <= _PLAIN_REMARK and said.chances["lasting"] >= thresholds.LASTING
    for_good = not _is_not_their_zone(said)
    return [
        _tell(field, each, "passing")
        for field, each in found.items()
        if field not in scene.answers and each.chance >= thresholds.IN_PASSING
        if {"name": True, "timezone": for_good}.get(field, lasting)
    ]
