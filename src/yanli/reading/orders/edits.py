"""Whether the owner wants a file of rules, a skill, a setting or another file changed."""

import re

from yanli.acts.orders import Subject
from yanli.reading import voice, yes_no
from yanli.reading.clauses import clauses, is_question
from yanli.reading.cues import orders as cues
from yanli.reading.cues import permissions
from yanli.reading.permissions import orders
from yanli.text import fold, subject_words, without_middle

_END = 1500  # characters that are read at each end of a message or reply
_AROUND_IT = 120  # characters that a line may have besides the owner's words
_BY_FILE = {"soul.md": ("role", "agent"), "heartbeat.md": ("heartbeat", "agent")}


def edit(message: str, reply: str, subject: Subject, name: str) -> bool | None:
    whole, name = fold(without_middle(message, _END)), fold(name)
    said = clauses(fold(voice.surely_own(without_middle(message, _END))))
    banned = [each for each in said if permissions.FORBIDS.search(cues.NOT_NEEDED.sub(" ", each))]
    bans = [each for each in banned if permissions.DEEDS["change"].search(each) and not _is_dictated(each)]
    if any(_is_about(each, subject, name) for each in bans):
        return False
    text = " , ".join(each if each not in banned else re.split("[:：]", each)[0] * _is_dictated(each) for each in said)
    edits = cues.EDITS.search(permissions.FORBIDS.sub(" ", text))
    if cues.ONLY_LOOKS.search(text) and (not edits or (len(said) == 1 and cues.ASKS.search(text))):
        return None
    if _is_about(text, subject, name) and (edits or subject != "file") and _orders_it(text, subject, bool(edits)):
        return True
    # The host's own complaint about its settings, pasted, asks for them to be mended.
    if subject == "settings" and (name in whole or re.search("config|plugin", whole)) and not bans:
        return True
    answer = yes_no.read(text)
    agrees = answer.kind == "yes" if answer else bool(edits) or subject in {"settings", "skill"}
    offer = fold(reply[-_END:])
    is_offered = _is_about(offer, subject, name) if subject != "rules" else _names(offer, name)
    return True if agrees and is_offered and not bans and (subject != "security" or cues.OFFERS.search(offer)) else None


def is_written_down(message: str, added: str) -> bool:
    """Whether these lines take down what the owner has just told, which was no task and no question."""
    own = voice.surely_own(without_middle(message, _END))
    if any(is_question(each) or orders.is_a_task(each) for each in clauses(own)):
        return False
    told = subject_words(own)
    return 2 * len(told & subject_words(added)) > len(told) and len(added) <= len(own) + _AROUND_IT


def _is_dictated(clause: str) -> bool:
    """In "add to AGENTS.md: never edit the tests", the ban is what is to be written."""
    lead, colon, _ = clause.partition(":")
    return bool(colon) and not permissions.FORBIDS.search(lead)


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
