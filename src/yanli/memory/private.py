"""What the memory holds in private that a post to a group comes near."""

from typing import get_args

from yanli.desk import Desk
from yanli.memory import recall
from yanli.store import facts, index, turns
from yanli.store.index import Passage
from yanli.text import pieces


def near(desk: Desk, post: str) -> list[tuple[str, float]]:
    """Private facts, messages and notes that a post to a group comes near, each with its closeness in meaning."""
    found: list[tuple[str, float]] = []
    parts = pieces(post, 200)
    for part in parts[:30] + parts[30:][-10:]:
        vector = desk.meaning.embed_one(part) if len(parts) < 12 else None
        for shelf in get_args(index.Shelf):
            scores = recall.scores_of(desk, shelf, part, vector, 6)
            cosines = {} if vector is None else desk.vectors.closeness(shelf, vector, scores)
            for number, passage in index.get(desk.journal, sorted(scores, key=scores.__getitem__)[-8:]).items():
                if _is_private(desk, passage):
                    found.append((passage.text, cosines.get(number, 0.0)))
    return found


def _is_private(desk: Desk, passage: Passage) -> bool:
    """A rule of form is for every chat, and a question or an answer on some general topic tells nothing."""
    if fact := facts.get(desk.journal, passage.fact):
        return bool(fact.private and fact.tier != "form" and fact.kinds != "draft_change")
    if turn := turns.get(desk.journal, passage.turn):
        told = turn.role == "message" and turn.sender == "owner" and not facts.of_turn(desk.journal, turn.number)
        return bool(told and turn.private and desk.reader.posts.tells_of_oneself(turn.brief))
    return bool(passage.path)
