"""What the owner lets a group know, and which words of a memory that is."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from yanli.acts import Act
from yanli.acts.privacy import Nearness
from yanli.acts.sharing import Fit, ListShared, NameGroup, Share, Span, Unshare
from yanli.language import values
from yanli.language.scripts import simplified
from yanli.reading import posts, privacy, voice, yes_no
from yanli.reading.clauses import clauses, has_question_mark, is_question, last_question, sentences
from yanli.reading.cues import Cue, common
from yanli.reading.cues import sharing as cues
from yanli.reading.utterance import Utterance
from yanli.text import HAN, fold, language_of, one_line, size, subject, subject_words

_SHORT, _LONGEST = 500, 4000  # characters of a message: one that is surely no paste, and one that is read at all
_ONE_THING = 90  # bytes of a clause. A longer one may run on into something else
_STEM = 5  # letters that "allergy" and "allergic" have in common
_MARKS = " ,.;:!，。；：！"


def read(said: Utterance) -> list[Act]:
    own = voice.surely_own(said.text)[:_LONGEST].replace("’", "'")
    plain = len(said.text) <= _SHORT and not any(each.is_invented for each in said.pieces)
    found: list[Act] = [ListShared(words=own)] if len(own) <= _SHORT and cues.LIST.search(own) else []
    for sentence in (each for each in sentences(own) if not found and not has_question_mark(each)):
        for before, clause in pairwise(("", *clauses(sentence))):
            if act := _about(_read(clause), before):
                doubtful = not plain or bool(cues.HEDGED.search(sentence)) or _is_taken_back(own, clause)
                found.append(replace(act, sure=False) if isinstance(act, Share | NameGroup) and doubtful else act)
    return found


def _read(clause: str) -> Act | None:
    if len(clause) > _SHORT or is_question(clause):
        return None
    if named := cues.NAMES_THE_GROUP.fullmatch(clause):
        return NameGroup(words=clause, name=(named["name"] or named["name_zh"]).strip())
    if said := _first(cues.UNSHARE, clause):
        thing = _thing(said["thing"])
        group = _group(said["group"]) if said.get("group") else None
        thing = "" if cues.EVERYTHING.fullmatch(thing) else thing
        outright, titled = bool(cues.OUTRIGHT.search(clause)), bool(said.get("titled"))
        return Unshare(words=clause, group=group, thing=thing, outright=outright, titled=titled)
    sure = _first(cues.SHARE, clause)
    if said := sure or _first(cues.MAYBE_SHARE, clause):
        share = request(said["thing"] or "", said["group"])
        return replace(share, words=clause, sure=bool(sure), titled=bool(said.get("titled")))
    return None


def _about(act: Act | None, before: str) -> Act | None:
    """The clause `before` may name the thing."""
    topic = cues.TOPIC.fullmatch(before)
    if not topic or not isinstance(act, Share | Unshare) or not cues.THAT.fullmatch(act.thing):
        return act
    named = request(topic["en"] or topic["zh"], "")
    if isinstance(act, Share):
        return replace(act, thing=named.thing, kind=named.kind)
    return replace(act, thing=_thing(topic["en"] or topic["zh"]))


def _first(forms: Sequence[Cue], clause: str) -> dict[str, str] | None:
    return next((found.groupdict() for form in forms if (found := form.fullmatch(clause))), None)


def _is_taken_back(own: str, clause: str) -> bool:
    """ "…, but not the penicillin one", or "…. No, wait"."""
    before, _, after = own.partition(clause)
    later = [each for each in clauses(after) if not _read(each)]
    return bool(before.rstrip().endswith((":", "：")) or any(map(common.NEGATION.search, later)))


def request(thing: str, group: str) -> Share:
    """From the words for each, as a sentence or a command has them."""
    share = Share(words="", group=_group(group), thing=_thing(thing))
    if stated := cues.STATEMENT.match(thing):
        return replace(share, kind="statement", thing=thing[stated.end() :])
    if project := cues.PROJECT.fullmatch(share.thing):
        return replace(share, kind="project", thing=project["name"] or project["after"] or project["name_zh"] or "")
    return replace(share, thing="") if cues.THAT.fullmatch(share.thing) else share


def _group(words: str) -> str:
    return "" if cues.THIS_GROUP.fullmatch(words) else one_line(cues.AROUND_A_NAME.sub(" ", words)) or words


def _thing(words: str | None) -> str:
    return cues.AROUND_A_THING.sub("", (words or "").strip()).strip()


def answer(said: Utterance, names: Iterable[str]) -> str | None:
    """What an answer to "which do you mean?" chooses: its words, or none for a plain yes. None if it is no answer.

    A yes counts only if the agent asked nothing else, or asked about one of these `names`.
    """
    text = said.text
    if len(text) > _ONE_THING or voice.surely_own(text) != text or is_question(text) or cues.HEDGED.search(text):
        return None
    if (short := yes_no.read(text)) and short.kind != "yes":
        return None
    asked = last_question(said.after)
    if short and short.bare:
        return "" if not asked or any(_words(name) & _words(asked) for name in names) else None
    rest = cues.AROUND_A_NAME.sub(" ", (short.rest if short else text).strip(_MARKS))
    return None if common.NEGATION.search(text) else one_line(rest) or None


def fit_of_group(name: str, title: str) -> Fit:
    """ "Smith Family" may be the family group. So may "Family Law Clients"."""
    wanted, given = _name(name), _name(title)
    if not wanted or not given:
        return Fit.NONE
    kinds = [cue for cue in cues.KINDS_OF_GROUP.values() if cue.fullmatch(wanted)]
    if wanted == given or any(cue.fullmatch(given) for cue in kinds):
        return Fit.SURE
    return Fit.LOOSE if wanted in given or any(cue.search(given) for cue in kinds) else Fit.NONE


def _name(text: str) -> str:
    spaced = one_line(re.sub(r"[\W_]", " ", simplified(fold(text))))
    return cues.AROUND_A_NAME.sub("", spaced).replace(" ", "")


def parts_of(text: str) -> list[Span]:
    """Each thing that a text states. A question states nothing, and nor does a request to share."""
    spans: list[Span] = []
    end = 0
    for clause in clauses(text):
        for part in filter(None, (each.strip(_MARKS) for each in cues.AND_ALSO.split(clause))):
            start = text.index(part, end)
            gap, end = text[end:start], start + len(part)
            if spans and gap == ", " and spans[-1][1] == start - 2 and cues.LISTED.fullmatch(part):
                spans[-1] = (spans[-1][0], end)
            elif not (is_question(clause) or _read(clause) or _only_names(clause, text)):
                lead = cues.LEADS_IN.match(part)
                spans.append((start + (lead.end() if lead else 0), end))
    return [(start, end) for start, end in spans if subject(text[start:end])]


def _only_names(clause: str, text: str) -> bool:
    return bool(cues.TOPIC.fullmatch(clause)) and any(map(_read, clauses(text)))


def parts_named(thing: str, text: str, about: str = "") -> tuple[list[Span], Fit]:
    """The parts of a text that "the allergy" names. `about` is whom the text is about, where it does not say so."""
    wanted, spans = _words(thing), parts_of(text)
    if not wanted:
        return [], Fit.NONE
    if not all(_has(word, _words(f"{text} {about}")) for word in wanted):
        matters = posts.gist(thing).matters
        whose = (
            wanted - _words(" ".join(other_names(thing))) if language_of(thing) == language_of(text) else frozenset()
        )
        found = [(start, end) for start, end in spans if matters & posts.gist(text[start:end]).matters]
        found = found if whose <= _words(f"{text} {about}") else []
        return found, Fit.LOOSE if found else Fit.NONE

    def rank(span: Span) -> tuple[bool, int]:
        """In "Mia's allergy" the last word says what is meant, and the first only whose."""
        words = _words(text[span[0] : span[1]])
        return _has(_last_word(thing, wanted), words), sum(_has(word, words) for word in wanted)

    best = max(map(rank, spans), default=(False, 0))
    found = [span for span in spans if rank(span) == best and best[1]]
    if not found or privacy.nearness(text, thing) == Nearness.ANOTHERS:
        return [], Fit.NONE
    sure = all(_is_just(thing, text[start:end]) for start, end in found)
    return found, Fit.SURE if sure else Fit.LOOSE


def _is_just(thing: str, part: str) -> bool:
    """It is whose they said, it is not "my email address" for "my address", and nothing else comes with it."""
    matters, near = posts.gist(thing).matters, privacy.nearness(part, thing)
    is_theirs = near >= Nearness.UNOWNED or (near == Nearness.OWN_OF_A_KIND and bool(matters - {"home"}))
    return is_theirs and is_one_thing(part)


def is_one_thing(text: str) -> bool:
    """Dictation runs clauses together, as in "朵朵花生过敏我下周要搬家"."""
    return size(text) <= _ONE_THING and len(posts.gist(text).matters) < 2 and not cues.RUNS_ON.search(text)


@lru_cache(maxsize=2000)  # a post is compared with every shared line many times over
def _words(text: str) -> frozenset[str]:
    """Its words, and its Chinese characters."""
    return frozenset(word for word in subject(simplified(text)) if len(word) == 1 or not HAN.match(word))


def _last_word(thing: str, words: frozenset[str]) -> str:
    folded = simplified(fold(thing))
    return max(sorted(words), key=lambda word: folded.rfind(word[:_STEM]))


def _has(word: str, words: frozenset[str]) -> bool:
    if word in words:
        return True
    longer = (sorted((word, other), key=len) for other in words)
    return any(_STEM <= len(one) > len(two) - 3 and one.isalpha() and two.startswith(one) for one, two in longer)


def is_businesslike(text: str) -> bool:
    """It may go with its project: it tells nothing of anybody's life, and judges nobody."""
    personal = common.SENSITIVE.search(text) or common.SOMEONE_ELSE.search(text) or posts.gist(text).matters
    return not personal and not posts.judges(text)


