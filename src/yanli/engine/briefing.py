"""What a new conversation in a project is told at its start, and again after a compaction."""

from collections.abc import Iterator

from yanli.conduct import know_how
from yanli.desk import Desk, Remark
from yanli.effects import projects
from yanli.events import Message
from yanli.memory import account, block, scope, work
from yanli.memory.recovery import Recovery
from yanli.store import conversations, facts, turns
from yanli.store.conversations import Conversation
from yanli.store.off_record import MARK
from yanli.store.turns import Turn
from yanli.text import clip_bytes, quote, size

SECTION = "briefing"
_ROOM, _WORDS = 800, 130  # bytes of the whole, and of anything that it quotes
_LOOKED_AT, _RECENT = 200, 5  # conversations of any project, and of this one
_TRAPS, _COMMANDS, _DECISIONS, _FACTS = 3, 3, 2, 40
_STALE = 30 * 86_400  # seconds, after which nobody goes on from where work stopped


def remarks(
    desk: Desk, event: Message, conversation: Conversation, turn: Turn, recovering: Recovery | None
) -> list[Remark]:
    """A sub-agent or a job is told only how to run things."""
    if not event.project or not event.private:
        return []
    if not (recovering and recovering.compacted) and not _opens(desk, event, conversation, turn):
        return []
    here = (each for each in conversations.newest(desk.journal, _LOOKED_AT) if _has_worked_in(each, event.project))
    recent = sorted(here, key=lambda each: not (each.progress or each.earlier or each.before_reset))[:_RECENT]
    wanted = list(_how_to_run(desk, event.project, recent))
    if event.sender == "owner":
        wanted += [] if recovering else _where_work_stopped(desk, recent, turn)
        wanted += _decisions(desk, event.project, turn)
    found: list[Remark] = []
    for each in wanted:
        if sum(size(one.text) for one in (*found, each)) <= _ROOM and not desk.suspect(each.text):
            found.append(each)
    return found


def _opens(desk: Desk, event: Message, conversation: Conversation, turn: Turn) -> bool:
    """A message that is off the record has no project to go by."""
    before = next((each for each in turns.before(desk.journal, turn, 1) if each.role == "message"), None)
    if not before or before.number <= conversation.since:
        return True
    return before.text != MARK and not projects.same(before.project, event.project)


def _has_worked_in(conversation: Conversation, project: str) -> bool:
    return any(each.task and projects.same(each.project, project) for each in work.pieces_of(conversation))


def _how_to_run(desk: Desk, project: str, recent: list[Conversation]) -> Iterator[Remark]:
    traps = know_how.traps(desk, project)[:_TRAPS]
    for failed, fix in traps:
        yield Remark(SECTION, desk.say("trap", failed=quote(failed, 60), fix=quote(fix)))
    sessions = [each.session for each in recent]
    working = know_how.working_commands(desk, project, sessions, [failed for failed, _ in traps])
    if unsaid := [each for each in working if all(each != fix for _, fix in traps)][:_COMMANDS]:
        yield Remark(SECTION, desk.say("commands_that_work", commands=", ".join(map(quote, unsaid))))


def _where_work_stopped(desk: Desk, recent: list[Conversation], turn: Turn) -> Iterator[Remark]:
    """The last real task, the last thing decided in it, how it stands and what is next."""
    pieces = (piece for each in recent for piece in work.pieces_of(each) if piece.task and piece.task < turn.number)
    ours = (piece for piece in pieces if projects.same(piece.project, turn.project))
    last = max(ours, key=lambda piece: (bool(piece.progress) and not piece.slight, work.last_turn(piece)), default=None)
    told = account.of(desk, last) if last else []
    if not told or desk.clock - max(line.turn.clock for line in told) > _STALE:
        return
    newest = {line.part: line for line in told}
    for part in ("task", "stands", "next", "decided"):
        if line := newest.get(part):
            label = desk.say("stopped_at", day=told[-1].turn.at[:10]) if part == "task" else line.label
            yield Remark(SECTION, f"{label}: {quote(clip_bytes(line.text, _WORDS * (1 + bool(line.answers))))}")


def _decisions(desk: Desk, project: str, turn: Turn) -> list[Remark]:
    """Under their own ids, so that neither the project's page nor recall shows them again. Rules are shown anyway."""
    stated = facts.of_projects(desk.journal, scope.names_of(desk, project), _FACTS)
    decided = (each for each in stated if ("decision" in each.kinds or each.mark == "agreed") and not each.successor)
    lasting = (each for each in decided if each.tier == "lasting" and each.turn != turn.number)
    return [Remark(SECTION, block.of_fact(desk, each).text, each.id) for each in lasting][:_DECISIONS]
