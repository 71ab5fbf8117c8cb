"""Yanli and its peers behind one small interface, each in a scratch folder with its telemetry off."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from benchmarks.common import OWNER
from benchmarks.datasets import Said
from yanli import Message, Ready, Search, Yanli

os.environ |= {"MEM0_TELEMETRY": "False", "ANONYMIZED_TELEMETRY": "False", "ORT_DISABLE_TELEMETRY": "1"}
os.environ |= {"HF_HUB_DISABLE_TELEMETRY": "1", "DO_NOT_TRACK": "1"}
# A pool of threads spins while it waits, which on a busy machine slows a peer severalfold, and Yanli beside it.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@dataclass(frozen=True)
class System:
    load: Callable[[list[Said]], object]
    search: Callable[[str, int, datetime], list[str | None]]  # the refs of the best hits
    turn: Callable[[Said], object]  # store a message and fetch what bears on it
    close: Callable[[], object] = lambda: None


def yanli(folder: Path) -> System:
    os.environ["YANLI_CONFIG"] = str(folder)
    memory = Yanli(folder / "workspace")
    memory.handle(Ready())

    def turn(said: Said, imported: bool = False) -> None:
        memory.handle(Message(**vars(said), imported=imported, context_used=0.1, **OWNER))

    def load(history: list[Said]) -> None:
        for said in history:
            turn(said, imported=True)
        memory.handle(Ready())

    def search(query: str, limit: int, at: datetime) -> list[str | None]:
        return [hit.ref for hit in memory.handle(Search(query, limit=limit, at=at, **OWNER)).hits]

    return System(load, search, turn, memory.close)


def _peer(add: Callable[[Said], object], search: Callable[[str, int, datetime], list[str | None]]) -> System:
    return System(
        lambda history: [add(said) for said in history],
        search,
        lambda said: (add(said), search(said.text, 10, said.at)),
    )


def mem0(folder: Path) -> System:
    os.environ["MEM0_DIR"] = str(folder)
    from mem0 import Memory

    store = {"path": str(folder / "qdrant"), "on_disk": True, "embedding_model_dims": 384}
    memory = Memory.from_config(
        {
            "embedder": {"provider": "huggingface", "config": {"model": "sentence-transformers/all-MiniLM-L6-v2"}},
            "vector_store": {"provider": "qdrant", "config": store},
            "llm": {"provider": "openai", "config": {"api_key": "unused"}},  # infer=False never calls it
            "history_db_path": str(folder / "history.db"),
        }
    )

    def search(query: str, limit: int, _at: datetime) -> list[str | None]:
        found = memory.search(query, top_k=limit, filters={"user_id": "owner"})["results"]
        return [hit["metadata"]["ref"] for hit in found]

    return _peer(lambda said: memory.add(said.text, user_id="owner", metadata={"ref": said.ref}, infer=False), search)


def mempalace(folder: Path) -> System:
    from chromadb.utils.embedding_functions import ONNXMiniLM_L6_V2
    from huggingface_hub import hf_hub_download
    from mempalace import miner, palace, searcher

    # Its default model, taken from the hub rather than from Chroma's own server.
    ONNXMiniLM_L6_V2.DOWNLOAD_PATH = folder
    (folder / "onnx").mkdir(parents=True)
    names = ("config.json", "special_tokens_map.json", "tokenizer_config.json", "tokenizer.json", "vocab.txt")
    for name in ("onnx/model.onnx", *names):
        shutil.copyfile(hf_hub_download("Xenova/all-MiniLM-L6-v2", name), folder / "onnx" / Path(name).name)
    path = str(folder / "palace")
    drawers = palace.get_collection(path)

    def search(query: str, limit: int, _at: datetime) -> list[str | None]:
        return [hit["source_file"] for hit in searcher.search_memories(query, path, n_results=limit)["results"]]

    return _peer(lambda said: miner.add_drawer(drawers, "chat", "general", said.text, said.ref, 0, "owner"), search)


SYSTEMS = {each.__name__: each for each in (yanli, mem0, mempalace)}
