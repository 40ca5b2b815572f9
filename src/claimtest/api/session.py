"""A project made ready to judge: its studies, and the cache that they read."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from claimtest.api.assembly import Assembler
from claimtest.api.ledger import Ledger
from claimtest.api.project import load_project
from claimtest.api.study import Study
from claimtest.plan.planner import Planner
from claimtest.run.history import History
from claimtest.run.store import Run


class Session:
    def __init__(
        self,
        workspace: str | Path,
        patterns: Sequence[str],
        *,
        profile: str,
        use_cache: bool = True,
        seed_offset: int = 0,
        device: str = "cpu",
    ) -> None:
        self.project = load_project(workspace)
        loaded = self.project.workspace
        claims = loaded.in_profile(profile)
        self.matched = loaded.select([patterns] if isinstance(patterns, str) else list(patterns), profile)
        planner = Planner(loaded.sources, device=device, seed_offset=seed_offset)
        # Each comes after those that it requires.
        self.studies = {key: Study(claim, planner, profile) for key, claim in claims.items()}
        needed = set(self.matched)
        for key, claim in reversed(claims.items()):
            needed |= set(claim.requires) if key in needed else set()
        self.selected = {key: study for key, study in self.studies.items() if key in needed}
        self.run = Run(loaded.root, os.urandom(8).hex(), use_cache)
        self.ledger = Ledger(self.run.store(), self.studies.values())
        self.history = History(loaded.root)
        self.assembler = Assembler(self.project, planner, profile)

    def judge_from_cache(self, studies: Iterable[Study]) -> None:
        """Take studies as far as the cache allows. One that lacks trials is left without a result."""
        for study in studies:
            required = [self.studies[key].result for key in study.claim.requires]
            study.hold_to([result for result in required if result])
            for inquiry in study.inquiries:
                if not study.finished:
                    inquiry.advance(self.ledger.peek)
            if study.finished and (study.skipped or all(required)):
                study.result = self.assembler.claim_result(study, selected=study.claim.id in self.selected)
