"""The check that calls a user's Python function."""

from importlib import import_module
from importlib.util import decode_source
from typing import TYPE_CHECKING, Any

from claimtest.builtins.python.signatures import find_function, fitted_arguments, module_and_function
from claimtest.plugins import Arguments, Check, Dependencies
from claimtest.sources import Sources

if TYPE_CHECKING:
    from claimtest import Trial


class FunctionCheck(Check):
    def validate(self, given: Arguments) -> dict[str, Any]:
        _, signature = find_function(given.setup.check, given.sources)
        return fitted_arguments(given, signature) if signature else given.values()

    def source(self, name: str, sources: Sources) -> str:
        module, signature = find_function(name, sources)
        first, last = signature["lines"] if signature else (1, None)
        return f"# {module.path}\n" + "\n".join(decode_source(module.data).split("\n")[first - 1 : last])

    def dependencies(self, name: str, arguments: dict[str, Any], sources: Sources) -> Dependencies:
        return Dependencies(modules=sources.closure(module_and_function(name)[0]))

    def run(self, trial: "Trial", arguments: dict[str, Any]) -> Any:
        module, function = module_and_function(trial.check)
        return trial.call(getattr(import_module(module), function), **arguments)
