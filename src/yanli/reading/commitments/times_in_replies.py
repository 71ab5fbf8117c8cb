"""The time of a reminder as the agent puts it: in a reply that confirms it, or in an offer that the owner takes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from yanli.acts import Act
from yanli.acts.initiative import CommitmentScene, Looseness, MoveReminder, Remind, RewordReminder
from yanli.acts.times import Moment
from yanli.errors import YanliError
from yanli.reading import yes_no
from yanli.reading.clauses import clauses, is_question, sentences
from yanli.reading.commitments import answers, edits, new_reminders, provisos, reminder_text, requests, which_time
from yanli.reading.commitments.topics import topic
from yanli.reading.cues import common
from yanli.reading.cues import promises as promise_cues
from yanli.reading.cues import reminders as cues
from yanli.reading.cues import reports as report_cues
from yanli.reading.labels import Chances
from yanli.reading.times import corrections, moments, repeats
from yanli.store.items import Item
from yanli.text import HAN, clip, fold, subject

_READ = 1500  # characters of a reply; a confirmation comes early


def in_reply(reply: str, asked: str, pending: Sequence[tuple[Item, Looseness]], now: datetime) -> list[Act]:
    """`pending` is what the message `asked` has set, or what still lacks a time. The owner's plain words win."""
    told = [
        each for each in sentences(cues.A_GREETING.sub("", reply[:_READ].replace("*", ""))) if not is_question(each)
    ]
    told = [each for each in told if not _only_offers(each)]
    said = [each for each in told if cues.WILL_REMIND.search(each)]
    if not pending:  # the agent has understood a request that the reader has not
        names_one = cues.A_REMINDER.search(asked) and not (is_question(asked) and cues.AN_OLD_ONE.search(asked))
        asks = (requests.the_ask(asked) and not cues.A_REMINDER.search(asked)) or cues.REMIND.search(asked)
        is_wanted = asks or names_one or ((yes := yes_no.read(asked)) and yes.bare)
        is_new = not (cues.STOP.search(asked) or cues.MOVES.search(asked) or promise_cues.ASKS_FOR_WORDS.search(asked))
        new = (act for each in said if is_new and (act := _new(each, asked, now)))
        return [act for act in new if is_wanted or _is_in_their_words(act, asked, now)]
    naming = said or told[:2]
    if not any(_as_a_request(each, now)[1] for each in said) and cues.IS_SET.match(reply):
        said = [clause for each in told[:2] for clause in clauses(each) if _is_only_a_time(clause, now)]
    if not said and told and _is_only_a_time(told[0], now) and not is_question(asked):  # "Every other Friday at 9."
        said = told[:1]
    found: list[Act] = []
    for item, loose in pending:
        meant = [each for each in said if len(pending) == 1 or topic(each) & topic(item.text)]
        times = [(each, when) for each in meant if (when := _as_a_request(each, now)[1])]
        if times and (when := _instead(item, loose, *times[0], now)):
            found.append(MoveReminder(words=times[0][0], item=item.id, when=when))
    for sentence in naming if len(pending) == 1 else ():
        if thing := _what_for(pending[0][0], asked, sentence, now):
            return [*found, RewordReminder(words=sentence, item=pending[0][0].id, text=thing)]
    return found


def _is_in_their_words(reminder: Remind, asked: str, now: datetime) -> bool:
    """The owner has named both the thing and the day, though a slip of the finger may hide their asking."""
    named, thing = moments.moment(asked, now), topic(reminder.text)
    is_that_day = named and reminder.when and not reminder.when.repeat and named.at.date() == reminder.when.at.date()
    return bool(is_that_day and thing) and thing <= topic(asked) and not is_question(asked)


