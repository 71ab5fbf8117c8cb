"""Letting a group know something, and taking that back. Only a sure request, or the answer to a question, shares."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from yanli.acts import Act
from yanli.acts.memory import Replace, State
from yanli.acts.sharing import Fit, ListShared, NameGroup, Offer, Share, Unshare
from yanli.desk import Desk, Remark
from yanli.effects import projects
from yanli.errors import YanliError
from yanli.events import Event
from yanli.memory import capture, daily_log, groups, history, scope, shareable, shared
from yanli.memory.shareable import Meant, Part
from yanli.reading import sharing
from yanli.reading.utterance import Utterance
from yanli.store import acts as stored
from yanli.store import facts, shares, turns
from yanli.store.facts import Fact
from yanli.store.journal import new_id
from yanli.store.shares import Grant, Group
from yanli.store.turns import Turn
from yanli.text import one_line, quote

_JUST_NOW = 300  # seconds
_QUOTED = 8  # texts in one line for the owner


@dataclass(frozen=True)
class Plan:
    groups: Sequence[Group]
    group_is_sure: bool
    meant: Meant

    @property
    def is_sure(self) -> bool:
        return self.group_is_sure and self.meant.sure


@dataclass(frozen=True)
class Listed:
    id: str
    group: str
    name: str  # of the group, for a person
    text: str  # empty where it stands for a project
    project: str | None
    at: str


def without_requests(acts: Sequence[Act]) -> list[Act]:
    """As a fact or a rule, "the family group may know" would outlive its revoking."""
    requests = [each.words for each in acts if isinstance(each, Share | NameGroup) and each.sure]
    kept: list[Act] = []
    for act in acts:
        if not isinstance(act, State | Replace) or not any(words in act.words for words in requests):
            kept.append(act)
        elif spans := sharing.parts_of(act.words):
            kept.append(replace(act, words=act.words[spans[0][0] : spans[-1][1]]))
    return kept


def apply(
    desk: Desk, event: Event[object], turn: Turn, said: Utterance, acts: Sequence[Act], kept: Sequence[Fact]
) -> tuple[list[Remark], list[str]]:
    """Returns what the agent is told, which a group may see, and what only the owner is."""
    here = None if event.private else shares.chat_of(desk.journal, event.session)
    _add_to_projects(desk, kept)
    told, remarks = _end_what_changed(desk), list[str]()
    for act in acts:
        if isinstance(act, NameGroup) and act.sure and here:
            shares.name_group(desk.journal, here, act.name)
            remarks.append(desk.say("group_named", name=quote(act.name)))
        elif isinstance(act, ListShared) and here:
            remarks.append(desk.say("shared_list_here"))
        elif isinstance(act, ListShared):
            told.append(describe(desk))
        elif isinstance(act, Unshare) and (ended := unshare(desk, act, here)):
            told.append(ended)
            remarks += [desk.say("unshared_here")] * bool(here)
    requests = [each for each in acts if isinstance(each, Share)]
    plans = [(each, plan(desk, each, turn, here)) for each in requests] or _answered(desk, turn, said, here)
    for request, found in plans:
        if request.sure and found.is_sure:
            told.append(grant(desk, event, found, request.group))
            remarks += [desk.say("now_shared_here")] * bool(here)
        elif _is_worth_asking(desk, request, found, here):
            told.append(question(desk, request, found))
            remarks.append(desk.say("ask_what_to_share" if event.private else "ask_what_to_share_here"))
            _note_offer(desk, turn, request, found, private=event.private)
    return [Remark("tracked", each) for each in remarks], told


def off_the_record(desk: Desk, event: Event[object], said: Utterance) -> list[str]:
    """Taking back needs no words kept, so it still works. A group may hear what this returns."""
    here = None if event.private else shares.chat_of(desk.journal, event.session)
    told = []
    for act in sharing.read(said):
        if isinstance(act, Unshare) and (ended := unshare(desk, act, here)) and not here:
            told.append(ended)
        elif isinstance(act, Share) and act.sure and not act.titled:
            told.append(desk.say("share_off_record"))
    return told


def plan(desk: Desk, request: Share, turn: Turn, here: str | None) -> Plan:
    found, fit = groups.named(desk, request.group, here)
    return Plan(found, fit == Fit.SURE, shareable.find(desk, request, turn))


def _is_worth_asking(desk: Desk, request: Share, found: Plan, here: str | None) -> bool:
    """ "The doctor may know" is about no chat, and "share the slides with the group" about no memory."""
    names_a_group = bool(groups.named(desk, request.group, here)[1])
    if request.titled or not request.sure:
        return bool(found.meant and found.groups) and (names_a_group or not request.titled)
    return True


def _note_offer(desk: Desk, turn: Turn, request: Share, found: Plan, *, private: bool) -> None:
    """In a group nothing private can be read out, so an answer there can only settle which group it is."""
    offered = found.meant.parts if private or found.meant.sure else ()
    offer = Offer(
        **vars(replace(request, sure=False)),
        chats="\n".join(each.chat for each in found.groups),
        checksums=" ".join(shares.checksum(each.text) for each in offered),
    )
    stored.add(desk.journal, turn.number, [offer], desk.meaning.reader)


def _answered(desk: Desk, turn: Turn, said: Utterance, here: str | None) -> list[tuple[Share, Plan]]:
    """The request of the message before, if this one says yes to it or chooses among what was offered."""
    before = turns.owners_messages(desk.journal, turn.session, 0, turn.number, 1)
    offers = stored.of_kind(desk.journal, before[0].number, Offer) if before else []
    if len(offers) != 1:
        return []
    [offer] = offers
    among = [each for each in shares.groups(desk.journal) if each.chat in offer.chats.split("\n")]
    meant = shareable.find(desk, offer, before[0])
    parts = [each for each in meant.parts if shares.checksum(each.text) in offer.checksums.split()]
    names = [offer.group, *(each.title for each in among), *(each.text for each in parts)]
    if (choice := sharing.answer(said, names)) is None or not (parts or (meant.project and not meant.parts)):
        return []
    request = Share(words=offer.words, group=offer.group, thing=offer.thing, kind=offer.kind)
    if not choice:
        return [(request, Plan(among, len(among) == 1, replace(meant, parts=parts, sure=True)))]
    named, fit = groups.named(desk, choice, here)
    if fit and len(named) == 1 and named[0] in among:
        return [(request, Plan(named, True, replace(meant, parts=parts)))]
    chosen = [each for each in parts if sharing.names(choice, each.text)]
    group_is_sure = groups.named(desk, offer.group, here)[1] == Fit.SURE
    return [(request, Plan(among, group_is_sure, Meant(chosen, sure=len(chosen) == 1)))] if chosen else []


def question(desk: Desk, request: Share, found: Plan) -> str:
    """Why nothing is shared yet, and what would settle it."""
    if not found.groups:
        return desk.say("share_no_group")
    if not found.meant:
        return desk.say("share_no_thing")
    where = ", ".join(map(groups.label, found.groups[:_QUOTED]))
    key = "share_which_group" if len(found.groups) > 1 else "share_which" if found.meant.parts[1:] else "share_confirm"
    return desk.say(key, what=what(desk, found.meant), group=where)


def what(desk: Desk, meant: Meant) -> str:
    texts = _quoted(desk, [shared.with_who(desk, each.fact, each.text) for each in meant.parts])
    return desk.say("a_project", name=scope.name_of(meant.project), texts=texts or "-") if meant.project else texts


def _quoted(desk: Desk, texts: Sequence[str]) -> str:
    more = [desk.say("and_more_shared", count=len(texts) - _QUOTED)] if len(texts) > _QUOTED else []
    return ", ".join([*map(quote, texts[:_QUOTED]), *more])


def grant(desk: Desk, event: Event[object], found: Plan, name: str) -> str:
    """From now on, `name` is what the owner calls that group."""
    [group], project = found.groups, found.meant.project
    if name and name != group.chat:
        shares.name_group(desk.journal, group.chat, name)
    opened = (each.project for each in shares.of_projects(desk.journal) if each.chat == group.chat)
    if project and not any(projects.same(project, each) for each in opened):
        shares.add(desk.journal, Grant(new_id(), group.chat, desk.at, project))
    parts = [each if each.fact else _as_a_fact(desk, event, each.text) for each in found.meant.parts]
    add(desk, group.chat, parts, project)
    return desk.say("now_shared", what=what(desk, found.meant), group=groups.label(group))


def _as_a_fact(desk: Desk, event: Event[object], text: str) -> Part:
    """So that it can be corrected and forgotten like any other."""
    note = replace(history.new_turn(desk, event, "note", one_line(text), "owner"), private=True, project=None)
    turn = history.add_note(desk, note)
    fact = capture.new_fact(desk, turn, turn.text, "", "lasting", "owner")
    if not (repeat := capture.repeat_of(desk, fact)):
        capture.add(desk, fact)
    daily_log.add(desk, turn)
    return Part((repeat or fact).text, repeat or fact)


def add(desk: Desk, chat: str, parts: Sequence[Part], project: str | None) -> None:
    had = {each.grant.checksum for each in shared.known(desk, chat)}
    for part in parts:
        if part.fact and shares.checksum(part.text) not in had:
            place = (part.fact.id, part.start, part.start + len(part.text), shares.checksum(part.text))
            shares.add(desk.journal, Grant(new_id(), chat, desk.at, project, *place))


def _add_to_projects(desk: Desk, kept: Sequence[Fact]) -> None:
    """Only what the owner says comes this way. A model's note or a line in a file joins no share."""
    for each in shares.of_projects(desk.journal) if kept else ():
        of_it = [fact for fact in kept if projects.same(fact.project, each.project)]
        add(desk, each.chat, [part for fact in of_it for part in shareable.of_work(desk, fact)], each.project)


