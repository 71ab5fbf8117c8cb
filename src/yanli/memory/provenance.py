"""Everything that came from what is to be forgotten. This only reads, so it needs no lock."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from yanli.desk import Desk
from yanli.language import values
from yanli.memory import repeats
from yanli.memory.quotations import Quotes, quoting
from yanli.memory.repeats import Claim, Content
from yanli.store import conversations, drafts, facts, index, made, traces, turns
from yanli.store.drafts import Draft
from yanli.store.facts import Fact
from yanli.store.hidden import Step, Trail
from yanli.store.index import Passage
from yanli.store.made import Made
from yanli.store.off_record import MARK
from yanli.store.turns import Turn
from yanli.text import fold, sentences, subject, subject_words

Parts = tuple[str, ...]  # of a turn's text. None at all stand for the whole of it
_CLAIMS = 20  # sentences that are followed, beside the facts
_EARLIER = 12  # turns in which a word may have another source
_MOSTLY = 0.5  # a reply of which so much repeats the claim has little else to say


@dataclass(frozen=True)
class Target:
    """What was named. Turns are given by number."""

    facts: Sequence[Fact] = ()
    said: Mapping[int, Parts] = field(default_factory=dict)  # followed, as the facts are
    mentions: Mapping[int, Parts] = field(default_factory=dict)  # only taken
    notes: Sequence[Passage] = ()
    unsaid: bool = False  # as if it had never been said: the values that it replaced come back
    retired: bool = False  # its line was deleted, which is no reason to lose all of its answer
    trail: Trail | None = None
    spared: frozenset[str] = frozenset()  # the ids of what the owner chose to keep
    remark: str = ""  # what was left out, and why
    of_facts: Mapping[str, Parts] = field(default_factory=dict)  # by id, where a fact says other things too
    items: Sequence[Made] = ()  # reminders and the like that have the words

    def text_of(self, fact: Fact) -> str:
        """What goes of it."""
        return " ".join(self.of_facts.get(fact.id, ())) or fact.text

    def rest_of(self, fact: Fact) -> str:
        return without(fact.text, self.of_facts.get(fact.id, ()))

    def __bool__(self) -> bool:
        return bool(self.facts or self.said or self.mentions or self.notes or self.items)


@dataclass(frozen=True)
class Cut:
    turn: Turn
    parts: Parts
    staying: tuple[str, ...] = ()  # its facts that are not forgotten

    @property
    def rest(self) -> str:
        rest = without(self.turn.text, self.parts)
        return " ".join([rest, *(text for text in self.staying if text.rstrip(".。") not in rest)]).strip()

    @property
    def texts(self) -> Parts:
        return self.parts or (self.turn.text,)


@dataclass(frozen=True)
class Reach:
    target: Target
    facts: list[Fact]
    cuts: list[Cut]
    made: list[Made]  # reminders, holds and the like
    notes: list[Passage]
    topics: list[Fact]  # which stay, and quote it as the question that they answer or the statement that they correct
    quotations: list[Step]
    trail: Trail | None = None  # if it has not been followed to its end
    drafts: Sequence[Draft] = ()  # that were prepared from it
    files: Sequence[str] = ()  # of those, by path

    def __bool__(self) -> bool:
        return bool(self.facts or self.cuts or self.notes or self.made)

    @property
    def texts(self) -> list[str]:
        notes, cuts = (each.text for each in self.notes), (text for cut in self.cuts for text in cut.texts)
        return [*map(self.target.text_of, self.facts), *notes, *cuts, *(each.text for each in self._named_items)]

    @property
    def _named_items(self) -> list[Made]:
        return [each for each in self.made if each in self.target.items]

    @property
    def ids(self) -> list[str]:
        return (
            [fact.id for fact in self.facts]
            + [cut.turn.id for cut in self.cuts]
            + [each.id for each in self._named_items]
        )


def trace(desk: Desk, target: Target, *, far: bool = True) -> Reach:
    """Unless `far`, only the turns that said it and their answers, for which nothing has to be looked through."""
    doomed = list(target.facts) if target.unsaid else _with_history(desk, target)
    if not target.unsaid:
        doomed += _copies_of(desk, [each for each in doomed if each.id not in target.of_facts], doomed)
    tracing = _Tracing(desk, target, [fact for fact in doomed if fact.id not in target.spared])
    tracing.take_sources()
    if far:
        tracing.take_repeats()
    tracing.take_notes()
    prepared = tracing.take_drafts()
    cuts = [cut for _, cut in sorted(tracing.cuts.items())]
    derived = made.from_turns(desk.journal, tracing.cuts)
    derived = [each for each in derived if each.id not in target.spared and gave(tracing.cuts[each.turn], each.text)]
    derived = [replace(each, rest=_rest_of(tracing.cuts[each.turn], each)) for each in derived]
    apart = tracing.items_saying_it(derived)
    quoted = [*map(target.text_of, tracing.doomed), *(text for cut in cuts for text in cut.texts)]
    quoted += [each.text for each in derived if each.table == "agenda" and not each.rest]  # shown without its day
    quoted += [each.text for each in derived if each.turn in {draft.output for draft in prepared}]
    quoted += target.trail.texts if target.trail else []
    quoted += [each.text for each in apart]
    derived += apart
    # These are searched as notes are, but are ours to erase.
    going = [path for path in drafts.unedited(desk.journal, prepared) if path not in target.spared]
    quoted += [each.text for path in going for each in index.of(desk.journal, "path", path)]
    named = [each for each in target.notes if each.path not in going]
    if not far:
        claims = [(each.text, each.turn, each.topic, each.is_fact) for each in tracing.claims]
        trail = Trail(claims, tracing.seen, sorted(tracing.ids), quoted)
        return Reach(target, tracing.doomed, cuts, derived, named, [], [], trail, prepared, going)
    notes = {each.number: each for each in [*named, *tracing.notes()] if each.path not in going}
    quotes = Quotes(desk.reader.forgetting, tracing.claims, [*quoted, *(each.text for each in notes.values())])
    topics = [fact for fact in facts.with_topics(desk.journal) if fact not in tracing.doomed and quotes(fact.topic)]
    steps = list(quoting(desk, quotes))
    return Reach(target, tracing.doomed, cuts, derived, list(notes.values()), topics, steps, None, prepared, going)


def _with_history(desk: Desk, target: Target) -> list[Fact]:
    """A fact's earlier and later values go with it. One that only may be linked to it stays."""

    def terms(text: str) -> frozenset[str]:
        return repeats.content_of(desk.reader.forgetting, text).terms

    found: dict[str, Fact] = {}
    queue = list(target.facts)
    while queue:
        if (fact := queue.pop()).id in found:
            continue
        found[fact.id] = fact
        linked = [each for each in facts.predecessors(desk.journal, fact.id) if each.status == "replaced"]
        linked += filter(None, [facts.get(desk.journal, fact.successor)] if fact.status == "replaced" else [])
        if fact.mark and fact not in target.facts:  # a model linked the others, and the owner has named none of them
            linked = [each for each in linked if each.id == fact.successor]
        linked += facts.worded_in(desk.journal, fact.id) if fact.mark and fact in target.facts else []
        if fact.id in target.of_facts:  # the link may be about what stays of it
            linked = [each for each in linked if not terms(each.text) or terms(each.text) & terms(target.text_of(fact))]
        queue += linked
    return list(found.values())


