"""A workspace: a folder with `claims/` in it, and all that it holds."""

import os
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from claimtest.data import Declaration
from claimtest.errors import InputError, Problem, UsageError, choose
from claimtest.model.claim import Claim
from claimtest.model.keys import PROFILES, PaperFile
from claimtest.sources import Sources
from claimtest.workspace.locks import Lock


@dataclass
class Workspace:
    root: Path
    sources: Sources
    papers: dict[str, PaperFile] = field(default_factory=dict)
    # By profile and id, each claim after those that it requires. A claim is listed under every profile.
    claims: dict[str, dict[str, Claim]] = field(default_factory=dict)
    locks: dict[str, Lock] = field(default_factory=dict)
    datasets: dict[str, Declaration] = field(default_factory=dict)
    # What is wrong in its files. A claim whose file has a problem is not among `claims`.
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    # Concerns that have neither a claim nor a reason to be untestable.
    unclaimed: list[Problem] = field(default_factory=list)

    def in_profile(self, profile: str) -> dict[str, Claim]:
        if profile not in PROFILES:
            raise UsageError(f"unknown profile `{profile}`{choose(profile, PROFILES)}")
        return self.claims[profile]

    def select(self, patterns: Sequence[str], profile: str) -> set[str]:
        """The ids that the patterns match: an id, a paper, a claim's name, its file, or a glob of these."""
        claims, chosen, problems = self.in_profile(profile), set(), []
        names = {
            key: (key, claim.group, claim.paper, key.partition("/")[2], claim.group.partition("/")[2])
            for key, claim in claims.items()
        }
        for pattern in [patterns] if isinstance(patterns, str) else patterns:
            wanted = normal_name(pattern).rstrip("/")
            path = Path(os.path.abspath(wanted))
            # Brackets belong to the ids of cases, so they are no wildcard.
            glob = wanted.replace("[", "[[]")
            matched = {
                key
                for key, claim in claims.items()
                if any(fnmatchcase(name, glob) for name in names[key])
                or path in (self.root / claim.path, (self.root / claim.path).parent)
            }
            if not matched:
                hint = choose(wanted, dict.fromkeys(name for own in names.values() for name in own[:3]))
                problems.append(Problem("", None, None, f"the pattern `{pattern}` matches no claim{hint}"))
            chosen |= matched
        if problems:
            raise InputError(*problems)
        return chosen if patterns else set(claims)


def normal_name(name: str) -> str:
    """One spelling for accented letters, since macOS stores file names in another form than people type."""
    return unicodedata.normalize("NFC", name)
