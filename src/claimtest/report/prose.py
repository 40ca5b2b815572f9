"""Users' Markdown with `$maths$`, as HTML, as plain words, or as Markdown that is safe to paste."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

from claimtest.report.mathml import MAX_LENGTH, typeset

# As in Pandoc, "$5 or $10" is no formula: the dollars must hug it, and no digit may follow.
_BODY = rf"((?:\\.|[^$\\]){{1,{2 * MAX_LENGTH}}}+)"
_FORMULA = re.compile(rf"\$\${_BODY}\$\$|\$(?!\s){_BODY}(?<!\s)\$(?!\d)", re.DOTALL)
_CODE = re.compile(r"`([^`\n]+)`")
_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]|$~#]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=http):|(?<=https):")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})

Linker = Callable[[str], str | None]


def block(text: str, link: Linker) -> Markup:
    """Paragraphs. A code span becomes a link if `link` knows it as a claim's name."""
    return Markup(_parser().render(text, {"link": link}))


def inline(text: str, link: Linker) -> Markup:
    return Markup(_parser().renderInline(text, {"link": link}))


@lru_cache(maxsize=4096)
def title(text: str) -> Markup:
    """One line with no link in it, so that it can be a link."""
    return Markup(_parser(links=False).renderInline(text))


def sentence(text: str) -> Markup:
    """The engine's own text, in which only `code` spans have a meaning."""
    parts = _CODE.split(text)
    return Markup().join(Markup("<code>{}</code>").format(p) if i % 2 else p for i, p in enumerate(parts))


def words(text: str) -> str:
    """Without any mark-up, for a window's title."""
    return "".join(token.content or " " * token.type.endswith("break") for token in _tokens(text))


def pasteable(text: str) -> str:
    """One line of Markdown in which only code and maths are still mark-up."""
    parts = []
    for token in _tokens(" ".join(text.split())):
        content = token.content
        if token.type == "code_inline" and "`" not in content:
            parts.append(f"`{content}`")
        # Where Markdown is read first, it must find no tag, link or code span in a formula.
        elif token.type == "formula" and not re.search(r"`|\]\(|\\(href|url|style|class|unicode)", content):
            parts.append("$" + content.replace("<", r"\lt ").replace(">", r"\gt ").strip() + "$")
        else:
            parts.append(literal(content))
    return "".join(parts)


def literal(text: str) -> str:
    """Plain text as one line of Markdown."""
    return _MARKDOWN_MARKS.sub(r"\\\g<0>", re.sub(r"\s+", " ", text)).translate(_ENTITIES)


def _tokens(text: str) -> list[Token]:
    return [token for line in _parser(links=False).parseInline(text) for token in line.children or []]


@cache
def _parser(*, links: bool = True) -> MarkdownIt:
    # An image would be a request, and a heading would pass for one of the page's own.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.disable(
        ["image", "heading", "lheading", "entity", "reference"] + ["link", "autolink"] * (not links)
    )
    parser.validateLink = lambda url: url.lower().startswith(("https://", "http://"))  # type: ignore[method-assign]
    parser.inline.ruler.before("escape", "formula", _read_formula)
    parser.add_render_rule("formula", _render_formula)
    parser.add_render_rule("code_inline", _render_code)
    return parser


def _read_formula(state: StateInline, silent: bool) -> bool:
    if not (found := _FORMULA.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("formula", "math", 0)
        token.content, token.block = found[1] or found[2], bool(found[1])
    state.pos = found.end()
    return True


def _render_formula(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    return str(typeset(tokens[index].content, tokens[index].block))


def _render_code(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, env: Any) -> str:
    token = tokens[index]
    code = f"<code>{escape(token.content)}</code>"
    # Below the top level, the span may be inside a link already.
    address = env["link"](token.content) if "link" in env and not token.level else None
    return f'<a href="{escape(address)}">{code}</a>' if address else code
