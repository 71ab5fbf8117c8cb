"""The `forget` event, which the terminal, the review page and a model's tool send too. It erases at once, for good."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from yanli import events as e
from yanli.answers import ForgetAnswer
from yanli.desk import Desk
from yanli.engine import forgetting, upkeep
from yanli.engine.workspace import Workspace
from yanli.memory import markdown, matching
from yanli.memory.provenance import Reach, Target
from yanli.store import copies
from yanli.store.journal import Journal
from yanli.text import clean
from yanli.wording import Language


def target_of(desk: Desk, event: e.Forget) -> Target:
    if event.fact:
        target = matching.by_id(desk, clean(event.fact))
    else:
        target = matching.by_words(desk, clean(event.text or ""), cautious=event.cautious, everywhere=event.everywhere)
    return replace(target, spared=frozenset(event.keep))


def plan(workspace: Workspace, event: e.Forget) -> Reach:
    with workspace.desk(event.at, thorough=True) as desk:
        return forgetting.plan(desk, partial(target_of, event=event))


def erase(
    workspace: Workspace, event: e.Forget, shown: Reach | None = None, *, language: Language | None = None
) -> ForgetAnswer:
    """`shown` is the plan that the owner has agreed to. `language` is that of the note, if not the owner's."""
    with workspace.desk(event.at, thorough=shown is None) as desk:
        if event.sender != "owner":
            return ForgetAnswer((), desk.say("owner_only"))
        reach = forgetting.plan(desk, partial(target_of, event=event)) if shown is None else shown
        if event.cautious and reach.target.remark and not reach:
            return ForgetAnswer((), reach.target.remark)
        if event.cautious and any(each.table == "holds" and not each.rest for each in reach.made):
            return ForgetAnswer((), desk.say("chat_tool_forget_held"))  # a model asks, and only the owner lifts one
        id, words = clean(event.fact or "").strip(), "" if event.fact else clean(event.text or "")
        ended = forgetting.erase(desk, reach, id=id, words=words, cautious=event.cautious, everywhere=event.everywhere)
    reached = upkeep.finish_erasing(workspace, event.at)
    with workspace.desk(event.at) as desk:
        behind = markdown.write_changes(desk)
    workspace.journal.empty_write_ahead_log(0.5)

    desk = replace(desk, language=language or desk.language)
    forgotten = [fact.id for fact in reach.facts] or reach.ids or sorted({note.path or "" for note in reach.notes})
    forgotten = forgotten or ([id] if id and ended else ended) or [str(file) for file in reached if reached[file]]
    told = [desk.say("forgot" if forgotten else "nothing_removed"), *forgetting.still_in_notes(desk, reach)]
    told += [desk.say("copy_erased" if erased else "copy_not_erased", file=file) for file, erased in reached.items()]
    return ForgetAnswer(tuple(forgotten), " ".join(filter(None, [*told, reach.target.remark, *behind])))


@dataclass(frozen=True)
class Listed:
    """One thing that goes, as the owner is shown it."""

    kind: str  # "fact", a turn's role, "passage" for a note of the owner's, "draft", or a table of `store.made`
    id: str  # empty if it cannot be kept by itself
    text: str  # only what goes
    at: str = ""
    place: str = ""  # its conversation or file
    whole: bool = True


def listed(reach: Reach) -> list[Listed]:
    return [
        *(
            Listed("fact", fact.id, reach.target.text_of(fact), fact.at, fact.session, not reach.target.rest_of(fact))
            for fact in reach.facts
        ),
        *(
            Listed(cut.turn.role, cut.turn.id, " … ".join(cut.texts), cut.turn.at, cut.turn.session, not cut.rest)
            for cut in reach.cuts
        ),
        *(Listed(each.table, each.id, each.text) for each in reach.made if not each.rest),
        *(Listed("passage", "", note.text, note.at, note.path or "") for note in reach.notes),
        *(Listed("draft", path, path) for path in reach.files),
    ]


def copies_of(journal: Journal) -> list[Path]:
    """Those that are looked through too. Call inside a transaction."""
    return copies.find(journal.workspace, copies.MOVED_FROM.get(journal))
