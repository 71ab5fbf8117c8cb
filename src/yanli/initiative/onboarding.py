"""Getting to know the owner: offering, asking, and keeping out of the way of work."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from yanli.acts import Act
from yanli.acts.profile import FIELDS, OFFER, Chat, PassOver, ProfileScene, Tell, Wish
from yanli.desk import Desk, Remark
from yanli.initiative import manners, profile, tracker
from yanli.initiative.profile import LABELS, PRIVATE, Profile
from yanli.language import timezone
from yanli.store import first_run, schedules, turns
from yanli.store.turns import Turn
from yanli.text import quote

_OFFERS = 2
_OFFER_GAP, _DRIP_GAP = 7, 0.8  # days
_RECENT_TURNS = 10


def begin(desk: Desk) -> Profile:
    """Setup calls this. An owner whose USER.md already says enough is not interviewed."""
    known = profile.load(desk)
    if known.state:
        return known
    state = "complete" if _is_enough(known) else "in_progress" if known.answers else "not_started"
    return profile.write(desk, replace(known, state=state))


def record(desk: Desk, name: str, value: str | None) -> None:
    """An answer given outside a chat, or None for a question passed over."""
    known = profile.load(desk)
    now = replace(
        known, answers=known.answers | ({name: value} if value else {}), asked=[*known.asked, name], asking=None
    )
    profile.write(desk, replace(now, state="in_progress" if _left(now) and now.state != "complete" else "complete"))


def scene(desk: Desk, turn: Turn) -> ProfileScene:
    def said_before() -> list[str]:
        latest = turns.latest(desk.journal, turn.session, _RECENT_TURNS)
        return [each.text for each in latest if each.role == "message" and each.number < turn.number]

    known = profile.load(desk)
    asking = known.asking if known.session == turn.session else None
    question = desk.say(f"ask_{asking}") if asking in FIELDS else ""
    is_open = known.state in {"not_started", "in_progress"} and known.mode != "skip"
    sees = bool(asking) and any(
        each.role == "reply" for each in turns.latest(desk.journal, turn.session, _RECENT_TURNS)
    )
    return ProfileScene(desk.now.date(), bool(known.state), is_open, known.answers, asking, question, sees, said_before)


def apply(desk: Desk, turn: Turn, acts: Sequence[Act], *, groups_see: bool) -> tuple[list[Remark], dict[str, str]]:
    """Returns what the model should do, and the answers that must go to MEMORY.md in place of USER.md, by wording."""
    if not turn.private or turn.project:
        return [], {}
    before = profile.load(desk)
    told = [each for each in acts if isinstance(each, Tell) and each.sure]
    wish = next((each for each in acts if isinstance(each, Wish) and each.sure), None)
    answered = {each.field: each.value for each in told if each.how == "answer"}
    changed = {each.field: each.value for each in told if each.how == "change"}
    if not (before.state or told or wish):
        return [], {}

    now = replace(_noted(before, turn, told, wish), withheld=groups_see)
    passed = any(isinstance(each, PassOver) for each in acts)
    if before.asking and before.asking not in now.answers and not passed and now.mode != "drip":
        now = replace(now, asked=[name for name in now.asked if name != before.asking])  # it is to be asked again
    goes_on = bool(wish) or passed or (before.asking is not None and len(answered) == 1)
    chatting = not told and any(isinstance(each, Chat) for each in acts)
    chatting = chatting and not first_run.is_under_way(desk.journal, desk.clock)  # the host has questions of its own
    now, step = _next_step(desk, now, turn, interviewing=goes_on and now.mode == "interactive", chatting=chatting)

    # Hosts put USER.md in the system prompt, so what was said in passing waits for a tick.
    if answered or changed or wish or now.state == "complete" != before.state:
        profile.write(desk, now)
    elif now != before:
        profile.save(desk, now)
    if "timezone" in changed:
        _keep_to_the_clock(desk)
    said = [
        desk.say("profile_changed", answers=_listed(changed)) if changed else "",
        step or (desk.say("onboarding_saved", answers=_listed(answered)) if answered else ""),
    ]
    withheld = {f"answer_{name}": answered[name] for name in PRIVATE if name in answered and groups_see}
    return [Remark("onboarding", each) for each in said if each], withheld


def _noted(known: Profile, turn: Turn, told: Sequence[Tell], wish: Wish | None) -> Profile:
    new = {each.field: each.value for each in told}
    now = replace(known, answers=known.answers | new, turns=known.turns | dict.fromkeys(new, turn.number), asking=None)
    if wish:
        now = replace(now, mode=wish.mode)
    if wish and wish.mode == "interactive":  # even after it was complete, and with what was passed over
        return replace(now, state="in_progress", asked=[])
    begun = wish or any(each.how != "change" for each in told)
    return replace(now, state="in_progress") if begun and now.state != "complete" else now


def _next_step(desk: Desk, now: Profile, turn: Turn, *, interviewing: bool, chatting: bool) -> tuple[Profile, str]:
    """Finish, ask, offer or keep quiet. Returns what to tell the model."""
    if now.state in {"", "complete"}:
        return now, ""
    left, dripping = _left(now), now.mode == "drip"
    if now.state == "in_progress" and (not left or (_is_enough(now) and not interviewing and not dripping)):
        done = desk.say("onboarding_done", answers=_listed(now.answers), focus=quote(now.focus))
        return replace(now, state="complete"), done
    if left and (interviewing or (dripping and chatting and manners.is_time_for(desk, "onboarding", _DRIP_GAP))):
        manners.mark(desk, "onboarding")
        ask = desk.say("ask_next", question=desk.say(f"ask_{left[0]}"))
        return replace(now, asking=left[0], asked=[*now.asked, left[0]], session=turn.session), ask
    may_offer = now.offers < _OFFERS and (not now.offers or manners.is_time_for(desk, "onboarding", _OFFER_GAP))
    if now.mode == "interactive" and chatting and may_offer:
        manners.mark(desk, "onboarding")
        return replace(now, asking=OFFER, session=turn.session, offers=now.offers + 1), desk.say("offer_onboarding")
    return now, ""


def _keep_to_the_clock(desk: Desk) -> None:
    """ "Every day at eight" is at eight in the new place. A single reminder keeps its moment."""
    there = desk.now.astimezone(timezone.owners_zone(desk.settings, desk.journal.workspace) or desk.now.tzinfo)
    for item in tracker.still_open(desk, "reminder"):
        if item.repeat and item.timed and (coming := schedules.next_after(item.repeat, there)):
            tracker.change(desk, item, due=coming.timestamp())


def _left(known: Profile) -> list[str]:
    return [name for name in FIELDS if name not in known.answers and name not in known.asked]


def _is_enough(known: Profile) -> bool:
    """How to write to them can be inferred, so it is not needed."""
    return "name" in known.answers and bool(known.answers.keys() & {"goal", "projects"})


def _listed(answers: Mapping[str, str]) -> str:
    return "; ".join(f"{LABELS[name][0]} {quote(value, 80)}" for name, value in answers.items())
