"""Make the reader from the embedding model: `python -m training.reader prepare|finish FOLDER`, around `tune.py`."""

import gzip
import json
import random
import shutil
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import onnx
from huggingface_hub import snapshot_download
from safetensors.numpy import save_file
from safetensors.torch import load_file

from training import public
from training.examples import SUBJECTS, Example, conversations, labels_of, read
from training.untidy import untidy
from yanli.language.meaning import READER
from yanli.models import catalog, convert, tokens
from yanli.models.weights import Weights
from yanli.reading.labels import OF_MESSAGES
from yanli.text import language_of

HELD_OUT = 25  # one example in so many
_JOINED, _RAMBLING, _UNTIDY = 5000, 8000, 20_000  # examples that are made from others
# True of a message as a whole, so they say nothing of two joined together.
_OF_THE_WHOLE = frozenset({"resume", "leans", "invented", "personal", "form", "persona", "foreign"})
_MARKERS = [0, 1, 2, 3]


def merged(subjects: list[list[Example]]) -> list[Example]:
    """A turn of a conversation is an example in several subjects."""
    found: dict[tuple[str, str], Example] = {}
    for each in (each for group in subjects for each in group):
        old = found.get((each.text, each.after), each)
        found[each.text, each.after] = replace(each, labels=old.labels | each.labels, known=old.known | each.known)
    return list(found.values())


def varied(examples: list[Example]) -> Iterator[Example]:
    """The turn before must matter only where it does, and a long message must not hide what one sentence says."""
    chance = random.Random(0)
    turns = [each for each in examples if each.after and not each.labels & {"invented", "leans", "foreign"}]
    ordinary = {
        language: [e for e in conversations() if e.labels <= {"task"} and language_of(e.text) == language]
        for language in ("en", "zh")
    }
    for each in examples:
        yield each
        if not each.after:
            yield replace(each, after=chance.choice(ordinary[language_of(each.text)]).after)
    yield from (replace(each, after="") for each in turns)
    for each in chance.sample(turns, _JOINED):
        yield from _joined(each, [chance.choice(ordinary[language_of(each.text)])], chance)
    for each in chance.choices([*ordinary["en"], *ordinary["zh"]], k=_RAMBLING):
        others = chance.sample(ordinary[language_of(each.text)], chance.choice((1, 2)))
        rambling = replace(each, known=frozenset({"lasting", "rule", "form"}))
        yield from (untidy(joined, chance) for joined in _joined(rambling, others, chance))
    yield from (untidy(each, chance) for each in chance.sample(examples, _UNTIDY) if each.fold(HELD_OUT))


def _joined(example: Example, others: list[Example], chance: random.Random) -> Iterator[Example]:
    parts = [example, *others]
    if all(each.fold(HELD_OUT) for each in parts):
        gap = chance.choice(("，", " ", "。") if language_of(example.text) == "zh" else (". ", ", ", " "))
        text = gap.join(each.text for each in chance.sample(parts, len(parts)))
        labels = frozenset(label for each in parts for label in each.labels)
        yield Example(text, labels, example.known - _OF_THE_WHOLE, example.after)


def prepare(folder: Path) -> None:
    """Only the rows of the table of words that the text uses go into the folder."""
    source = Path(snapshot_download(catalog.EMBEDDER.repo, allow_patterns=list(catalog.EMBEDDER.files)))
    vocabulary = tokens.Vocabulary(source)
    labels = [label for name in SUBJECTS for label in labels_of(name)]
    if len(set(labels)) < len(labels):
        sys.exit("Two subjects share the name of a label. Rename one.")
    messages = merged([read(name) for name in SUBJECTS if name in OF_MESSAGES])
    singles = [*varied(messages), *public.examples(), *read("replies")]
    split = [(each, tokens.in_context(vocabulary, each.text, each.after)) for each in singles]
    split += [(each, tokens.compared(vocabulary, *each.text.split(" => "))) for each in read("updates")]
    used = sorted({*_MARKERS, *(id for _, each in split for id in each.ids)})
    row_of, place = {id: row for row, id in enumerate(used)}, {label: n for n, label in enumerate(labels)}
    rows = [
        [
            [row_of[id] for id in text.ids],
            text.segments,
            *([place[label] for label in names if label in place] for names in (each.labels, each.known)),
            not each.fold(HELD_OUT),
        ]
        for each, text in split
    ]
    folder.mkdir(parents=True, exist_ok=True)
    prepared = {"labels": labels, "segments": tokens.SEGMENTS, "rows": rows}
    (folder / "rows.json.gz").write_bytes(gzip.compress(json.dumps(prepared).encode(), 5))
    shutil.copyfile(source / catalog.CONFIG, folder / catalog.CONFIG)
    start = {name: each for name, each in load_file(source / catalog.WEIGHTS).items() if "pooler" not in name}
    words, scales = convert.quantize(start.pop("embeddings.word_embeddings.weight")[used].float().numpy(), 127)
    layers = {name: each.half().numpy() for name, each in start.items()}
    save_file(layers | {"words": words, "word_scales": scales}, folder / "start.safetensors")
    print(len(rows), "examples of", len(labels), "labels")


def finish(folder: Path) -> None:
    config = json.loads((folder / catalog.CONFIG).read_bytes())
    graph = onnx.load_from_string(convert.graph_of(Weights(folder / "tuned.safetensors"), config, "labels"))
    graph.doc_string = " ".join(json.loads(gzip.decompress((folder / "rows.json.gz").read_bytes()))["labels"])
    onnx.save(graph, READER)


if __name__ == "__main__":
    {"prepare": prepare, "finish": finish}[sys.argv[1]](Path(sys.argv[2]))
