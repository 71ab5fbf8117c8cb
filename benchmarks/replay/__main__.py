"""Play real transcripts through the host adapters, and count what Yanli kept, showed, held, sent back and pushed.

FOLDER holds transcripts.tsv, and each transcript that it lists as REPO/COMMIT/PATH.
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import platformdirs

from benchmarks import answering
from benchmarks.replay import playing, report, samples
from benchmarks.replay.transcripts import Person, people_in


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.replay", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=["tune", "held"], default="tune")
    parser.add_argument("--person", help="only this one, of the chosen part")
    parser.add_argument("--samples", type=Path, metavar="OUT_FOLDER", help="where to write the files to label")
    parser.add_argument(
        "--reading",
        type=Path,
        metavar="OUT_FOLDER",
        help="play only the talk, and write a language model's prompts, their cost and the notes to label",
    )
    parser.add_argument("--answers", type=Path, help="with --reading: the model's answers to an earlier run's prompts")
    parser.add_argument("--jobs", type=int, default=1, help="people to play at once")
    given = parser.parse_args()
    if not (given.folder / "transcripts.tsv").is_file():
        parser.error(f"{given.folder} has no transcripts.tsv")
    people = [each for each in people_in(given.folder) if each.part == given.part and given.person in {None, each.name}]
    if not people:
        parser.error(f"transcripts.tsv lists no such person in the part {given.part}")
    models = Path(os.environ.get("YANLI_MODELS") or platformdirs.user_data_path("yanli", appauthor=False) / "models")

    if given.answers and not given.reading:
        parser.error("--answers needs --reading")
    if given.reading:
        return _reading(people, models.absolute(), given)
    records = []
    # A process for each person, since the clock, the time zone and the home folder are a process's own.
    with ProcessPoolExecutor(given.jobs, max_tasks_per_child=1) as pool:
        for record in pool.map(partial(playing.play, models=models.absolute()), people):
            records.append(record)
            print(*report.rows(record.person, [record]), sep="\n", flush=True)
    print(*report.rows("total", records), sep="\n")
    if given.samples:
        samples.write(given.samples, records)
    return None


def _reading(people: list[Person], models: Path, given: argparse.Namespace) -> None:
    read = []
    with ProcessPoolExecutor(given.jobs, max_tasks_per_child=1) as pool:
        for each in pool.map(partial(playing.read, models=models, answers=answering.load(given.answers)), people):
            read.append(each)
            print(answering.cost(each.name, [each]), flush=True)
    print(answering.cost("total", read))
    answering.write(given.reading, read)


if __name__ == "__main__":
    main()
