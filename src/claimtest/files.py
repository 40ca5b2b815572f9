"""Reading text as people save it, writing without ever leaving half a file, and naming content."""

import codecs
import fcntl
import hashlib
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from claimtest.errors import InputError, Problem, StorageError
from claimtest.observing import observed

STATE = ".claimtest"

# UTF-32 comes first, since its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_WORTH_REMEMBERING = 4 << 20


@observed
def read_text(path: Path, *, shown: str, limit: int) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252 with any line ending; errors name the file as `shown`."""

    def refuse(message: str) -> InputError:
        return InputError(Problem(shown, None, None, message))

    if path.exists() and path.is_dir():
        raise refuse("is a folder, not a file")
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise refuse(f"cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise refuse(f"is larger than the limit of {limit / 2**20:.3g} MB")
    for encoding in _likely_encodings(data):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise refuse("is not a text file; save it as UTF-8")


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    even, odd = data[0:2000:2], data[1:2000:2]
    if odd.count(0) > len(odd) / 2:
        return ["utf-16-le"]
    if even.count(0) > len(even) / 2:
        return ["utf-16-be"]
    return ["utf-8", "cp1252"]


def write_atomic(path: Path, data: str | bytes) -> None:
    """Replace `path` in one step, so that a crash or a full disk leaves the old file whole."""
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data.encode(errors="backslashreplace") if isinstance(data, str) else data)
        draft.replace(path)
    except OSError as error:
        raise StorageError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def digest(value: object) -> str:
    """The SHA-256 of bytes, or of a JSON value. The order of a mapping's keys counts."""
    return hashlib.sha256(value if isinstance(value, bytes) else json.dumps(value).encode()).hexdigest()


@observed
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


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for other processes that hold `path`. The system frees the lock if its holder dies."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        stream = path.open("a")
    except OSError as error:
        raise StorageError(f"cannot write {path}: {error.strerror}") from None
    with stream:
        try:
            fcntl.flock(stream, fcntl.LOCK_EX)
        except OSError as error:
            raise StorageError(f"cannot lock {path}: {error.strerror}") from None
        yield
