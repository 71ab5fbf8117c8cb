"""Reports that the thing itself was done, has arrived or is off. In doubt, the item stays open."""

import re
from functools import lru_cache
from itertools import pairwise

from yanli.acts import Act
from yanli.acts.initiative import CommitmentScene, Settle
from yanli.language import values
from yanli.reading.clauses import is_question
from yanli.reading.commitments import provisos
from yanli.reading.commitments.topics import bare, topic
from yanli.reading.cues import common
from yanli.reading.cues import reminders as reminder_cues
from yanli.reading.cues import reports as cues
from yanli.reading.times import moments, phrases
from yanli.store.items import Item
from yanli.text import HAN, fold, subject, terms

_LONGEST = 120  # characters; a report names the thing and little else
_VERBS = (cues.SEEN_TO, cues.ARRIVED, cues.HAPPENED)
# Kinds of deed that people use for each other: 订机票 is settled by 买好了.
_ALIKE = [
    *({"book", "buy"}, {"drop", "send"}, {"drop", "give_back"}, {"hand_in", "send"}),
    *({"pay", other} for other in ("hand_in", "renew", "give_back")),
]


def read(text: str, scene: CommitmentScene) -> list[Act]:
    if not scene.items():
        return []
    found: dict[str, Act] = {}
    for before, clause in pairwise(["", *phrases.parts(text)]):
        report = cues.NOT_NEEDED.sub(" 搞定了 " if HAN.search(clause) else " sorted ", clause.replace("下单", "买"))
        if _is_report(report) and (item := _settled(report, before, scene)):
            found[item.id] = Settle(words=clause.strip(), item=item.id)
        elif (quoted := cues.IS_QUOTED.match(clause)) and not common.NEGATION.search(quoted["who"]):
            answered = f"{quoted['who']}回复了" if HAN.search(clause) else f"{quoted['who']} replied"
            if (item := _settled(answered, "", scene)) and provisos.of(item.text) and not is_question(clause):
                found[item.id] = Settle(words=clause.strip(), item=item.id)
    return list(found.values())


def _settled(clause: str, before: str, scene: CommitmentScene) -> Item | None:
    report, settled = moments.without(clause), []
    names_nothing = not topic(report, cues.ANSWERED, *_VERBS, cues.DEEDS) - set("去出掉上")
    for item in (each for each in scene.items() if each.kind not in {"pattern", "idea"} and not each.repeat):
        words = report
        if names_nothing and topic(before) and topic(before) <= _terms(item.text):  # "The rent? Paid it."
            words = f"{bare(before)}{report}" if HAN.search(report) else f"{report} {bare(before)}"
        is_near = not subject(words).isdisjoint(_terms(item.text)) or cues.SOMEBODY.search(words)
        if is_near and _settles(words, item, is_in_mind=item in scene.just_set):
            settled.append(item)
    # "Paid the bill" does not say which of two bills.
    return min(settled, key=lambda each: each.due or 0) if len({topic(each.text) for each in settled}) == 1 else None


@lru_cache(maxsize=1000)
def _terms(item: str) -> frozenset[str]:
    return frozenset(terms(item))


def settles(clause: str, text: str) -> bool:
    """Whether the clause reports that the thing in this text was done."""
    if not _is_report(clause) or subject(clause).isdisjoint(_terms(text)):
        return False
    return _settles(moments.without(clause), Item("", "task", text, ""), is_in_mind=False)


def says_done(text: str, reminder: str) -> bool:
    """A report that names nothing, as an answer to the reminder: "done", "paid it", "交了"."""
    if not _is_report(text):
        return False
    said = subject(bare(text, cues.SEEN_TO)) | subject(moments.closing(fold(text)))  # not "done for the day"
    if not said:
        return bool(cues.SEEN_TO.search(text) or _deed(fold(text)) == "make")
    verb = said.pop()
    return not said and (_deed(verb) == "make" or _is_same_deed(verb, fold(reminder)))


