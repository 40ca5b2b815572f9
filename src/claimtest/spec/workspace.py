"""A folder with `claims/` in it, loaded whole."""

import os
import re
import unicodedata
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from claimtest.documents import Document, faults_against
from claimtest.errors import Fault, InputError, Problem, UsageError, choose, suggest
from claimtest.observing import kind_of, matching
from claimtest.sources import Sources
from claimtest.spec.claims import Claim
from claimtest.spec.commands import takes_seed
from claimtest.spec.files import PROFILES, ClaimFile, PaperFile, Profile
from claimtest.spec.resolution import Resolver

_SUFFIXES = (".yaml", ".yml")


@dataclass
class Workspace:
    root: Path
    sources: Sources
    papers: dict[str, PaperFile] = field(default_factory=dict)
    # By profile and id, each claim after those that it requires. A claim is listed under every profile.
    claims: dict[str, dict[str, Claim]] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)
    # Concerns that have neither a claim nor a reason to be untestable.
    unclaimed: list[Problem] = field(default_factory=list)

    def in_profile(self, profile: str) -> dict[str, Claim]:
        if profile not in PROFILES:
            raise UsageError(f"unknown profile `{profile}`{choose(profile, PROFILES)}")
        return self.claims[profile]

    def select(self, patterns: list[str], profile: str) -> set[str]:
        """The ids that the patterns match: an id, a paper, a claim's name, its file, or a glob of these."""
        claims, chosen, problems = self.in_profile(profile), set(), []
        names = {
            key: (key, claim.group, claim.paper, key.partition("/")[2], claim.group.partition("/")[2])
            for key, claim in claims.items()
        }
        for pattern in patterns:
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


def find_root(start: Path | None = None) -> Path:
    """The nearest folder, from `start` upwards, that has `claims/` in it."""
    start = Path(os.path.abspath(start or "."))
    for folder in (start, *start.parents):
        if kind_of(folder / "claims") == "folder":
            return folder
    raise UsageError(f"there is no `claims/` folder in {start} or above it; make one with `claimtest init`")


def load_workspace(root: Path) -> Workspace:
    """Read every paper and claim, or raise one `InputError` with all that is wrong."""
    workspace = Workspace(root, Sources(root), claims={profile: {} for profile in PROFILES})
    problems: list[Problem] = []
    documents: dict[str, Document] = {}
    groups: list[str] = []
    for entry in matching(root / "claims", "[!.]*"):
        if kind_of(entry) == "folder":
            _load_paper(workspace, entry, documents, groups, problems)
        elif entry.suffix.lower() in _SUFFIXES:
            advice = f"a claim lives in its paper's folder; move it to claims/<paper>/{entry.name}"
            problems.append(Problem(f"claims/{entry.name}", None, None, advice))
    for profile in PROFILES:
        workspace.claims[profile] = _link(workspace.claims[profile], documents, groups)
    problems += [problem for document in documents.values() for problem in document.problems]
    if problems:
        raise InputError(*sorted(problems, key=lambda problem: (problem.file, problem.line or 0)))
    return workspace


def normal_name(name: str) -> str:
    """macOS spells an accented file name with other code points than a keyboard does."""
    return unicodedata.normalize("NFC", name)


def _load_paper(
    workspace: Workspace,
    folder: Path,
    documents: dict[str, Document],
    groups: list[str],
    problems: list[Problem],
) -> None:
    paper, files = normal_name(folder.name), dict[str, Path]()
    for path in matching(folder, "**/[!.]*"):
        shown = path.relative_to(workspace.root).as_posix()
        if path.parent != folder or path.suffix.lower() not in _SUFFIXES:
            if any(suffix.lower() in _SUFFIXES for suffix in path.suffixes):
                message = "is not read as a claim: those are claims/<paper>/<claim>.yaml"
                workspace.warnings.append(Problem(shown, None, None, message))
        elif re.search("[\ud800-\udfff]", shown):
            problems.append(Problem(shown, None, None, "has a name that is not UTF-8; rename it"))
        elif (first := files.setdefault(normal_name(path.stem), path)) != path:
            problems.append(Problem(shown, None, None, f"has the same id as {first.name}; keep one"))
    described: PaperFile | None = PaperFile()
    about = None
    named: set[str] = set()
    for name, path in sorted(files.items(), key=lambda item: item[0] != "paper"):
        if name != "paper":
            groups.append(f"{paper}/{name}")
        try:
            document = Document.read(path, path.relative_to(workspace.root).as_posix())
            if name == "paper":
                about, described = document, None
                described = document.load(PaperFile)
            else:
                documents[groups[-1]] = document
                named |= _load_claim(workspace, paper, name, document, described)
        except InputError as error:
            described = None if name == "paper" else described
            problems += error.problems
    for index, picture in enumerate(described.pictures if described else []):
        if about and (name := re.split(r"[:\[]", normal_name(picture))[0]) not in files:
            fault = Fault(
                ("pictures", index), f"`pictures` names the unknown claim `{name}`{suggest(name, files)}"
            )
            problems.append(about.locate(fault))
    if files and described:
        workspace.papers[paper] = described
    for key, concern in described.concerns.items() if described else ():
        if about and key not in named and not concern.untestable:
            message = f"the concern `{key}` has no claim, and no `untestable` reason"
            workspace.unclaimed.append(about.locate(Fault(("concerns", key), message)))


