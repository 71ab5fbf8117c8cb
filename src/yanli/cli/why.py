"""`yanli why`: what was understood of a message, and what became of its fact."""

from dataclasses import asdict
from typing import Annotated

import typer

from yanli.acts.revisions import READER
from yanli.cli.common import AsJson, Folder, opened, print_json
from yanli.effects import projects
from yanli.errors import YanliError
from yanli.memory import why as stories
from yanli.memory.why import Story
from yanli.store.acts import Understood
from yanli.store.facts import Fact
from yanli.store.turns import Turn
from yanli.text import quote
from yanli.wording import tell


def why(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="TEXT", help="Words from it, or an id. Default: your last message."),
    ] = None,
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Show how a message was understood, and why the model did or did not see it. Example: yanli why locker"""
    query = " ".join(words or [])
    with opened(workspace) as memory:
        memory.meaning.load()
        with memory.desk(thorough=True) as desk:
            story, turn = stories.explain(desk, query), stories.message_like(desk, query)
            understood = stories.understood_of(desk, turn.number) if turn else []
            sources = stories.sources_of(desk, story.fact) if story else []
    if story:
        _print_story(story, sources, as_json=as_json)
    elif not turn:
        raise YanliError("not_found", tell("no_such_fact"))
    elif as_json:
        print_json({"fact": None, "source": _source(turn), "understood": list(map(asdict, understood))})
    else:
        print(tell("story_no_fact", text=turn.brief, at=_to_the_minute(turn.at), session=turn.session))
        _print_understood(understood)


def _print_story(story: Story, sources: list[Turn], *, as_json: bool) -> None:
    fact, turn = story.fact, story.turn
    if as_json:
        return print_json(
            {
                "fact": _described(fact),
                "source": turn and _source(turn),
                "written_from": list(map(_source, sources)),
                "understood": list(map(asdict, story.understood)),
                "history": list(map(_described, story.history)),
                "last_context": {"at": story.last_context, "reason": story.reason},
            }
        )
    kinds = ", ".join(tell(f"is_{each}") for each in (fact.status, fact.tier, *filter(None, fact.kinds.split(","))))
    print(tell("story_head", text=fact.text, id=fact.id, kinds=kinds, mentions=fact.mentions))
    where = tell("said_in_private" if fact.private else "said_in_a_group")
    if fact.mark:
        print(tell("story_of_note", model=f" ({fact.model})" if fact.model else "", mark=tell(f"mark_{fact.mark}")))
        for each in sources:
            print(f"  {_to_the_minute(each.at)} {tell('agent' if each.role == 'reply' else each.sender)}: {each.brief}")
    else:
        print(tell(f"story_of_{fact.origin}", where=where, at=_to_the_minute(fact.at), session=fact.session))
    if turn and turn.text != fact.text:
        print(tell("story_message", text=turn.brief))
    _print_understood(story.understood)
    versions = (f"  {each.at[:10]}  {tell(f'is_{each.status}'):8}  {each.text}" for each in story.history)
    print(tell("story_history"), *versions, sep="\n")
    notes = {each.id for each in story.history if each.mark}
    for old in (each for each in story.history if each.status == "replaced" and each.successor in notes):
        print(tell("story_restorable", id=old.id, text=quote(old.text, 80)))
    at = _to_the_minute(story.last_context or "")
    return print(tell("story_context" if story.reason else "story_no_context", at=at, why=story.reason))


def _print_understood(understood: list[Understood]) -> None:
    print(tell("story_understood" if understood else "story_not_understood"))
    for act in understood:
        sure = tell("by_language_model" if act.reader == READER else "is_sure" if act.sure else "is_guessed")
        how = tell("act_between").join([*_particulars(act), sure])
        print(tell("act_line", what=tell(f"act_{act.kind}"), how=how, words=quote(act.words, 80)))


def _particulars(act: Understood) -> list[str]:
    """Its kind of fact and its times. `--json` has the rest."""
    details, when = act.details, act.details.get("when") or {}
    kinds = [details["tier"], *details["kinds"]] if act.kind == "State" else []
    moment = when.get("at") or f"{when.get('day') or ''} {when.get('time') or ''}"
    found = [*(tell(f"is_{each}") for each in kinds), _to_the_minute(moment)]
    found += [tell("act_repeats")] if when.get("repeat") or details.get("repeat") else []
    found += [tell("until", day=_to_the_minute(details["ends"]))] if details.get("ends") else []
    return list(filter(None, found))


def _to_the_minute(at: str) -> str:
    return at[:16].replace("T", " ").strip()


def _source(turn: Turn) -> dict[str, object]:
    return {"session": turn.session, "ref": turn.ref, "text": turn.text, "log": turn.log}


def _described(fact: Fact) -> dict[str, object]:
    names = ["id", "text", "status", "tier", "origin", "project", "session", "at", "mentions", "dates", "successor"]
    names += ["mark", "about", "model"]
    audience = "private" if fact.private else "shared"
    shown = {"kinds": fact.kinds.split(","), "project": fact.project and projects.folder_of(fact.project)}
    return {name: getattr(fact, name) for name in names} | shown | {"audience": audience}
