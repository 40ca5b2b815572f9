"""The versions of the libraries that a check's numbers depend on, found without importing them."""

import json
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from claimtest import __version__
from claimtest.errors import StorageError
from claimtest.files import STATE, digest, write_atomic
from claimtest.observing import observed

# Dependencies of numerical libraries that cannot change a number.
_PLUMBING = {
    *("certifi", "charset-normalizer", "filelock", "fsspec", "idna", "jinja2", "packaging", "pip"),
    *("platformdirs", "requests", "setuptools", "tqdm", "typing-extensions", "tzdata", "urllib3", "wheel"),
}
# The parts of claimtest that compute, with what they compute with.
_OWN = {
    "claimtest.builtins.formulas": ("mpmath", "scipy", "sympy", "torch"),
    "claimtest.probes": ("torch",),
}


def is_installed_file(path: str) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(Path(path).parts)


class Libraries:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._found: dict[str, dict[str, str]] = {}

    def versions(self, imports: Iterable[str]) -> dict[str, str]:
        """Name to version for these imports and what they require. Editable code counts by its content."""
        versions = {"python": sys.version.split()[0], "claimtest": __version__}
        for name in ("numpy", *imports):
            if name not in self._found:
                self._found[name] = self._find(name)
            versions |= self._found[name]
        return dict(sorted(versions.items()))

    def _find(self, name: str) -> dict[str, str]:
        if name in _OWN:
            package = Path(__file__).parent.parent
            sources = digest_sources(package.joinpath(*name.split(".")[1:]), package / "printed.py")
            return {name: sources} | self.versions(_OWN[name])
        if name in sys.stdlib_module_names or name.partition(".")[0] == "claimtest":
            return {}
        if (places := _places(name)) is None:
            return {}
        if name not in self._memo:
            self._memo[name] = _distributions(name)
            with suppress(StorageError):
                write_atomic(self._memo_path, json.dumps(self._memo))
        editable = [Path(place) for place in places if place and not is_installed_file(place)]
        return self._memo[name] | ({f"{name} (source)": digest_sources(*editable)} if editable else {})

    @cached_property
    def _memo_path(self) -> Path:
        return self._root / STATE / "libraries" / installed()

    @cached_property
    def _memo(self) -> dict[str, dict[str, str]]:
        try:
            return dict(json.loads(self._memo_path.read_bytes()))
        except (OSError, ValueError):
            return {}


@observed
def installed() -> str:
    """A digest that changes when any distribution is installed, upgraded or removed."""
    found = []
    for folder in sys.path:
        with suppress(OSError), os.scandir(folder or ".") as entries:
            found += [(e.path, e.stat().st_mtime_ns) for e in entries if e.name.endswith("-info")]
    return digest(sorted(found))


@observed
def _places(module: str) -> list[str] | None:
    try:
        spec = find_spec(module)
    except (ImportError, ValueError):
        return None
    return list(spec.submodule_search_locations or [spec.origin or ""]) if spec else None


@observed
def digest_sources(*places: Path) -> str:
    """Of these files, and of the Python files in these folders."""
    files = [
        file for place in places for file in (sorted(place.rglob("*.py")) if place.is_dir() else [place])
    ]
    return digest([digest(file.read_bytes()) for file in files if file.is_file()])[:16]


def _distributions(module: str) -> dict[str, str]:
    from importlib import metadata

    # Scanning every distribution takes a second, and most carry their module's name.
    named = any(metadata.distributions(name=module))
    waiting = [module] if named else list(metadata.packages_distributions().get(module, []))
    found: dict[str, str] = {}
    while waiting:
        name = re.sub(r"[-_.]+", "-", waiting.pop()).lower()
        if name not in found and name not in _PLUMBING:
            with suppress(metadata.PackageNotFoundError):
                distribution = metadata.distribution(name)
                found[name] = distribution.version
                needs = [need for need in distribution.requires or [] if "extra ==" not in need]
                waiting += [re.split(r"[^\w.-]", need)[0] for need in needs]
    return found
