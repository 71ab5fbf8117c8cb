"""What the owner states: its signals, how long it matters, and where it holds."""

from dataclasses import replace
from typing import get_args

from yanli import thresholds
from yanli.acts import Act
from yanli.acts.memory import MemoryScene, Reach, State
from yanli.events import Kind
from yanli.language import values
from yanli.language.abridging import abridged
from yanli.language.meaning import Meaning
from yanli.reading import ends, labels, replacements
from yanli.reading.clauses import clauses, last_question, sentences
from yanli.reading.clauses import is_question as is_question
from yanli.reading.cues import common
from yanli.reading.cues import statements as cues
from yanli.reading.labels import Chances
from yanli.reading.utterance import Piece, Utterance
from yanli.store.facts import Tier
from yanli.text import clip, one_line, pieces, size, subject, terms

KINDS: tuple[str, ...] = get_args(Kind)
_LONGEST_NOTE, _MOST_NOTES = 400, 20  # characters and pieces; the rest of a note is only searchable
_MOST_STATED = 12  # in one message
_LONG_MESSAGE = 6  # pieces
_ANSWERED = 100  # bytes of the reply that a correction is kept with
_PLAIN, _LONGEST_FORM, _RAMBLING = 70, 120, 130  # bytes: of a statement, a rule of form, and one clause


def read(meaning: Meaning, said: Utterance, scene: MemoryScene) -> list[Act]:
    # "Morning" and "下午好" may also answer "which suits you?"
    if cues.PLEASANTRY.fullmatch(said.own) and not common.A_CHOICE.search(last_question(said.after[-600:])):
        return []
    is_long = len(said.pieces) >= _LONG_MESSAGE
    bar = thresholds.SIGNAL_IN_LONG_MESSAGE if is_long else thresholds.SIGNAL
    correction = said.pieces[0] if said.pieces and not is_long and _puts_right(said.pieces[0], said.after) else None
    telling = [each for each in said.pieces if each is correction or is_asked(each.text) or _has_signal(each, bar)]
    likeliest = sorted(telling, key=lambda each: (is_asked(each.text), each.chances["lasting"]))[-_MOST_STATED:]
    found: list[Act] = []
    for piece in (each for each in telling if each in likeliest):
        stated = statement(piece, scene, asked=is_asked(piece.text))
        if is_long and stated.tier != "passing" and not _speaks_for_the_owner(piece, stated.tier):
            stated = replace(stated, sure=False)
        vector = said.vector if piece.text == said.query else meaning.embed_one(piece.text)
        leans = piece is said.pieces[0] and (not stated.sure or stated.tier == "passing") and _leans(piece.chances)
        question = clip(one_line(last_question(said.after[-600:])), 100) if leans else ""
        stated = replace(stated, vector=vector, answers=question)
        changes = replacements.read(meaning, stated, scene, corrects=_corrects(piece))
        if piece is correction or (piece is said.pieces[0] and "correction" in stated.kinds):
            of_a_fact = changes and scene.last_fact and scene.last_fact.tier != "passing"
            stated = _as_correction(stated, piece, "" if of_a_fact else said.after)
        found += [stated, *changes]
    return found or _faint_change(meaning, said, scene)


def _puts_right(piece: Piece, reply: str) -> bool:
    """The classifiers look for a value that changes, and miss "no, I meant by week"."""
    opening = cues.PUTS_RIGHT.match(piece.text)
    if not opening or piece.chances["invented"] >= thresholds.SURELY_INVENTED:
        return False
    rest = piece.text[opening.end() :]
    if opening["no"] and (not reply or last_question(reply[-600:])):
        return False
    if (opening["soft"] or opening["no"]) and (is_question(rest) or cues.SHRUGS.search(rest)):
        return False
    return bool(subject(rest)) and not cues.PLEASANTRY.fullmatch(rest)


def _as_correction(stated: State, piece: Piece, reply: str) -> State:
    """With the reply that it answers, unless it is about the owner and can be understood alone."""
    kinds = stated.kinds if _has_signal(piece, thresholds.SIGNAL) else ()
    opening = cues.PUTS_RIGHT.match(piece.text)
    of_the_reply = stated.tier == "passing" or (not stated.sure and opening and not opening["soft"])
    answers = stated.answers or (clip(one_line(abridged(reply, _ANSWERED)), 100) if reply and of_the_reply else "")
    return replace(stated, kinds=tuple(dict.fromkeys(("correction", *kinds))), answers=answers)


def _faint_change(meaning: Meaning, said: Utterance, scene: MemoryScene) -> list[Act]:
    """ "I put it in the safe" is small talk, except where a fact says that it is in the drawer."""
    if len(said.pieces) != 1 or not meaning.loaded or is_question(said.own):
        return []
    [piece] = said.pieces
    if not _has_signal(piece, thresholds.FAINT_SIGNAL) or piece.chances["task"] >= thresholds.TASK:
        return []
    stated = replace(statement(piece, scene, asked=False), vector=said.vector)
    changed = replacements.read(meaning, stated, scene, corrects=_corrects(piece))
    return [stated, *(replace(each, sure=False) for each in changed)] if changed else []


def note(meaning: Meaning, text: str, scene: MemoryScene) -> list[Act]:
    """What someone asked outright to have remembered."""
    found: list[Act] = []
    for part in map(one_line, pieces(text, _LONGEST_NOTE)[:_MOST_NOTES]):
        piece = Piece(part, labels.classify(meaning, part, "messages"), meaning.loaded)
        stated = replace(statement(piece, scene, asked=True), vector=meaning.embed_one(part))
        found += [stated, *replacements.read(meaning, stated, scene, corrects=_corrects(piece))]
    return found


