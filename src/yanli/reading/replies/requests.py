"""What the owner asked for, as far as the reply is judged by it."""

from yanli import thresholds
from yanli.acts.replies import Wants
from yanli.language.meaning import Meaning
from yanli.reading import yes_no
from yanli.reading.clauses import is_question
from yanli.reading.cues import replies as cues
from yanli.reading.labels import classify
from yanli.reading.replies.claims import files_made
from yanli.text import both_ends

_MOST_READ = 300  # characters. What a long message asks for is at its start or its end


def read(meaning: Meaning, request: str) -> Wants:
    text = both_ends(request, _MOST_READ)
    if not text:
        return Wants()
    chances = classify(meaning, text, "requests", "messages")
    answer = yes_no.read(text)
    agrees, refuses = answer and answer.bare and answer.kind == "yes", answer and answer.bare and answer.kind != "yes"
    work = max(chances["task"], chances["draft_change"])
    is_link = bool(cues.ONLY_A_LINK.fullmatch(text))
    return Wants(
        work=bool(agrees) or work >= thresholds.WANTS or is_link,
        answer=is_question(text),
        how=bool(cues.ASKS_HOW.search(text)),
        nothing=not (agrees or is_question(text)) and work < thresholds.WANTS_NOTHING,
        text=chances["wants_text"] >= thresholds.MAY_WANT,
        gives_text=chances["gives_text"] >= thresholds.MAY_WANT,
        account=chances["wants_account"] >= thresholds.MAY_WANT or bool(cues.TO_CHECK.match(text)),
        entry=chances["wants_entry"] >= thresholds.MAY_WANT,
        reports=work < thresholds.WANTS and not is_question(text) and bool(cues.SOMEBODY_DID.search(text)),
        repair=bool(cues.A_FAULT.search(text)),
        file=chances["wants_file"] >= thresholds.WANTS,
        files=tuple(files_made(text)),
        stop=bool(refuses) or chances["calls_off"] >= thresholds.MAY_WANT,
        resumes=chances["resume"] >= thresholds.RESUME,
    )
