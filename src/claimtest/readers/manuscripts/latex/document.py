"""Walk through a paper's tree, and gather its tabulars, captions, labels and paragraphs."""

from collections.abc import Sequence
from typing import NamedTuple

from claimtest.readers.manuscripts.latex.columns import ColumnTypes
from claimtest.readers.manuscripts.latex.floats import (
    PICTURE,
    FloatCaption,
    FloatContent,
    FloatItem,
    bind_captions,
    bind_loose_captions,
)
from claimtest.readers.manuscripts.latex.limits import WorkMeter
from claimtest.readers.manuscripts.latex.siunitx import read_options
from claimtest.readers.manuscripts.latex.styles import TextStyle
from claimtest.readers.manuscripts.latex.symbols import ACCENTS
from claimtest.readers.manuscripts.latex.tabular import missing_cause
from claimtest.readers.manuscripts.latex.tokens import Token, spelling
from claimtest.readers.manuscripts.latex.tree import GROUP, descendants, environment
from claimtest.readers.manuscripts.latex.typesetting import LONG_TABLES, TABULARS, LabelTarget, Typesetter
from claimtest.readers.manuscripts.text import plain_text

_TABLE_FLOATS = {"table", "sidewaystable", "wraptable", "margintable", "SCtable"}
_FLOATS = _TABLE_FLOATS | {"figure", "sidewaysfigure", "wrapfigure", "marginfigure", "SCfigure", "algorithm"}
_BOXES = {"minipage", "varwidth", "subtable", "subfigure", "@box", "threeparttable"}
_UNSUPPORTED = {"tblr", "longtblr", "talltblr", "supertabular", "xtabular", "spreadtab"}
_TABLE_MAKERS = {
    r"\pgfplotstabletypeset",
    r"\csvautotabular",
    r"\csvautobooktabular",
    r"\csvreader",
    r"\halign",
}


class SourceParagraph(NamedTuple):
    nodes: Sequence[Token]
    heading: tuple[Token, ...]
    caption: FloatCaption | None = None