def still_says(text: str, part: str) -> bool:
    """Whether a later wording holds all of a part. "Cashews, not peanuts" does not."""

    def denials(words: str) -> int:
        return len(list(common.NEGATION.finditer(words)))

    has_it = _words(part) <= _words(text) and values.find(part).keys() <= values.find(text).keys()
    about_it = " ".join(each for each in clauses(text) if subject_words(each) & subject_words(part))
    return has_it and denials(about_it) == denials(part)


def besides(text: str, allowed: Sequence[str]) -> str:
    """Without what is `allowed`, and without a request to share that only names it."""
    known = [_words(each) for each in allowed]

    def is_known(part: str) -> bool:
        asked = _read(part)
        words = _words(asked.thing if isinstance(asked, Share) else part)
        return any(all(_has(word, each) for word in words) for each in known)

    parts = [part for clause in clauses(text) for part in cues.AND_ALSO.split(clause) if _words(part)]
    rest = [part for part in parts if not is_known(part)]
    return text if rest == parts else " ".join(rest)


def names(words: str, text: str) -> bool:
    """Whether a text has all of these words."""
    return all(_has(word, _words(text)) for word in _words(words))


def other_names(thing: str) -> list[str]:
    """For looking it up: "allergic" and "过敏" for "the allergy"."""
    return [name for matter in posts.gist(thing).matters for name in posts.names_of(matter)]


def is_own(text: str) -> bool:
    """Nothing in it is quoted, pasted or reported."""
    return len(text) <= _SHORT and voice.surely_own(text) == text.strip()