def _end_what_changed(desk: Desk) -> list[str]:
    """The group stopped seeing it at once. In a project, the new words follow by themselves."""
    told = []
    for each in shares.of_retired_facts(desk.journal):
        fact = facts.get(desk.journal, each.fact)
        if fact and not shared.still_holds(desk, fact, text := shared.words_of(each, fact)):
            shares.end(desk.journal, each.id)
            if text and not each.project:
                told.append(desk.say("share_changed", what=quote(text), group=groups.label_of(desk, each.chat)))
    return told


def unshare(desk: Desk, request: Unshare, here: str | None) -> str:
    """In doubt it takes back more. Empty if nothing was shared that it could mean."""
    every = listing(desk)
    if request.group is not None:
        named, fit = groups.named(desk, request.group, here)
        every = [
            each for each in every if each.group in {group.chat for group in named} and (fit or not request.titled)
        ]
    asked = sharing.request(request.thing, "")
    if asked.kind == "project":
        ending = [each for each in every if each.project and sharing.names(asked.thing, scope.name_of(each.project))]
        ending += [each for each in every if asked.thing and sharing.names(asked.thing, each.text)]
    elif asked.thing:
        ending = [each for each in every if sharing.parts_named(asked.thing, each.text)[0]]
    elif request.outright and not request.thing:
        ending = every
    else:  # "that"
        last = max((each.at for each in every), default=desk.at)
        just_now = desk.clock - datetime.fromisoformat(last).timestamp() < _JUST_NOW
        ending = [each for each in every if each.at == last and (request.outright or just_now)]
    if not ending and every and request.outright:
        return f"{desk.say('nothing_unshared')} {describe(desk)}"
    return end(desk, ending)


