"""The files of one paper. All reading goes through here, so that nothing outside its folder is read."""

import os
import posixpath
from pathlib import Path

from claimtest.errors import InputError
from claimtest.files import decode_text, read_text
from claimtest.readers.manuscripts.latex.limits import (
    MAX_FILE_SIZE,
    MAX_FILES,
    MAX_TEXT,
    MB,
    check_nesting,
    refusal,
)
from claimtest.readers.manuscripts.model import Place


class OutsideFolderError(Exception):
    """A name leads out of the paper's folder."""


class PaperFolder:
    """A folder on disk, or the `members` of the archive at `root`. Names use `/` and are relative to it."""

    def __init__(self, root: Path, members: dict[str, bytes | None] | None = None) -> None:
        self.root = root
        self._real = Path(os.path.realpath(root))
        self._members = members
        self._size = 0
        self._texts: dict[str, str] = {}
        # Each file that was opened, whether or not it could be read, and each that was looked for in vain.
        self.opened: dict[str, None] = {}
        self.absent: dict[str, None] = {}

    def names(self) -> list[str]:
        """All files, apart from hidden ones and those behind a link to a folder."""
        if self._members is not None:
            return sorted(name for name in self._members if not posixpath.basename(name).startswith("."))
        names, count = [], 0
        for parent, folders, files in os.walk(self._real):
            folders[:] = [name for name in folders if not name.startswith(".")]
            relative = Path(parent).relative_to(self._real)
            check_nesting(len(relative.parts), Place(str(self.root)))
            names += [(relative / name).as_posix() for name in files if not name.startswith(".")]
            count += len(files) + len(folders)
            if count > MAX_FILES:
                message = f"holds more than the limit of {MAX_FILES:,} files; name the paper's main file"
                raise refusal(Place(str(self.root)), message)
        return sorted(names)

    def find(
        self, name: str, folders: tuple[str, ...], suffixes: tuple[str, ...] = (".tex", "")
    ) -> str | None:
        """The file that TeX would open for `name` from these folders. Raises OutsideFolderError."""
        outside = False
        for folder in dict.fromkeys(folders):
            for suffix in suffixes:
                candidate = posixpath.normpath(posixpath.join(folder, name.removesuffix(suffix) + suffix))
                try:
                    if self._exists(candidate):
                        return candidate
                    self.absent[candidate] = None
                except OutsideFolderError:
                    outside = outside or folder == folders[0]
        if outside:
            raise OutsideFolderError(name)
        return None

    def _exists(self, name: str) -> bool:
        if name.startswith(("/", "../")) or name == "..":
            raise OutsideFolderError(name)
        if self._members is not None:
            return name in self._members
        try:
            # Strictly, or a loop of links would leave the rest of the name unresolved.
            real = Path(os.path.realpath(self._real / name, strict=True))
        except (OSError, ValueError, RecursionError):
            return False
        if not real.is_relative_to(self._real):
            raise OutsideFolderError(name)
        # Not a pipe or a device, on which a read could wait for ever.
        return real.is_file()

    def read(self, name: str) -> str:
        """The text of a file that `find` gave. Raises InputError if it is too large, or is no text."""
        if name in self._texts:
            return self._texts[name]
        self.opened[name] = None
        if self._size > MAX_TEXT:
            raise refusal(Place(name), f"is past the limit of {MAX_TEXT // MB} MB of text in one paper")
        if self._members is None:
            self._size += min((self._real / name).stat().st_size, MAX_FILE_SIZE)
            text = read_text(self._real / name, shown=name, limit=MAX_FILE_SIZE)
        elif (content := self._members[name]) is None:
            raise refusal(Place(name), f"is not a text file, or is larger than {MAX_FILE_SIZE // MB} MB")
        else:
            text = decode_text(content, shown=name)
        self._texts[name] = text
        return text

    def read_if_possible(self, name: str) -> str:
        try:
            return self.read(name) if self._exists(name) else ""
        except (InputError, OutsideFolderError):
            return ""
