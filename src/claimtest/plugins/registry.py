"""The installed plugins, found through entry points. A plugin is imported only when it is asked for."""

from functools import cache
from pkgutil import resolve_name
from typing import Any, Literal

from claimtest.errors import ClaimtestError

Group = Literal["checks", "methods", "readers"]


class PluginError(ClaimtestError):
    """A plugin is installed, but cannot be used."""


@cache
def _entry_points() -> Any:
    # Workers are told where their plugin is, so they are spared this import and the search.
    from importlib.metadata import entry_points

    return entry_points()


@cache
def installed(group: Group) -> dict[str, list[str]]:
    """For each name, the `module:Class` of every plugin that has it."""
    found: dict[str, list[str]] = {}
    for entry in _entry_points().select(group=f"claimtest.{group}"):
        found.setdefault(entry.name, []).append(entry.value)
    return {name: sorted(set(addresses)) for name, addresses in found.items()}


def load(group: Group, name: str) -> Any:
    """A new instance of the installed plugin `name`."""
    address, *others = installed(group)[name]
    if others:
        raise PluginError(f"two plugins are named `{name}`: {address} and {others[0]}; uninstall one")
    try:
        return resolve_name(address)()
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise PluginError(f"the plugin `{name}` ({address}) cannot be loaded: {cause}") from error
