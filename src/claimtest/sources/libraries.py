"""The versions of the libraries that a check's numbers depend on, found without importing them."""

import json
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path

from claimtest import __version__
from claimtest.errors import StorageError
from claimtest.files import STATE, digest, write_atomic

# Dependencies of numerical libraries that cannot change a number.
_PLUMBING = {
    *("certifi", "charset-normalizer", "filelock", "fsspec", "idna", "jinja2", "packaging", "pip"),
    *("platformdirs", "requests", "setuptools", "tqdm", "typing-extensions", "tzdata", "urllib3", "wheel"),
}
_PACKAGE = Path(__file__).parents[1]
# These parts of claimtest count only for a trial that uses them. Any other part counts for every trial.
_COUNTED_IF_USED = {
    *("_examples", "api", "audit", "authoring", "builtins", "cli", "judge"),
    *("probes", "pytest_plugin", "readers", "report", "results", "workspace"),
}


def is_installed_file(path: str) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(Path(path).parts)


class Libraries:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._found = cache(self._find)

    def versions(self, imports: Iterable[str], plugins: Iterable[str] = ()) -> dict[str, str]:
        """Name to version for these imports and what they require.

        Claimtest itself, the packages of the modules in `plugins`, and editable code also count by their source.
        """
        versions, own = {"python": sys.version.split()[0], "claimtest": __version__}, {engine_digest()}
        wanted = [("numpy", False), *((name, False) for name in imports), *((name, True) for name in plugins)]
        for name, by_source in wanted:
            package, _, inner = name.partition(".")
            if package == "claimtest":
                own.add(_own_digest(inner))
                # The probes compute with torch, which the check that calls them need not import.
                package = "torch" if inner == "probes" else ""
            if package:
                versions |= self._found(package, by_source)
        versions["claimtest (source)"] = digest(sorted(own))[:16]
        return dict(sorted(versions.items()))

    def _find(self, name: str, by_source: bool) -> dict[str, str]:
        if name in sys.stdlib_module_names or (places := _places(name)) is None:
            return {}
        if name not in self._memo:
            self._memo[name] = _distributions(name)
            with suppress(StorageError):
                write_atomic(self._memo_path, json.dumps(self._memo))
        sources = [Path(place) for place in places if place and (by_source or not is_installed_file(place))]
        return self._memo[name] | ({f"{name} (source)": digest_sources(*sources)} if sources else {})

    @cached_property
    def _memo_path(self) -> Path:
        return self._root / STATE / "libraries" / installed()

    @cached_property
    def _memo(self) -> dict[str, dict[str, str]]:
        try:
            return dict(json.loads(self._memo_path.read_bytes()))
        except (OSError, ValueError):
            return {}


@cache
def engine_digest() -> str:
    """A digest of claimtest's own code that takes part in every trial."""
    parts = [*_PACKAGE.glob("*.py"), *(path.parent for path in _PACKAGE.glob("*/__init__.py"))]
    return digest_sources(*sorted(part for part in parts if part.stem not in _COUNTED_IF_USED))


def _own_digest(module: str) -> str:
    """A digest of the package that holds one of claimtest's modules, such as "builtins.command.check"."""
    path = _PACKAGE.joinpath(*module.split("."))
    folder = path if path.is_dir() else path.parent
    counted_if_used = module.partition(".")[0] in _COUNTED_IF_USED and folder != _PACKAGE
    return _package_digest(folder) if counted_if_used else engine_digest()


@cache
def _package_digest(folder: Path) -> str:
    return digest_sources(folder)


def installed() -> str:
    """A digest that changes when any distribution is installed, upgraded or removed."""
    found = []
    for folder in sys.path:
        with suppress(OSError), os.scandir(folder or ".") as entries:
            found += [(e.path, e.stat().st_mtime_ns) for e in entries if e.name.endswith("-info")]
    return digest(sorted(found))


def _places(module: str) -> list[str] | None:
    try:
        spec = find_spec(module)
    except (ImportError, ValueError):
        return None
    return list(spec.submodule_search_locations or [spec.origin or ""]) if spec else None


def digest_sources(*places: Path) -> str:
    """A digest of these files, and of the Python files in these folders."""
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
