"""Finding the workspace's folder, reading text, atomic writes, digests, and locks between processes."""

import hashlib
import io
import json
import os
import shutil
import time
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import NamedTuple

from claimtest.errors import StorageError, UsageError, file_error

STATE = ".claimtest"
# For what a check prepares for many trials, as `KIND/KEY` folders. Pruning goes by their times.
PREPARED = f"{STATE}/prepared"

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_WORTH_REMEMBERING = 4 << 20


def find_root(start: Path | None = None) -> Path:
    """The nearest folder, from `start` upwards, that has `claims/` in it."""
    start = Path(os.path.abspath(start or "."))
    for folder in (start, *start.parents):
        if (folder / "claims").is_dir():
            return folder
    raise UsageError(f"there is no `claims/` folder in {start} or above it; make one with `claimtest init`")


def read_text(path: Path, *, shown: str, limit: int) -> str:
    """Read a text file of at most `limit` bytes. Errors name it as `shown`."""
    if path.is_dir():
        raise file_error(shown, "is a folder, not a file")
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise file_error(shown, f"cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise file_error(shown, f"is larger than the limit of {limit / 2**20:.3g} MB")
    return decode_text(data, shown=shown)


def decode_text(data: bytes, *, shown: str) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ending."""
    import chardet

    # chardet names no encoding for plain text that holds many of a terminal's colour codes.
    encoding = (
        chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"] or "utf-8"
    )
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := data.decode(encoding)):
            return io.IncrementalNewlineDecoder(None, translate=True).decode(
                text.lstrip("\ufeff"), final=True
            )
    raise file_error(shown, "is not a text file; save it as UTF-8")


def write_atomic(path: Path, data: str | bytes, *more: bytes) -> None:
    """Replace `path` in one step, so that a crash or a full disk leaves the old file whole."""
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as stream:
            stream.writelines(
                [data.encode(errors="backslashreplace") if isinstance(data, str) else data, *more]
            )
        draft.replace(path)
    except OSError as error:
        raise StorageError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def digest(value: object) -> str:
    """The SHA-256 of bytes, or of a JSON value. The order of a mapping's keys counts."""
    return hashlib.sha256(value if isinstance(value, bytes) else json.dumps(value).encode()).hexdigest()


def digest_path(path: Path, *, root: Path) -> str:
    """The SHA-256 of a file, or a digest of a folder's names and contents; "absent" if there is neither.

    A large file's digest is remembered in the workspace at `root` until its inode, size or times change.
    """
    if path.is_dir():
        return digest([(name, digest_path(path / name, root=root)) for name in _visible_files(path)])
    if not path.is_file():
        return "absent"
    stat = path.stat()
    memo = None
    # A file changed within the clock's resolution could change again and keep its times.
    if stat.st_size > _WORTH_REMEMBERING and time.time() - stat.st_ctime > 2:
        identity = (stat.st_dev, stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
        memo = root / STATE / "digests" / digest(identity)
        with suppress(OSError, ValueError):
            if len(known := memo.read_text()) == 64:
                return known
    with path.open("rb") as stream:
        found = hashlib.file_digest(stream, "sha256").hexdigest()
    if memo:
        with suppress(StorageError):
            write_atomic(memo, found)
    return found


def _visible_files(folder: Path) -> list[str]:
    names, seen = [], set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        seen.add(os.path.realpath(parent))
        folders[:] = sorted(
            name
            for name in folders
            if name[0] != "." and name != "__pycache__" and os.path.realpath(f"{parent}/{name}") not in seen
        )
        names += [Path(parent, name).relative_to(folder).as_posix() for name in files if name[0] != "."]
    return sorted(names)


class Stamp(NamedTuple):
    """What any write to a file changes, with times in nanoseconds."""

    size: int
    modified: int
    changed: int


def stamp(status: os.stat_result) -> Stamp:
    return Stamp(status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def stamp_tree(path: Path) -> str:
    """A digest of the names, sizes and times of a file, or of all in a folder. No file is opened."""
    stamps = []
    for name in [str(path), *files_under(path)]:
        with suppress(OSError):
            stamps.append((name, *stamp(os.stat(name))))
    return digest(stamps)


def files_under(folder: Path) -> list[str]:
    """Hidden ones too, in order."""
    return sorted(os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names)


def bytes_under(folder: Path) -> int:
    return sum(os.lstat(name).st_size for name in files_under(folder))


def remove_tree(folder: Path) -> None:
    """Remove a folder if it is there, even if a program has made parts of it read-only."""
    for parent, folders, _ in os.walk(folder):
        for path in (os.path.join(parent, name) for name in folders):
            with suppress(OSError):
                if not os.path.islink(path):
                    os.chmod(path, 0o700)
    shutil.rmtree(folder, ignore_errors=True)


def locked(path: Path) -> AbstractContextManager[object]:
    """For a `with` block: wait until no other process holds `path`. The lock is freed if its holder dies."""
    from filelock import FileLock

    try:
        return FileLock(path).acquire(poll_interval=0.005)
    except OSError as error:
        raise StorageError(f"cannot lock {path}: {error.strerror}") from None