def _is_report(clause: str) -> bool:
    if len(clause) > _LONGEST or is_question(clause) or cues.HAS_NOT_HAPPENED.search(clause):
        return False
    return any(cue.search(clause) for cue in ((cues.HAPPENED,) if HAN.search(clause) else (*_VERBS, cues.ANSWERED)))


def _settles(report: str, item: Item, *, is_in_mind: bool) -> bool:
    """The owner has done the deed, or what they were waiting for has come."""
    is_done = _is_done_in_chinese if HAN.search(report) else _is_done_in_english
    deed = reminder_cues.ITS_ASIDE.sub("", item.text)
    if (ask := reminder_cues.REMIND.search(deed)) and (what := reminder_cues.WHAT_BEGINS.search(deed[ask.end() :])):
        deed = deed[ask.end() + what.end() :].strip()  # one from before reminders were reworded
    proviso = provisos.of(item.text)
    if proviso and provisos.kind(proviso) == "unless":
        awaited = reminder_cues.UNLESS_I_SAY.sub(" ", reminder_cues.OPENS_A_PROVISO.sub(" ", fold(proviso)))
        awaited = cues.NOT_YET.sub(" ", awaited)
        is_mine = re.match(r"\W*(?:i\b|we\b|我)", awaited) and not cues.RECEIVED.search(awaited)
        if is_done(report, awaited, item.text) if is_mine else _has_come(report, awaited, item.text, is_in_mind):
            return True
    chase = cues.CHASES.search(deed)
    if chase and not cues.GIVEN.search(proviso) and _has_come(report, fold(deed[chase.end() :]), item.text, is_in_mind):
        return True
    return not re.search("给我|給我", report) and is_done(report, deed, item.text)


def _has_come(report: str, awaited: str, item: str, is_in_mind: bool) -> bool:
    """Someone else has answered, or has sent or done the very thing."""
    verbs = (cues.ANSWERED, cues.GIVEN, cues.ARRIVED)
    verb = next((found for cue in verbs if (found := cue.search(report))), None) or cues.HAPPENED.search(report)
    if not verb:
        return False
    if len(very_words := "".join(bare(awaited).split())) > 1 and HAN.search(very_words) and f"{very_words}了" in report:
        return not report.lstrip().startswith(("我", "给"))  # 还没发货, and 卖家发货了
    before = re.split("[把将將]", report[: verb.start()])[0]
    wanted = topic(awaited, *verbs, cues.REPLIES)
    if not wanted or reminder_cues.POINTS_BACK.search(awaited):
        wanted |= topic(item, *verbs, cues.REPLIES, cues.CHASES)
    named, doer = topic(report, *verbs, cues.REPLIES), topic(before, *verbs, cues.REPLIES)
    if not cues.RECEIVED.search(report) and verb.re is not cues.ARRIVED.pattern:
        somebody = cues.SOMEBODY.search(before)
        is_the_one = doer & wanted or (somebody and not doer and (is_in_mind or _has_pronoun(item, somebody[0])))
        if not is_the_one or re.match(r"\W*(?:i\b|we\b|我[把给給跟已刚剛]|[给給跟])", before):
            return False
    elif not named & wanted:
        return False
    thing = _last_word(bare(awaited, *verbs, cues.REPLIES))
    has_thing = thing in terms(report) and not _is_another(report, awaited, thing)
    only_that = not _besides(bare(report, *verbs, cues.REPLIES), item)
    waits_for_more = any(cue.search(awaited) for cue in (cues.GIVEN, cues.ARRIVED, cues.FOR_A_THING))
    waits_for_a_word = (cues.REPLIES.search(awaited) and not cues.GIVEN.search(awaited)) or not waits_for_more
    if verb.re is cues.ANSWERED.pattern:
        return bool(waits_for_a_word or (has_thing and len(named & wanted) > 1))
    if verb.re is cues.HAPPENED.pattern:  # "unless the bank approves it"
        shared = set(terms(verb[0] if verb[0].isascii() else report[: verb.start()][-2:])) & subject(awaited)
        return only_that and bool(shared) and (verb[0].isascii() or _letters(awaited)[-1:] == _letters(report)[-1:])
    return only_that or (has_thing and not doer >= {thing} and bool(doer or cues.RECEIVED.search(report)))


