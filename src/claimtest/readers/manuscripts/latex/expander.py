"""Expand a paper's macros, conditionals and inputs, as TeX would but without running it."""

from collections.abc import Callable, Mapping, Sequence

from claimtest.readers.manuscripts.latex.folder import PaperFolder
from claimtest.readers.manuscripts.latex.limits import WorkMeter, check_nesting
from claimtest.readers.manuscripts.latex.macros import TexMacro
from claimtest.readers.manuscripts.latex.stream import TokenStream
from claimtest.readers.manuscripts.latex.tokens import Token, spelling, spelt
from claimtest.readers.manuscripts.model import Place

# A command that needs more than substitution. It may return a token that is to be left as it is.
Primitive = Callable[["MacroExpander", Token], Token | None]
# A token as a meaning stands for itself, as after `\let\a\alpha`.
Meaning = TexMacro | Primitive | Token

_OPENING = ("{", r"\bgroup", r"\begingroup")
_CLOSING = ("}", r"\egroup", r"\endgroup")
_MAX_NAME = 1000


class MacroExpander:
    """The state of TeX while it reads one paper. The primitives in the modules beside this one change it."""

    def __init__(
        self, folder: PaperFolder, meanings: Mapping[str, Meaning], fixed: frozenset[str], unknown: Primitive
    ) -> None:
        """`fixed` commands cannot be redefined. `unknown` is called for a command that has no meaning."""
        self.folder = folder
        self.meter = WorkMeter()
        self.stream = TokenStream([], self.meter)
        self.meanings = dict(meanings)
        self.fixed = fixed
        self.notes: list[str] = []
        self.counters: dict[str, int] = {}
        # For a counter, the counter whose every step sets it back to 0.
        self.counted_within: dict[str, str] = {}
        # The files that are being read, outermost first, each with the folder in which its inputs are sought.
        self.open_files: list[tuple[str, str]] = []
        self.packages: set[str] = set()
        self.in_package = False
        self.open_documents = 0
        self.next_is_global = False
        self._unknown = unknown
        self._standard = frozenset(meanings)
        self._saved: list[dict[str, Meaning | None]] = []

    def note(self, place: Place, message: str) -> None:
        self.notes.append(f"{place}: {message}")

    def define(self, name: str, meaning: Meaning | None, *, everywhere: bool = False) -> None:
        """Give a command a meaning until the end of the group, or `everywhere`."""
        everywhere, self.next_is_global = everywhere or self.next_is_global, False
        if name in self.fixed or not name.startswith("\\") or (self.in_package and name in self._standard):
            return
        if everywhere:
            for saved in self._saved:
                saved.pop(name, None)
        elif self._saved:
            self._saved[-1].setdefault(name, self.meanings.get(name))
        self._set(name, meaning)

    def define_text(self, name: str, text: str, place: Place) -> None:
        self.define(name, TexMacro((), tuple(spelt(text, place))))

    def _set(self, name: str, meaning: Meaning | None) -> None:
        if meaning is None:
            self.meanings.pop(name, None)
        else:
            self.meanings[name] = meaning

    def open_group(self, place: Place) -> None:
        check_nesting(len(self._saved), place)
        self._saved.append({})

    def close_group(self) -> None:
        for name, meaning in (self._saved.pop() if self._saved else {}).items():
            self._set(name, meaning)

    def step(self, token: Token) -> Token | None:
        """Carry out one token. Returns it, or another, if there is nothing more to expand."""
        meaning = self.meanings.get(token.text)
        if isinstance(meaning, TexMacro):
            meaning.expand(self.stream, token.place, self.meter)
            return None
        if isinstance(meaning, Token):
            token = Token(meaning.text, token.place)
        elif meaning is not None:
            self.meter.add("macro calls", 1, token.place)
            return meaning(self, token)
        if token.text in _OPENING:
            self.open_group(token.place)
        elif token.text in _CLOSING:
            self.close_group()
        elif meaning is None and token.is_command:
            return self._unknown(self, token)
        return token

    def next_expanded(self) -> Token | None:
        while token := self.stream.pop():
            if result := self.step(token):
                return result
        return None

    def expanded(self, tokens: Sequence[Token]) -> list[Token]:
        """Expand these tokens fully, apart from all that is still to be read."""
        if not tokens:
            return []
        outer, self.stream = self.stream, TokenStream(tokens, self.meter)
        with self.meter.nested(tokens[0].place):
            result = list(iter(self.next_expanded, None))
        self.stream = outer
        return result

    def text_argument(self) -> str:
        """The next argument, expanded, as a name."""
        return spelling(self.expanded(self.stream.argument()))[:_MAX_NAME]

    def text_of(self, name: str, place: Place) -> str:
        return spelling(self.expanded([Token(name, place)]))[:_MAX_NAME]

    def built_name(self) -> str:
        r"""The command that is spelt out before the next `\endcsname`."""
        return "\\" + (spelling(self.expanded(self.stream.until((r"\endcsname",)) or []))[:100] or "relax")
