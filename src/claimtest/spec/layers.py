"""A check's arguments, laid over each other in order, each remembering where it was written."""

from dataclasses import dataclass
from typing import Any

from claimtest.errors import Fault

KeyPath = tuple[str | int, ...]


@dataclass(frozen=True)
class Layers:
    layers: tuple[tuple[KeyPath, dict[str, Any]], ...] = ()

    def under(self, path: KeyPath, arguments: dict[str, Any] | None) -> "Layers":
        """These layers, overridden by one more."""
        return Layers((*self.layers, (path, arguments or {})))

    def __add__(self, other: "Layers") -> "Layers":
        return Layers(self.layers + other.layers)

    def merged(self, *, deep: bool = False) -> dict[str, Any]:
        """With `deep`, nested mappings merge as well, and an empty value removes its key from them."""
        result: dict[str, Any] = {}
        for _, arguments in self.layers:
            result = _merge(result, arguments) if deep else result | arguments
        return result

    def fault(self, path: KeyPath, message: str) -> Fault:
        """A fault at `path` within the arguments, placed in the last layer that has the most of that path."""
        home, _ = max(reversed(self.layers), key=lambda layer: _reach(layer[1], path))
        if not any(_reach(arguments, path) for _, arguments in self.layers):
            home = self.layers[0][0]
        return Fault(home + path, message)


def _merge(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    result = dict(base)
    for key, value in over.items():
        if value is None and key in base:
            del result[key]
        else:
            both = isinstance(value, dict) and isinstance(base.get(key), dict)
            result[key] = _merge(base[key], value) if both else value
    return result


def _reach(value: Any, path: KeyPath) -> int:
    return (
        1 + _reach(value[path[0]], path[1:]) if path and isinstance(value, dict) and path[0] in value else 0
    )
