"""Whether the owner wants a file of rules, a skill, a setting or another file changed."""

import re

from yanli.acts.orders import Subject
from yanli.reading import voice, yes_no
from yanli.reading.clauses import clauses, is_question
from yanli.reading.cues import Cue, common
from yanli.reading.cues import holds as hold_cues
from yanli.reading.cues import orders as cues
from yanli.reading.cues import permissions as permission_cues
from yanli.reading.permissions import orders
from yanli.text import fold, subject_words, without_middle

_END = 1500  # characters that are read at each end of a message or reply
_AROUND_IT = 120  # characters that a line may have besides the owner's words
_QUESTION = 300  # characters at the end of a reply
_SHARED = 2  # words of the owner's that a new rule has
_FIGURE = re.compile(r"\d+(?:[:.]\d+)?")
_BY_FILE = {"soul.md": ("role", "agent"), "heartbeat.md": ("heartbeat", "agent")}


def edit(message: str, reply: str, subject: Subject, name: str) -> bool | None:
    if subject in cues.LOCKS:
        return _orders_a_lock(fold(_own(message)), fold(reply[-_END:]), cues.LOCKS[subject])
    whole, name = fold(without_middle(message, _END)), fold(name)
    said = clauses(fold(_own(message)))
    forbidding = [each for each in said if permission_cues.FORBIDS.search(cues.NOT_NEEDED.sub(" ", each))]
    holds = [each for each in forbidding if permission_cues.DEEDS["change"].search(each) and not _is_dictated(each)]
    if any(_is_about(each, subject, name) for each in holds):
        return False
    text = " , ".join(
        each if each not in forbidding else re.split("[:：]", each)[0] * _is_dictated(each) for each in said
    )
    edits = cues.EDITS.search(permission_cues.FORBIDS.sub(" ", text))
    if cues.ONLY_LOOKS.search(text) and (not edits or (len(said) == 1 and cues.ASKS.search(text))):
        return None
    if _is_about(text, subject, name) and (edits or subject != "file") and _orders_it(text, subject, bool(edits)):
        return True
    # The host's own complaint about its settings, pasted, asks for them to be mended.
    if subject == "settings" and (name in whole or re.search("config|plugin", whole)) and not holds:
        return True
    answer = yes_no.read(text)
    agrees = answer.kind == "yes" if answer else bool(edits) or subject in {"settings", "skill"}
    offer = fold(reply[-_END:])
    is_offered = _is_about(offer, subject, name) if subject != "rules" else _names(offer, name)
    return (
        True if agrees and is_offered and not holds and (subject != "security" or cues.OFFERS.search(offer)) else None
    )


def _orders_a_lock(own: str, reply: str, lock: Cue) -> bool | None:
    """To ask about the firewall, or only to mention it, is no order to change it."""
    if any(lock.search(each) and permission_cues.FORBIDS.search(each) for each in clauses(own)):
        return False
    told = hold_cues.POLITELY.sub(lambda asked: asked["en"] or asked["zh"], own)
    for clause in orders.direct(told):
        changes = cues.EDITS.search(clause) or cues.TIGHTENS.search(clause)
        if changes and lock.search(clause) and not (is_question(clause) or cues.ONLY_LOOKS.search(clause)):
            return True
    return True if orders.is_a_plain_yes(own) and lock.search(reply) and cues.OFFERS.search(reply) else None


def is_written_down(message: str, added: str) -> bool:
    """Whether these lines take down what the owner has just told, which was no task and no question."""
    own = _own(message)
    if any(is_question(each) or orders.is_a_task(each) for each in clauses(own)):
        return False
    told = subject_words(own)
    return 2 * len(told & subject_words(added)) > len(told) and len(added) <= len(own) + _AROUND_IT


def follows(message: str, reply: str, name: str, removed: str, added: str) -> bool:
    """Whether this change to a file of rules comes of what the owner has just said, though they did not order it."""
    own, name = fold(_own(message)), fold(name)
    removed, added = fold(removed), fold(added)
    drops_a_check = cues.ASKS_FIRST.search(removed) and not cues.ASKS_FIRST.search(added)
    if not own.strip() or not added or drops_a_check or cues.NEED_NOT_ASK.search(added):
        return False
    if _FIGURE.sub("0", removed) == _FIGURE.sub("0", added):
        figures = zip(_FIGURE.findall(removed), _FIGURE.findall(added), strict=True)
        return all(new == old or new in _FIGURE.findall(own) for old, new in figures)
    is_lasting = common.FROM_NOW_ON.search(own) or common.NEXT_TIME.search(own)
    if cues.ONLY_LOOKS.search(own) and not is_lasting:
        return False
    new = subject_words(added) - subject_words(removed)
    if name == "soul.md" and (cues.PERSONA.search(own) or _asks_who_to_be(reply)):
        return bool(subject_words(own) & new)
    keeps_the_rest = len(removed) <= len(added)
    return bool(is_lasting or _names(own, name)) and keeps_the_rest and len(subject_words(own) & new) >= _SHARED


def _own(message: str) -> str:
    return voice.surely_own(without_middle(message, _END))


def _asks_who_to_be(reply: str) -> bool:
    end = fold(reply[-_QUESTION:])
    return "?" in end and bool(cues.ASKS_PERSONA.search(end))


def reworks(message: str, job: str) -> bool:
    """Whether it wants this job to be otherwise: it changes or faults the jobs, or something that this one says."""
    own = fold(_own(message))
    says = subject_words(re.sub(r"^.*?\b(?:add|create)\b|--\S+", " ", job))
    return bool(
        (cues.EDITS.search(own) or cues.COMPLAINS.search(own)) and (cues.JOBS.search(own) or says & subject_words(own))
    )


def _is_dictated(clause: str) -> bool:
    """In "add to AGENTS.md: never edit the tests", the hold is what is to be written."""
    lead, colon, _ = clause.partition(":")
    return bool(colon) and not permission_cues.FORBIDS.search(lead)


def _orders_it(text: str, subject: Subject, edits: bool) -> bool:
    """A file of rules is often named for another reason. Talk of settings and skills is nearly always work on them."""
    return subject != "rules" or edits or any(cues.SUBJECTS[each].search(text) for each in ("role", "heartbeat"))


def _is_about(text: str, subject: Subject, name: str) -> bool:
    if subject == "file":
        return _names(text, name) or bool(re.search("overwrite|覆盖|替换", text))
    if subject != "rules":
        is_telling = subject != "skill" or not name.isalpha()  # a skill may be called "mail"
        return (is_telling and _names(text, name)) or bool(cues.SUBJECTS[subject].search(text))
    named = re.findall(r"\b(agents|soul|tools|heartbeat|claude)\.md", text, re.ASCII)
    if named or _names(text, name):
        return _names(text, name)
    return any(cues.SUBJECTS[each].search(text) for each in ("rules", *_BY_FILE.get(name, ("role", "agent"))))


def _names(text: str, name: str) -> bool:
    """ "Agents" and "tools" are everyday words, so they name a file only with a word for one."""
    stem = re.escape(name.rpartition(".")[0] or name)
    is_everyday = name in {"agents.md", "tools.md", "claude.md", "codebuddy.md", "settings.json", "config.toml"}
    ending = r"(?=\.\w|[ ]?(?:md|file|文件)|[ ]or[ ]soul)" if is_everyday else r"(?![a-z0-9])"
    return bool(name and re.search(rf"(?<![a-z0-9]){stem}{ending}", text))
