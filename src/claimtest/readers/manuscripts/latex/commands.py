"""All the commands that are known before a paper defines its own."""

from claimtest.readers.manuscripts.latex.conditionals import CONDITIONALS, unknown_command
from claimtest.readers.manuscripts.latex.counters import COUNTERS, FORMATS
from claimtest.readers.manuscripts.latex.definitions import DEFINITIONS
from claimtest.readers.manuscripts.latex.environments import ENVIRONMENTS
from claimtest.readers.manuscripts.latex.expander import MacroExpander, Meaning
from claimtest.readers.manuscripts.latex.folder import PaperFolder
from claimtest.readers.manuscripts.latex.inputs import INPUTS
from claimtest.readers.manuscripts.latex.macros import TexMacro
from claimtest.readers.manuscripts.latex.standard import STRUCTURE, standard_macros
from claimtest.readers.manuscripts.latex.tokens import template


def new_expander(folder: PaperFolder) -> MacroExpander:
    primitives: dict[str, Meaning] = {
        "\\" + name: meaning
        for table in (CONDITIONALS, COUNTERS, DEFINITIONS, ENVIRONMENTS, INPUTS)
        for names, meaning in table.items()
        for name in names.split()
    }
    formats = {rf"\the{counter}": TexMacro((), template(text)) for counter, text in FORMATS.items()}
    structure = {"\\" + name for names, _, _ in STRUCTURE for name in names.split()}
    fixed = frozenset({*primitives, *structure, r"\par", r"\bfseries"}) - {r"\value", r"\import"}
    return MacroExpander(folder, {**standard_macros(), **formats, **primitives}, fixed, unknown_command)
