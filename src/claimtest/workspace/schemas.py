"""JSON Schemas of the files that users write, for their editors."""

from typing import Any

from claimtest.documents import Model
from claimtest.errors import UsageError, choose
from claimtest.model.keys import ClaimFile, PaperFile
from claimtest.plugins import registry

_MODELS: dict[str, type[Model]] = {"claim": ClaimFile, "paper": PaperFile}


def json_schema(kind: str) -> dict[str, Any]:
    """The schema of a claim file or of `paper.yaml`. A claim's `over` lists the installed methods."""
    if kind not in _MODELS:
        raise UsageError(f"there is no schema `{kind}`{choose(kind, _MODELS)}")
    schema: dict[str, Any] = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    schema |= _MODELS[kind].model_json_schema()
    if kind == "claim":
        for keys in (schema, schema["$defs"]["Overrides"]):
            keys["properties"]["over"] |= {"enum": sorted(registry.installed("methods")), "type": "string"}
    return schema
