"""Give each tabular the caption that belongs to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from claimtest.readers.manuscripts.latex.columns import ColumnTypes
from claimtest.readers.manuscripts.latex.tokens import Token

PICTURE = "it is a picture"


@dataclass(eq=False)
class FloatCaption:
    """`kind` is `table`, `figure` or `sub`. A subcaption has the float's caption as its `parent`."""

    kind: str
    number: str
    node: Token
    parent: "FloatCaption | None" = None
    is_used: bool = False

    @property
    def text(self) -> tuple[Token, ...]:
        return self.node.children[2].children


@dataclass(eq=False)
class FloatContent:
    """A tabular, with the settings that hold where it stands; or something in its place, with a `cause`."""

    node: Token
    cause: str = ""
    column_types: ColumnTypes = field(default_factory=dict)
    number_options: Mapping[str, str] = field(default_factory=dict)
    caption: FloatCaption | None = None
    subcaption: FloatCaption | None = None


FloatItem = FloatCaption | FloatContent


def bind_captions(items: Sequence[FloatItem]) -> None:
    """Pair the captions of one box or float with its contents, unless a box within it has done so."""
    unused = {item for item in items if isinstance(item, FloatCaption) and not item.is_used}
    contents = {item for item in items if isinstance(item, FloatContent) and not item.caption}
    free = {caption for caption in unused if caption.kind == "sub"} | {
        c for c in contents if not c.subcaption
    }
    for content, caption in _pairs([item for item in items if item in free]):
        content.subcaption = caption
    main = {caption for caption in unused if caption.kind != "sub"}
    # A `\caption*` beside a numbered caption is a note.
    free = {*contents, *({caption for caption in main if caption.number} or main)}
    for content, caption in _pairs([item for item in items if item in free]):
        content.caption = caption
        if content.subcaption:
            content.subcaption.parent = caption


def bind_loose_captions(items: Sequence[FloatItem]) -> None:
    r"""Pair a `\captionof` that stands in no box with the one tabular beside it."""
    for index, item in enumerate(items):
        if isinstance(item, FloatCaption) and not item.is_used:
            beside = items[max(0, index - 1) : index + 2]
            free = [other for other in beside if isinstance(other, FloatContent) and not other.caption]
            if len(free) == 1:
                bind_captions([item, *free])


def _pairs(items: Sequence[FloatItem]) -> list[tuple[FloatContent, FloatCaption]]:
    captions = [item for item in items if isinstance(item, FloatCaption)]
    contents = [item for item in items if isinstance(item, FloatContent)]
    if not captions or not contents:
        return []
    starts_with_caption, ends_with_caption = items[0] is captions[0], items[-1] is captions[-1]
    tabulars = [content for content in contents if content.cause != PICTURE]
    of_tables = [caption for caption in captions if caption.kind == "table"]
    if len(captions) == 1:
        pairs = [(content, captions[0]) for content in contents]
    elif len(of_tables) == len(tabulars) > 0:
        pairs = list(zip(tabulars, of_tables, strict=True))
    elif len(captions) == len(contents):
        pairs = list(zip(contents, captions, strict=True))
    else:
        pairs, current = [], captions[0]
        for item in items if starts_with_caption else reversed(items):
            if isinstance(item, FloatCaption):
                current = item
            else:
                pairs.append((item, current))
        if starts_with_caption == ends_with_caption and of_tables:
            for content in contents:
                content.cause = content.cause or "it is not clear which of the float's captions is its own"
    for _, caption in pairs:
        caption.is_used = True
    return pairs
