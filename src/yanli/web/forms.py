"""What every form that posts is given, so that no template has to think of it."""

import re
import secrets
from itertools import count

ANCHOR = "here"
# Stored text is escaped, so each of these tags is a template's own.
_POSTING = re.compile(r'<form [^>]*method="post"[^>]*>')
_HIDDEN = '<input type="hidden" name="{}" value="{}">'


def marked(html: str, pressed: int | None) -> str:
    """Each form in the page's main part says which showing of the page it is on, and its place there.

    Two posts from one showing with the same fields are a double click. `pressed` is the place of the form that was
    just used, which gets the anchor. If its row has gone, the row that took its place gets it, or else the last.
    """
    main, end, rest = html.partition("</main>")
    showing, places = secrets.token_hex(8), count()
    anchored = None if pressed is None else min(pressed, len(_POSTING.findall(main)) - 1)

    def mark(tag: re.Match[str]) -> str:
        place = next(places)
        anchor = f'<span id="{ANCHOR}" tabindex="-1" aria-describedby="outcome"></span>' if place == anchored else ""
        return tag[0] + _HIDDEN.format("showing", showing) + _HIDDEN.format("place", place) + anchor

    return _POSTING.sub(mark, main) + end + rest
