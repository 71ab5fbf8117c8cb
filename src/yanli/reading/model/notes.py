"""Checking a model's note: that its turns bear it out, whose words it has, and what it may do to other facts."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from yanli import thresholds
from yanli.acts.memory import MemoryScene, State
from yanli.acts.revisions import Batch, Chat, Line, Note
from yanli.language import values
from yanli.language.meaning import Meaning
from yanli.reading import labels, statements
from yanli.reading.clauses import clauses
from yanli.reading.cues import common
from yanli.reading.cues import notes as cues
from yanli.reading.cues import statements as statement_cues
from yanli.reading.model import entries, grounding, prompt
from yanli.reading.model.entries import Entry, require
from yanli.reading.model.grounding import Origins, words_of
from yanli.reading.utterance import Piece, cut
from yanli.store.facts import MARKS, Fact, Mark
from yanli.text import clean, clip_bytes, one_line, overlap, size

_SHORTEST, _LONGEST, _NAME, _TOPICS = 8, 600, 60, 200  # bytes


def read(meaning: Meaning, entry: Entry, batch: Batch) -> Note:
    text, about = entry.text("text"), entry.text("about")
    require(_SHORTEST <= size(text) <= _LONGEST, "it is not one sentence")
    chat, cited = entry.cited(batch)
    named = {name: _known(entry, name, batch) for name in ("from", "same", "replaces")}
    drawn_on = list(dict.fromkeys(fact for each in named.values() for fact in each))
    of_facts = [words_of(fact.text, fact.at) for fact in drawn_on]
    cited = entries.with_what_they_answer(chat, cited) if entry.text("mark") == "agreed" else cited
    cited = entries.with_their_subject(text, chat, cited)
    drawn_on += _naming(text, chat, batch)
    cited = entries.completed(text, chat, cited, [words_of(fact.text, fact.at) for fact in drawn_on])
    of_turns = list(map(grounding.of_line, cited))
    require(grounding.share_in(text, [*of_turns, *of_facts]) >= thresholds.GROUNDED, "its turns do not say that")
    require(grounding.share_in(text, of_turns) > 0, "it only repeats what is known")
    require(grounding.weekdays_fit(text, [*of_turns, *of_facts]), "it names another day")
    require(not grounding.is_turned_round(text, of_turns), "its turns say the opposite")
    if about and not _is_named(about, batch):
        require(about not in text, "it is about somebody who was not named")
    about = about if size(about) <= _NAME and _is_named(about, batch) else ""

    origins = _origins(text, chat, cited, batch, drawn_on)
    mark = _mark(entry.text("mark"), cited, origins)
    demoted = mark == "found" and entry.text("mark") in {"said", "agreed"}
    if origins.outside or (origins.tools and demoted) or (origins.agent and batch.history):
        require(not directs(meaning, text), "an instruction from outside is no note")
    stated = _as_the_owner_said(meaning, text, cited) if mark != "found" else None
    rule = mark == "said" and entry.flag("rule") and _is_owners_rule(meaning, text, cited)
    note = Note(
        words=text,
        sure=not origins.outside,
        mark=mark,
        about=about,
        rule=rule,
        topics="" if origins.outside else _topics(entry),
        sources=tuple(line.turn for line in cited),
        draws_on=tuple(fact.id for fact in drawn_on),
        restates=(),
        replaces=(),
        may_replace=(),
        kinds=_kinds(mark, stated),
        everywhere=bool(stated and stated.reach == "everywhere"),
        ends=stated.ends if stated and rule else None,
        vector=meaning.embed_one(text),
    )
    return _with_links(meaning, note, cited, named["same"], named["replaces"])


def _topics(entry: Entry) -> str:
    """Everyday words only: a value here would outlive the fact that it came from."""
    return clip_bytes(one_line(values.pattern().sub(" ", clean(" ".join(entry.labels("topics"))[:_LONGEST]))), _TOPICS)


def _known(entry: Entry, name: str, batch: Batch) -> list[Fact]:
    """One that has changed since the prompt is no longer there."""
    return [batch.known[label] for label in entry.labels(name) if label in batch.known]


def _naming(text: str, chat: Chat, batch: Batch) -> list[Fact]:
    """A known fact may tell who "she" is. A number has to be in the turns."""
    names = (each for each in sorted(grounding.particulars(text)) if each.isalpha())
    lacking = [name for name in names if not any(grounding.of_line(line).has(name) for line in chat.lines)]
    found = (next((fact for fact in batch.known.values() if words_of(fact.text).has(name)), None) for name in lacking)
    return list(dict.fromkeys(filter(None, found)))


def _is_named(name: str, batch: Batch) -> bool:
    texts = [f"{fact.about} {fact.text}" for fact in batch.known.values()]
    texts += map(prompt.project_of, batch.chats.values())
    said = [*map(words_of, texts), *(grounding.of_line(line) for chat in batch.chats.values() for line in chat.lines)]
    return bool(name) and any(words_of(name).text in each.text for each in said)


def _origins(text: str, chat: Chat, cited: Sequence[Line], batch: Batch, drawn_on: Sequence[Fact]) -> Origins:
    """Merging washes nothing: words from a fact that the agent found are still the agent's."""
    owners = [fact.text for fact in drawn_on if fact.origin != "agent"]
    chats = [each for each in batch.chats.values() if any(line in each.lines for line in cited)]
    found = [grounding.origins(text, each, [line for line in cited if line in each.lines], owners) for each in chats]
    own = [words_of(prompt.own_words(line.turn)) for line in chat.lines if line.is_owners]
    foreign = words_of(text).phrases.difference(*(each.phrases for each in own))
    borrowed = [fact for fact in drawn_on if fact.origin == "agent" and len(foreign & words_of(fact.text).phrases) > 1]
    return Origins(
        agent=any(each.agent for each in found),
        tools=any(each.tools for each in found) or bool(borrowed),
        outside=any(each.outside for each in found) or any(fact.guessed for fact in borrowed),
    )