class DocumentWalker:
    def __init__(self, tree: Sequence[Token], meter: WorkMeter) -> None:
        self.contents: list[FloatContent] = []
        self.captions: list[FloatCaption] = []
        self.paragraphs: list[SourceParagraph] = []
        self.number_options: dict[str, str] = {}
        self._meter = meter
        self._column_types: ColumnTypes = {}
        self._labels: dict[str, LabelTarget | FloatCaption] = {}
        self._heading: tuple[Token, ...] = ()
        self._text: list[Token] = []
        # The open float, what it holds, and the labels that came before its first caption.
        self._float = ""
        self._items: list[FloatItem] = []
        self._early_labels: list[str] = []
        self._in_preamble = any(environment(node) == "document" for node in descendants(tree))
        self._walk(tree)
        self._end_paragraph()
        bind_loose_captions(self._items)

    def labels(self) -> dict[str, LabelTarget]:
        siblings: dict[FloatCaption | None, list[FloatCaption]] = {}
        for caption in self.captions:
            siblings.setdefault(caption.parent, []).append(caption)
        letters = {c: chr(ord("a") + i % 26) for group in siblings.values() for i, c in enumerate(group)}

        def target(caption: FloatCaption) -> LabelTarget:
            main = caption.parent or caption
            number = main.number + (letters[caption] if caption.parent else "")
            return LabelTarget(number or "?", main.kind, main.number if main.kind == "table" else "")

        return {key: target(to) if isinstance(to, FloatCaption) else to for key, to in self._labels.items()}

    def _walk(self, nodes: Sequence[Token]) -> None:
        previous = ""
        for node in nodes:
            text, name = node.text, environment(node)
            if name is not None:
                self._environment(node, name)
            elif text == GROUP and previous not in ("^", "_") and previous not in ACCENTS:
                self._group(node)
            elif not (node.is_command and self._command(node)):
                self._text.append(node)
            previous = text if text != " " else previous

    def _group(self, node: Token) -> None:
        outer_options = self.number_options
        self._text.append(Token(r"\bgroup", node.place))
        self._walk(node.children)
        self._text.append(Token(r"\egroup", node.place))
        self.number_options = outer_options

    def _environment(self, node: Token, name: str) -> None:
        if name == "document":
            self._end_paragraph()
            self._in_preamble = False
            self._walk(node.children)
        elif name in TABULARS or (name == "array" and self._float in _TABLE_FLOATS):
            self._tabular(node)
        elif name in _UNSUPPORTED:
            self._add(FloatContent(node, f"it is a `{name}`, which is not supported"))
        elif name.removesuffix("*") in _FLOATS or name in LONG_TABLES:
            outer = self._text, self._items, self._float, self._early_labels
            self._text, self._items, self._float, self._early_labels = [], [], name.removesuffix("*"), []
            if name in LONG_TABLES:
                self._long_table(node)
                outer[1].extend(self._items)
            else:
                self._group(node)
            bind_captions(self._items)
            self._end_paragraph()
            self._text, self._items, self._float, self._early_labels = outer
        else:
            start = len(self._items)
            self._group(node)
            if name in _BOXES or (name == "center" and not self._float):
                self._meter.add("reading steps", 10 * (len(self._items) - start), node.place)
                for item in self._items[start:]:
                    # An unnumbered caption in a box of a float, such as "(a)", heads a part of that float.
                    if isinstance(item, FloatCaption) and self._float and not item.number:
                        item.kind = "sub"
                bind_captions(self._items[start:])

    def _add(self, content: FloatContent) -> None:
        if not self._in_preamble:
            self.contents.append(content)
            self._items.append(content)

    def _tabular(self, node: Token) -> None:
        inner = list(descendants(node.children[1:]))
        self._meter.add("reading steps", len(inner), node.place)
        if _is_only_for_layout(node, inner):
            self._walk([child for child in node.children[1:] if child.text != "&"])
        else:
            self._add(FloatContent(node, "", self._column_types, self.number_options))
            self._commands_in(node, r"\@@label", r"\@@footnote")

    def _long_table(self, node: Token) -> None:
        # Later captions are those that each page repeats.
        if caption := next(
            (other for other in descendants(node.children) if other.text == r"\@@caption"), None
        ):
            self._caption(caption)
        self._add(FloatContent(node, "", self._column_types, self.number_options))
        self._commands_in(node, r"\@@label")

    def _commands_in(self, node: Token, *names: str) -> None:
        for other in descendants(node.children):
            if other.text in names:
                self._command(other)

    def _command(self, node: Token) -> bool:
        """Carry out a command that prints nothing where it stands. Returns whether it was one."""
        arguments = [argument.children for argument in node.children]
        match node.text:
            case r"\par" | r"\@@heading":
                self._end_paragraph()
                self._heading = arguments[0] if arguments else self._heading
                self._commands_in(node, r"\@@label")
            case r"\@@footnote" | r"\@@aside" if not self._in_preamble:
                self.paragraphs.append(SourceParagraph(arguments[0], self._heading))
            case r"\@@caption":
                self._caption(node)
            case r"\@@label":
                self._label(*map(spelling, arguments))
            case r"\@@columntype":
                self._meter.add("reading steps", len(self._column_types), node.place)
                count = int(count_text) if (count_text := spelling(arguments[1])) in list("123456789") else 0
                self._column_types = {**self._column_types, spelling(arguments[0]): (count, arguments[2])}
            case r"\@@sisetup":
                self._meter.add("reading steps", len(self.number_options), node.place)
                self.number_options = self.number_options | read_options(spelling(arguments[0]))
            case r"\@@picture":
                self._add(FloatContent(node, PICTURE))
            case r"\@@missing":
                self._add(FloatContent(node, missing_cause(node)))
            case name if name in _TABLE_MAKERS:
                self._add(FloatContent(node, f"it is made by `{name}`, which only TeX can run"))
            case _:
                return False
        return True

    def _caption(self, node: Token) -> None:
        number = plain_text(Typesetter(self._meter).runs(node.children[1].children, TextStyle()))
        caption = FloatCaption(spelling(node.children[0].children), number[:40], node)
        self.captions.append(caption)
        self._items.append(caption)
        self.paragraphs.append(SourceParagraph(caption.text, self._heading, caption))
        self._labels |= dict.fromkeys(self._early_labels, caption)
        self._early_labels.clear()
        self._commands_in(node, r"\@@label")

    def _label(self, key: str, number: str, kind: str) -> None:
        """A label in a float means that float, even where LaTeX would take it for the section's."""
        caption = self.captions[-1] if self.captions else None
        if caption and (caption in self._items[-50:] if self._float else kind in ("table", "figure")):
            self._labels[key] = caption
        elif self._float:
            self._early_labels.append(key)
        else:
            self._labels[key] = LabelTarget(number[:40], kind)

    def _end_paragraph(self) -> None:
        if self._text and not self._in_preamble:
            self.paragraphs.append(SourceParagraph(self._text, self._heading))
        self._text = []


def _is_only_for_layout(tabular: Token, inner: list[Token]) -> bool:
    """Whether a tabular just sets other tables side by side, and has no numbers of its own."""
    if any(node.text == r"\@@caption" for node in inner):
        return True
    grids = (node for node in inner if environment(node) in TABULARS)
    has_grid = any({"&", r"\@@newrow"} <= {child.text for child in grid.children} for grid in grids)
    return has_grid and sum(child.text.isdigit() for child in tabular.children) < 4
