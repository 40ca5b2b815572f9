"""Downloads, checked against the declaration."""

from pathlib import Path

from claimtest.data.catalogue import (
    DataFile,
    Dataset,
    declaration,
    download_folder,
    find_dataset,
    open_dataset,
)
from claimtest.errors import ClaimtestError, StorageError
from claimtest.files import locked


def fetch(root: Path, name: str) -> Dataset:
    """Download what is missing or damaged of a data set. A file with the wrong checksum is never kept."""
    declared, folder = declaration(root, name), download_folder(root, name)
    present = find_dataset(root, name)
    # The user's own copy is not ours to replace.
    if declared.fetchable and (present is None or present.folder == folder.absolute()):
        try:
            with locked(folder.parent / f"{name}.lock"):
                for file in declared.files.values():
                    if not file.matches(folder / file.path, root):
                        _download(file, folder / file.path, root)
        except OSError as error:
            raise StorageError(f"cannot write to {folder}: {error.strerror}") from None
    dataset = open_dataset(root, name)
    dataset.checksum(root)
    return dataset


def _download(file: DataFile, target: Path, root: Path) -> None:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    draft = target.with_name(f".{target.name}.part")
    draft.unlink(missing_ok=True)
    try:
        pooch.retrieve(file.url, None, fname=draft.name, path=draft.parent)
    except (OSError, ValueError) as error:
        raise ClaimtestError(f"cannot fetch {file.url}: {error}") from None
    if not file.matches(draft, root):
        draft.unlink()
        raise ClaimtestError(f"cannot fetch {file.url}: its SHA-256 is not the declared one")
    draft.replace(target)
