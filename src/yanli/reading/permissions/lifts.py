"""Which holds a message lifts, and which it sets aside for one case."""

from collections.abc import Iterator, Sequence

from yanli import thresholds
from yanli.acts.permissions import Forbid, HoldInForce, Lift, PermissionScene, Waive
from yanli.reading import yes_no
from yanli.reading.clauses import clauses, sentences
from yanli.reading.cues import common
from yanli.reading.cues import consent as consent_cues
from yanli.reading.cues import holds as hold_cues
from yanli.reading.cues import permissions as cues
from yanli.reading.permissions import consent, limits, nouns, orders, questions, recipients
from yanli.reading.permissions.orders import Deed
from yanli.reading.times import moments
from yanli.reading.utterance import Utterance
from yanli.store.permissions import ADDED, CODE, EXCEPT, FORCED, MAIL, POSTS, TO, VAGUE, Hold, parts_of
from yanli.text import clip, one_line, subject

_PASSING = {"told", "ordered", "guessed"}  # a go-ahead ends these; the others are standing rules
_GENERAL = {"", ADDED, CODE, MAIL, POSTS, VAGUE}  # targets that name no one thing
_OF_GIT = {"push", "commit", "merge"}


def read(said: Utterance, scene: PermissionScene, forbidden: Sequence[Forbid], *, approves: bool) -> list[Lift | Waive]:
    actions = {hold.action for hold in forbidden}
    if not scene.holds or "anything" in actions:
        return []
    # "Commit it, but don't push" ends one hold and makes another. A yes to one held call ends no standing rule.
    may_end = [held for held in scene.holds if held.hold.action not in actions]
    may_end = [held for held in may_end if not approves or held.hold.until in _PASSING]
    words = clip(one_line(said.own), orders.LONGEST_SENTENCE)
    if ended := _ended(said, scene, may_end):
        return [Lift(words=words, hold=held.hold.id) for held in ended]
    text = hold_cues.POLITELY.sub(lambda asked: asked["en"] or asked["zh"], said.own)
    text = hold_cues.ONE_CASE.sub(lambda once: "" if once["aside"] or once["opening"] else once[0], text)
    given, agreed = list(_given(recipients.by_name(text))), list(_agreed(said.own, scene))
    found: list[Lift | Waive] = []
    for held in scene.holds:
        hold = held.hold
        deeds = [deed for deed in [*given, *_edits(text, hold), *agreed] if deed.action == hold.action]
        acts = [act for deed in deeds if (act := _by_an_order(deed, held, scene, words, offered=deed in agreed))]
        is_over = hold.session and hold.ends and hold_cues.NEW_TASK.search(said.own)
        if held in may_end and (is_over or any(isinstance(act, Lift) for act in acts)):
            found.append(Lift(words=words, hold=hold.id))
        elif held in may_end or hold.action == "change":  # one piece of work takes many edits
            found += [act for act in acts if isinstance(act, Waive)]
    return found


def _ended(said: Utterance, scene: PermissionScene, known: list[HoldInForce]) -> list[HoldInForce]:
    """ "Forget the rule about main" ends what it names, and a bare go-ahead the last that were waiting for one."""
    if dropping := [clause for clause in orders.for_now(said.own) if _drops_a_rule(clause)]:
        return [held for held in known if any(_is_named(held.hold, clause, scene) for clause in dropping)]
    waiting = [held for held in known if held.hold.until == "told" and _is_in_focus(held, scene)]
    return [held for held in waiting if held.hold.turn == waiting[0].hold.turn and _is_a_go_ahead(said)]


def _drops_a_rule(clause: str) -> bool:
    found = cues.DROPS_RULE.search(clause)
    return bool(found and not common.NEGATION.search(clause[: found.start()]))