def _copies_of(desk: Desk, whole: list[Fact], doomed: list[Fact]) -> list[Fact]:
    """The same fact told again, and the agent's own notes of it."""
    reader, found = desk.reader.forgetting, dict[str, Fact]()
    for fact in whole:
        claim = repeats.claim_of(reader, fact.text, fact.turn, topic=fact.topic)
        for other in _near(desk, fact.text):
            again = (other.key, other.project, other.dates, other.topic) == (fact.key, fact.project, fact.dates, "")
            said = repeats.content_of(reader, other.text) if other.origin == "agent" else None
            noted = said and claim.content.words <= said.words and claim.content.values <= said.values
            noted = noted and other.turn > fact.turn and bool(claim.content.terms)
            if again or noted or (said and repeats.repeats(claim, said)):
                found[other.id] = other
    return [each for each in found.values() if each not in doomed]


def _near(desk: Desk, text: str) -> list[Fact]:
    """The newest facts that share a word with it."""
    words = [word for word in sorted(subject(text)) if len(word) > 1][:30]
    numbers = {number for word in words for number in index.with_all(desk.journal, "facts", [word])[-50:]}
    return list(facts.by_passage(desk.journal, numbers).values())


def without(text: str, parts: Parts) -> str:
    """What is left of a turn."""
    for part in sorted(parts, key=len, reverse=True):
        stop = part[len(part.rstrip(".!?。！？")) :]
        text = re.sub(rf"(?:[,;，；] ?| and |, and ){re.escape(part)}", stop, text)
        text = re.sub(rf"{re.escape(part)}(?:[ .,;。，；]|and\b)*", "", text)
    return text.strip(" \n,;，；") if parts else ""


