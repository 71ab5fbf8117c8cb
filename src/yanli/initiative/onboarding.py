"""Getting to know the owner: offering, asking, and keeping out of the way of work."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from yanli.acts import Act
from yanli.acts.profile import HeardProfile, ProfileScene
from yanli.desk import Desk, Remark
from yanli.initiative import answering, corrections, introductions, just_said, manners, profile, topics
from yanli.initiative.profile import LABELS, PRIVATE, Profile
from yanli.store.turns import Turn
from yanli.text import keywords, quote
from yanli.wording import cue

_OFFERS, _OFFER_GAP = 2, 7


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
    over = all(each in now.answers or each in now.asked for each in LABELS)
    profile.write(desk, replace(now, state="complete" if over or now.state == "complete" else "in_progress"))


def scene(desk: Desk, turn: Turn) -> ProfileScene:
    return ProfileScene()


def apply(desk: Desk, turn: Turn, acts: Sequence[Act], *, groups_see: bool) -> tuple[list[Remark], dict[str, str]]:
    heard = next((each for each in acts if isinstance(each, HeardProfile)), None)
    if not heard or desk.journal.get("acted on") == turn.number:
        return [], {}
    return hear(desk, turn, heard.own, heard.chances, groups_see=groups_see)


def hear(
    desk: Desk, turn: Turn, own: str, chances: Mapping[str, float], *, groups_see: bool
) -> tuple[list[Remark], dict[str, str]]:
    """Returns what the model should do, and the answers that must go to MEMORY.md in place of USER.md, by wording."""
    corrected = corrections.hear(desk, turn, own)
    before = profile.load(desk)
    if corrected and not before.asking:
        return [Remark("onboarding", desk.say("profile_changed", answers=_listed(corrected)))], {}
    asking = _question_put(desk, before, turn)
    working = max(chances["task"], chances["request"], chances["remind"], chances["resume"]) >= 0.5
    found = _found(desk, before, asking, own, chances, working=working)
    wish = next((each for each in introductions.WISHES if found.pop(each, None)), None)
    found = {name: value for name, value in found.items() if name in LABELS}
    deliberate = bool(wish or len(found) > 1 or (found and asking))
    if not (before.state or wish == "start" or ("name" in found and deliberate)):
        return [], {}

    new = {name: value for name, value in found.items() if name not in before.answers or (deliberate and asking)}
    now = replace(before, answers=before.answers | new, turns=before.turns | dict.fromkeys(new, turn.number))
    now = replace(now, asking=None, withheld=groups_see, mode=_MODES.get(wish, now.mode))
    if (new or wish) and (now.state != "complete" or wish == "start"):
        now = replace(now, state="in_progress", asked=[] if wish == "start" else now.asked)
    passed = asking in LABELS and cue("no_answer").fullmatch(own)
    if before.asking and not passed and before.asking not in now.answers:  # it is still to be answered
        now = replace(now, asked=[name for name in now.asked if name != before.asking or now.mode == "drip"])
    interviewing = now.mode == "interactive" and bool(wish == "start" or (asking and len(found) == 1) or passed)
    now, remarks = _next_step(
        desk, now, turn, new if deliberate else {}, interviewing=interviewing, working=working or len(keywords(own)) > 6
    )
    if deliberate or now.state == "complete" != before.state:
        profile.write(desk, now)
    elif now != before:
        profile.save(desk, now)
    return remarks, {f"answer_{name}": new[name] for name in PRIVATE if name in new and groups_see and deliberate}


_MODES: dict[str | None, str] = {"start": "interactive", "later": "drip", "skip": "skip"}


def _question_put(desk: Desk, known: Profile, turn: Turn) -> str | None:
    """The model was told to ask it. Where the host passes replies on, they show whether it did."""
    if not known.asking or known.session != turn.session:
        return None
    reply = just_said.by_agent(desk, turn)
    if not reply or known.asking == "offer" or just_said.questions(reply):
        return known.asking
    return known.asking if topics.topic(reply.text[-300:]) & topics.topic(desk.say(f"ask_{known.asking}")) else None


def _found(
    desk: Desk, known: Profile, asking: str | None, own: str, chances: Mapping[str, float], *, working: bool
) -> dict[str, str]:
    gaps = [name for name in (LABELS if known.state else ["name"]) if name not in known.answers]
    if not (asking or introductions.is_cued(own, ["start", *gaps]) or any(chances[name] >= 0.8 for name in gaps)):
        return {}
    found = introductions.sort(desk.meaning, own, 0.4)
    if "name" not in found and not asking and (len(found) < 3 or working):  # a passing remark has to be plain
        found = {} if cue("question").search(own) else introductions.sort(desk.meaning, own, 1.2)
        return {name: value for name, value in found.items() if name not in {"skip", "later"}}
    if asking == "offer" and not found:
        return {wish: own} if (wish := _wish(own, chances)) else {}
    if (
        asking in LABELS
        and not found.keys() & {"skip", "later"}
        and len(found) < (2 if asking in {"name", "timezone"} else 3)
    ):
        assert asking
        interrupted = (working and asking not in found) or cue("question").search(own)
        fits = not interrupted and introductions.could_answer(asking, own, chances[asking])
        value = introductions.answer(asking, own) if fits else None
        return {asking: value} if value else {}
    return found


def _wish(own: str, chances: Mapping[str, float]) -> str | None:
    """The answer to the offer."""
    word = answering.short_answer(own, chances)
    return {"accept": "start", "snooze": "later"}.get(word, "skip") if word else None


def _next_step(
    desk: Desk, now: Profile, turn: Turn, new: dict[str, str], *, interviewing: bool, working: bool
) -> tuple[Profile, list[Remark]]:
    left = [name for name in LABELS if name not in now.answers and name not in now.asked]
    if now.state == "complete":
        return now, []
    if now.state == "in_progress" and (not left or (_is_enough(now) and not interviewing and now.mode != "drip")):
        focus = next((now.answers[name] for name in ("projects", "goal") if name in now.answers), "")
        done = desk.say("onboarding_done", answers=_listed(now.answers), focus=quote(focus))
        return replace(now, state="complete"), [Remark("onboarding", done)]
    dripping = now.mode == "drip" and not working and not new and manners.is_time_for(desk, "onboarding", 0.8)
    if interviewing or dripping:
        manners.mark(desk, "onboarding")
        told = desk.say("ask_next", question=desk.say(f"ask_{left[0]}"))
        return replace(now, asking=left[0], asked=[*now.asked, left[0]], session=turn.session), [
            Remark("onboarding", told)
        ]
    if new:
        return now, [Remark("onboarding", desk.say("onboarding_saved", answers=_listed(new)))]
    due = not now.offers or manners.is_time_for(desk, "onboarding", _OFFER_GAP)
    if now.mode == "interactive" and not working and now.offers < _OFFERS and due:
        manners.mark(desk, "onboarding")
        offered = replace(now, asking="offer", session=turn.session, offers=now.offers + 1)
        return offered, [Remark("onboarding", desk.say("offer_onboarding"))]
    return now, []


def _is_enough(known: Profile) -> bool:
    """How to write to them can be inferred, so it is not needed."""
    return "name" in known.answers and bool(known.answers.keys() & {"goal", "projects"})


def _listed(answers: Mapping[str, str]) -> str:
    return "; ".join(f"{LABELS[name][0]} {quote(value, 80)}" for name, value in answers.items())
