"""A check's arguments as a claim file gives them, with the place where each was written."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from claimtest.errors import Fault, KeyPath

if TYPE_CHECKING:
    from claimtest.documents import Model
    from claimtest.model.setup import Setup
    from claimtest.sources import Sources

M = TypeVar("M", bound="Model")
# Arguments with their place in the file: `with`, an arm, a case. A later layer overrides an earlier one.
Layers = list[tuple[KeyPath, dict[str, Any]]]


@dataclass
class Arguments:
    """One arm's arguments, for `Check.validate`. `setup` has the claim's other keys, and its parsed rules.

    With `deep`, nested mappings are merged key by key, and an empty value removes its key.
    """

    arm: str
    setup: "Setup"
    sources: "Sources"
    layers: Layers
    faults: list[Fault]
    warnings: list[Fault]

    def written(self, *, deep: bool = False) -> dict[str, Any]:
        """With every scalar as text. One that had no quotes is a `claimtest.documents.Plain`."""
        result: dict[str, Any] = {}
        for _, arguments in self.layers:
            result = _merge(result, arguments) if deep else result | arguments
        return result

    def values(self) -> dict[str, Any]:
        """With numbers and truth values as YAML reads them."""
        from claimtest.documents import resolve

        return resolve(self.written())

    def texts(self, *, deep: bool = False) -> dict[str, Any]:
        """With every scalar as the text that was typed, so that `3.10` keeps its digits."""
        from claimtest.documents import typed

        return typed(self.written(deep=deep))

    def load(self, model: type[M], data: Any, *path: str) -> M | None:
        """Validate `data`, which lies at `path`, against a model. Refuse each fault, and then return None."""
        from claimtest.documents import faults_against

        loaded, faults = faults_against(model, data, key=path[-1] if path else "")
        for fault in faults:
            self.refuse(fault.message, *path, *fault.path)
        return loaded

    def refuse(self, message: str, *path: str | int) -> None:
        """Report a fault at the argument `path`, such as `"metrics", "accuracy"`, or at `with` itself."""
        self.faults.append(self._placed(message, path))

    def warn(self, message: str, *path: str | int) -> None:
        self.warnings.append(self._placed(message, path))

    def _placed(self, message: str, path: KeyPath) -> Fault:
        """Place it in the last layer that has the most of `path`, or else in the first."""
        home, arguments = max(reversed(self.layers), key=lambda layer: _depth_found(layer[1], path))
        return Fault((home if _depth_found(arguments, path) else self.layers[0][0]) + path, message)


def _merge(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    result = dict(base)
    for key, value in over.items():
        if value is None and key in base:
            del result[key]
        else:
            both = isinstance(value, dict) and isinstance(base.get(key), dict)
            result[key] = _merge(base[key], value) if both else value
    return result


def _depth_found(value: Any, path: KeyPath) -> int:
    if path and isinstance(value, dict) and path[0] in value:
        return 1 + _depth_found(value[path[0]], path[1:])
    return 0