def _only_offers(sentence: str) -> bool:
    """The "not" in "only if you haven't heard" belongs to the reminder's condition."""
    conditions = [each for each in clauses(sentence) if cues.OPENS_A_PROVISO.match(each)]
    for each in conditions:
        if provisos.kind(each) == "unless" and not cues.WILL_REMIND.search(each):
            sentence = sentence.replace(each, " ")
    return bool(cues.ONLY_OFFERS.search(sentence))


def _what_for(item: Item, asked: str, confirmation: str, now: datetime) -> str:
    """Where the owner's words do not name the thing, the agent's say more than the talk before would."""
    own = requests.split(asked, now)
    if not requests.the_ask(asked) or own.noun or cues.WAKES.search(asked):
        return ""
    what, lead_in = (cues.POLITE.sub(" ", each) for each in (own.what, own.lead_in))
    is_the_thing = topic(lead_in) and not topic(what) and len(clauses(lead_in)) == 1  # "dentist at 3, remind me at 2"
    if is_the_thing or not reminder_text.needs_context(reminder_text.thing_in(own, own.when, now)):
        return ""
    time, colon, _ = confirmation.replace("：", ": ").partition(": ")  # "Tomorrow at 8: print the form"
    clause = confirmation if colon and _is_only_a_time(time, now) else ""
    thing = _as_a_request(next(filter(cues.WILL_REMIND.search, clauses(confirmation)), clause), now)[0]
    is_about_it = not topic(f"{lead_in} {what}") or subject(thing) & subject(f"{lead_in} {what}")
    own_words = topic(
        reminder_text.thing_in(own, own.when, now), cues.POINTS_BACK, report_cues.DEEDS, report_cues.CHASES
    )
    says_more = own_words <= topic(thing) and topic(thing) - topic(what)
    if not (is_about_it and says_more) or cues.POINTS_BACK.search(thing):
        return ""
    return reminder_text.bracketed(thing, provisos.of(item.text))


def in_an_offer(text: str, scene: CommitmentScene) -> list[Act]:
    """A bare yes to "Shall I remind you on Friday at 9?"."""
    if not yes_no.takes_offer(text, offer := answers.open_question(scene)):
        return []
    lacking = [each for each in scene.just_set if each.due is None]
    if len(lacking) == 1 and (when := _as_a_request(offer, scene.now)[1]):
        return [MoveReminder(words=text, item=lacking[0].id, when=when)]
    if scene.just_set or not scene.said or not cues.WILL_REMIND.search(offer):
        return []
    return [act] if (act := _new(offer, scene.said.brief, scene.now, words=text)) else []


def after_a_yes(text: str, chances: Chances, scene: CommitmentScene) -> list[Act]:
    """ "Yes, Monday at 9, ring the bank", to "Shall I set a reminder?". What it leaves out is taken from the offer."""
    answer, offer, now = yes_no.read(text), answers.open_question(scene), scene.now
    if not answer or answer.kind != "yes" or scene.just_set or is_question(text) or common.NEGATION.search(text):
        return []
    if not cues.WILL_REMIND.search(offer) and not cues.A_REMINDER.search(offer):
        return []
    plain = offer.replace("要不要", "要").replace("用不用", "要").replace("需不需要", "要")  # their 不 stops nothing
    if any(cue.search(plain) for cue in (cues.STOP, cues.MOVES, cues.AN_OLD_ONE, cues.OF_A_PROGRAM)):
        return []
    rest = text[-len(answer.rest) :] if fold(text[-len(answer.rest) :]) == answer.rest else answer.rest
    has_a_thing = topic(rest, cues.POLITE)
    is_news = cues.A_STATEMENT.search(rest) and not requests.opening(rest)
    if not repeats.names_any(rest, now) or (has_a_thing and (is_news or not moments.names_a_time(rest))):
        return []
    asked = new_reminders.read(f"提醒我{rest}" if HAN.search(rest) else f"remind me {rest}", chances, scene)
    found = [replace(each, words=text) for each in asked if isinstance(each, Remind) and each.when]
    thing, offered = _as_a_request(offer, now)
    if offered and len(found) == 1:
        with suppress(YanliError):
            when = corrections.corrected(offered, rest, now) or found[0].when
            return [replace(found[0], when=when, text=thing if topic(thing) and not has_a_thing else found[0].text)]
    return [*found]