def _load_claim(
    workspace: Workspace, paper: str, name: str, document: Document, described: PaperFile | None
) -> set[str]:
    """Add a file's claims to the workspace, and return the concerns that it names."""
    file, faults = faults_against(ClaimFile, document.data)
    document.report(faults)
    broken = {str(fault.path[0]) for fault in faults}
    if file is None:
        # Go on with the sound keys, so that one run names every fault. A misspelt key counts as broken.
        keys = [field.alias or key for key, field in ClaimFile.model_fields.items()]
        broken |= {key for key in keys for word in broken - {*keys} if suggest(word, [key])} - {
            *document.data
        }
        sound = {key: value for key, value in document.data.items() if key not in broken}
        file = ClaimFile.model_validate({"title": "?", "check": "?"} | sound)
    claims: list[Claim] = []
    resolved: Profile | None = None
    for profile in sorted(PROFILES, key=lambda profile: profile not in file.only):
        # A profile that overrides nothing, or does not run the claim, shares the other's claims.
        if resolved is None or (file.profiles and profile in file.only):
            resolver, resolved = Resolver(file, profile, workspace.sources, broken), profile
            try:
                claims = resolver.claims(paper, name, document.shown, document.text)
            finally:
                document.report(resolver.faults)
        workspace.claims[profile] |= {claim.id: claim for claim in claims}
    if any(
        c.setup.kind == "command" and c.setup.seeds and not all(map(takes_seed, c.setup.cells.values()))
        for c in claims
    ):
        message = "the command never gets `{seed}`, so its runs may be copies of one; put it in `run`"
        workspace.warnings.append(document.locate(Fault(("with", "run"), message)))
    for index, key in enumerate(file.concerns if described else []):
        if described and key not in described.concerns:
            hint = (
                choose(key, described.concerns) or f"; list it under `concerns` in claims/{paper}/paper.yaml"
            )
            document.report([Fault(("concerns", index), f"unknown concern `{key}`{hint}")])
    if file.by == "testers" and file.concerns:
        document.report(
            [Fault(("by",), "a claim that settles a concern is asserted by `authors` or `reviewer`")]
        )
    return set(file.concerns)


def _link(claims: dict[str, Claim], documents: dict[str, Document], groups: list[str]) -> dict[str, Claim]:
    """Resolve `requires` to ids, and order the claims so that each follows those that it requires."""
    ids: dict[str, list[str]] = {group: [] for group in groups} | {key: [key] for key in claims}
    for key, claim in claims.items():
        ids[claim.group] += [key] if claim.case else []
    linked = {}
    for key, claim in claims.items():
        requires = []
        for index, name in enumerate(map(normal_name, claim.file.requires)):
            found = ids.get(f"{claim.paper}/{name}", ids.get(name))
            if found is None:
                near = [other.removeprefix(f"{claim.paper}/") for other in ids if other != claim.group]
                fault = Fault(
                    ("requires", index), f"`requires` names the unknown claim `{name}`{suggest(name, near)}"
                )
                documents[claim.group].report([fault])
            requires += found or []
        linked[key] = replace(claim, requires=requires)
    graph = {key: list(claim.requires) for key, claim in linked.items()}
    while True:
        try:
            return {key: linked[key] for key in TopologicalSorter(graph).static_order()}
        except CycleError as error:
            cycle = error.args[1][::-1]
            message = f"`requires` forms a cycle: {' -> '.join(cycle)}; remove one of these links"
            documents[linked[cycle[0]].group].report([Fault(("requires",), message)])
            graph[cycle[0]].remove(cycle[1])
