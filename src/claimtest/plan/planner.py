"""The trials of an experiment."""

import os
from functools import cache
from itertools import pairwise
from pathlib import Path

from claimtest.errors import UsageError
from claimtest.files import digest, digest_path
from claimtest.observing import kind_of
from claimtest.plan.task import Subject, Task, is_script
from claimtest.sources import Code, Libraries, Sources
from claimtest.spec import MAX_SEEDS, Cell, Setup, module_and_function

# NumPy's global generator takes 32 bits.
MAX_OFFSET = 2**32 - MAX_SEEDS


class Planner:
    def __init__(self, sources: Sources, *, device: str = "cpu", seed_offset: int = 0) -> None:
        if not 0 <= seed_offset <= MAX_OFFSET:
            raise UsageError(f"the seed offset must lie between 0 and {MAX_OFFSET:,}")
        self.sources, self.device, self.seed_offset = sources, device, seed_offset
        libraries = Libraries(sources.root)
        self._versions = cache(lambda *imports: libraries.versions(imports))
        self._beside = cache(Sources)

    def seeds(self, count: int) -> list[int]:
        return list(range(self.seed_offset, self.seed_offset + count))

    def subjects(self, setup: Setup) -> dict[Cell, Subject]:
        """Nothing for `results` and `summary`, whose numbers come with the claim."""
        if setup.kind in ("results", "summary"):
            return {}
        return {
            cell: self._subject(setup, dict(sorted(given.items()))) for cell, given in setup.cells.items()
        }

    def tasks(self, subject: Subject, count: int) -> list[Task]:
        shared = digest(
            [subject.name, subject.code.digest, subject.libraries, subject.device, subject.exclusive]
        )
        return [Task(digest(f"{shared} {seed}".encode()), subject, seed) for seed in self.seeds(count)]

    def code(self, setup: Setup) -> str:
        """A digest of the workspace's code and tables behind an experiment, the same on any machine."""
        if setup.kind == "results":
            return digest(setup.runs)[:12]
        if setup.kind == "python":
            return self.sources.closure(module_and_function(setup.check)[0]).digest[:12]
        root, files = self.sources.root, set()
        for subject in self.subjects(setup).values() if setup.kind == "command" else ():
            files |= {word[0] for word in subject.arguments["inputs"] if len(word) == 1}
            files |= {str(path.relative_to(root)) for path in self._named(subject.arguments)}
        return digest(sorted(digest_path(root / file, root=root) for file in files))[:12]

    def _subject(self, setup: Setup, arguments: dict) -> Subject:
        name, check, device = digest([setup.check, arguments])[:20], setup.check, self.device
        if setup.kind == "python":
            module, function = module_and_function(check)
            check, code = f"{module}:{function}", self.sources.closure(module)
        elif setup.kind == "maths":
            code, device = Code({}, ["claimtest.builtins.formulas"], ""), "cpu"
        else:
            code, helpers = self._scripts(arguments)
            arguments = arguments | {"inputs": arguments["inputs"] + [[path] for path in helpers]}
        libraries = self._versions(*code.outside)
        return Subject(
            name, setup.kind, check, arguments, code, libraries, device, setup.exclusive, setup.timeout
        )

    def _named(self, arguments: dict) -> list[Path]:
        """The workspace's scripts that a command names."""
        root = self.sources.root
        folder = root.joinpath(*(word[0] for word in arguments["cwd"]))
        words = [word[0] if len(word) == 1 else "" for word in arguments["run"]]
        paths = [folder / word for word in words if is_script(Path(word))]
        return [path for path in paths if path.is_relative_to(root) and kind_of(path) == "file"]

    def _scripts(self, arguments: dict) -> tuple[Code, list[str]]:
        """The files that a command's Python code imports from beside it and, under `{python}`, its libraries."""
        root, words = self.sources.root, [word[0] for word in arguments["run"]]
        cwd = root.joinpath(*(word[0] for word in arguments["cwd"]))
        starts = [(path.parent, path.stem) for path in self._named(arguments) if path.suffix == ".py"]
        starts += [(cwd, f"{module}.__main__") for flag, module in pairwise(words) if flag == "-m"]
        files, outside = set(), set()
        for folder, module in starts:
            code = self._beside(folder).closure(module)
            files |= {
                os.path.relpath(folder / source.path, root) for source in code.sources.values() if source.data
            }
            outside |= set(code.outside if "python" in arguments["run"][0][1::2] else ())
        return Code({}, sorted(outside), digest(sorted(files))), sorted(files)
