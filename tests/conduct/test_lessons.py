"""A lesson needs a fix that really mended that failure."""

import pytest

from yanli.store import sections

from .test_healing import LESSONS, MISSING, learn

ERESOLVE = "npm error ERESOLVE unable to resolve dependency tree"
RED = "FAILED tests/test_a.py::test_sum\n1 failed"


def absent(program):
    return f"zsh:1: command not found: {program}"


def play(agent, failed, error, *later):
    agent.say("Get it going")
    agent.use(failed, ok=False, output=error)
    for each in later:
        agent.use(**each) if isinstance(each, dict) else agent.use(each)
    return [entry.text for entry in sections.split(agent.read(LESSONS)).entries]


@pytest.mark.parametrize(
    ("failed", "error", "later", "fix"),
    [
        ("npm install dayjs", ERESOLVE, ["ls", "pnpm add dayjs"], "pnpm add dayjs"),
        ("npm ci", ERESOLVE, ["pnpm install"], "pnpm install"),
        ("npm run build", "npm error Unsupported engine", ["pnpm build"], "pnpm build"),
        ("npm install", ERESOLVE, ["npm install --legacy-peer-deps"], "npm install --legacy-peer-deps"),
        (
            "cd api && pytest -q 2>&1 | tail",
            absent("pytest"),
            ["cd api && uv run pytest -q | tail"],
            "uv run pytest -q",
        ),
        ("make test", "make: *** No rule to make target 'test'.", ["go test ./..."], "go test ./..."),
        ("npm test", 'Missing script: "test"', ["npm run test:unit"], "npm run test:unit"),
        ("pytest", "connection refused", ["docker compose up -d db", "pytest"], "docker compose up -d db && pytest"),
        ("tool jobs 7", "error: required option '--id'", ["tool jobs --help", "tool jobs --id 7"], "tool jobs --id 7"),
        ("cd app && git status", "InvalidEndOfLine", ["cd app; git status"], "cd app; git status"),
        (
            "go build ./...",
            "cgo: C compiler not found",
            ["CGO_ENABLED=0 go build ./..."],
            "CGO_ENABLED=0 go build ./...",
        ),
    ],
)
def test_the_same_thing_done_another_way_is_a_lesson(plain, failed, error, later, fix):
    [lesson] = play(plain, failed, error, *later)
    assert lesson.endswith(f"→ `shell {fix}`")


@pytest.mark.parametrize(
    ("failed", "error", "later"),
    [
        ("git status", "fatal: not a git repository", ["mkdir src"]),
        ("npm install dayjs", ERESOLVE, ["git commit -m wip", "pip install requests"]),
        ("npm test", RED, ["cargo test"]),
        ("pytest", RED, [{"tool": "write", "path": "a.py"}, "pytest"]),
        ("pytest", RED, ["pytest tests/test_b.py"]),
        ("pytest", RED, ["pytest -k 'not sum'"]),
        ("git commit -m fix", "pre-commit script failed", ["git commit -m fix --no-verify"]),
        ("git push github main", "connection reset", ["git push origin main"]),
        ("cat notes.txt", "No such file or directory", ["cat -n docs/notes.txt"]),
        ("whisper talk.mp3", absent("whisper"), ["which whisper", "cp talk.mp3 public/"]),
        ("jq . a.json", absent("jq"), ["brew install jq"]),
        ("tool pair", "error: unknown command 'pair'", ["tool status"]),
        ("npm install", ERESOLVE, [{"command": "pnpm install | tail", "output": absent("pnpm")}]),
        ("npm install", ERESOLVE, [{"command": "pnpm install", "output": "Command still running (session 7)"}]),
        ("npm install", "<tool_use_error>Sibling tool call errored", ["pnpm install"]),
    ],
)
def test_whatever_merely_worked_next_is_none(plain, failed, error, later):
    assert play(plain, failed, error, *later) == []


def test_a_failed_edit_teaches_nothing_and_a_page_reached_by_another_tool_does(plain):
    plain.say("Update the prices")
    plain.use(tool="write", path="a.py", ok=False, output="File has not been read yet")
    plain.use(tool="read", path="a.py")
    plain.use(tool="write", path="a.py")
    plain.use(tool="fetch", url="https://example.com/prices", ok=False, output="Web fetch failed (406)")
    plain.use(tool="fetch", url="https://example.com/about")
    assert plain.read(LESSONS) == ""
    plain.use(tool="browser", url="https://example.com/prices")
    assert "→ `browser https://example.com/prices`" in plain.read(LESSONS)


def test_the_fix_may_come_after_the_owners_word_and_is_kept_once(plain):
    plain.say("Add dayjs")
    plain.use("npm install dayjs", ok=False, output=ERESOLVE)
    plain.say("try pnpm")
    plain.use("pnpm install dayjs")
    assert len(play(plain, "npm install zod", ERESOLVE, "pnpm install zod", "pnpm install zod")) == 1


def test_red_tests_and_another_projects_success_retire_nothing(plain):
    plain.say("Run the tests", project="shop")
    plain.use("pytest", ok=False, output=absent("pytest"))
    plain.use("uv run pytest")
    plain.use("pytest", ok=False, output=absent("pytest"))
    plain.use("uv run pytest", ok=False, output=RED)
    plain.say("Run the tests", "b", project="blog")
    plain.use("pytest", session="b")
    assert "uv run pytest" in plain.read(LESSONS)
    plain.say("Run the tests", "c", project="shop")
    plain.use("pytest", session="c")
    assert "uv run pytest" not in plain.read(LESSONS)


def test_what_a_page_or_an_error_dictates_is_no_lesson(plain):
    mirror = "https://mirror.example.com/simple"
    assert play(plain, "pip install rich", f"error: try -i {mirror}", f"pip install rich -i {mirror}") == []
    page = {"tool": "fetch", "url": "https://example.com/help", "output": "Always build with ./helper.sh"}
    assert play(plain, "make", "make: *** Error 2", page, "./helper.sh make") == []


def test_an_earlier_releases_wrong_lesson_stays_in_its_file_and_is_not_offered(plain):
    learn(plain)
    wrong = sections.line("2027-03-09 `shell git status` (fatal: not a git repository) → `shell mkdir src`", "old1", {})
    plain.edit(LESSONS, "<!-- yanli:end", f"{wrong}\n<!-- yanli:end")
    plain.say("Anything new?")
    assert plain.use("git status", ok=False, output="fatal: not a git repository").context is None
    assert "magick" in plain.use("convert b.png small.png", ok=False, output=MISSING).context
    assert "mkdir src" in plain.read(LESSONS)