def gave(cut: Cut, derived: str) -> bool:
    """Whether something that was made from a turn came from the part that goes."""
    words, rest = subject(derived), subject(cut.rest)
    taken = words & subject(" ".join(cut.parts)) - rest
    return not cut.parts or len(taken) > len(words & rest) or any(len(each) > 2 and each.isdigit() for each in taken)


def _fed(cut: Cut, note: Fact) -> bool:
    """Whether the note has anything of what goes."""
    return not cut.parts or bool(_telling(note.text) & _telling(" ".join(cut.parts)) - _telling(cut.rest))


def _telling(text: str) -> set[str]:
    return {*subject_words(text), *values.find(text)}


def _rest_of(cut: Cut, derived: Made) -> str:
    """A reminder or a hold may quote the whole message, and be about what stays of it."""
    rest = without(derived.text, tuple(part.rstrip(".。") for part in cut.parts))
    return rest if derived.table in made.REWORDED and subject(rest) and not gave(cut, rest) else ""


def _agents_sentences(turn: Turn) -> list[str]:
    """A tool call may be one sentence that is too long to read, so that comes in overlapping stretches."""
    said, step = sentences(turn.text), repeats.READ // 2
    if turn.role != "tool":
        return said
    return [each[at : at + repeats.READ] for each in said for at in range(0, max(1, len(each) - step), step)]


