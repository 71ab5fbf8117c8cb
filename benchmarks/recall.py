"""Search and recall on public data: `python -m benchmarks.recall DATA`."""

import argparse
import tempfile
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from benchmarks import datasets
from benchmarks.common import OWNER, START, report, scratch
from benchmarks.datasets import Pool
from benchmarks.systems import SYSTEMS
from yanli import Message

SMALL_TALK = [
    *("hi", "thanks!", "good morning", "lol", "how are you today?", "tell me a joke", "ok sounds good"),
    *("nice weather we're having this afternoon, isn't it", "haha that was a really funny story, you made my day"),
    *(
        "what's your favourite colour?",
        "good night, talk to you tomorrow",
        "在吗",
        "哈哈哈",
        "今天天气真不错",
        "谢谢你啦",
    ),
]


def search_recall(name: str, pools: list[Pool], depth: int) -> list[float]:
    results = []
    for pool in pools:
        with tempfile.TemporaryDirectory() as folder, closing(SYSTEMS[name](Path(folder))) as system:
            system.load(pool.history)
            later = pool.history[-1].at + timedelta(1)
            results += [
                len(gold & set(system.search(asked, depth, later))) / len(gold) for asked, gold in pool.questions
            ]
    return results


def preferences(cases: list[tuple[str, str]]) -> None:
    with scratch() as yanli:

        def context(text: str, session: str, day: float) -> str:
            at = START + timedelta(day)
            return yanli.handle(Message(text, session=session, at=at, context_used=0.1, **OWNER)).context

        for number, (preference, _) in enumerate(cases):
            context(preference, f"told-{number}", number / 10)
        sizes = [len(context(text, f"chat-{text}", 30).encode()) for text in SMALL_TALK]
        found = [" ".join(told.split()) in context(asked, f"asked-{asked}", 31) for told, asked in cases]
    report("PrefEval, preference in the context", found)
    print(f"PrefEval, bytes for small talk: mean {sum(sizes) // len(sizes)}, most {max(sizes)} (n={len(sizes)})")


def main() -> None:
    names = ["locomo", "madial", "prefeval"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds locomo/, madial/ and prefeval/")
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--system", choices=SYSTEMS, default="yanli", help="for LoCoMo and MADial")
    options = parser.parse_args()
    if "locomo" in options.only:
        report("LoCoMo, turn recall@10", search_recall(options.system, datasets.locomo(options.data), 10))
    if "madial" in options.only:
        for name, named in (("MADial, recall@5", True), ("MADial without speakers' names, recall@5", False)):
            report(name, search_recall(options.system, datasets.madial(options.data, named=named), 5))
    if "prefeval" in options.only:
        preferences(datasets.prefeval(options.data))


if __name__ == "__main__":
    main()