def _has_pronoun(item: str, pronoun: str) -> bool:
    forms = {"she": {"she", "her"}, "he": {"he", "him"}, "they": {"they", "them"}}.get(pronoun, {pronoun})
    return not forms.isdisjoint(terms(item))


def _besides(report: str, item: str) -> set[str]:
    """What the report names that the item does not. One stray Chinese character says nothing."""
    extra = {word for word in subject(report) - _terms(item) if word.isascii() or len(word) == 1}
    return extra if len(extra) > 1 or all(map(str.isascii, extra)) else set()


def _last_word(text: str) -> str:
    """The noun that a phrase is about: its last word, or its last two Chinese characters."""
    words = [word for word in terms(text) if word in subject(text)]
    pairs = [word for word in words if len(word) > 1]
    return (pairs or words or [""])[-1]


def _is_another(report: str, item: str, noun: str) -> bool:
    """ "The water bill" is not "the electricity bill", and "a flight alert" is no flight."""
    if noun.isascii():
        ours, theirs = ({word for word, last in pairwise(terms(each)) if last == noun} for each in (report, item))
        only_in_report = topic(" ".join(ours)) - _terms(item)
        only_in_item = topic(" ".join(theirs - set(terms(item)[:1]))) - set(terms(report))
        follows = (word for first, word in pairwise(terms(report)) if first == noun)
        names_more = any(topic(word, *_VERBS, cues.GIVEN, cues.STANDS_FOR_IT) - _terms(item) for word in follows)
        return bool(only_in_report and only_in_item) or names_more
    said, meant = ("".join(_letters(each.partition(noun)[0])[-1:]) for each in (report, item))
    return len(said) == len(meant) == 1 and said not in item


def _is_done_in_english(report: str, deed: str, item: str) -> bool:
    names, words, deed = subject(" ".join(values.names(item))), subject(item), fold(deed)
    its_own, whom = _apart(bare(deed))
    if not topic(" ".join(its_own), cues.DEEDS, cues.WAITS_FOR):
        its_own |= whom or words
    noun = _last_word(re.split(r"(?<=\w) (?:about|for|to|with|from|at|on|in|and)\b", bare(deed, cues.DEEDS).strip())[0])
    for verb in (found for cue in _VERBS for found in cue.finditer(report)):
        before, after = report[: verb.start()], report[verb.end() :]
        named, for_whom = _apart(bare(f"{before} {after}"))
        if not named & its_own or (whom and for_whom and not for_whom & words):
            continue
        # Whoever stands before the verb may be the one who did it: "Mum called", "Marta sent the invoice".
        doer = topic(before) if {"been", "was", "i", "we", "i've"}.isdisjoint(before.split()) else frozenset()
        if before.rstrip().endswith(("'s", " is")) and not topic(after) and not cues.TO_A_PERSON.match(deed):
            doer = frozenset()  # "the MOT's booked"
        if not named <= words:
            other_matter = " about " in deed and " about " in after and not topic(after.split(" about ")[1]) & words
            is_talked_of = " about " not in deed and noun in terms(after.partition(" about ")[2])
            if noun not in named or is_talked_of or _is_another(f"{before} it {after}", deed, noun) or other_matter:
                continue
            if (doer and not doer & words) or common.SOMEONE_ELSE.search(before) or cues.SOMEBODY.search(before):
                continue
        is_a_person = (
            cues.TO_A_PERSON.match(deed) or doer <= whom | names or all(map(common.SOMEONE_ELSE.fullmatch, doer))
        )
        is_a_noun = re.match("(?:the|my|our) ", deed) or terms(deed)[0] in named  # "the rent", and not "pay the rent"
        has_come = cues.ARRIVED.fullmatch(verb[0]) and named <= subject(deed if is_a_noun else _awaited(deed))
        any_will_do = is_a_noun and _deed(verb[0]) not in {None, "book"}
        was_done = cues.HAPPENED.fullmatch(verb[0]) and (any_will_do or _is_same_deed(verb[0], deed))
        if has_come or ((cues.SEEN_TO.fullmatch(verb[0]) or was_done) and not (doer and is_a_person)):
            return True
    return False