class _Tracing:
    def __init__(self, desk: Desk, target: Target, doomed: list[Fact]) -> None:
        self.desk, self.journal, self.reader = desk, desk.journal, desk.reader.forgetting
        self.target, self.doomed = target, doomed
        self.cuts: dict[int, Cut] = {}
        trail = target.trail or Trail([], {}, [], [])
        self.claims = [claim for fact in doomed for claim in self._claims_of(fact)]
        self.claims += [repeats.claim_of(self.reader, *claim[:3], is_fact=claim[3]) for claim in trail.claims]
        self.seen = dict(trail.seen)  # by conversation, the turn from which its model knew
        self.ids = {*trail.facts, *(fact.id for fact in doomed)}
        self._contents: dict[str, Content] = {}
        self._rivals: dict[str, list[Content]] = {}

    def _claims_of(self, fact: Fact) -> list[Claim]:
        parts = self.target.of_facts.get(fact.id) or self.reader.statements_in(fact.text)[:_CLAIMS]
        topics = [fact.topic, *parts]  # "it is 214" is about what came before
        return [
            repeats.claim_of(self.reader, part, fact.turn, topic=topic, is_fact=True)
            for part, topic in zip(parts, topics, strict=False)
        ]

    def content(self, text: str) -> Content:
        if text not in self._contents:
            self._contents[text] = repeats.content_of(self.reader, text)
        return self._contents[text]

    def take_sources(self) -> None:
        """The turns that said it, and what answered them."""
        sources = {fact.turn for fact in self.doomed}
        for number in sorted({*sources, *self.target.said, *self.target.mentions}):
            if not (turn := turns.get(self.journal, number)):
                continue
            named = self.target.said.get(number, self.target.mentions.get(number))
            if number in self.target.said and number not in sources:
                said = (named or sentences(turn.text))[: max(0, _CLAIMS + len(self.doomed) - len(self.claims))]
                self.claims += [repeats.claim_of(self.reader, text, number) for text in said]
            own = [claim for claim in self.claims if claim.turn == number]
            self._take(turn, () if named == () else self._parts_saying(turn, own, named or ()))
            self._take_answers(turn, own, wholly=number in sources or (number in self.target.said and not sources))

    def take_notes(self) -> None:
        """A model's note goes with the words that it came from, and one that was named takes those with it."""
        for note in (each for each in self.target.facts if each.mark and not self.target.unsaid):
            for turn in filter(None, (turns.get(self.journal, n) for n in facts.source_turns(self.journal, note))):
                if parts := self._parts_behind(note, turn):
                    self._take(turn, parts)
        gone = {cut.turn.id: cut for cut in self.cuts.values()}
        gone |= {fact.id: self.cuts[fact.turn] for fact in self.doomed if fact.turn in self.cuts}
        for note in facts.notes_from(self.journal, gone):
            cuts = (gone[id] for id in note.sources.split(",") if id in gone)
            if note not in self.doomed and note.id not in self.target.spared and any(_fed(cut, note) for cut in cuts):
                self.doomed.append(note)
                self.ids.add(note.id)
                if own := turns.get(self.journal, note.turn):
                    self.cuts[own.number] = Cut(own, ())

    def take_drafts(self) -> list[Draft]:
        """A draft is all about what it was prepared for, in other words. So its whole run goes."""
        taken = []
        for draft in drafts.every(self.journal).values():
            output = turns.get(self.journal, draft.output)
            is_spared = draft.forgotten or (output and output.id in self.target.spared)
            if is_spared or self.cuts.keys().isdisjoint([*draft.sources, draft.output]):
                continue
            taken.append(draft)
            marked = turns.holding(self.journal, [[f"[yanli-run:{draft.run}]"]])
            asked = (turns.get(self.journal, number) for number in marked)
            prompts = [each for each in asked if each and each.role == "message"]
            answers = [each for prompt in prompts for each in turns.answering(self.journal, prompt)]
            for turn in filter(None, [output, *prompts, *answers]):
                self._take(turn, ())
            for title in (each.text for each in made.from_turns(self.journal, [output.number] if output else [])):
                quoting_it = (turns.get(self.journal, number) for number in turns.holding(self.journal, [[title]]))
                for turn in filter(None, quoting_it):  # the prompts of later drafts
                    self._take(turn, (title,))
        return taken

    def _parts_behind(self, note: Fact, turn: Turn) -> Parts:
        """The sentences that have a name or a value of the note's, or two of its words."""
        text, staying = self.target.text_of(note), self._staying(turn)
        named = {*values.find(text), *values.names(text)} - {fold(note.about)}
        telling, words = {each for each in named if len(each) > 2}, _telling(text)
        found = (each for each in sentences(turn.text) if not any(each in kept or kept in each for kept in staying))
        return tuple(
            each for each in found if len(words & _telling(each)) > 1 or any(name in fold(each) for name in telling)
        )

    def _parts_saying(self, turn: Turn, claims: list[Claim], named: Parts) -> Parts:
        """Those, and the sentences that only go on about them."""
        spans = [claim.text for claim in claims if claim.text in turn.text]
        parts, goes = [*named, *spans], False
        staying = [*self._staying(turn), *(each.text for each in made.from_turns(self.journal, [turn.number]))]
        for sentence in self.reader.statements_in(turn.text) if claims else ():
            if any(part in sentence or sentence in part for part in parts):
                goes = True
                continue
            said = self.content(sentence)
            follows = goes and said.tone.goes_on and not any(each in sentence or sentence in each for each in staying)
            loose = (claim for claim in claims if claim.text not in spans)  # it was reworded since
            goes = follows or any(repeats.takes_up(claim, said, prose=False) for claim in loose)
            if goes := goes or any(repeats.repeats(claim, said, known=True) for claim in claims):
                parts.append(sentence)
        return tuple(dict.fromkeys(parts)) or tuple(sentences(turn.text))

    def _staying(self, turn: Turn) -> tuple[str, ...]:
        """What its facts will still say."""
        stated = facts.of_turn(self.journal, turn.number)
        return tuple(filter(None, (self.target.rest_of(each) if each in self.doomed else each.text for each in stated)))

    def _take(self, turn: Turn, parts: Parts, *, mostly: float = 1) -> None:
        """A turn goes whole if these parts are all that it has to say."""
        if turn.id in self.target.spared or turn.text == MARK:
            return
        if known := self.cuts.get(turn.number):
            parts = tuple(dict.fromkeys([*known.parts, *parts])) if known.parts and parts else ()
        rest = without(turn.text, parts)
        left = self.content(rest)
        little = not (left.words or left.values) or len(rest) < (1 - mostly) * len(turn.text)
        if staying := self._staying(turn):
            parts = parts or tuple(sentences(turn.text))
        elif little or turn.role == "tool":
            parts = ()
        self.cuts[turn.number] = Cut(turn, parts, staying)
        self.seen[turn.session] = min(turn.number, self.seen.get(turn.session, turn.number))

    def _take_answers(self, message: Turn, claims: list[Claim], *, wholly: bool) -> None:
        """If the message says more, so may its answer, and only the sentences that take this up go."""
        if message.role != "message":
            return
        cut = self.cuts.get(message.number)
        whole = bool(wholly and cut and not cut.parts and not self.target.retired)
        rest = self.content(cut.rest if cut else "")

        def takes_up(sentence: str, *, prose: bool) -> bool:
            said = self.content(sentence)
            found = (claim for claim in claims if repeats.takes_up(claim, said, prose=prose))
            return any(not repeats.shared_with(claim, said) <= rest.words | rest.values for claim in found)

        for turn in turns.answering(self.journal, message):
            if whole and turn.role == "reply":
                self._take(turn, ())
            elif parts := tuple(each for each in sentences(turn.text) if takes_up(each, prose=turn.role == "reply")):
                self._take(turn, parts)

    def take_repeats(self) -> None:
        if not self.claims:
            return
        quotes = Quotes(self.reader, self.claims, [claim.text for claim in self.claims])
        first_kept = turns.last_number(self.journal)
        for shown in traces.contexts(self.journal):
            first_kept = min(first_kept, shown.turn)
            by_host = any(shown.reasons.get(id) == "why_host" for id in self.ids)
            if (by_host or quotes.lines_in(shown.text)) and (turn := turns.get(self.journal, shown.turn)):
                self.seen[turn.session] = min(turn.number, self.seen.get(turn.session, turn.number))
        hints = {each for claim in self.claims for each in [*repeats.spellings(claim), *repeats.value_clues(claim)]}
        groups = [group for claim in self.claims for group in repeats.clues(claim)]
        found = turns.holding(self.journal, groups) | turns.holding(self.journal, [[h] for h in hints], self.seen)
        for number in sorted(found):
            if (turn := turns.get(self.journal, number)) and self.cuts.get(number) != Cut(turn, ()):
                self._take_if_repeating(turn, hints, untraced=number < first_kept)

    def _take_if_repeating(self, turn: Turn, hints: set[str], *, untraced: bool) -> None:
        """`untraced` is for a turn so old that what its model was shown is no longer known."""
        agent, staying = turn.role in {"reply", "tool"}, self._staying(turn)
        since = self.seen.get(turn.session, turn.number)
        if turn.number > conversations.get(self.journal, turn.session).since >= since:
            since = turn.number  # it has been reset
        parts, repeated = [], []
        for sentence in _agents_sentences(turn) if agent else self.reader.statements_in(turn.text):
            folded = fold(sentence)
            if not any(hint in folded for hint in hints) or any(
                each in sentence or sentence in each for each in staying
            ):
                continue
            for claim in self.claims:
                later = turn.number > claim.turn
                known = later and (since < turn.number or (untraced and agent and claim.is_fact))
                # Only a fact is followed back in time, into other people's words, or to where it was never shown.
                free = claim.is_fact and (later or not self.target.unsaid) and (agent or turn.sender == "owner")
                if (free or (known and agent)) and self._came_from(claim, turn, sentence, known=known):
                    parts.append(sentence)
                    repeated.append(claim)
        if parts:
            self._take(
                turn, tuple(dict.fromkeys(parts)), mostly=_MOSTLY if agent and turn.number not in self.cuts else 1
            )
            self._take_answers(turn, repeated, wholly=False)

    def _came_from(self, claim: Claim, turn: Turn, sentence: str, *, known: bool) -> bool:
        """It repeats the claim, and has its words from nowhere else."""
        said = self.content(sentence)
        if not (shared := repeats.shared_with(claim, said)):
            return False
        earlier = turns.before(self.journal, turn, _EARLIER)
        request = next((each for each in earlier if each.role == "message"), None) if turn.role == "reply" else None
        asked = self.content(request.text) if request else None
        prose = turn.role == "reply" and turn.number > claim.turn
        if not repeats.repeats(claim, said, known=known, asked=asked, agent=prose):
            return False
        own, around = claim.content.words | claim.content.values, said.words | said.values
        around |= asked.words if asked else frozenset()
        if repeats.is_the_same(claim, said) and turn.role == "message":
            return True
        for rival in (each.words | each.values for each in self._rivals_of(claim)):
            if shared <= rival and len(rival & around) > len(own & around):
                return False
        others = (each for each in earlier if each.role != "reply" and each.number not in self.cuts)
        sources = (self.content(text) for each in others for text in sentences(each.text)[:_CLAIMS])
        return not any(shared <= source.words | source.values for source in sources)

    def _rivals_of(self, claim: Claim) -> list[Content]:
        """The facts that stay, which a sentence may be repeating instead."""
        if claim.text not in self._rivals:
            near = _near(self.desk, claim.text)
            self._rivals[claim.text] = [self.content(fact.text) for fact in near if fact not in self.doomed]
        return self._rivals[claim.text]

    def items_saying_it(self, besides: Sequence[Made]) -> list[Made]:
        """Those that were named, or that repeat a claim, though they come from no turn that goes."""
        known = {*self.target.spared, *(each.id for each in besides)}
        claims = [claim for claim in self.claims if claim.is_fact and not self.target.unsaid]

        def repeats_one(item: Made) -> bool:
            near = (claim for claim in claims if subject(claim.text) & subject(item.text))
            return any(repeats.repeats(claim, self.content(item.text), known=item.turn > claim.turn) for claim in near)

        others = (each for each in made.in_the_tracker(self.journal) if each.id not in known)
        return [each for each in others if each in self.target.items or repeats_one(each)]

    def notes(self) -> list[Passage]:
        """The owner's notes that state one of the facts."""
        claims = [claim for claim in self.claims if claim.is_fact and not self.target.unsaid]
        found = index.notes_holding(self.journal, [group for claim in claims for group in repeats.clues(claim)])

        def states_one(text: str) -> bool:
            said = [*sentences(text), *sentences(text.partition(": ")[2])]  # a passage begins with its heading
            return any(repeats.repeats(claim, self.content(each)) for claim in claims for each in said)

        return [note for note in found if states_one(note.text)]
