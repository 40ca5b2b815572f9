"""Linking each claim to those that it `requires`."""

from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from claimtest.documents import Document
from claimtest.errors import Fault, suggest
from claimtest.model.claim import Claim
from claimtest.workspace.contents import normal_name


def link_requirements(claims: dict[str, Claim], documents: dict[str, Document]) -> dict[str, Claim]:
    """Resolve `requires` to ids, and order the claims so that each follows those that it requires."""
    ids: dict[str, list[str]] = {group: [] for group in documents} | {key: [key] for key in claims}
    for key, claim in claims.items():
        ids[claim.group] += [key] if claim.case else []
    linked = {}
    for key, claim in claims.items():
        requires = []
        for index, name in enumerate(map(normal_name, claim.file.requires)):
            found = ids.get(f"{claim.paper}/{name}", ids.get(name))
            if found is None:
                near = [other.removeprefix(f"{claim.paper}/") for other in ids if other != claim.group]
                message = f"`requires` names the unknown claim `{name}`{suggest(name, near)}"
                documents[claim.group].report([Fault(("requires", index), message)])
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
