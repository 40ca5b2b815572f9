"""The `with` of a `table` claim."""

from typing import Annotated, Literal

from pydantic import Field

from claimtest.documents import Model, Text, Texts, Whole


class TableArguments(Model):
    file: Annotated[Text, Field(min_length=1)]
    table: Annotated[Text, Field(min_length=1)]
    runs: Annotated[Whole, Field(ge=2, le=10**12)] | None = None
    spread: Literal["sd", "se", "ci95", "ignore"] | None = None
    items: Annotated[Whole, Field(ge=1, le=10**12)] | None = None
    scale: Literal["percent", "share"] | None = None
    # Words of the rules, each with the row or column that it stands for.
    names: dict[str, Text] = Field(default={})
    without: Texts = Field(default=[])
