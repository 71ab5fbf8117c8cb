"""Print each topic's score and misses."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from ..helpers import KEPT, fetch_models
from .scoring import TOPICS, read, score


def main():
    parser = argparse.ArgumentParser("python -m tests.corpus", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"default: {', '.join(TOPICS)}")
    parser.add_argument("--models", action="store_true", help="only with the models")
    parser.add_argument("--wording", action="store_true", help="only on wording alone")
    parser.add_argument("--kind", default="", help="only the scenes whose kind holds these words")
    given = parser.parse_args()
    if unknown := set(given.topics) - set(TOPICS):
        parser.error(f"no topic {', '.join(unknown)}; there are {', '.join(TOPICS)}")
    readers = [each for each in ("models", "wording") if getattr(given, each)] or ["models", "wording"]
    try:
        models = fetch_models() if "models" in readers else None
    except ConnectionError as error:
        return f"{error}\nUse --wording to go without the models."

    low = False
    for name in set(os.environ) - KEPT:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"HOME": home, "USERPROFILE": home, "YANLI_CONFIG": str(Path(home, "config")), "LANG": "C.UTF-8"}
        for topic in given.topics or TOPICS:
            floors, scenes = read(topic)
            scenes = {number: scene for number, scene in scenes.items() if given.kind in scene.get("kind", "")}
            for reader in readers if scenes else ():
                os.environ["YANLI_MODELS"] = str(models if reader == "models" else Path(home, "models"))
                scored = score(scenes, models=reader == "models")
                print(f"{topic}, {reader} (floor {floors.get(reader)}): {scored}", flush=True)
                low |= scored.share < floors.get(reader, 0)
    return low


sys.exit(main())
