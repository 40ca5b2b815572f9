"""Finished studies to typed results."""

import shlex
from collections import defaultdict
from dataclasses import replace
from functools import cache
from importlib.util import decode_source

from claimtest import judge
from claimtest.api.evidence import experiment_of, without_paths
from claimtest.api.project import Project
from claimtest.api.study import Study
from claimtest.plan.planner import Planner
from claimtest.results.lock import hold_against
from claimtest.results.model import ClaimResult, ConcernResult, ControlResult, Locked, PaperResult, Variation
from claimtest.spec import Claim, find_function
from claimtest.verdicts import DECISIVE, Judgement, Party, Verdict


class Assembler:
    def __init__(self, project: Project, planner: Planner, profile: str) -> None:
        self.project, self.planner, self.profile = project, planner, profile
        self.pictures: dict[str, bytes] = {}
        self._source = cache(self._read_source)

    def claim_result(self, study: Study, *, selected: bool) -> ClaimResult:
        claim, file = study.claim, study.claim.file
        result = ClaimResult(
            **{
                key: getattr(claim, key)
                for key in ("id", "paper", "group", "case", "requires", "fingerprint")
            },
            **{
                key: getattr(file, key)
                for key in ("title", "by", "statement", "rationale", "scope", "concerns", "over")
            },
            verdict="skipped",
            reason=study.skipped[1] if study.skipped else "",
            skipped_for=study.skipped[0] if study.skipped else None,
            has_control=claim.control is not None,
            selected=selected,
            code=self.planner.code(claim.setup),
            file=claim.path,
            file_text=claim.text,
            check=file.check,
            check_source=self._source(file.check) if claim.setup.kind == "python" else "",
            replay=self.command("verify", claim),
        )
        if not study.skipped:
            self._add_verdicts(study, result)
            self._add_provenance(study, result)
        hold_against(result, self._accepted(claim), self.profile)
        return result

    def command(self, name: str, claim: Claim) -> str:
        profile = self.profile if self.profile in claim.file.only else claim.file.only[0]
        words = ["claimtest", name, claim.id] + ["--profile", profile] * (profile != "quick")
        words += ["--device", self.planner.device] * (self.planner.device != "cpu")
        if name == "verify":
            words += ["--seed-offset", str(self.planner.seed_offset)] * bool(self.planner.seed_offset) + [
                "--no-cache"
            ]
        return shlex.join(words)

    def _add_verdicts(self, study: Study, result: ClaimResult) -> None:
        claim, root = study.claim, self.project.root
        assert study.main
        assert study.main.judgement
        main = study.main.judgement
        vars(result).update(vars(experiment_of(study.main, main, root, self.pictures)))
        control = None
        if claim.control and study.control and (found := study.control.judgement):
            control, result.control = (claim.control.known, found), found.verdict
            result.control_result = ControlResult(
                **vars(experiment_of(study.control, found, root, self.pictures)),
                known=claim.control.known,
                passed=judge.control_passes(claim.control.known, found.verdict, claim.file.over),
                changes=claim.control.changes,
            )
            if found.verdict == claim.control.known == main.verdict:
                result.notes = [*result.notes, _SAME_AS_CONTROL]
        varied: dict[str, Judgement] = {}
        for (name, value, _), inquiry in zip(claim.variations, study.varied, strict=True):
            if found := inquiry.judgement:
                varied[f"{name} = {value}"] = found = replace(found, reason=without_paths(found.reason, root))
                result.assumptions.append(
                    Variation(**vars(found), assumption=name, value=value, main=inquiry is study.main)
                )
                if inquiry.log and inquiry is not study.main:
                    result.logs += experiment_of(inquiry, found, root, self.pictures).logs
        result.verdict, reason = judge.guarded(main, control, varied, claim.file.over)
        result.reason = without_paths(reason, root)
        result.skipped_for = "data" if result.verdict == "skipped" else None
        if result.verdict == main.verdict and (not result.control_result or result.control_result.passed):
            result.fragile = judge.is_fragile((row.assumption, row.verdict) for row in result.assumptions)
        elif result.verdict == "inconclusive" and control and main.verdict in DECISIVE:
            result.seeds_needed = control[1].seeds_needed

    def _add_provenance(self, study: Study, result: ClaimResult) -> None:
        records = {
            id(r): r for inquiry in study.inquiries for found in inquiry.records.values() for r in found
        }
        result.trials, result.cpu_seconds = (
            len(records),
            round(sum(r.cpu_seconds for r in records.values()), 3),
        )
        inputs = {name: state for record in records.values() for name, state in record.inputs.items()}
        result.inputs = {
            without_paths(name, self.project.root): state for name, state in sorted(inputs.items())
        }
        for subject in study.main.subjects.values() if study.main else ():
            result.libraries |= subject.libraries

    def _accepted(self, claim: Claim) -> list[Locked]:
        accepted = []
        for profile, entry in (
            self.project.locks.get(claim.paper, {}).get(claim.id.partition("/")[2], {}).items()
        ):
            if now := self.project.workspace.claims.get(profile, {}).get(claim.id):
                entry.amended = entry.fingerprint != now.fingerprint
                entry.code_changed = entry.code != self.planner.code(now.setup)
                rules = {} if entry.amended else {rule.text: rule for rule in now.setup.rules}
                for locked in entry.rules:
                    if rule := rules.get(locked.rule):
                        locked.above, locked.below = rule.above, rule.below
                accepted.append(entry)
        return accepted

    def _read_source(self, check: str) -> str:
        source, signature = find_function(check, self.project.workspace.sources)
        first, last = signature["lines"] if signature else (1, None)
        return f"# {source.path}\n" + "\n".join(decode_source(source.data).split("\n")[first - 1 : last])

    def papers(self, claims: list[ClaimResult]) -> list[PaperResult]:
        naming = defaultdict(list)
        for claim in claims:
            for key in dict.fromkeys(claim.concerns):
                naming[claim.paper, key].append(claim)
        return [
            PaperResult(
                name=name,
                title=paper.title or name,
                source=paper.source,
                summary=paper.summary,
                pictures=paper.pictures,
                implementation=paper.implementation,
                concerns=[
                    ConcernResult(
                        **concern.model_dump(exclude={"imported"}),
                        key=key,
                        outcome=judge.concern_outcome(
                            [_standing(claim) for claim in naming[name, key]],
                            untestable=bool(concern.untestable),
                        ),
                        claims=[claim.id for claim in naming[name, key]],
                        uses_recorded=any(
                            _standing(claim)[1] != claim.verdict for claim in naming[name, key]
                        ),
                    )
                    for key, concern in paper.concerns.items()
                ],
            )
            for name, paper in self.project.workspace.papers.items()
        ]


_SAME_AS_CONTROL = (
    "The control has the same verdict as the claim, so it does not show that the check can give the other."
)


def _standing(claim: ClaimResult) -> tuple[Party, Verdict, bool]:
    """A result recorded in another profile counts for a concern as long as its claim and code are unchanged."""
    recorded = claim.recorded
    if recorded and not recorded.amended and not recorded.code_changed:
        return claim.by, recorded.verdict, recorded.fragile
    return claim.by, claim.verdict, claim.fragile
