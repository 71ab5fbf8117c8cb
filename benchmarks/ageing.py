"""How the journal grows under a coding agent that has no heartbeat: `python -m benchmarks.ageing`."""

import argparse
import os
import random
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.common import OWNER
from yanli import Message, Reply, ToolCall, ToolResult, Yanli

SOURCES = sorted((Path(__file__).parent.parent / "src").rglob("*.py"))
CALLS_A_MESSAGE = 20


def one_day(yanli: Yanli, day: int, calls: int, *, tools: bool) -> None:
    """The agent reads Yanli's own source, between 200 and 4,000 characters at a time."""
    chance = random.Random(day)
    for call in range(calls):
        file, at = chance.choice(SOURCES), datetime(2027, 1, 1, 9, tzinfo=UTC) + timedelta(day, call * 20)
        about = {"at": at, "session": f"day {day}", **OWNER}
        if call % CALLS_A_MESSAGE == 0:
            yanli.handle(Message(f"Have a look at {file.stem}", context_used=0.1, **about))
        command, output = f"head -n 90 src/{file.name}", file.read_text("utf-8")[: chance.randrange(200, 4000)]
        if tools:
            yanli.handle(ToolCall(call=str(call), tool="shell", input={"command": command}, **about))
            yanli.handle(ToolResult(call=str(call), ok=True, output=output, **about))
        if (call + 1) % CALLS_A_MESSAGE == 0:
            yanli.handle(Reply(f"I have read {file.stem}, and found nothing to change.", context_used=0.1, **about))


def sizes(tool_days: int, days: int, calls: int, *, tools: bool) -> list[float]:
    """In MB, after every 30 days."""
    found = []
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"YANLI_CONFIG": folder, "YANLI_MODELS": folder}
        Path(folder, "settings.toml").write_text(f"tool_days = {tool_days}", encoding="utf-8")
        for start in range(0, days, 30):
            with Yanli(Path(folder, "workspace")) as yanli:
                for day in range(start, start + 30):
                    one_day(yanli, day, calls, tools=tools)
            found.append(Path(folder, "workspace/.yanli/journal.sqlite").stat().st_size / 1e6)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=180)
    parser.add_argument("--calls", type=int, default=40, help="a day")
    given = parser.parse_args()
    print("MB after day", *(f"{day:7}" for day in range(30, given.days + 1, 30)))
    for name, tool_days, tools in (("kept whole", 0, True), ("ageing", 30, True), ("talk alone", 30, False)):
        found = sizes(tool_days, given.days, given.calls, tools=tools)
        print(f"{name:12}", *(f"{size:7.2f}" for size in found), flush=True)


if __name__ == "__main__":
    main()
