"""A paper's findings as a reviewer's comment: by weight, with evidence and scope, within a limit on length."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from claimtest.errors import UsageError
from claimtest.model.results import ClaimResult, ConcernResult, Results
from claimtest.report import wording
from claimtest.report.anonymity import anonymous
from claimtest.report.anonymity.text import Scrubber
from claimtest.report.findings import VERDICT_WORDS, concerns_of, finding, is_fragile, place_of, unknowns
from claimtest.report.mentions import with_numbers
from claimtest.report.outline import Group, Paper, outline
from claimtest.report.requests import requests
from claimtest.words import counted, printable

_WEIGHTS = ["major", None, "minor"]
# The order of findings that have the same weight, and what each kind is called where it is left out.
_SIDES = {
    "reviewer": "in the review’s favour",
    "both": "mixed",
    "": "open",
    "authors": "in the paper’s favour",
    "testers": "of our own",
}
# So many findings are given room before the summary and the concerns that no test can settle.
_LEADING = 4
_OUTDATED = "**These results are out of date:** the tests have changed since they were run."
_OPENING = "We tested the statements below. Their wording and thresholds are ours."
_OUR_CODE = "Experiments ran on our own implementation, which may differ from the authors’."


def length(text: str) -> int:
    """The length as a browser's text box counts it, where a character such as 𝔼 counts twice."""
    return len(text.encode("utf-16-le")) // 2


def comment_with_warnings(
    results: Results, paper: str, *, limit: int, workspace: Path
) -> tuple[str, list[str]]:
    """The anonymous comment on one paper, and what to tell its user."""
    alone = anonymous(results, paper, workspace=workspace)
    text = review_comment(alone, outline(alone)[paper], limit)
    warnings = wording.run_warnings(alone)
    for group, keys in {claim.group: unknowns(claim) for claim in alone.claims if unknowns(claim)}.items():
        warnings.append(
            f"{group} lacks {' and '.join(keys)}. Before you ask the authors, see if the paper says."
        )
    unescaped = re.sub(r"\\(\W|_)", r"\1", text)
    if found := dict.fromkeys(Scrubber(workspace, []).suspects(unescaped)):
        lines = ["The comment still holds these, which look like a path, a host or a name:", *found]
        warnings.append("\n  ".join(lines))
    return text, warnings


def review_comment(results: Results, paper: Paper, limit: int) -> str:
    """The comment, with as many findings as fit. Raises UsageError if there is none, or room for none."""
    if not (findings := _ranked(paper)):
        raise UsageError(f"`{paper.about.name}` has no verdict to report; run `claimtest verify` first")
    questions = [concern for concern in paper.untestable if concern.weight != "minor"]
    draft = Draft(results, paper, findings, questions)
    # One character is kept for the line break that ends what is printed.
    fitting = bisect_left(range(1, len(draft.parts) + 1), limit, key=lambda count: length(draft.text(count)))
    if not fitting:
        needed = length(draft.text(1)) + 1
        raise UsageError(f"no finding fits in {limit:,} characters; the first one needs {needed:,}")
    return draft.text(fitting)


def _stands(claim: ClaimResult) -> bool:
    """Whether a claim has a verdict, from this run or from a lock that still describes it."""
    is_stale = claim.recorded and (claim.recorded.amended or claim.recorded.code_changed)
    return wording.shown_verdict(claim) in VERDICT_WORDS and not is_stale


def _side(group: Group) -> str:
    sides = {wording.favours(case.side, wording.shown_verdict(case)) for case in group.cases}
    if group.first.side == "testers":
        return "testers"
    return sides.pop() if len(sides) == 1 and not any(map(is_fragile, group.cases)) else "both"


def _ranked(paper: Paper) -> list[Group]:
    """The findings that `paper.yaml` names, then the others by their concern's weight and by their side."""

    def rank(group: Group) -> tuple[bool, int, int, int]:
        concern = next(iter(concerns_of(group, paper)), None)
        weight = _WEIGHTS.index(concern.weight if concern else None)
        # A fault that no concern names has no weight, and would otherwise follow findings that clear the paper.
        if not concern and _side(group) == "reviewer":
            weight = 0
        side = list(_SIDES).index(_side(group))
        number = paper.numbers[concern.key] if concern else len(paper.numbers) + 1
        return group.first.side == "testers", weight, side, number

    # A check that others require shows that our own code works, and says nothing of the paper.
    gates = {name.rpartition("/")[2] for claim in paper.claims.values() for name in claim.requires}
    named = {group.id for group in paper.findings}
    others = [
        group
        for group in paper.groups.values()
        if group.id not in named
        and not (group.first.side == "testers" and group.id.partition("/")[2] in gates)
    ]
    # A named case comes with its fellows, so that the comment never shows only the case that suits it.
    leading = [paper.groups[key] for key in dict.fromkeys(group.id for group in paper.findings)]
    standing = (Group(g.id, list(filter(_stands, g.cases))) for g in [*leading, *sorted(others, key=rank)])
    return [group for group in standing if group.cases]


@dataclass
class Draft:
    """All that the comment could say."""

    results: Results
    paper: Paper
    findings: list[Group]
    questions: list[ConcernResult]

    @property
    def parts(self) -> list[Group | str | ConcernResult]:
        """The findings, the summary and the questions, in the order in which they are given room."""
        summary = [self.paper.about.summary] if self.paper.about.summary else []
        return [*self.findings[:_LEADING], *summary, *self.questions, *self.findings[_LEADING:]]

    def text(self, count: int) -> str:
        """The comment with the first `count` of its parts."""
        kept, dropped = self.parts[:count], self.parts[count:]
        findings = [part for part in kept if isinstance(part, Group)]
        numbers = {group.id: number for number, group in enumerate(findings, 1)}
        prose = partial(with_numbers, paper=self.paper, numbers=numbers)
        asked = requests(findings) + [
            f"Please clarify{place_of([part])}: {prose(part.text)}"
            for part in kept
            if isinstance(part, ConcernResult)
        ]
        blocks = [
            _OUTDATED if self.results.outdated else "",
            f"{_OPENING} {_OUR_CODE}" if self.paper.about.implementation else _OPENING,
            *(prose(part) for part in kept if isinstance(part, str)),
            "**Findings**",
            *(f"{numbers[g.id]}. {finding(g, self.paper, self.results.profile, numbers)}" for g in findings),
            "**For the authors**" if asked else "",
            "\n".join(f"- {request}" for request in asked),
            self._left_out(dropped),
        ]
        return printable("\n\n".join(filter(None, blocks)))

    def _left_out(self, dropped: list[Group | str | ConcernResult]) -> str:
        sides = Counter(_side(part) for part in dropped if isinstance(part, Group))
        tally = ", ".join(f"{sides[side]:,} {name}" for side, name in _SIDES.items() if sides[side])
        named = [f"{counted(sides.total(), 'more finding')} ({tally})"] if sides else []
        if unasked := sum(isinstance(part, ConcernResult) for part in dropped):
            named.append(f"{counted(unasked, 'point')} that no test can settle")
        named += ["our summary" for part in dropped if isinstance(part, str)]
        sentences = [f"Left out to fit: {'; '.join(named)}."] if named else []
        if failed := sum(not any(map(_stands, group.cases)) for group in self.paper.groups.values()):
            sentences.append(f"{counted(failed, 'further test')} gave no current result.")
        return " ".join(sentences)