def end(desk: Desk, ending: Sequence[Listed]) -> str:
    """A project takes its lines along, those that are forgotten for now too."""
    for each in ending:
        shares.end(desk.journal, each.id)
        for line in shares.standing(desk.journal, each.group) if not each.text else ():
            if projects.same(line.project, each.project):
                shares.end(desk.journal, line.id)
    return _by_group(desk, "unshared", ending)


def listing(desk: Desk) -> list[Listed]:
    labels = {each.chat: groups.label(each) for each in shares.groups(desk.journal)}
    lines = [(each, "") for each in shares.of_projects(desk.journal)]
    lines += [(each.grant, each.text) for each in shared.known(desk, None)]
    return [
        Listed(each.id, each.chat, labels.get(each.chat, each.chat), text, each.project, each.at)
        for each, text in lines
    ]


def stop(desk: Desk, id: str) -> str:
    if not (ending := [each for each in listing(desk) if each.id == id]):
        raise YanliError("not_found", desk.say("no_such_share", id=repr(id)))
    return end(desk, ending)


def with_ids(desk: Desk) -> str:
    lines = [f"{each.id}  {each.name}: {_text(desk, each)}" for each in listing(desk)] or [desk.say("nothing_shared")]
    known = ", ".join(map(groups.label, shares.groups(desk.journal)))
    return "\n".join([*lines, desk.say("known_groups", groups=known or "-")])


def _text(desk: Desk, listed: Listed) -> str:
    return listed.text or desk.say("all_of_project", name=scope.name_of(listed.project or ""))


def describe(desk: Desk) -> str:
    return _by_group(desk, "shared_with", listing(desk)) or desk.say("nothing_shared")


def _by_group(desk: Desk, key: str, listed: Sequence[Listed]) -> str:
    def texts(name: str) -> list[str]:
        there = dict.fromkeys(each for each in listed if each.name == name)
        return [_text(desk, each) for each in there]

    names = dict.fromkeys(each.name for each in listed)
    return " ".join(desk.say(key, group=name, what=_quoted(desk, texts(name))) for name in names)