def _apart(text: str) -> tuple[set[str], set[str]]:
    """The words for the thing, and for whom it is for."""
    beside = next((each for each in cues.CIRCUMSTANCE.finditer(text) if subject(text[: each.start()])), None)
    if not beside:
        return subject(text), set()
    return subject(text[: beside.start()]), subject(beside[0]) if beside["whom"] else set()


def _is_done_in_chinese(report: str, deed: str, item: str) -> bool:
    """There are no spaces to go by. A report with characters that the item lacks has to have its noun and its verb."""
    deed, report = "".join(bare(deed).split()), "".join(report.split())
    whom = cues.CIRCUMSTANCE.search(deed)
    if whom and whom["person"] and report.startswith(whom["person"]):  # it was they who did it
        return False
    named, wanted = _letters(cues.ARRIVED.sub("", cues.SEEN_TO.sub("", report))), _letters(deed)
    deeds = {each for each in wanted if len(each) > 1}
    named = [next((own for own in deeds if {own, each} in _ALIKE), each) for each in named]
    if not set(named) <= set(wanted):
        noun = _last_word(cues.DEEDS.sub(" ", deed if not whom or whom["person"] else deed[: whom.start()]))
        verbs = deeds or set(wanted[:1])
        done = (each[0] for each in cues.DONE_IN_CHINESE.finditer(report.replace(noun, "", 1)))
        was_done = any({own, each} in _ALIKE or own == each for did in done for each in _letters(did) for own in verbs)
        who = common.SOMEONE_ELSE.search(report[:4]) or cues.SOMEBODY.match(report)
        by_another = who and who[0] not in item and not re.search("[帮幫替]我", report)
        for_another = whom and (other := cues.CIRCUMSTANCE.search(report)) and not subject(other[0]) & subject(whom[0])
        is_the_thing = noun and noun in report and not _is_another(report, deed, noun) and not for_another
        return bool(is_the_thing and not by_another and (was_done or cues.SEEN_TO.search(report)))
    if deeds & set(named) or (named and set(named) == set(wanted)):
        return bool(set(named) - deeds)
    seen_to = cues.SEEN_TO.search(report)
    if seen_to and named and deed.endswith(seen_to[0][0] + "".join(named)):  # 办卡, and 卡办好了
        return True
    if len(named) < 2 or set(named) <= set(whom[0] if whom else ""):
        return False
    awaited = _letters(cues.ARRIVED.sub("", _awaited(deed)))
    has_its_verb = not deeds and wanted[0] in named and wanted[-1] in named
    return bool(
        has_its_verb or cues.SEEN_TO.search(report) or (cues.ARRIVED.search(report) and awaited[-1:] == named[-1:])
    )


def _letters(text: str) -> list[str]:
    """Each character that says something. A common verb is given as the name of its deed."""
    letters = re.findall(r"\w", cues.HAPPENED.sub("", bare(text)))
    return [_deed(each) or each for each in letters if (subject(each) or _deed(each)) and each not in "掉去上哈"]


def _awaited(item: str) -> str:
    """That the parcel came settles chasing it, and not paying for it."""
    return parts[-1] if len(parts := cues.WAITS_FOR.split(item)) > 1 else ""


def _deed(words: str) -> str | None:
    return found.lastgroup if (found := cues.DEEDS.search(words)) else None


def _is_same_deed(verb: str, item: str) -> bool:
    kind, kinds = _deed(verb), {each.lastgroup for each in cues.DEEDS.finditer(item)}
    return kind in kinds or any({kind, each} in _ALIKE for each in kinds) or terms(verb)[-1] in terms(item)
