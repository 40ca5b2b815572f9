"""Read the text files of an archive into memory. Nothing is unpacked to disk, and links are not followed."""

import gzip
import io
import posixpath
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any

from claimtest.readers.manuscripts.latex.limits import (
    MAX_FILE_SIZE,
    MAX_FILES,
    MAX_TEXT,
    MAX_UNPACKED,
    MB,
    refusal,
)
from claimtest.readers.manuscripts.model import Place

SUFFIXES = (".zip", ".gz", ".tgz", ".tar")
_NOT_TEXT = (
    ".pdf",
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".eps",
    ".ps",
    ".svg",
    ".otf",
    ".ttf",
    ".bib",
    *SUFFIXES,
)
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, IndexError, OverflowError, zlib.error)

# A member's name, its unpacked size, and a function that opens it (None unless it is a plain file).
_Member = tuple[str, int, Callable[[], IO[bytes] | None] | None]


class _RefusedArchiveError(Exception):
    pass


class _GuardedStream(io.BufferedIOBase):
    """Refuses huge reads, since `tarfile` and `zipfile` trust the sizes that an archive's headers state."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self._read = 0

    def read(self, size: int | None = -1) -> bytes:
        most = 2 * MAX_FILE_SIZE
        data: bytes = self._stream.read(most + 1 if size is None or size < 0 else min(size, most + 1))
        self._read += len(data)
        if len(data) > most or self._read > 2 * MAX_TEXT:
            raise _RefusedArchiveError("has a list of files that is too large to read")
        return data

    def seek(self, offset: int, whence: int = 0) -> int:
        return int(self._stream.seek(offset, whence))

    def tell(self) -> int:
        return int(self._stream.tell())

    def seekable(self) -> bool:
        return True


def read_archive(path: Path) -> dict[str, bytes | None]:
    """The plain files of an archive by name. The content is None for one that is too large, or is no text."""
    try:
        with path.open("rb") as stream:
            return _collect(_members(stream, path.name))
    except _RefusedArchiveError as error:
        raise refusal(Place(str(path)), str(error)) from None
    except (*_DAMAGE, tarfile.TarError, zipfile.BadZipFile) as error:
        raise refusal(Place(str(path)), f"is damaged or encrypted, or is no archive ({error})") from None


def _collect(members: Iterator[_Member]) -> dict[str, bytes | None]:
    files: dict[str, bytes | None] = {}
    unpacked = kept = 0
    for count, (name, size, opener) in enumerate(members, 1):
        unpacked += abs(size)
        if count > MAX_FILES:
            raise _RefusedArchiveError(f"holds more than the limit of {MAX_FILES:,} files")
        if unpacked > MAX_UNPACKED:
            raise _RefusedArchiveError(f"unpacks to more than the limit of {MAX_UNPACKED // MB} MB")
        name = posixpath.normpath(name.replace("\\", "/"))
        if opener is None or name.startswith(("/", "../", "__MACOSX/")):
            continue
        files[name] = None
        if size <= MAX_FILE_SIZE and not name.lower().endswith(_NOT_TEXT) and (member := opener()):
            files[name] = content = member.read(MAX_FILE_SIZE)
            kept += len(content)
        if kept > MAX_TEXT:
            raise _RefusedArchiveError(f"holds more than the limit of {MAX_TEXT // MB} MB of text")
    return files


def _members(stream: IO[bytes], name: str) -> Iterator[_Member]:
    start = stream.read(4)
    stream.seek(0)
    if start in (b"PK\3\4", b"PK\5\6"):
        yield from _zip_members(stream)
        return
    content: Any = gzip.GzipFile(fileobj=stream) if start.startswith(b"\x1f\x8b") else stream
    is_tar = content.read(262)[257:] == b"ustar"
    content.seek(0)
    if is_tar or content is stream:
        with tarfile.open(fileobj=_GuardedStream(content), mode="r:") as archive:
            for member in archive:
                opener = partial(archive.extractfile, member) if member.isfile() else None
                yield member.name, member.size, opener
        return
    # arXiv gives a paper of one file as that file, gzipped.
    text = content.read(MAX_FILE_SIZE + 1)
    if len(text) > MAX_FILE_SIZE:
        raise _RefusedArchiveError(f"unpacks to more than the limit of {MAX_FILE_SIZE // MB} MB for one file")
    yield Path(name).stem.removesuffix(".tex") + ".tex", len(text), partial(io.BytesIO, text)


def _zip_members(stream: IO[bytes]) -> Iterator[_Member]:
    with zipfile.ZipFile(_GuardedStream(stream)) as archive:
        for member in archive.infolist():
            # Python bounds the memory that unpacking takes only for these two methods.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _RefusedArchiveError("is not compressed in the usual way (deflate); unpack it first")
            is_plain = not member.filename.endswith("/") and not stat.S_ISLNK(member.external_attr >> 16)
            yield member.filename, member.file_size, partial(archive.open, member) if is_plain else None
