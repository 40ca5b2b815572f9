"""The `with` of a `results` claim."""

from typing import Literal, Self

from pydantic import Field, model_validator

from claimtest.documents import Model, Text, Texts


class ResultsArguments(Model):
    file: Text
    seed_column: Text = ""
    unit_column: Text = ""
    arm_column: Text = ""
    where: dict[str, Texts] = Field(default={})
    decimal: Literal[".", ","] | None = None

    @model_validator(mode="after")
    def _one_unit(self) -> Self:
        if bool(self.seed_column) == bool(self.unit_column):
            raise self.refuse(
                "give either `seed_column`, if a row is a run, or `unit_column`, if it is an item"
            )
        return self

    @property
    def unit(self) -> str:
        """The column that tells an arm's rows apart."""
        return self.seed_column or self.unit_column
