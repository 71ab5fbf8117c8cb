"""The one exception that Yanli raises on purpose, and the system's errors put in its terms."""

import errno
from pathlib import Path

from yanli.wording import tell


class YanliError(Exception):
    """`code` is for programs; `message` names the cause and the fix."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Unreadable(OSError):
    """A file that we neither read nor change. `strerror` is the whole message."""

    def __init__(self, path: Path, key: str, **values: object) -> None:
        super().__init__(errno.EINVAL, tell(key, path=path, **values), str(path))


def disk_full(path: Path) -> YanliError:
    return YanliError("disk_full", tell("disk_is_full", path=path))


def read_only(path: Path) -> YanliError:
    return YanliError("read_only", tell("disk_read_only", path=path))


def explain(error: OSError, path: Path) -> YanliError:
    if isinstance(error, Unreadable):
        return YanliError("storage", str(error.strerror))
    if error.errno in {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}:
        return disk_full(path)
    if error.errno in {errno.EROFS, errno.EACCES, errno.EPERM}:
        return read_only(path)
    if error.errno in {errno.EEXIST, errno.ENOTDIR}:
        return YanliError("bad_path", tell("disk_not_a_folder", path=path))
    return YanliError("storage", tell("disk_failed", path=path, cause=error.strerror or error))
