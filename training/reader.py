"""Tune the embedding model into the reader: `python -m training.reader`. It needs the `train` extra."""

import random
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from huggingface_hub import snapshot_download
from safetensors.torch import save_file
from sklearn.metrics import f1_score
from transformers import AutoModel
from yanli.language.classifier import LABELS, READER_LABELS

from training.examples import fold, read
from yanli.language.meaning import READER
from yanli.models import catalog, convert, tokens
from yanli.models.weights import Weights

EPOCHS, BATCH, RATE, HELD_OUT = 4, 48, 3e-4, 20
_FAST_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()  # elsewhere it is emulated, dozens of times slower than float32


@dataclass(frozen=True)
class Example:
    tokens: tokens.Tokens
    truth: list[float]
    known: list[float]  # an example says nothing about other subjects' labels


def batches(examples: list[Example]) -> list[list[Example]]:
    """Texts of about one length go together, so that little time is spent on padding."""
    ordered = sorted(examples, key=lambda each: len(each.tokens.ids) + random.uniform(0, 3))
    found = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    return random.sample(found, len(found))


def logits(model: Any, batch: list[Example]) -> Any:
    width = max(len(each.tokens.ids) for each in batch)
    ids = torch.tensor([each.tokens.ids + [1] * (width - len(each.tokens.ids)) for each in batch])
    sides = torch.tensor([each.tokens.segments + [0] * (width - len(each.tokens.ids)) for each in batch])
    real = ids != 1
    with torch.autocast("cpu", torch.bfloat16, enabled=_FAST_BFLOAT16):
        states = model(input_ids=ids, attention_mask=real, token_type_ids=sides).last_hidden_state
    return model.labels((states.float() * real[..., None]).sum(1) / real.sum(1, keepdim=True))


def tune(model: Any, examples: list[Example], held_out: list[Example]) -> None:
    # The table of words stays as it is, so that the reader can share it with the embedder.
    model.embeddings.word_embeddings.requires_grad_(False)
    layers = [each for name, each in model.named_parameters() if each.requires_grad and "labels" not in name]
    optimizer = torch.optim.AdamW([{"params": layers}, {"params": model.labels.parameters()}], fused=True)
    steps = EPOCHS * len(batches(examples))
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, [RATE, 10 * RATE], steps, pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
    )
    for _ in range(EPOCHS):
        model.train()
        for batch in batches(examples):
            truth, known = torch.tensor([e.truth for e in batch]), torch.tensor([e.known for e in batch])
            # A little doubt in the labels keeps the chances honest on text unlike the examples.
            loss = torch.nn.functional.binary_cross_entropy_with_logits(
                logits(model, batch), truth * 0.99 + 0.002, known / known.sum(1, keepdim=True).sqrt(), reduction="sum"
            )
            loss.backward()
            torch.nn.utils.clip_grad_norm_(layers, 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        report(model, held_out)


def report(model: Any, examples: list[Example]) -> None:
    model.eval()
    groups = batches(examples)
    with torch.no_grad():
        found = torch.cat([logits(model, batch) for batch in groups]).numpy() > 0
    truth, known = (np.array([getattr(e, name) for batch in groups for e in batch]) > 0 for name in ("truth", "known"))
    scores = [f1_score(t[k], f[k], zero_division=0) for t, f, k in zip(truth.T, found.T, known.T, strict=True)]
    print("Held-out F1:", *(f"{a} {100 * b:.0f}" for a, b in zip(READER_LABELS, scores, strict=True)), flush=True)


def main() -> None:
    random.seed(0)
    torch.manual_seed(0)
    source = Path(snapshot_download(catalog.EMBEDDER.repo, allow_patterns=list(catalog.EMBEDDER.files)))
    vocabulary = tokens.load_vocabulary(source)
    examples: list[Example] = []
    held_out: list[Example] = []
    for subject, labels in LABELS.items():
        known = [float(label in labels.split()) for label in READER_LABELS]
        for text, truth in read(subject).items():
            split = tokens.for_reader(vocabulary, *(text.split(" => ") if subject == "updates" else [text]))
            example = Example(split, [float(label in truth) for label in READER_LABELS], known)
            (examples if fold(text, HELD_OUT) else held_out).append(example)

    changes = {"attention_probs_dropout_prob": 0.0, "hidden_dropout_prob": 0.05}
    model = AutoModel.from_pretrained(source, dtype=torch.float32, add_pooling_layer=False, **changes)
    model.labels = torch.nn.Linear(model.config.hidden_size, len(READER_LABELS))
    segments = model.embeddings.token_type_embeddings.weight[0].detach().repeat(4, 1)
    segments[1:] += 0.02 * torch.randn_like(segments[1:])
    model.embeddings.token_type_embeddings = torch.nn.Embedding.from_pretrained(segments, freeze=False)
    tune(model, examples, held_out)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / catalog.WEIGHTS
        save_file({name: each for name, each in model.state_dict().items() if "word_emb" not in name}, file)
        READER.write_bytes(convert.graph_of(Weights(file), model.config.to_dict(), "labels"))


if __name__ == "__main__":
    main()
