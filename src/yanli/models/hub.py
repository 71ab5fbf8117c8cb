"""Download a publisher's files from the Hugging Face hub, or from the mirror in HF_ENDPOINT.

The hub's own library describes the caller's environment to the server, and can keep trying a blocked hub for minutes.
"""

import os
import queue
import threading
from pathlib import Path
from typing import BinaryIO, NoReturn

import httpx2
from tqdm import tqdm

from yanli.errors import YanliError
from yanli.models.catalog import CONFIG, Model
from yanli.wording import tell

ANSWER_SECONDS = 5.0
_STALL_SECONDS = 30.0  # A hub that has answered once deserves more patience.
_ATTEMPTS = 4
_FAILURES = (httpx2.HTTPError, httpx2.InvalidURL, ConnectionError, ValueError)


def download(model: Model, target: Path, *, progress: bool) -> None:
    """Put the model's files in the folder `target`, or raise YanliError with the ways around."""
    endpoint = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    try:
        if os.environ.get("HF_HUB_OFFLINE", "").lower() in {"1", "on", "yes", "true"}:
            raise ConnectionError("HF_HUB_OFFLINE is set")
        urls = {name: f"{endpoint}/{model.repo}/resolve/main/{name}" for name in model.files}
        _expect_answer(urls[CONFIG])
        for name, url in urls.items():
            label = f"{model.name}: {name}"
            bar = tqdm(desc=label, unit="B", unit_scale=True, leave=False, disable=not progress)
            with bar, (target / name).open("wb") as file:
                _save(url, file, bar)
    except _FAILURES as error:
        host = endpoint.rpartition("@")[2]  # Without any password.
        raise YanliError(
            "model_unavailable",
            tell(
                "model_not_downloaded",
                model=model.repo,
                host=host,
                cause=_cause(error),
                files=", ".join(model.files),
                name=model.name,
            ),
        ) from error


def _expect_answer(url: str) -> None:
    """A thread keeps the deadline: socket timeouts skip name lookup and start anew for each address."""
    outcome: queue.SimpleQueue[Exception | None] = queue.SimpleQueue()

    def ask() -> None:
        try:
            httpx2.head(url, timeout=_STALL_SECONDS, follow_redirects=True).raise_for_status()
            outcome.put(None)
        except (*_FAILURES, OSError, ImportError) as error:  # Also unusable proxy settings.
            outcome.put(error)

    threading.Thread(target=ask, daemon=True).start()
    try:
        failure = outcome.get(timeout=ANSWER_SECONDS)
    except queue.Empty:
        raise ConnectionError(f"no answer within {ANSWER_SECONDS:g} seconds") from None
    if failure:
        raise ConnectionError(_cause(failure)) from failure


def _save(url: str, file: BinaryIO, bar: "tqdm[NoReturn]") -> None:
    """Pick up where a broken connection stopped, as long as each try gets further."""
    for attempt in range(1, _ATTEMPTS + 1):
        before = file.tell()
        try:
            _save_rest(url, file, bar)
            return
        except httpx2.TransportError:
            if attempt == _ATTEMPTS or file.tell() <= before:
                raise


def _save_rest(url: str, file: BinaryIO, bar: "tqdm[NoReturn]") -> None:
    headers = {"Accept-Encoding": "identity"}  # So that lengths and ranges count the file's own bytes.
    if file.tell():
        headers["Range"] = f"bytes={file.tell()}-"
    request = httpx2.stream("GET", url, headers=headers, timeout=_STALL_SECONDS, follow_redirects=True)
    with request as response:
        response.raise_for_status()
        if response.status_code != httpx2.codes.PARTIAL_CONTENT:  # The server starts from the top.
            file.seek(0)
            file.truncate()
            bar.reset(total=int(response.headers.get("Content-Length", 0)))
        for chunk in response.iter_bytes():
            bar.update(file.write(chunk))


def _cause(error: Exception) -> str:
    if isinstance(error, httpx2.HTTPStatusError):
        return f"the server answered {error.response.status_code}"
    return str(error).rstrip(".") or type(error).__name__
