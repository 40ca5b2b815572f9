"""Downloads, checked against the declaration."""

from pathlib import Path

from claimtest.data.catalogue import Dataset, declaration, download_folder, find_dataset, open_dataset
from claimtest.errors import ClaimtestError, InputError


def fetch(root: Path, name: str) -> Dataset:
    """Download a data set unless it is here and whole. A file with the wrong checksum is never kept."""
    import pooch
    from filelock import FileLock

    declared, folder = declaration(root, name), download_folder(root, name)
    if present := find_dataset(root, name):
        try:
            present.checksum(root)
            return present
        except InputError:
            # The user's own copy is not ours to replace.
            if present.folder != folder.absolute():
                raise
    if declared.fetchable:
        pooch.get_logger().setLevel("WARNING")
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / f"{name}.lock"):
            for file in declared.files.values():
                target = folder / file.path
                try:
                    pooch.retrieve(file.url, f"sha256:{file.sha256}", fname=target.name, path=target.parent)
                except (OSError, ValueError) as error:
                    cause = "its SHA-256 is not the declared one" if "SHA256" in str(error) else error
                    raise ClaimtestError(f"cannot fetch {file.url}: {cause}") from None
    return open_dataset(root, name)
