"""The page's routes. A GET shows a page; a POST changes one thing and leads back to where the owner was."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from yanli.desk import Desk
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.web import (
    actions,
    fact_actions,
    facts,
    forms,
    guessing,
    holds,
    inbox,
    jobs,
    readings,
    render,
    sharing,
    subjects,
    today,
    turns,
    undo,
)
from yanli.web.actions import Form, Outcome
from yanli.web.asking import Asked, Values
from yanli.web.gate import HEADERS, Gate
from yanli.wording import Language

_PAGES = {
    "/": today.today,
    "/agenda": today.agenda,
    "/activity": today.activity,
    "/pages": subjects.subject_list,
    "/pages/{id}": subjects.subject,
    "/guesses": guessing.guesses,
    "/readings": readings.reading_list,
    "/memory": facts.memory,
    "/memory/{id}": facts.fact,
    "/turns": turns.turn_list,
    "/turns/{id}": turns.turn,
    "/forget": facts.forgetting,
    "/forget/{id}": facts.forgetting,
    "/restore": facts.restoring,
    "/inbox": inbox.inbox,
    "/jobs": jobs.job_list,
    "/jobs/{id}": jobs.job,
    "/holds": holds.holds,
    "/sharing": sharing.sharing,
    "/sharing/choose": sharing.sharing_choice,
    "/undo": undo.undo,
    "/undo/{id}": undo.undo_preview,
}
_ACTIONS = {
    "/agenda/{id}": today.change_entry,
    "/items/{id}": today.change_item,
    "/guesses": guessing.answer,
    "/guesses/{id}": guessing.answer,
    "/revisions/{id}": readings.take_back,
    "/memory/{id}": fact_actions.fact,
    "/forget/{id}": fact_actions.erase,
    "/restore/{id}": fact_actions.restore,
    "/notices/{id}": inbox.notice,
    "/approvals/{id}": inbox.approval,
    "/proposals/{id}": inbox.proposal,
    "/jobs": jobs.change,
    "/jobs/{id}": jobs.change,
    "/holds/{id}": holds.lift,
    "/sharing/{id}": sharing.share,
    "/undo/{id}": undo.bring_back,
}
_STATIC = Path(__file__).parent / "static"
_LARGEST_FORM = 2**18


@dataclass
class _Site:
    workspace: Workspace
    gate: Gate
    may_approve: bool
    language: Language | None  # the owner's, once they have shown it
    outcome: Outcome | None = None  # of the last action, until a page has shown it
    pressed: int | None = None  # the place of that action's form on its page
    last: tuple[object, Outcome] | None = None  # the last post and what came of it, for a double click
    acting: threading.Lock = field(default_factory=threading.Lock)
    queries: dict[str, str] = field(default_factory=dict)  # the search, filter and page that each list last had

    async def guard(self, request: Request, go_on: RequestResponseEndpoint) -> Response:
        response: Response
        if self.gate.is_foreign(request):
            response = self.problem(request, 403, "foreign")
        elif request.method == "GET" and self.gate.takes(request.query_params.get("token", "")):
            response = self.lead_to("/")
            self.gate.admit(response)
        elif self.gate.has_admitted(request) or request.url.path in {"/static/style.css", "/static/icon.svg"}:
            response = await go_on(request)
        else:
            response = self.problem(request, 401, "locked")
        response.headers.update(HEADERS)
        return response

    async def show(self, page: Callable[[Desk, Asked], Values], request: Request) -> Response:
        # Taken at once, or a page that a second click has cancelled could take the outcome of that click.
        told: Values = {"outcome": self.outcome, "pressed": self.pressed}
        self.outcome = self.pressed = None
        if not request.path_params:
            self.queries[request.url.path.removeprefix(self.gate.root)] = request.url.query
        return await run_in_threadpool(self.fill, page, request, told)

    def fill(self, page: Callable[[Desk, Asked], Values], request: Request, told: Values) -> Response:
        asked = Asked.of(request)
        if asked.query:  # or a search just after the start would find less than the same search later
            self.workspace.meaning.load()
        with self.workspace.desk() as desk:  # takes in edits made to the files
            pass
        self.language = self.workspace.owners_language()
        desk = replace(desk, language=render.language_for(request, self.language))
        # A host must not wait for the write lock while a long list is read.
        with desk.journal.transaction(write=False):
            values = page(desk, asked) | {"waiting": inbox.count_waiting(desk)}
        values |= {"desk": desk, "root": self.gate.root, "as_left": self.as_left, "may_approve": self.may_approve}
        return render.page(request, page.__name__, self.language, values | told)

    async def act(self, action: Callable[[Workspace, Form], Outcome], request: Request) -> Response:
        fields = await _fields(request)
        listed = (name.removeprefix("listed-") for name in fields if name.startswith("listed-"))
        unticked = tuple(id for id in listed if f"goes-{id}" not in fields)
        id, do, text = request.path_params.get("id", ""), fields.get("do", ""), fields.get("text", "")
        form = Form(id, do, text, unticked, fields, self.may_approve, render.language_for(request, self.language))
        if form.do in actions.APPROVING:
            form.need_a_terminal()
        post = (request.url.path, fields) if "showing" in fields else None
        self.outcome = await run_in_threadpool(self.once, post, partial(actions.attempt, action, self.workspace, form))
        if self.outcome.location:
            return RedirectResponse(self.as_left(self.outcome.location), 303)
        place = fields.get("place", "")
        self.pressed = int(place[:6]) if place.isdecimal() else None
        return self.lead_back(request, f"#{forms.ANCHOR}")

    def once(self, post: object, do: Callable[[], Outcome]) -> Outcome:
        """The second click of a double click waits for the first, and gets the same answer."""
        with self.acting:
            if not (post and self.last and self.last[0] == post):
                self.last = post, do()
            return self.last[1]

    def as_left(self, page: str) -> str:
        """A page's address. A list has the search, filter and page that it had when the owner left it."""
        query = self.queries.get(page)
        return self.gate.root + page + (f"?{query}" if query else "")

    async def choose(self, request: Request) -> Response:
        response = self.lead_back(request)
        for name, value in (await _fields(request)).items():
            if value in render.CHOICES.get(name, ()):
                response.set_cookie(f"yanli-{name}", value, max_age=365 * 86_400, httponly=True)
        return response

    def lead_to(self, page: str) -> Response:
        return RedirectResponse(self.gate.root + page, 303)

    def lead_back(self, request: Request, anchor: str = "") -> Response:
        """Only what follows our own root is taken, so this never leads to another site."""
        return self.lead_to("/" + request.headers.get("referer", "").partition(f"{self.gate.root}/")[2] + anchor)

    def failed(self, request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            name = {403: "not_at_terminal", 404: "missing"}.get(error.status_code, "bad_request")
            return self.problem(request, error.status_code, name)
        return self.problem(request, 503, "trouble", str(error))

    def problem(self, request: Request, status: int, name: str, detail: str = "") -> Response:
        values = {"name": name, "detail": detail, "root": "" if name in {"foreign", "locked"} else self.gate.root}
        return render.page(request, "problem", self.language, values, status)


def build(workspace: Workspace, gate: Gate, *, may_approve: bool) -> Starlette:
    """`may_approve` is for a page that the owner started, since an agent could start one for itself."""
    with workspace.desk(thorough=True):  # so that a workspace which cannot be used is an error at the terminal
        pass
    site = _Site(workspace, gate, may_approve, workspace.owners_language())
    routes = [
        *(Route(path, partial(site.show, page)) for path, page in _PAGES.items()),
        *(Route(path, partial(site.act, action), methods=["POST"]) for path, action in _ACTIONS.items()),
        Route("/choices", site.choose, methods=["POST"]),
    ]
    return Starlette(
        routes=[Mount(gate.root, routes=routes), Mount("/static", StaticFiles(directory=_STATIC))],
        middleware=[Middleware(BaseHTTPMiddleware, dispatch=site.guard)],
        exception_handlers={HTTPException: site.failed, YanliError: site.failed, ClientDisconnect: site.failed},
    )


async def _fields(request: Request) -> dict[str, str]:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > _LARGEST_FORM:
            raise HTTPException(413)
    return dict(parse_qsl(body.decode(errors="replace")))
