"""JSON Schemas of the files that users write, for their editors."""

from typing import Any

from claimtest.documents import Model
from claimtest.model.keys import ClaimFile, PaperFile
from claimtest.plugins import registry


def _schema(model: type[Model]) -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | model.model_json_schema()


def claim_schema() -> dict[str, Any]:
    """The schema of a claim file. `over` lists the installed methods."""
    schema = _schema(ClaimFile)
    for keys in (schema, schema["$defs"]["Overrides"]):
        keys["properties"]["over"] |= {"enum": sorted(registry.installed("methods")), "type": "string"}
    return schema


def paper_schema() -> dict[str, Any]:
    return _schema(PaperFile)