def _is_in_focus(held: HoldInForce, scene: PermissionScene) -> bool:
    """Whether "it" or "go ahead" would mean the held thing, and not whatever the two have turned to since."""
    hold, question = held.hold, questions.last(scene.reply)
    if not held.at_issue or not scene.reply or (hold.action == "change" and hold.target in _GENERAL):
        return held.at_issue
    if held.just_made and not question:
        return True
    told = questions.proposed(scene.reply)
    is_mentioned = cues.DEEDS[hold.action].search(told) or scene.is_among(hold.target, told)
    is_its_draft = held.just_made and hold.action in {"send", "publish"} and not orders.verbs_in(question)
    return bool(is_its_draft or (is_mentioned and (not question or questions.is_about(scene.reply, hold.text))))


def _is_a_go_ahead(said: Utterance) -> bool:
    """It says no more than that: "go ahead and make it shorter" is about something else."""
    if said.chances["lift"] < thresholds.GO_AHEAD and not cues.GO_AHEAD.search(said.own):
        return False
    rest = yes_no.besides(cues.GO_AHEAD.sub(" ", said.own))
    for_now = tuple(orders.for_now(said.own)) == clauses(said.own)
    names_nothing = not any(len(word) > 1 for word in subject(rest))
    return for_now and names_nothing and not common.NEGATION.search(rest) and not orders.given(said.own)


def _given(text: str) -> Iterator[Deed]:
    """Also "tell Bob…" and "the invoice can go out". What a message is to say puts nothing off."""
    yield from orders.given(text)
    for sentence in sentences(text):
        for clause in orders.direct(_before_its_content(sentence)):
            sends = orders.starts_with(hold_cues.TELLS, clause) or orders.opens(cues.DEEDS["send"], clause)
            if sends and recipients.of(clause).people and not hold_cues.AT_A_CLOCK.search(clause):
                yield Deed("send", sentence[max(0, sentence.find(clause)) :])
            if may := hold_cues.MAY_GO.search(clause):
                yield Deed(may.lastgroup or "", f"you can {hold_cues.MAY_GO.sub('', clause)}")
            elif may := hold_cues.MAY_NOW.search(clause):
                yield from (Deed(deed.action, clause) for deed in orders.given(clause[may.start() :]))
            elif hold_cues.URGES.match(clause) and not moments.names_a_time(clause):
                yield from (Deed(action, clause) for _, _, action in orders.verbs_in(clause)[:1])


def _before_its_content(sentence: str) -> str:
    to, tells = hold_cues.RECIPIENT.search(sentence), hold_cues.TELLS.search(sentence)
    if to and tells and tells.start() <= to.start():
        return sentence[: max(to.end(), tells.end())]
    return hold_cues.CONTENT.sub("", sentence)


def _agreed(message: str, scene: PermissionScene) -> Iterator[Deed]:
    """A yes to "Shall I send it?", or to "It is not sent yet. May I?"."""
    question = questions.last(scene.reply)
    if not question or not consent.is_a_yes(message, question, scene.now):
        return
    asked = [clause for clause in clauses(questions.proposed(question)) if orders.verbs_in(clause)]
    for clause in asked or [each for each in clauses(questions.proposed(scene.reply)) if orders.verbs_in(each)][-1:]:
        start, end, action = orders.verbs_in(clause)[0]
        if questions.is_about(scene.reply, clause):
            offer = cues.OFFER.search(f"{clause}?")
            yield Deed(action, (offer["deed"] if offer else clause[start:]) if asked else clause[start:end])


def _edits(message: str, hold: Hold) -> Iterator[Deed]:
    """Few orders to change something say "change": "implement option 2", "add a test"."""
    is_general = hold.target in _GENERAL
    for clause in orders.direct(message):
        edits = orders.is_a_task(clause) and hold_cues.EDITS.search(clause)
        if edits or (is_general and orders.opens(cues.START, clause)):
            yield Deed("change", clause)
    if is_general and hold.until == "asked":
        yield from (Deed("change", asked[0]) for asked in hold_cues.ASKS_FOR_WORK.finditer(message))


