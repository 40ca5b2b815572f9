"""The keys of a claim file and of `paper.yaml`. The descriptions become an editor's tooltips."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from claimtest.documents import Flag, Model, Number, Text, Texts, Whole, listed, unquoted
from claimtest.model.paper_numbers import PaperNumber
from claimtest.model.setup import MAX_SEEDS
from claimtest.model.verdicts import Party, Side

Profile = Literal["quick", "full"]
PROFILES: tuple[Profile, ...] = get_args(Profile)

_Count = Annotated[Whole, Field(ge=1, le=MAX_SEEDS)]
_COUNT = {"type": "integer", "minimum": 1, "maximum": MAX_SEEDS}


class SeedRange(Model):
    min: _Count
    max: _Count

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.min > self.max:
            raise self.refuse(f"`min` ({self.min}) is above `max` ({self.max})")
        return self


class SeedList(SeedRange):
    """The seeds themselves. `min` and `max` are their number."""

    values: tuple[int, ...]


def _seed_range(value: Any) -> Any:
    if isinstance(value, dict):
        return value
    if isinstance(value, list):
        seeds = tuple(map(unquoted, value))
        if not 1 <= len(seeds) <= MAX_SEEDS or not all(type(s) is int and 0 <= s < 2**32 for s in seeds):
            raise Model.refuse(
                f"a list of `seeds` takes 1 to {MAX_SEEDS:,} whole numbers from 0 to {2**32 - 1}"
            )
        if len(set(seeds)) < len(seeds):
            raise Model.refuse("a seed is in the list twice, and would count as two runs")
        return SeedList(min=len(seeds), max=len(seeds), values=seeds)
    if type(count := unquoted(value)) is not int or not 1 <= count <= MAX_SEEDS:
        raise Model.refuse(
            f"`seeds` must be a count from 1 to {MAX_SEEDS:,}, a list, or a range such as {{min: 5, max: 20}}; "
            f"found `{str(count)[:60]}`"
        )
    return {"min": count, "max": count}


_RANGE = {
    "type": "object",
    "properties": {"min": _COUNT, "max": _COUNT},
    "required": ["min", "max"],
    "additionalProperties": False,
}
_LIST = {"type": "array", "items": {"type": "integer", "minimum": 0}, "minItems": 1, "uniqueItems": True}
Seeds = Annotated[SeedRange, BeforeValidator(_seed_range), WithJsonSchema({"anyOf": [_COUNT, _LIST, _RANGE]})]
Choices = dict[str, Annotated[list[Any], Field(min_length=1)]]


class ConditionKeys(Model):
    arguments: dict[str, Any] = Field(default={}, alias="with", description="The check's keyword arguments.")
    arms: dict[str, dict[str, Any] | None] = Field(
        default={}, description="Conditions, run on the same seeds. Each overrides `with`."
    )
    seeds: Seeds | None = Field(
        default=None,
        description="A count, a list, or {min, max} to stop once decided. Leave it out if the check is exact.",
    )


class ControlFile(ConditionKeys):
    verdict: Literal["supported", "refuted"] | None = Field(
        default=None, description="The verdict that this case is known to have."
    )


class Overrides(ConditionKeys):
    statement: Text = Field(default="", description="What is asserted, in Markdown with $maths$.")
    rationale: Text = Field(default="", description="Why this rule and this margin.")
    scope: Text = Field(default="", description="What the verdict does not show.")
    holds_if: Texts = Field(default=[], description="One rule, or a list that must all hold.")
    valid_if: Texts = Field(
        default=[],
        description="Rules that must hold for the experiment to show anything, such as that the treatment was applied.",
    )
    reported: dict[str, PaperNumber] = Field(
        default={},
        description="Numbers as the paper prints them. A rule names one as `reported.NAME`, "
        "and allows for its noise and rounding.",
    )
    show: Texts = Field(default=[], description="Expressions to estimate, without a verdict.")
    over: Text = Field(default="mean", description="What is judged across seeds or items.")
    unit: Literal["seed", "item"] = Field(
        default="seed",
        description="What the interval ranges over. With `item`, the check returns a list for each metric.",
    )
    paired: Flag = Field(default=True, description="False if the arms' runs are unrelated.")
    sweep: Choices = Field(
        default={},
        description="One argument with the numbers to run each arm at, for `slope`, `spearman` and `at`.",
    )
    for_each: Choices = Field(
        default={}, description="Arguments with values: the same claim for each case, with a verdict each."
    )
    assumptions: Choices = Field(
        default={},
        description="Arguments that the paper leaves open, varied one at a time. The first value is the main one.",
    )
    control: ControlFile | None = Field(
        default=None, description="The same rule on a case whose answer is known."
    )
    requires: Texts = Field(
        default=[], description="Claims that must be supported before this one means anything."
    )
    exclusive: Flag = Field(
        default=False, description="Run each trial alone in a fresh process, to measure time or memory."
    )
    timeout: Annotated[Number, Field(gt=0)] = Field(
        default=600, description="Seconds that one trial may take."
    )


class ClaimFile(Overrides):
    """One statement, and the rule that decides it."""

    format: Whole = 1
    title: Annotated[Text, Field(min_length=1)] = Field(description="The statement in one line.")
    check: Text = Field(description="`module:function` under checks/, or a built-in's name.")
    by: Party = Field(
        default="authors", description="Who asserts the statement; `testers` is neither side of the review."
    )
    counts_for: Side | None = Field(
        default=None, description="For a statement of the testers' own: the side that it helps if it holds."
    )
    stated_in: Text = Field(
        default="",
        description="Where the authors or the reviewer say it, such as a section, or the review that quotes it.",
    )
    concerns: Texts = Field(default=[], description="Keys in paper.yaml.")
    only: Annotated[list[Profile], BeforeValidator(listed)] = Field(
        default=list(PROFILES), min_length=1, description="The profiles that run this claim."
    )
    profiles: dict[Profile, Overrides] = Field(
        default={},
        description="Overrides by profile. `with`, `arms` and `control` merge in; other keys replace.",
    )


class Concern(Model):
    text: Text = Field(description="The doubt.")
    where: Text = Field(default="", description="The section, equation or table that it is about.")
    weight: Literal["major", "minor"] | None = None
    reviewer: Text = ""
    untestable: Text = Field(default="", description="Why no experiment can settle it.")
    imported: Text = Field(
        default="", description="Written by `claimtest import`, to recognise the concern in a later import."
    )


class PaperFile(Model):
    """A paper, its review's concerns, and the guesses of its reference implementation."""

    format: Whole = 1
    title: Text = ""
    source: Text = ""
    summary: Text = Field(default="", description="The main finding, in a few sentences.")
    main_objection: Texts = Field(
        default=[],
        description="The key of the concern that the review rests on, or a list of them if it has several parts.",
    )
    findings: Texts = Field(
        default=[],
        description="The few claims that lead the paper's page, weightiest first, each `claim` or `claim[case=x]`.",
    )
    pictures: Texts = Field(
        default=[],
        description="Figures for the paper's page, each `claim`, `claim[case=x]` or `claim:figure`.",
    )
    implementation: Texts = Field(default=[], description="Each guess, and each departure from the paper.")
    concerns: dict[str, Concern] = Field(default={})
    imported: Texts = Field(
        default=[], description="Written by `claimtest import`, so that a deleted concern stays deleted."
    )
