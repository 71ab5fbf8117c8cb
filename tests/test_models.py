"""Installing and running models: a tiny made-up one behind a mock mirror, and the real one."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from sentencepiece import SentencePieceTrainer

from yanli.errors import YanliError
from yanli.models import hub, tokens
from yanli.models.catalog import EMBEDDER, SENTENCEPIECE, WEIGHTS, WORDS, Model, folder, is_installed
from yanli.models.encoder import Embedder
from yanli.models.fetch import install
from yanli.models.weights import Weights

TINY = Model("someone/tiny")
PIECES = ["green", "tea", "black", "coffee"]
WIDTH = 16
REFERENCE = json.loads((Path(__file__).parent / "data" / "reference-vectors.json").read_bytes())


def write_weights(path: Path, tensors: dict[str, Any], dtype: str = "F32") -> None:
    header, body = {}, b""
    for name, tensor in tensors.items():
        values = np.asarray(tensor, "<f4")
        stored = {"F32": values, "F16": values.astype("<f2"), "BF16": values.view("<u2")[..., 1::2]}[dtype]
        offsets = [len(body), len(body) + stored.nbytes]
        header[name] = {"dtype": dtype, "shape": values.shape, "data_offsets": offsets}
        body += stored.tobytes()
    text = json.dumps(header).encode()
    path.write_bytes(len(text).to_bytes(8, "little") + text + body)


@pytest.fixture
def published(tmp_path: Path) -> Path:
    """A one-layer XLM-RoBERTa with random weights, laid out as a publisher would."""
    place = tmp_path / "下载" / TINY.name
    place.mkdir(parents=True)
    config = {"model_type": "xlm-roberta", "hidden_act": "gelu", "hidden_size": WIDTH, "layer_norm_eps": 1e-12}
    config |= {"num_hidden_layers": 1, "num_attention_heads": 2, "pad_token_id": 1}
    (place / "config.json").write_text(json.dumps(config))

    with (place / SENTENCEPIECE).open("wb") as file:
        SentencePieceTrainer.train(
            sentence_iterator=iter(PIECES), model_writer=file, model_type="word", vocab_size=7, minloglevel=2
        )

    tables = {"word": 8, "position": 258, "token_type": 1}  # four words and four markers
    shapes: dict[str, tuple[int, ...]] = {
        f"embeddings.{name}_embeddings.weight": (rows, WIDTH) for name, rows in tables.items()
    }
    layer = "encoder.layer.0"
    for name in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        shapes |= {f"{name}.LayerNorm.weight": (WIDTH,), f"{name}.LayerNorm.bias": (WIDTH,)}
    attention = [f"attention.{name}" for name in ("self.query", "self.key", "self.value", "output.dense")]
    for name in (*attention, "intermediate.dense", "output.dense"):
        shapes |= {f"{layer}.{name}.weight": (WIDTH, WIDTH), f"{layer}.{name}.bias": (WIDTH,)}
    random = np.random.default_rng(0)
    write_weights(place / WEIGHTS, {name: random.normal(size=shape) for name, shape in shapes.items()})
    return place


@pytest.fixture
def root(tmp_path: Path) -> Path:
    return tmp_path / "模型 models"


class Mirror(ThreadingHTTPServer):
    """Serves one model's folder on loopback, and misbehaves as `fault` says."""

    def __init__(self, files: Path) -> None:
        super().__init__(("127.0.0.1", 0), MirrorHandler)
        self.files = files
        self.fault = ""
        self.requests: list[tuple[str, str, dict[str, str]]] = []
        self.stalled = threading.Event()
        self.closing = threading.Event()


