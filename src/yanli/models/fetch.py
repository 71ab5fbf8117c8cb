"""Install a model: get the publisher's files, convert them, and publish the result in one step."""

import hashlib
import os
import shutil
from pathlib import Path

from filelock import FileLock

from yanli.errors import YanliError
from yanli.models import hub
from yanli.models.catalog import WEIGHTS, Model, folder, is_installed
from yanli.models.convert import convert
from yanli.models.tokens import Vocabulary
from yanli.wording import tell


def install(model: Model, root: Path, *, source: Path | None = None, progress: bool = True) -> None:
    """Make the model ready under `root`, unless it is already. Raises YanliError("model_unavailable").

    The files come from the hub, or from `source`: the model's own folder or one that holds it by name.
    """
    if is_installed(model, root):
        return
    try:
        root.mkdir(parents=True, exist_ok=True)
        with FileLock(root / f".{model.name}.lock"):
            if not is_installed(model, root):  # Whoever held the lock may have done the work.
                _install(model, root, source, progress)
    except OSError as error:
        raise YanliError(
            "model_unavailable",
            tell("model_not_installed", model=model.repo, folder=root, cause=error),
        ) from error


def _install(model: Model, root: Path, source: Path | None, progress: bool) -> None:
    work = root / f".{model.name}.partial"
    shutil.rmtree(work, ignore_errors=True)  # What a killed install left behind.
    ready = work / "ready"
    ready.mkdir(parents=True)
    try:
        if source is None:
            hub.download(model, work, progress=progress)
        _prepare(model, work if source is None else _find(model, source), ready)
        _publish(ready, folder(model, root))
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _find(model: Model, source: Path) -> Path:
    for place in (source / model.name, source / model.repo, source):
        if all((place / name).is_file() for name in model.files):
            return place
    raise YanliError(
        "model_unavailable", tell("model_not_there", folder=source, model=model.repo, fix=_how_to_copy(model))
    )


def _prepare(model: Model, raw: Path, ready: Path) -> None:
    try:
        _check_weights(model, raw / WEIGHTS)
        convert(raw, ready)
        Vocabulary(ready)  # It is only copied, so damage would otherwise show at the first search.
    except (ValueError, KeyError, TypeError, RuntimeError) as error:
        raise YanliError(
            "model_unavailable",
            tell("model_damaged", model=model.repo, cause=error) + _how_to_copy(model),
        ) from error


def _check_weights(model: Model, path: Path) -> None:
    with path.open("rb") as file:
        if model.sha256 and hashlib.file_digest(file, "sha256").hexdigest() != model.sha256:
            raise ValueError(f"{WEIGHTS} has the wrong checksum")


def _publish(ready: Path, home: Path) -> None:
    for path in ready.iterdir():  # Flushed first, or a power cut could leave the right names on empty files.
        with path.open("r+b") as file:
            os.fsync(file.fileno())
    shutil.rmtree(home, ignore_errors=True)  # An install that has lost a file.
    ready.rename(home)


def _how_to_copy(model: Model) -> str:
    return tell("model_how_to_copy", files=", ".join(model.files), model=model.repo, name=model.name)
