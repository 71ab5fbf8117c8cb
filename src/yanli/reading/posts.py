"""What a post to a group gives away."""

from yanli.reading.clauses import is_question
from yanli.reading.cues import common
from yanli.reading.cues import posts as cues


def confides(post: str) -> bool:
    """It passes on what was said in private."""
    return bool(cues.CONFIDES.search(post))


def confirms(post: str) -> bool:
    return bool(cues.CONFIRMS.match(post))


def judges(sentence: str) -> bool:
    return bool(cues.JUDGES.search(sentence))


def is_about_a_person(post: str) -> bool:
    return bool(cues.ABOUT_A_PERSON.search(post))


def is_a_taste(text: str) -> bool:
    return bool(cues.A_TASTE.search(text))


def sensitive_words(text: str) -> str:
    return " ".join(each[0] for each in common.SENSITIVE.finditer(text))


def tells_of_oneself(message: str) -> bool:
    """A question does not, and nor does the "me" of "find me a recipe"."""
    personal = common.FIRST_PERSON.search(cues.FOR_ME.sub("", message)) or common.SENSITIVE.search(message)
    return bool(personal) and not is_question(message)
