"""What the memory holds in private that a post to a group comes near."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from yanli import thresholds
from yanli.acts.privacy import Line, Secret
from yanli.desk import Desk
from yanli.language.scripts import phrase, traditional
from yanli.store import index, private
from yanli.text import pieces, size

_EFFORT = 300
_LOOKED_AT, _TAKEN = 100, 8  # replies and guests' words may be nearer than anything private
_PART, _READ_CLOSELY = 160, 3  # bytes; long passages whose parts are embedded
_MOST_WORDS, _MOST_LOOKUPS = 32, 12


def near(desk: Desk, line: Line, allowed: Sequence[str]) -> list[Secret]:
    """Private facts, messages and notes that are near in meaning, or have one of its words, matters or figures.

    They come without the parts that say no more than the group is `allowed` to know.
    """
    journal, found = desk.journal, list[Secret]()
    words = sorted(line.gist.words)[:_MOST_WORDS]
    lookups = [sorted(map(phrase, _in_both_scripts(ways))) for ways in line.lookups[:_MOST_LOOKUPS]]
    for shelf in get_args(index.Shelf):
        by_words = index.match(journal, shelf, _in_both_scripts(words), _EFFORT, _LOOKED_AT).scores
        passages = private.among(journal, by_words, _TAKEN)
        passages += [passage for ways in lookups for passage in private.with_any(journal, shelf, ways, 2 * _TAKEN)]
        cosines: dict[int, float] = {}
        if line.vector is not None:
            passages += private.among(journal, desk.vectors.nearest(shelf, line.vector, _LOOKED_AT), _TAKEN)
            cosines = desk.vectors.closeness(shelf, line.vector, [passage.number for passage in passages])
        passages = [each for each in passages if not each.is_topics]
        found += [Secret(each.text, cosines.get(each.number), bool(each.fact or each.path)) for each in passages]
    if allowed:
        found = [rest for secret in dict.fromkeys(found) if (rest := _without(desk, line, secret, allowed))]
    nearest = sorted(dict.fromkeys(found), key=lambda secret: -(secret.closeness or 0))
    closely = [secret for secret in nearest if size(secret.text) > _PART][:_READ_CLOSELY]
    return [part for secret in nearest for part in _parts(desk, line, secret, secret in closely)]


def _without(desk: Desk, line: Line, secret: Secret, allowed: Sequence[str]) -> Secret | None:
    text = desk.reader.sharing.besides(secret.text, allowed)
    if text == secret.text or not text:
        return secret if text else None
    if line.vector is None or (vector := desk.meaning.embed_one(text)) is None:
        return Secret(text, None, secret.kept)
    return Secret(text, float(vector @ line.vector), secret.kept)


def _parts(desk: Desk, line: Line, secret: Secret, closely: bool) -> list[Secret]:
    """A secret told in the middle of a long message is far from that message's vector."""
    parts = pieces(secret.text, _PART * len(secret.text) // max(1, size(secret.text)))
    of_a_person = line.about_a_person or line.discloses >= thresholds.MAY_DISCLOSE
    if len(parts) > 1 and closely and of_a_person and line.vector is not None:
        vectors = desk.meaning.embed(parts)
        cosines = [] if vectors is None else (vectors @ line.vector).tolist()
        return [secret, *(Secret(part, cosine, secret.kept) for part, cosine in zip(parts, cosines, strict=True))]
    return [replace(secret, text=part) for part in parts]


def _in_both_scripts(texts: Sequence[str]) -> list[str]:
    return list(dict.fromkeys([*texts, *traditional("\n".join(texts)).splitlines()]))
