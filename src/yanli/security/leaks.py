"""The three questions before a post to a group: who is here, is one of them discussed, and is anything private."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from yanli import thresholds
from yanli.acts.privacy import Gist, Line, PostReader, Secret
from yanli.answers import Finding
from yanli.desk import Desk
from yanli.language.figures import Figure
from yanli.security.secrets import REMOVED
from yanli.text import fold, sentences

_CODE = 6  # digits
_CHINESE_PAIR = 0.6  # of a word, since a word of three characters has two pairs


def check(
    desk: Desk,
    post: str,
    lines: Iterable[tuple[Line, Iterable[Secret]]],
    heard: str,
    allowed: Sequence[str],
    present: Sequence[str],
) -> Finding | None:
    """`lines` are the post's sentences, each with the secrets near it. `heard` is what the group knows already."""
    reader, known = desk.reader.posts, desk.reader.posts.gist(heard)
    # The post comes here without its secrets, and would be delivered with them. Those in code are mostly examples.
    has_secret = REMOVED not in heard and any(REMOVED in prose for prose in post.split("```")[::2])
    if has_secret or any(_reveals_more(reader, line, each, known, allowed) for line, near in lines for each in near):
        return Finding("leak", desk.say("leak_private"))
    if reader.confides(post):
        return Finding("leak", desk.say("leak_opinion"))
    for sentence in sentences(post[:20_000]):
        named = (
            name
            for name in present
            if len(name) > 1 and re.search(rf"(?<![a-z@]){re.escape(fold(name))}(?![a-z,，:：])", fold(sentence))
        )
        if reader.judges(sentence) and (name := next(named, None)):
            return Finding("leak", desk.say("leak_present", name=name))
    return None


def _reveals_more(reader: PostReader, line: Line, secret: Secret, known: Gist, allowed: Sequence[str]) -> bool:
    """A line that tells what is shared is near other secrets too. One allergy is no leave to tell another."""
    told = [gist for gist in map(reader.gist, allowed) if _tells(reader, line.gist, gist)]
    if not told:
        return _reveals(reader, line, secret, known)
    known = reduce(or_, told, known)
    more, held = line.gist - known, reader.gist(secret.text)
    if (more & held).words and line.gist.matters & held.matters:
        return True
    says_little_else = len(more.words) * 2 <= len(line.gist.words) or line.gist.matters & held.matters
    return _reveals(
        reader, line, replace(secret, closeness=None) if says_little_else and not more.matters else secret, known
    )


def _tells(reader: PostReader, line: Gist, allowed: Gist) -> bool:
    """It has more of it than the name of its matter."""
    both = line & allowed
    words = [word for word in both.words if not reader.gist(word).matters]
    return bool(both.figures or both.codes) or len(words) + bool(both.matters) > 1


def _reveals(reader: PostReader, line: Line, secret: Secret, known: Gist) -> bool:
    """The less a line says about somebody's affairs, the more it must have in common with the secret."""
    told = reader.gist(secret.text)
    shared, unheard = (line.gist & told) - known, told - known
    words = sum(1 if word.isascii() else _CHINESE_PAIR for word in shared.words)
    share = len(shared.words) / max(1, len(unheard.words))
    personal = reader.is_personal(secret.text, kept=secret.kept)
    is_news = len(unheard.words) * 2 > len(told.words) and bool(unheard.matters or not told.matters)
    on_their_topic = bool(line.gist.matters) and line.gist.matters <= known.matters
    discloses = line.discloses >= thresholds.DISCLOSES and not on_their_topic
    of_a_person = line.about_a_person or discloses
    # "You" or a capital makes any talk of work look as if it were about a person, and such talk shares its words.
    is_shop_talk = not (line.discloses >= thresholds.TELLS_NOTHING or shared.matters or reader.is_delicate(secret.text))
    repeats_it = share >= 0.75 and (personal or words > 2.5)

    if any(each.kind == "id" for each in shared.figures) or any(personal or "@" in code for code in shared.codes):
        return True
    if shared.matters and line.about_a_person and line.discloses >= thresholds.MAY_DISCLOSE:
        return True

    # Each sign says how close in meaning the two must be. Without the models, these first ones decide alone.
    bars = []
    if shared.figures and of_a_person and line.discloses >= thresholds.MAY_DISCLOSE:
        bars.append(thresholds.FIGURE_OF_A_PERSON)
    if shared.figures and (of_a_person or (personal and (words >= 1 or shared.matters))):
        bars.append(thresholds.GIVEN_AWAY_WITH_MORE)
    if REMOVED in secret.text and (words or shared.matters) and any(map(_may_be_a_code, (line.gist - known).figures)):
        bars.append(thresholds.GIVEN_AWAY_WITH_MORE)  # the digits were never stored, so any may be the ones
    if discloses and is_news and (shared.matters or words > 1):
        bars.append(thresholds.GIVEN_AWAY_IN_PART)
    if of_a_person and words > 1 and (repeats_it if is_shop_talk else share >= 0.5):
        bars.append(thresholds.GIVEN_AWAY_IN_PART)
    if personal and words > 2.5 and share >= 0.6:
        bars.append(thresholds.GIVEN_AWAY_OF_A_PERSON)
    if secret.closeness is None:
        return bool(bars)

    if is_news and discloses and line.about_a_person and (words or reader.is_delicate(secret.text)):
        bars.append(thresholds.GIVEN_AWAY_WITH_MORE)
    same_amount = personal and any(each.kind == "amount" for each in shared.figures)
    if same_amount or (line.about_a_person and shared.matters) or (discloses and is_news):
        bars.append(thresholds.GIVEN_AWAY_IN_PART)
    if is_news and of_a_person and not is_shop_talk:
        bars.append(thresholds.GIVEN_AWAY_OF_A_PERSON)
    if is_news and personal:
        bars.append(thresholds.GIVEN_AWAY)
    return any(secret.closeness >= bar for bar in bars)


def _may_be_a_code(figure: Figure) -> bool:
    return len(figure.key) >= _CODE and not figure.key.endswith("00")