def wants_a_reminder(message: str, reply: str) -> bool:
    """It asks for one, or says yes to the `reply` before it, which has offered one."""
    if yes_no.is_yes(message) and any(map(cues.ANY_REMINDING.search, sentences(reply[-_READ:])[-2:])):
        return True
    asks = requests.meant(cues.REMIND, message) or requests.meant(cues.ANY_REMINDING, message)
    return bool(asks) and not cues.STOP.search(message)


def _new(sentence: str, asked: str, now: datetime, words: str = "") -> Remind | None:
    thing, when = _as_a_request(sentence, now, asked)
    if not when or not topic(f"{thing} {asked}"):
        return None
    return Remind(words=words or sentence, text=thing if topic(thing) else clip(asked, 200), when=when)


def _as_a_request(sentence: str, now: datetime, earlier: str = "") -> tuple[str, Moment | None]:
    """It is read as the owner's own asking would be. `earlier` is what "an hour before" counts back from."""
    ask = "提醒我" if HAN.search(sentence) else "remind me"
    if found := cues.WILL_REMIND.search(sentence):
        inside = " ".join(found[0][start:end] for start, end in requests.times_in(found[0], now))
        sentence = f"{sentence[: found.start()]}{ask} {inside}{sentence[found.end() :]}"
    request = requests.split(sentence if found else f"{ask} {sentence}", now)
    with suppress(YanliError):
        when = which_time.of(request, earlier if moments.ahead(request.when) else "", now)
        # A time that only says which thing is meant, as in "to book the flight for Friday", is not confirmed.
        last = requests.closing(request.what.rstrip(" .!。！"))
        is_its_own = repeats.names_any(f"{request.when} {request.proviso}", now) or when.event
        if not is_its_own and (not repeats.names_any(last, now) or request.what.partition(last)[0].endswith("for ")):
            return "", None
        return reminder_text.thing_in(request, when.words, now), next(iter(which_time.read(when, now)), None)
    return "", None


def _is_only_a_time(clause: str, now: datetime) -> bool:
    return not topic(cues.IS_SET.sub("", clause)) and repeats.names_any(clause, now)


def _instead(item: Item, loose: Looseness, words: str, told: Moment, now: datetime) -> Moment | None:
    if item.due is None:
        return told
    old = edits.moment_of(item, now)
    is_exact = which_time.is_exact(words)
    says_it_back = old.timed and f"{told.at:%I:%M}" == f"{old.at:%I:%M}"
    if says_it_back and not cues.HALF_OF_THE_DAY.search(words):  # "at 11:45" need not be the next 11:45
        told = replace(told, at=told.at.replace(hour=old.at.hour))
    if old.repeat:
        return corrections.corrected(old, f"at {told.at:%H:%M}", now) if is_exact and loose == "hour" else None
    if loose == "day":
        if not moments.names_a_day(words) and not moments.length(words):
            return corrections.corrected(old, words, now) if is_exact else None
        is_vague = not is_exact and not any(map(str.isdigit, words)) and cues.VAGUE_DAY.search(words)
        return None if is_vague or (told.at.date() == old.at.date() and not is_exact) else told
    if loose == "hour":
        at = datetime.combine(old.at, told.at.time(), now.tzinfo)
        is_that_day = at == told.at or not moments.names_a_day(words)
        return Moment(at, True) if is_exact and is_that_day and at > now and not moments.length(words) else None
    other_half = abs(told.at.hour - old.at.hour) == 12 and told.at.minute == old.at.minute
    return told if loose == "half" and other_half and cues.HALF_OF_THE_DAY.search(words) else None
