"""The declarations under `datasets/`, and the search for their files."""

import gzip
import hashlib
import os
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Self

import numpy as np
from pydantic import AfterValidator, Field, model_validator

from claimtest import formats
from claimtest.data.idx import read_idx
from claimtest.documents import Document, Model, Text, Texts, Whole
from claimtest.documents.document import MAX_BYTES
from claimtest.errors import CheckError, DataMissingError, InputError, UsageError, choose, file_error
from claimtest.files import STATE, digest, digest_path, read_text


def _inside(path: str) -> str:
    if not path or PurePosixPath(path).is_absolute() or ".." in PurePosixPath(path).parts:
        raise Model.refuse(f"`{path}` must be a path inside the data set's folder")
    return path


class DataFile(Model):
    path: Annotated[Text, AfterValidator(_inside)]
    sha256: Annotated[str, Field(pattern="^[0-9a-fA-F]{64}$"), AfterValidator(str.lower)]
    url: Text = ""

    def matches(self, path: Path, root: Path) -> bool:
        """Whether `path` has the declared checksum, as it is or, since archives get repacked, gunzipped."""
        if digest_path(path, root=root) == self.sha256:
            return True
        with suppress(OSError, EOFError, zlib.error), gzip.open(path) as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest() == self.sha256
        return False


class Declaration(Model):
    """A data set: single `files` with checksums, or a folder that `contains` files of known patterns."""

    format: Whole = 1
    title: Text
    credit: Text
    licence: Text
    instructions: Text = ""
    files: dict[str, DataFile] = Field(default_factory=dict)
    contains: Texts = Field(default_factory=list)

    @model_validator(mode="after")
    def _has_content(self) -> Self:
        if not self.files and not self.contains:
            raise self.refuse("declare `files`, or the patterns that the folder `contains`")
        for pattern in self.contains:
            _inside(pattern)
        return self

    @property
    def fetchable(self) -> bool:
        return bool(self.files) and not self.contains and all(file.url for file in self.files.values())


@dataclass(frozen=True)
class Dataset:
    """A data set that is on this machine."""

    name: str
    folder: Path
    declaration: Declaration

    def path(self, key: str) -> Path:
        """The file declared under `key`."""
        if key not in self.declaration.files:
            raise CheckError(
                f"data set `{self.name}` has no file `{key}`{choose(key, self.declaration.files)}"
            )
        return self.folder / self.declaration.files[key].path

    def idx(self, key: str) -> np.ndarray[Any, Any]:
        """The IDX file declared under `key`, as an array."""
        return read_idx(self.path(key))

    def checksum(self, root: Path) -> str:
        """A digest of the content. A file that differs from its declaration is refused."""
        for key, file in self.declaration.files.items():
            if not file.matches(self.path(key), root):
                cause = f"its SHA-256 is not the one in datasets/{self.name}.yaml; get the file again"
                raise file_error(str(self.path(key)), cause)
        declared = [(key, file.sha256) for key, file in sorted(self.declaration.files.items())]
        return digest([declared, digest_path(self.folder, root=root) if self.declaration.contains else ""])


def _declaration_files(root: Path) -> dict[str, Path]:
    paths = sorted((root / "datasets").glob("[!.]*"))
    return {path.stem: path for path in paths if path.suffix.lower() in (".yaml", ".yml")}


def _read(path: Path) -> Declaration:
    return Document.read(path, f"datasets/{path.name}", format=formats.DATASET).load(Declaration)


def _is_meant_as_declaration(path: Path) -> bool:
    """Whether a file that is no valid declaration has at least two of the keys that mark one."""
    with suppress(InputError):
        text = read_text(path, shown=path.name, limit=MAX_BYTES)
        return len(set(re.findall(r"\b(title|credit|licence|sha256|contains)\W?:", text))) >= 2
    return False


def declarations(root: Path) -> dict[str, Declaration]:
    """Every data set that the workspace declares. Other YAML files under `datasets/` are somebody else's."""
    found, problems = {}, []
    for name, path in _declaration_files(root).items():
        try:
            found[name] = _read(path)
        except InputError as error:
            problems += error.problems if _is_meant_as_declaration(path) else []
    if problems:
        raise InputError(*problems)
    return found


def declaration(root: Path, name: str) -> Declaration:
    paths = _declaration_files(root)
    if name not in paths:
        raise UsageError(f"no data set `{name}` is declared under datasets/{choose(name, paths)}")
    return _read(paths[name])


def download_folder(root: Path, name: str) -> Path:
    return root / STATE / "data" / name


def find_dataset(root: Path, name: str) -> Dataset | None:
    """Look in `datasets/`, then in each folder of `CLAIMTEST_DATA`, then among the downloads."""
    declared = declaration(root, name)
    own = [Path(part).expanduser() for part in os.environ.get("CLAIMTEST_DATA", "").split(os.pathsep) if part]
    for folder in (root / "datasets" / name, *(base / name for base in own), download_folder(root, name)):
        has_files = all((folder / file.path).is_file() for file in declared.files.values())
        if has_files and all(any(folder.glob(pattern)) for pattern in declared.contains):
            return Dataset(name, folder.absolute(), declared)
    return None


def open_dataset(root: Path, name: str) -> Dataset:
    """Like `find_dataset`, but an absent data set raises an error that says how to get it."""
    if dataset := find_dataset(root, name):
        return dataset
    declared = declaration(root, name)
    place = f"put it in `{name}/` under the folder that CLAIMTEST_DATA names"
    advice = f"Run `claimtest data fetch {name}`, or {place}" if declared.fetchable else f"To use it, {place}"
    raise DataMissingError(f"The data set `{name}` is absent. {advice}. {declared.instructions}".strip())
