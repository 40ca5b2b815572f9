"""A paper's results as Markdown, to paste into a review or a CI job's summary. It has no links."""

from claimtest.report.numbers import estimate_text
from claimtest.report.outline import Group, Paper
from claimtest.report.prose import literal, pasteable
from claimtest.report.wording import (
    AUTHORSHIP,
    OUTCOMES,
    case_name,
    deciding_rule,
    lock_news,
    lock_state,
    run_warnings,
    shared_flags,
    shown_verdict,
    tally_by_party,
    tally_text,
)
from claimtest.results.model import Results

MAX_CASES = 12


def markdown_summary(results: Results, paper: Paper) -> str:
    def listed(groups: list[Group]) -> str:
        return "\n".join(_item(group, results.profile) for group in groups)

    blocks = [f"# {pasteable(paper.title)}", *run_warnings(results), pasteable(paper.about.summary)]
    blocks += _overview(paper, results.profile)
    for heading, concerns in paper.sections:
        blocks.append(f"## {heading}")
        for concern in concerns:
            where = f" ({pasteable(concern.where)})" if concern.where else ""
            opening = f"**{paper.numbers[concern.key]}. {concern.outcome.title()}**{where}."
            blocks += [f"{opening} {pasteable(concern.text)}", listed(paper.groups_of(concern))]
    if paper.unattached:
        blocks += ["## Other claims" if paper.concerns else "## Claims", listed(paper.unattached)]
    if paper.untestable:
        reasons = (f"- {pasteable(c.text)} **Why:** {pasteable(c.untestable)}" for c in paper.untestable)
        blocks += ["## Concerns that no experiment can settle", "\n".join(reasons)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _overview(paper: Paper, profile: str) -> list[str]:
    claims = list(paper.claims.values())
    outcomes = ", ".join(f"{paper.outcomes[name]} {name}" for name in OUTCOMES if paper.outcomes[name])
    counts = ({"Concerns": outcomes} if outcomes else {}) | tally_by_party(claims)
    key = "A concern is upheld where the tests side with the reviewer, and answered where with the authors. "
    news = {claim.id: lock_news(claim, profile) for claim in claims}
    return [
        "\n".join(f"- **{name}:** {text}" for name, text in counts.items()),
        f"{key if outcomes else ''}Profile: {literal(profile)}. {lock_state(claims, profile)}",
        "\n".join(f"- {literal(name)}: {text}" for name, text in news.items() if text),
    ]


def _item(group: Group, profile: str) -> str:
    claim = group.first
    labels = [flag.label for flag in shared_flags(group.cases, profile)]
    if not group.has_cases:
        verdict, detail = str(shown_verdict(claim)), ""
        if (rule := deciding_rule(claim)) and rule.estimate is not None:
            estimate, interval = estimate_text(rule)
            detail = f" {pasteable(f'`{rule.rule}`')}: {estimate}" + (f" ({interval})." if interval else ".")
    else:
        verdict = tally_text(group.cases)
        cases = "; ".join(f"{literal(case_name(case))}: {shown_verdict(case)}" for case in group.cases)
        detail = f" {cases}." if len(group.cases) <= MAX_CASES else ""
    marks = f" ({'; '.join(labels)})" if labels else ""
    return f"- {AUTHORSHIP[claim.by]}, **{verdict}**{marks}: {pasteable(claim.title).rstrip('.')}.{detail}"
