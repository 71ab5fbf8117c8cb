"""Plays a topic's scenes, each in a copy of a ready workspace, and counts them."""

import json
import os
import shutil
import tempfile
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from yanli import Ready, Yanli

from ..helpers import memory_disk, yanli
from .player import START, play

TOPICS = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.jsonl"))}


@dataclass(frozen=True)
class Score:
    scenes: int
    misses: list[str]

    @property
    def share(self):
        return 1 - len(self.misses) / self.scenes

    def __str__(self):
        return "\n".join([f"{self.scenes - len(self.misses)}/{self.scenes} = {self.share:.3f}", *self.misses])


def read(topic):
    """The floors, and the scenes by their line numbers."""
    head, *rest = TOPICS[topic].read_text(encoding="utf-8").split("\n")
    return json.loads(head)["floors"], {number: json.loads(line) for number, line in enumerate(rest, 2) if line}


def score(scenes, *, models):
    """The caller gives a scratch HOME and YANLI_CONFIG, and YANLI_MODELS with or without the models."""
    settings, misses = Path(os.environ["YANLI_CONFIG"], "settings.toml"), []
    settings.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="yanli-corpus-", dir=memory_disk()) as scratch:
        for number, scene in scenes.items():
            folder = Path(scratch, str(number))
            shutil.copytree(ready_workspace(Path(scratch), scene.get("setup"), models), folder / "workspace")
            (folder / "shop").mkdir()
            settings.write_text(scene.get("settings", ""), encoding="utf-8")
            try:
                miss = play(scene, folder / "workspace", folder / "shop")
            except Exception as error:
                error.add_note(f"in the scene on line {number}")
                raise
            if miss:
                misses.append(f"  line {number}, {scene.get('kind', '')}: {outline(scene)}\n      {miss}")
            settings.unlink()
            shutil.rmtree(folder)
    return Score(len(scenes), misses)


def ready_workspace(scratch, setup, models):
    folder = scratch / ("set up" if setup else "empty")
    if not folder.exists():
        if setup:
            done = yanli("setup", "--host", "none", "--yes", "--no-model", "--workspace", folder)
            assert done.returncode == 0, done.stderr
        with Yanli(folder) as memory:
            assert memory.handle(Ready(at=datetime.fromisoformat(START))).semantic == models
    return folder


def outline(scene):
    said = " | ".join(str(step[key]) for step in scene["steps"] for key in ("say", "reply", "shell") if key in step)
    return repr(said[:160])
