"""Which turns of a host's transcript the journal lacks, and may be given."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeVar

from yanli import events as e
from yanli.desk import Desk
from yanli.engine import withholding
from yanli.engine.withholding import Past
from yanli.memory import alignment
from yanli.memory.alignment import Told
from yanli.store import gaps, off_record
from yanli.store.gaps import Heard

Said = TypeVar("Said", e.Message, e.Reply)

_HOOK_LAG = 120  # seconds by which a host's stamp may be moved, to keep a turn between its neighbours


@dataclass(frozen=True)
class Missing:
    turn: Past
    before: Sequence[Past]  # up to two turns, if they may be quoted
    heard_before: Heard | None  # the turn just before it, if the journal had that
    heard_after: Heard | None  # the next turn that the journal had
    message_before: Heard | None
    message_is_missing: bool  # that message too is yet to be stored


def lost_keys(desk: Desk, told: Sequence[e.Message | e.Reply]) -> dict[str, str]:
    """The keys under which these conversations were heard or imported, before their host put their files away."""
    messages = [(each, each.at.timestamp()) for each in told if isinstance(each, e.Message) and each.at]
    if not messages:
        return {}
    with desk.journal.transaction(write=False):
        heard = gaps.messages_between(desk.journal, messages[0][1] - 2 * _HOOK_LAG, messages[-1][1] + 2 * _HOOK_LAG)
    clocks = [datetime.fromisoformat(each.at).timestamp() for each in heard]
    votes = defaultdict[str, Counter[str]](Counter)
    for message, clock in messages:
        same_agent = f"{message.session.rpartition(':')[0]}:"
        for each in heard[bisect_left(clocks, clock - _HOOK_LAG - 1) : bisect_left(clocks, clock + _HOOK_LAG + 1)]:
            if (key := each.session.removeprefix(imported_session(""))).startswith(same_agent):
                was_live = key == each.session
                same = each.text is None or (was_live and bool(each.text) and each.text[:200] in message.text)
                votes[message.session][key] += same or each.ref == message.ref
    return {session: (+counted).most_common(1)[0][0] for session, counted in votes.items() if +counted}


def imported_session(session: str) -> str:
    return f"import:{session}"


def in_conversation(
    desk: Desk, events: Sequence[e.Message | e.Reply], reasons: dict[str | None, str], *, key_is_lost: bool
) -> Iterator[Missing]:
    """Oldest first. `reasons` is given, by ref, why each message that the journal lacks is passed over."""
    session = events[0].session
    with desk.journal.transaction(write=False):
        heard = gaps.heard_in(desk.journal, session, imported_session(session))
    by_ref = {each.ref: each for each in heard if each.ref and each.session != session}
    known = {place: by_ref[each.ref] for place, each in enumerate(events) if each.ref in by_ref}
    if len(known) == len(events):  # an earlier import has taken all of it
        return

    # Turns are named by their place in the transcript. Those heard live have other ids, so they are paired by words.
    talk = withholding.without_secrets(events)
    withheld = withholding.asked_not_to_keep(desk.meaning, talk)
    with desk.journal.transaction(write=False):
        withheld |= {place for place, turn in enumerate(talk) if withholding.is_barred(desk, turn)}
        if key_is_lost:  # so it may be the one that was incognito
            withheld |= {n for n, turn in enumerate(talk) if off_record.was_incognito(desk.journal, None, turn.clock)}
    rest, taken = [place for place in range(len(talk)) if place not in known], set(known.values())
    told = [Told(talk[place].role, talk[place].text, talk[place].clock, place in withheld) for place in rest]
    known |= {rest[n]: each for n, each in alignment.align(told, [x for x in heard if x not in taken]).items()}

    # Live capture knew best: what it kept stands, and what it left out stays out.
    withheld = {place for place in withheld if place not in known or not known[place].text}
    withheld |= {place for place, each in known.items() if each.text is None}
    withheld |= {place for place, turn in enumerate(talk) if turn.event.sender == "system"}

    following: dict[int, Heard | None] = {len(talk): None}
    for place in reversed(range(len(talk))):
        following[place] = known.get(place) or following[place + 1]
    message = -1  # the place of the last one
    for place, turn in enumerate(talk):
        if turn.role == "reply" and (message in withheld or _is_changed(talk[message], known.get(message))):
            withheld.add(place)
        if place not in known and place not in withheld and turn.text:
            before = [] if withheld & {place - 2, place - 1} else talk[max(0, place - 2) : place]
            # A host's quotation of an earlier message would bring back what was withheld.
            bare = replace(turn, sent=turn.text) if withheld else turn
            lacks_it = message >= 0 and message not in known and bool(talk[message].text)
            yield Missing(bare, before, known.get(place - 1), following[place], known.get(message), lacks_it)
        elif turn.role == "message" and not (place in known and known[place].text):
            is_kept_out = place in withheld or turn.has_private
            reason = "automatic" if turn.event.sender == "system" else "withheld" if is_kept_out else "wordless"
            reasons[turn.event.ref] = reason
        message = place if turn.role == "message" else message


def _is_changed(message: Past, heard: Heard | None) -> bool:
    """Some of it was private, or has been forgotten. The reply may repeat that."""
    return message.has_private or bool(heard and len(heard.text or "") < len(message.text) * 0.9)


def as_imported(event: Said, missing: Missing) -> Said:
    return replace(event, session=imported_session(event.session), at=_moment(missing), imported=True)


def _moment(missing: Missing) -> datetime | None:
    """The host's stamp and our own may differ by enough to swap two turns."""
    at, before, after = missing.turn.event.at, missing.heard_before or missing.message_before, missing.heard_after
    for neighbour, keep in ((before, max), (after, min)):
        if at and neighbour and abs((theirs := datetime.fromisoformat(neighbour.at)) - at).total_seconds() < _HOOK_LAG:
            at = keep(at, theirs.astimezone(at.tzinfo))
    return at