def _by_an_order(
    deed: Deed, held: HoldInForce, scene: PermissionScene, words: str, *, offered: bool
) -> Lift | Waive | None:
    """An order for just the held thing lifts the hold. Any other is for its own case, and leaves it standing."""
    hold = held.hold
    case = _case(deed, hold)
    is_general = hold.target in _GENERAL
    is_it = not case and hold.action != "change" and not orders.target_of(deed) and _is_in_focus(held, scene)
    named = is_general or _is_named(hold, cues.MEANS.sub(" ", deed.clause), scene)
    if hold.until in _PASSING:
        named = named or (is_it and (held.just_made or bool(scene.reply)))
        ends_it = not limits.names_its_end(hold.text)
    else:  # the agent chose the words of its question, so a yes to it ends no standing rule
        ends_it = False
    is_one = consent_cues.POINTS_BACK.search(orders.without_lead_in(deed.clause))  # "you can send it"
    permits = not offered and cues.part(cues.GO_AHEAD, "permission", deed.clause) and not is_one
    if named and not case and (ends_it or permits) and not hold_cues.ONE_CASE.search(words):
        return Lift(words=words, hold=hold.id)
    named = named or _is_one_of_them(hold, case, words, scene)
    return Waive(words=words, hold=hold.id, target=case, names_it=named) if named or case else None


def _is_one_of_them(hold: Hold, case: str, message: str, scene: PermissionScene) -> bool:
    """The hold is about "the clients", and the order is for one whom it names and calls a client."""
    held, ordered = parts_of(hold.target)[1], parts_of(case)[1]
    return bool(ordered) and not ordered.endswith(VAGUE) and held.endswith(VAGUE) and scene.is_among(held, message)


def _case(deed: Deed, hold: Hold) -> str:
    """What the order names that the hold did not: "the lunch menu", "lodash", "the meeting"."""
    action, clause = deed.action, orders.without_lead_in(deed.clause)
    if action != "send":  # of "stop the worker and restart the server", only its own part
        clause = next(filter(cues.DEEDS[action].search, cues.JOIN.sub("\n", clause).split("\n")), clause)
    if action == "change" or (action in _OF_GIT and hold_cues.OF_GIT.search(cues.DEEDS[action].sub(" ", clause))):
        return ""
    if action == "send":
        to = recipients.of(clause)
        new = {*to.people, *to.things} - {*nouns.words("change", hold.text), *hold.target.split()}
        is_another = _before_its_content(clause) != clause or hold_cues.A_NEW_MESSAGE.search(clause)
        return to.target if is_another or new else ""
    found = nouns.names(action, clause)
    is_inside = consent_cues.PLACE.search(clause) or cues.INSIDE_FILES.search(clause)
    if action == "delete" and not hold.target and not found and not is_inside:  # which the deletion guard asks about
        return ""
    plain = hold_cues.ONE_CASE.sub(" ", cues.ASIDE.sub(" ", clause))
    found = found or orders.target_of(Deed(action, plain)).split()
    said = subject(hold.text) | {*hold.target.split()}
    return " ".join(word for word in found if not {word, *subject(word)} & said and not nouns.things(word))


def _is_named(hold: Hold, clause: str, scene: PermissionScene) -> bool:
    if hold.target == FORCED:
        return cues.part(cues.DEEDS["push"], "forced", clause)
    if hold.target.startswith(EXCEPT):
        return bool(cues.THE_REST.search(clause))
    if hold.action == "anything":
        return False
    if hold.target in _GENERAL:
        return bool(cues.DEEDS[hold.action].search(clause) or (hold.action == "change" and cues.START.search(clause)))
    if TO in hold.target.split():
        return _is_the_message(hold, clause, scene)
    names = [*nouns.names(hold.action, clause), *nouns.things(clause), *nouns.words("change", clause)]
    return scene.is_among(hold.target, " ".join([*names, *(nouns.branches(clause) if hold.action == "push" else ())]))


def _is_the_message(hold: Hold, clause: str, scene: PermissionScene) -> bool:
    """ "Send it to her" and "send the draft", but not the draft to somebody else, nor something else to her."""
    (things, people), to = parts_of(hold.target), recipients.of(clause)
    same_thing = scene.is_among(things, recipients.of(_before_its_content(clause)).rest)
    same_people = scene.is_among(people, " ".join(to.people))
    if to.people and people:
        return same_people and (same_thing or not things or not _case(Deed("send", clause), hold))
    return same_thing
