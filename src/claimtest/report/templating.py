"""The Jinja settings of every HTML page that claimtest writes."""

from pathlib import Path
from types import CodeType

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket


class _CompiledInMemory(BytecodeCache):
    """Each report has an environment of its own, and with this they share the compiled templates."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


_COMPILED = _CompiledInMemory()


def template_environment(folder: Path) -> Environment:
    """For the templates in `folder`. All text is escaped, and an unknown name is an error."""
    return Environment(
        loader=FileSystemLoader(folder),
        bytecode_cache=_COMPILED,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        # Folding constants adds an eighth to the time to compile, and these templates have few.
        optimized=False,
    )
