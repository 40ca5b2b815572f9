"""A paper's results as Markdown, to paste into a review or a CI job's summary. It has no links."""

import json

from claimtest.report.anonymity import scrubber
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
    tally_text,
)
from claimtest.results.model import Results

MAX_CASES = 12


def markdown_summary(results: Results, paper: Paper) -> str:
    claims, about = list(paper.claims.values()), paper.about
    blocks = [f"# {pasteable(paper.title)}", *run_warnings(results), pasteable(about.summary)]
    if about.concerns:
        counts = ", ".join(f"{paper.outcomes[name]} {name}" for name in OUTCOMES if paper.outcomes[name])
        blocks.append(
            f"**Concerns:** {counts}. A concern is upheld where the tests side with the reviewer, "
            "and answered where they side with the authors."
        )
    if claims:
        state = lock_state(claims, results.profile)
        blocks.append(f"**Claims** ({literal(results.profile)} profile): {tally_text(claims)}. {state}")
        news = ((claim.id, lock_news(claim, results.profile)) for claim in claims)
        blocks.append("\n".join(f"- {literal(key)}: {text}" for key, text in news if text))
    for heading, concerns in paper.sections:
        blocks.append(f"## {heading}")
        for concern in concerns:
            where = f" ({pasteable(concern.where)})" if concern.where else ""
            number = paper.numbers[concern.key]
            blocks.append(f"**{number}. {concern.outcome.title()}**{where}. {pasteable(concern.text)}")
            blocks.append("\n".join(map(_item, paper.groups_of(concern))))
    if paper.unattached:
        blocks += [
            "## Other claims" if about.concerns else "## Claims",
            "\n".join(map(_item, paper.unattached)),
        ]
    if paper.untestable:
        blocks.append("## Concerns that no experiment can settle")
        blocks.append(
            "\n".join(f"- {pasteable(c.text)} **Why:** {pasteable(c.untestable)}" for c in paper.untestable)
        )
    text = "\n\n".join(filter(None, blocks)) + "\n"
    return scrubber(json.dumps(text))(text)


def _item(group: Group) -> str:
    claim = group.first
    labels = [flag.label for flag in shared_flags(group.cases)]
    if not group.has_cases:
        verdict, detail = shown_verdict(claim), ""
        if (rule := deciding_rule(claim)) and rule.estimate is not None:
            estimate, interval = estimate_text(rule)
            detail = f" {pasteable(f'`{rule.rule}`')}: {estimate}" + (f" ({interval})." if interval else ".")
    else:
        verdict = tally_text(group.cases)
        cases = "; ".join(f"{literal(case_name(case))}: {shown_verdict(case)}" for case in group.cases)
        detail = f" {cases}." if len(group.cases) <= MAX_CASES else ""
    marks = f" ({'; '.join(labels)})" if labels else ""
    return f"- {AUTHORSHIP[claim.by]}, **{verdict}**{marks}: {pasteable(claim.title).rstrip('.')}.{detail}"
