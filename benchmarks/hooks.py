"""A warm hook against a bare `python -c pass`, turn about in one run: python -m benchmarks.hooks"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import cycle
from pathlib import Path

from benchmarks.common import OWNER, rows
from yanli import Message, Ready, Yanli
from yanli.hosts.coding import resident

CASES = Path(__file__).parent / "cases" / "tuning"


def timed(command: list[str], payload: dict[str, object]) -> float:
    given = json.dumps(payload | {"session_id": "bench"}).encode()
    started = time.perf_counter()
    subprocess.run(command, input=given, capture_output=True, check=True)
    return (time.perf_counter() - started) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--history", type=int, default=2000)
    parser.add_argument("--turns", type=int, default=100)
    options = parser.parse_args()
    texts = cycle(row["text"] for name in ("filler", "signals") for row in rows(CASES / f"{name}.jsonl"))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["YANLI_CONFIG"], workspace = folder, Path(folder) / "workspace"
        with Yanli(workspace) as yanli:
            yanli.handle(Ready())
            for number in range(options.history):
                yanli.handle(Message(next(texts), session=f"old{number // 20}", imported=True, **OWNER))
            print("With the models:", yanli.handle(Ready()).semantic)
        hook = [sys.executable, "-P", "-m", "yanli", "hook", "claude-code", "--workspace", str(workspace)]
        times = defaultdict(list)
        try:
            print(f"Cold: {timed(hook, {'hook_event_name': 'UserPromptSubmit', 'prompt': 'hello'}):.0f} ms")
            time.sleep(15)  # for the models to load
            for number in range(options.turns):
                call = {"tool_name": "Bash", "tool_use_id": str(number), "tool_input": {"command": "git status -s"}}
                turn: dict[str, dict[str, object]] = {
                    "UserPromptSubmit": {"prompt": next(texts)},
                    "PreToolUse": {**call},
                    "PostToolUse": {**call, "tool_response": {"stdout": " M README.md"}},
                    "Stop": {"last_assistant_message": "One file has changes, the README. Shall I show them?"},
                }
                for name, fields in turn.items():
                    times["python -c pass"].append(timed([sys.executable, "-c", "pass"], {}))
                    times[name].append(timed(hook, fields | {"hook_event_name": name}))
        finally:
            resident.stop()
    bare = statistics.median(times["python -c pass"])
    for name, each in times.items():
        print(f"{name}: {statistics.median(each):.1f} ms, {statistics.median(each) / bare:.2f}x")


if __name__ == "__main__":
    main()
