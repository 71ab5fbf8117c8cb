"""Tuning the six layers: `python training/tune.py FOLDER`, on a folder that `training.reader` has prepared.

It imports nothing of Yanli's, so that the folder can be taken to any machine with a GPU.
"""

import gzip
import json
import random
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from sklearn.metrics import average_precision_score
from transformers import AutoConfig, XLMRobertaModel

EPOCHS, BATCH, RATE = 6, 128, 2e-4
DROPPED_WORDS = 0.05  # hidden at random, so that no label hangs on one word
PADDING = 1
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@dataclass(frozen=True)
class Row:
    ids: list[int]  # into the folder's own table of words
    segments: list[int]
    labels: list[int]
    known: list[int]  # an example says nothing about other labels
    held_out: bool


def batches(rows: list[Row]) -> list[list[Row]]:
    """Texts of about one length go together, so that little time is spent on padding."""
    ordered = sorted(rows, key=lambda each: len(each.ids) * random.uniform(1, 1.5))
    found = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    return random.sample(found, len(found))


def marked(places: list[list[int]], width: int) -> Any:
    table = np.zeros((len(places), width), np.float32)
    for row, columns in enumerate(places):
        table[row, columns] = 1
    return torch.from_numpy(table).to(DEVICE)


def logits(model: Any, batch: list[Row]) -> Any:
    width = max(len(each.ids) for each in batch)
    ids = torch.tensor([each.ids + [PADDING] * (width - len(each.ids)) for each in batch], device=DEVICE)
    segments = torch.tensor([each.segments + [0] * (width - len(each.ids)) for each in batch], device=DEVICE)
    real = ids != PADDING
    if model.training:
        ids = ids.masked_fill((torch.rand(ids.shape, device=DEVICE) < DROPPED_WORDS) & (ids > 3), 3)
    with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
        states = model(input_ids=ids, attention_mask=real, token_type_ids=segments).last_hidden_state
    return model.labels((states.float() * real[..., None]).sum(1) / real.sum(1, keepdim=True))


def tune(model: Any, rows: list[Row]) -> None:
    layers = [each for name, each in model.named_parameters() if each.requires_grad and "labels" not in name]
    optimizer = torch.optim.AdamW([{"params": layers}, {"params": model.labels.parameters()}], fused=True)
    steps = EPOCHS * len(batches(rows))
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, [RATE, 10 * RATE], steps, pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
    )
    model.train()
    for batch in (batch for _ in range(EPOCHS) for batch in batches(rows)):
        truth, known = (
            marked([getattr(e, name) for e in batch], model.labels.out_features) for name in ("labels", "known")
        )
        # A little doubt in the labels keeps the chances honest on text unlike the examples.
        loss: Any = torch.nn.functional.binary_cross_entropy_with_logits(
            logits(model, batch), truth * 0.98 + 0.003, known / known.sum(1, keepdim=True).sqrt(), reduction="sum"
        )
        loss.backward()
        torch.nn.utils.clip_grad_norm_(layers, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()


def report(model: Any, rows: list[Row], labels: list[str]) -> None:
    model.eval()
    groups = batches(rows)
    with torch.no_grad():
        found = torch.cat([logits(model, batch) for batch in groups]).cpu().numpy()
    truth, known = (
        marked([getattr(e, name) for batch in groups for e in batch], len(labels)).cpu().numpy() > 0
        for name in ("labels", "known")
    )
    scores = [average_precision_score(t[k], f[k]) for t, f, k in zip(truth.T, found.T, known.T, strict=True)]
    print("Held-out average precision:", *(f"{a} {100 * b:.0f}" for a, b in zip(labels, scores, strict=True)))


def main(folder: Path) -> None:
    random.seed(0)
    torch.manual_seed(0)
    prepared = json.loads(gzip.decompress((folder / "rows.json.gz").read_bytes()))
    rows, labels = [Row(*each) for each in prepared["rows"]], prepared["labels"]
    start = load_file(folder / "start.safetensors")
    start["embeddings.word_embeddings.weight"] = start.pop("words") * start.pop("word_scales")[:, None]
    sizes = {"vocab_size": len(start["embeddings.word_embeddings.weight"]), "type_vocab_size": prepared["segments"]}
    config = AutoConfig.from_pretrained(folder, attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.1, **sizes)
    segments = start["embeddings.token_type_embeddings.weight"][0].float().repeat(prepared["segments"], 1)
    segments[1:] += 0.02 * torch.randn_like(segments[1:])
    model: Any = XLMRobertaModel(config, add_pooling_layer=False)
    model.load_state_dict(start | {"embeddings.token_type_embeddings.weight": segments})
    model.labels = torch.nn.Linear(config.hidden_size, len(labels))
    # The table of words stays as it is, so that the reader can share it with the embedder.
    model.embeddings.word_embeddings.requires_grad_(False)
    tune(model.to(DEVICE), [each for each in rows if not each.held_out])
    report(model, [each for each in rows if each.held_out], labels)
    tuned = {name: each.half().cpu() for name, each in model.state_dict().items() if "word_emb" not in name}
    save_file(tuned, folder / "tuned.safetensors")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