def _mark(claimed: str, cited: Sequence[Line], origins: Origins) -> Mark:
    """No more than the turns bear out."""
    require(claimed in MARKS, "it has no mark")
    owners = [place for place, line in enumerate(cited) if line.is_owners]
    replies = [place for place, line in enumerate(cited) if line.turn.role == "reply"]
    if claimed == "found" or origins.outside or origins.tools or not owners:
        return "found"
    answers_a_reply = bool(replies) and replies[0] < owners[-1]
    if origins.agent:
        return "agreed" if answers_a_reply else "found"
    return "agreed" if claimed == "agreed" and answers_a_reply else "said"


def directs(meaning: Meaning, text: str) -> bool:
    chances = labels.classify(meaning, text, "messages")
    return bool(cues.DIRECTS.search(words_of(text).text)) or max(chances["rule"], chances["form"]) >= thresholds.RULE


def _nearest(meaning: Meaning, text: str, said: Sequence[str]) -> Piece | None:
    parts = [part for each in said for part in cut(each)]
    best = max(reversed(parts), key=lambda part: grounding.share_in(text, [words_of(part)]), default=None)
    return Piece(best, labels.classify(meaning, best, "messages"), meaning.loaded) if best else None


def _as_the_owner_said(meaning: Meaning, text: str, cited: Sequence[Line]) -> State | None:
    """The local reader tells where their words hold, and until when."""
    piece = _nearest(meaning, text, [prompt.own_words(line.turn) for line in cited if line.is_owners])
    scene = MemoryScene(datetime.fromisoformat(cited[-1].turn.at))
    return statements.statement(piece, scene, asked=True) if piece else None


def _is_owners_rule(meaning: Meaning, text: str, cited: Sequence[Line]) -> bool:
    """It is shown on every turn, so it has the owner's own words, and these could be a rule to the local reader too."""
    said = [prompt.surely_own(line.turn) for line in cited if line.is_owners and not line.outside]
    own, piece = list(map(words_of, said)), _nearest(meaning, text, said)
    if not piece or piece.is_invented or grounding.share_in(text, own) < thresholds.OWN_RULE:
        return False
    stands = common.FROM_NOW_ON.search(piece.text) or not common.ONLY_NOW.search(piece.text)
    likely = max(piece.chances["rule"], piece.chances["form"]) >= thresholds.GUESS
    named = all(any(words.has(each) for words in own) for each in grounding.particulars(text))
    return bool(stands and named and (likely or common.FROM_NOW_ON.search(piece.text)))


def _kinds(mark: Mark, stated: State | None) -> tuple[str, ...]:
    if mark != "said":
        return ("decision" if mark == "agreed" else "value",)
    return tuple(kind for kind in (stated.kinds if stated else ()) if kind not in {"correction", "draft_change"})


def _with_links(
    meaning: Meaning, note: Note, cited: Sequence[Line], same: Sequence[Fact], changed: Sequence[Fact]
) -> Note:
    """Only the owner's word retires the owner's fact, and none ends a rule."""
    stated = [fact for line in cited for fact in line.stated]
    said = datetime.fromisoformat(cited[-1].turn.at).timestamp()
    alike = [fact for fact in dict.fromkeys([*same, *stated]) if fact not in changed or fact in stated]
    restated = [fact for fact in alike if grounding.says_all_of(note.words, fact.text)]
    older = [fact for fact in changed if fact.said <= said and fact.turn != cited[-1].turn.number]
    chances = {fact: _chance_of_change(meaning, fact, note, cited) for fact in older if fact not in restated}

    def outranks(fact: Fact) -> bool:
        return (note.mark != "found" or fact.origin == "agent") and (note.sure or fact.guessed)

    sure = [fact for fact, chance in chances.items() if chance == 1 and not fact.is_rule and outranks(fact)]
    return replace(
        note,
        restates=tuple(fact.id for fact in restated if outranks(fact)),
        replaces=tuple(fact.id for fact in sure),
        may_replace=tuple(
            fact.id for fact, chance in chances.items() if chance and fact not in sure and outranks(fact)
        ),
    )


def _chance_of_change(meaning: Meaning, old: Fact, note: Note, cited: Sequence[Line]) -> float:
    """1 where the local reader finds it likely too and nothing else in the fact would be lost, and 0 if unrelated."""
    new, spoken = words_of(note.words), [prompt.own_words(line.turn)[:400] for line in cited if line.is_owners]
    shares = overlap(words_of(values.pattern().sub(" ", old.text)).phrases, new.phrases) > 0
    if meaning.loaded:
        likely = any(
            labels.replaces(meaning, old.text, each) >= thresholds.MAY_REPLACE for each in [note.words, *spoken]
        )
    else:
        same_kind = set(values.find(old.text).values()) & set(values.find(note.words).values())
        announced = any(map(statement_cues.CHANGED.search, spoken))
        likely = shares and bool(announced and (same_kind or not values.find(old.text)))
    parts = [words_of(clause) for clause in clauses(old.text) if len(words_of(clause).phrases) > 1]
    whole = len(parts) < 2 or all(part.phrases & new.phrases for part in parts)
    return 1 if likely and whole else 0.5 * (likely or shares)