def statement(piece: Piece, scene: MemoryScene, *, asked: bool) -> State:
    """`asked` is true where the owner said to keep it, whatever it looks like."""
    text, chances = piece.text, piece.chances
    likeliest = max(KINDS, key=chances.__getitem__)
    kinds = tuple(kind for kind in KINDS if kind == likeliest or chances[kind] >= thresholds.KIND)
    end = ends.of_rule(text, scene.now) if max(chances["rule"], chances["form"]) >= thresholds.GUESS else None
    tier, sure = _tier(piece, asked=asked, stands=bool(asked or end or common.FROM_NOW_ON.search(text)))
    if end and ends.may_date_something_else(text):
        end, sure = None, asked
    elif not asked and (tier == "lasting" if end else _is_for_now(text)):
        sure = tier == "passing"  # MEMORY.md is no place for what may hold only for a while
    return State(words=text, sure=sure, kinds=kinds, tier=tier, reach=_reach(text, chances, tier), ends=end)


def is_asked(text: str) -> bool:
    return any(cues.REMEMBER.search(sentence) for sentence in sentences(text))


def _speaks_for_the_owner(piece: Piece, tier: Tier) -> bool:
    """A long message may be a pasted document, in which "commit before you merge" is nobody's rule."""
    if is_asked(piece.text) or (tier != "lasting" and common.FROM_NOW_ON.search(piece.text)):
        return True
    surely = piece.chances["lasting"] >= thresholds.LASTING_IN_LONG_MESSAGE or not piece.by_model
    return surely and piece.chances["personal"] >= thresholds.PERSONAL and bool(common.FIRST_PERSON.search(piece.text))


def _has_signal(piece: Piece, bar: float) -> bool:
    chances = piece.chances
    elsewhere = chances["invented"] >= thresholds.SURELY_INVENTED or chances["resume"] >= thresholds.RESUME
    return max(chances["signal"], chances["lasting"], chances["rule"]) >= bar and not elsewhere


def _is_for_now(text: str) -> bool:
    return bool(common.ONLY_NOW.search(text)) and not common.FROM_NOW_ON.search(text)


def _corrects(piece: Piece) -> bool:
    return piece.chances["correction"] >= (thresholds.MAY_CORRECT if piece.by_model else thresholds.CORRECTS)


def _leans(chances: Chances) -> bool:
    return chances["leans"] >= thresholds.LEANS


def _tier(piece: Piece, *, asked: bool, stands: bool) -> tuple[Tier, bool]:
    """With whether that is sure. `stands` is true where the words themselves say how long they hold."""
    text, chances = piece.text, piece.chances
    rule = max(chances["rule"], chances["form"])
    doubtful = _leans(chances) or piece.is_invented or chances["foreign"] >= thresholds.FOREIGN
    if asked or (not doubtful and _is_prose(text) and (stands or not _rambles(text))):
        if rule >= (thresholds.SAID_TO_STAND if stands else thresholds.RULE):
            return "form" if _is_of_form(text, chances) else "rule", True
        # An order that may be for this once is no fact either. "I'm coeliac" is both a fact and a constraint.
        an_order = rule >= thresholds.AN_ORDER and not (_is_plain(text) and common.FIRST_PERSON.match(text))
        if asked or (chances["lasting"] >= _lasting_bar(piece) and not an_order):
            return "lasting", True
    return ("lasting", False) if max(chances["lasting"], rule) >= thresholds.GUESS else ("passing", True)


def _lasting_bar(piece: Piece) -> float:
    if not _is_plain(piece.text):
        return thresholds.LASTING
    own_value = common.FIRST_PERSON.match(piece.text) and piece.chances["value"] >= thresholds.KIND
    return thresholds.PLAIN_AND_OWN if own_value or not piece.by_model else thresholds.PLAINLY_LASTING


def _is_prose(text: str) -> bool:
    """A bare address or a list of files does not say what it is."""
    words = terms(values.pattern().sub(" ", labels.shortened(text)))
    return len(words) > max(1, len(values.find(text)))


def _rambles(text: str) -> bool:
    """Several thoughts with no stop between them make no line that can be understood alone."""
    return any(size(clause) > _RAMBLING for clause in clauses(labels.shortened(text)))


def _is_plain(text: str) -> bool:
    return size(text) <= _PLAIN and len(clauses(text)) < 3 and not is_question(text)


def is_of_form(meaning: Meaning, text: str) -> bool:
    return _is_of_form(text, labels.classify(meaning, text, "messages"))


def _is_of_form(text: str, chances: Chances) -> bool:
    """A rule of form is shown to other people, so a name, a reason, a topic or a story keeps it private."""
    tells = any(cue.search(text) for cue in (cues.DISCLOSES, common.SENSITIVE, common.SOMEONE_ELSE))
    named = chances["proper_noun"] >= thresholds.KIND
    return chances["form"] >= thresholds.FORM and size(text) <= _LONGEST_FORM and not (tells or named)


def _reach(text: str, chances: Chances, tier: Tier) -> Reach:
    """What is said in a project stays there, unless it is about the owner or about how to talk to them."""
    if tier != "passing" and chances["persona"] >= thresholds.PERSONA:
        return "agent"
    if common.EVERYWHERE.search(text):
        return "everywhere"
    personal = tier != "passing" and chances["personal"] >= thresholds.PERSONAL
    if tier == "rule" or common.FROM_NOW_ON.search(text):  # an order is about the work, unless it shows otherwise
        personal &= chances["form"] >= thresholds.FORM_EVERYWHERE or bool(common.FIRST_PERSON.search(text))
    return "everywhere" if personal and not cues.THIS_PROJECT.search(text) else "project"