class MirrorHandler(BaseHTTPRequestHandler):
    server: Mirror

    def do_GET(self) -> None:
        mirror = self.server
        mirror.requests.append((self.command, self.path, dict(self.headers)))
        name = self.path.rpartition("/")[2]
        if mirror.fault == "silent" or (mirror.fault == "stall" and name == WEIGHTS):
            mirror.stalled.set()
            mirror.closing.wait()
        elif self.path == f"/{TINY.repo}/resolve/main/{name}":  # Like the hub, send the client to storage.
            self.send_response(302)
            self.send_header("Location", f"/storage/{name}")
            self.end_headers()
        elif self.path == f"/storage/{name}" and (mirror.files / name).is_file():
            self.send_file(mirror.files / name)
        else:
            self.send_error(404)

    def do_HEAD(self) -> None:
        self.do_GET()

    def send_file(self, path: Path) -> None:
        fault = self.server.fault if path.name == WEIGHTS else ""
        asked = int(self.headers.get("Range", "0").removeprefix("bytes=").rstrip("-"))
        start = asked if fault == "cut once" else 0
        body = path.read_bytes()[start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            cut = fault == "cut always" or (fault.startswith("cut once") and not asked)
            self.wfile.write(body[: len(body) // 2] if cut else body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


@pytest.fixture
def mirror(published: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Mirror]:
    with Mirror(published) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.closing.set()
        server.shutdown()


def left_in(root: Path) -> list[str]:
    return sorted(path.name for path in root.rglob("*") if path.suffix != ".lock")


def assert_ready(root: Path) -> None:
    assert is_installed(TINY, root)
    assert left_in(root) == ["encoder.onnx", SENTENCEPIECE, "tiny.v1", "word-scales.npy", "words.npy"]
    assert Embedder(folder(TINY, root)).embed(["green tea"]).shape == (1, WIDTH)


def assert_refused(cause: str, root: Path, model: Model = TINY, source: Path | None = None) -> None:
    with pytest.raises(YanliError, match=cause) as caught:
        install(model, root, source=source, progress=False)
    assert caught.value.code == "model_unavailable"
    assert "HF_ENDPOINT=https://hf-mirror.com" in str(caught.value)
    assert "yanli setup --model-dir FOLDER" in str(caught.value)
    assert left_in(root) == []


@pytest.mark.parametrize("dtype", ["F32", "F16", "BF16"])
def test_reads_every_float_format(tmp_path: Path, dtype: str) -> None:
    write_weights(tmp_path / WEIGHTS, {"roberta.table": [[1, -2.5], [0.125, 96], [0, 3]]}, dtype)
    assert Weights(tmp_path / WEIGHTS).read("table", slice(1, 9)).tolist() == [[0.125, 96], [0, 3]]


@pytest.mark.parametrize("where", [".", ".."])
def test_installs_from_the_models_folder_or_its_parent(published: Path, root: Path, where: str) -> None:
    install(TINY, root, source=published / where)
    assert_ready(root)
    assert left_in(published) == sorted(TINY.files)


def test_says_what_a_folder_should_hold(tmp_path: Path, root: Path) -> None:
    assert_refused("does not hold someone/tiny.*model.safetensors", root, source=tmp_path)


@pytest.mark.parametrize("name", TINY.files)
@pytest.mark.parametrize("damage", ["cut", "empty", "web page"])
def test_refuses_a_damaged_file(published: Path, root: Path, name: str, damage: str) -> None:
    whole = (published / name).read_bytes()
    (published / name).write_bytes({"cut": whole[:-9], "empty": b"", "web page": b"<html>Sign in"}[damage])
    assert_refused("damaged", root, source=published)


def test_refuses_another_models_weights(published: Path, root: Path) -> None:
    assert_refused("checksum", root, replace(TINY, sha256=EMBEDDER.sha256), published)
    digest = hashlib.sha256((published / WEIGHTS).read_bytes()).hexdigest()
    install(replace(TINY, sha256=digest), root, source=published)
    assert_ready(root)


def test_explains_a_root_it_cannot_write(published: Path, root: Path) -> None:
    root.touch()
    with pytest.raises(YanliError, match="permissions and free space"):
        install(TINY, root, source=published)


def test_repairs_an_install_that_lost_a_file(published: Path, root: Path) -> None:
    install(TINY, root, source=published)
    (folder(TINY, root) / WORDS).unlink()
    assert not is_installed(TINY, root)
    install(TINY, root, source=published)
    assert_ready(root)


@pytest.mark.parametrize("progress", [True, False])
def test_downloads_from_a_mirror(
    mirror: Mirror, root: Path, capsys: pytest.CaptureFixture[str], progress: bool
) -> None:
    install(TINY, root, progress=progress)
    assert_ready(root)
    output = capsys.readouterr()
    assert output.out == ""
    assert WEIGHTS in output.err if progress else output.err == ""


def test_tells_the_mirror_nothing(mirror: Mirror, root: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("HF_TOKEN", "made-up-token")
    install(TINY, root, progress=False)
    assert {path.rpartition("/")[2] for _, path, _ in mirror.requests} == set(TINY.files)
    assert "made-up-token" not in str(mirror.requests)
    assert all(" " not in headers["User-Agent"] for _, _, headers in mirror.requests)


def test_installs_at_the_same_time_download_once(mirror: Mirror, root: Path) -> None:
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: install(TINY, root, progress=False), range(3)))
    assert_ready(root)
    assert [path for _, path, _ in mirror.requests].count(f"/storage/{WEIGHTS}") == 1


@pytest.mark.parametrize("name", ["config.json", WEIGHTS])
def test_mirror_without_the_model(mirror: Mirror, root: Path, name: str) -> None:
    (mirror.files / name).unlink()
    assert_refused("answered 404", root)


def test_silent_mirror(mirror: Mirror, root: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    mirror.fault = "silent"
    monkeypatch.setattr(hub, "ANSWER_SECONDS", 0.2)
    assert_refused("no answer", root)


@pytest.mark.parametrize("endpoint", ["not a url", "http://[bad"])
def test_malformed_mirror_address(root: Path, monkeypatch: pytest.MonkeyPatch, endpoint: str) -> None:
    monkeypatch.setenv("HF_ENDPOINT", endpoint)
    assert_refused("Could not download", root)


def test_download_that_is_always_cut(mirror: Mirror, root: Path) -> None:
    mirror.fault = "cut always"
    assert_refused("Could not download", root)


@pytest.mark.parametrize("fault", ["cut once", "cut once, ranges ignored"])
def test_download_goes_on_after_a_cut(mirror: Mirror, root: Path, fault: str) -> None:
    mirror.fault = fault
    digest = hashlib.sha256((mirror.files / WEIGHTS).read_bytes()).hexdigest()
    install(replace(TINY, sha256=digest), root, progress=False)
    assert_ready(root)


def test_killed_install_does_not_count_and_is_cleared(mirror: Mirror, root: Path) -> None:
    mirror.fault = "stall"
    script = (
        "import pathlib, sys; from yanli.models.catalog import Model; from yanli.models.fetch import install;"
        f"install({TINY!r}, pathlib.Path(sys.argv[1]), progress=False)"
    )
    with subprocess.Popen([sys.executable, "-c", script, root]) as child:
        stalled = mirror.stalled.wait(60)
        child.kill()
    assert stalled
    assert not is_installed(TINY, root)
    mirror.fault = ""
    install(TINY, root, progress=False)
    assert_ready(root)


def test_running_a_model_is_quiet_and_leaves_no_trace(published: Path, root: Path, tmp_path: Path) -> None:
    """With its telemetry on, onnxruntime writes a device id under the home folder."""
    install(TINY, root, source=published)
    home = tmp_path / "empty-home"
    home.mkdir()
    # A bare environment, or the child would inherit the opt-out that this process has already set.
    env = {name: os.environ[name] for name in ("PATH", "PYTHONPATH", "SYSTEMROOT") if name in os.environ}
    script = (
        "import pathlib, sys; from yanli.models.encoder import Embedder;"
        "Embedder(pathlib.Path(sys.argv[1])).embed(['tea'])"
    )
    command = [sys.executable, "-c", script, str(folder(TINY, root))]
    done = subprocess.run(command, env=env | {"HOME": str(home)}, capture_output=True, check=True)
    assert (done.stdout, done.stderr, left_in(home)) == (b"", b"", [])


def test_the_longer_text_of_a_pair_gives_way(published: Path) -> None:
    vocabulary = tokens.Vocabulary(published)
    tea, coffee = vocabulary.split("tea coffee")
    assert tokens.pair(vocabulary, "tea", "coffee").ids == [0, tea, 2, 2, coffee, 2]
    for teas, coffees, kept in [(5, 900, (5, 247)), (900, 5, (247, 5)), (900, 900, (126, 126))]:
        ids = tokens.pair(vocabulary, "tea " * teas, "coffee " * coffees).ids
        assert (ids.count(tea), ids.count(coffee)) == kept


@pytest.fixture(scope="module")
def embedder(models_folder: Path) -> Embedder:
    return Embedder(folder(EMBEDDER, models_folder))


def test_vectors_match_the_publishers(embedder: Embedder) -> None:
    for case in REFERENCE["vectors"]:
        assert embedder.embed([case["text"]])[0] @ case["vector"] > 0.995, case["text"]


def test_nothing_is_asked_of_the_hub_when_offline(mirror: Mirror, root: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert_refused("HF_HUB_OFFLINE", root)
    assert not mirror.requests


def test_any_text_gives_a_unit_vector(embedder: Embedder) -> None:
    vectors = embedder.embed(["", " \n", "\0", "half an emoji \ud83d", "x" * 2_000_000, "茶" * 2_000_000])
    assert vectors.dtype == np.float32
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert embedder.embed([]).shape == (0, 384)


def test_kindred_words_echo_a_passage(embedder: Embedder) -> None:
    passages = ["和好友发生争执", "去银行办贷款", "", "\ud83d" + "茶" * 100_000]
    quarrel, loan, empty, huge = embedder.echoes("我今天跟朋友吵架了，心里很难受", passages)
    assert 1 > quarrel > max(loan, huge) > empty == 0


def test_kindred_words_cover_a_question(embedder: Embedder) -> None:
    passages = ["the dog", "Biscuit", "the puppy", "the invoice", "\ud83d"]
    same, answer, kindred, other, broken = embedder.covers("dog", passages, ["", "which dog?", "", "", ""])
    assert same > answer > kindred > max(other, broken)
    assert embedder.covers("", ["tea"], [""]) == [0]
    assert embedder.covers("tea", [], []) == []


def test_only_the_start_of_a_long_text_counts(embedder: Embedder) -> None:
    first, second = embedder.embed(["tea " * 300, "tea " * 300 + "coffee " * 300])
    assert np.array_equal(first, second)


def test_a_vector_depends_on_neither_batch_nor_thread(embedder: Embedder) -> None:
    texts = [case["text"] for case in REFERENCE["vectors"]] * 3
    with ThreadPoolExecutor(4) as pool:
        alone = list(pool.map(lambda text: embedder.embed([text])[0], texts))
    assert np.array_equal(embedder.embed(texts), alone)
