"""Which remarks of a message are somebody else's words, which the owner has only passed on, or their affair."""

from collections.abc import Sequence

from yanli.language.scripts import simplified
from yanli.reading.agenda import remarks
from yanli.reading.agenda.remarks import Clause, Remark, masked, words_of
from yanli.reading.cues import agenda as cues
from yanli.reading.cues import common


def among(found: Sequence[Remark]) -> list[Remark]:
    """Those that are quoted, address the owner, or go with a question about a text."""
    whole = "".join(each.text for remark in found for each in remark)
    if cues.PUT_IT_DOWN.search(whole):
        return []
    quoted = " ".join(each[0] for each in cues.QUOTATION.finditer(whole))
    is_asked_about = bool(cues.ABOUT_A_TEXT.search(whole))
    theirs, in_a_text = list[Remark](), False
    for remark in found:
        for clause in remark:
            in_a_text = _opens_a_text(clause) or (in_a_text and not common.BY_THE_WAY.match(clause.text))
            is_plainly_own = common.BY_THE_WAY.match(clause.text) or cues.ONESELF.search(words_of(remark))
            news = _news(clause)
            if news and (in_a_text or (is_asked_about and not is_plainly_own) or all(w in quoted for w in news)):
                theirs.append(remark)
                break
    return theirs


def is_anothers_affair(remark: Remark, before: str) -> bool:
    """The owner only waits for it, or it is in the life of somebody who is not of the family spoken of `before`."""
    dated = remarks.dated(remark)
    said, text = masked(dated), masked(remark[: remark.index(dated[-1]) + 1])
    is_awaited = any(each.end() > len(text) - len(said) for each in cues.AWAITED.finditer(text))
    if is_awaited and not cues.SIGNS["occasion"].search(cues.AWAITED.sub(" ", said)):
        return True
    if cues.THEIR_TRIP.search(said) and not cues.SIGNS["family"].search(text):
        return not cues.CONCERNS_THE_OWNER.search(masked(remark[remark.index(dated[-1]) + 1 :]))
    theirs = cues.THEIR_RELATIVE.search(text) or cues.THEIR_LIFE.search(said)
    if not theirs or cues.CONCERNS_THE_OWNER.search(masked(remark)) or cues.SIGNS["gift"].search(masked(remark)):
        return False
    earlier = f"{simplified(before)} {text.partition(theirs[0])[0]}"
    return not cues.SIGNS["family"].search(earlier) and not cues.SIGNS["family"].match(theirs[0])


def _news(clause: Clause) -> list[str]:
    """Its words for a time, or else for a change."""
    changes = (cue.search(clause.text) for cue in (cues.MOVED, cues.OFF, cues.SEEN_TO))
    times = [each.words for each in clause.mentions if each.first or each.hours]
    return times or [each[0] for each in changes if each]


def _opens_a_text(clause: Clause) -> bool:
    """ "Thanks for your help" is said to the agent, which has no appointments."""
    is_of_an_occasion = _news(clause) or cues.SIGNS["occasion"].search(simplified(clause.text))
    addresses = is_of_an_occasion and cues.TO_THE_OWNER.search(clause.text)
    return bool(addresses or cues.ABOUT_A_TEXT.search(clause.text) or cues.SALUTATION.match(clause.text))
