"""Expanded tokens as a tree of groups, environments and commands with their arguments."""

from collections.abc import Iterable, Iterator

from claimtest.readers.manuscripts.latex.limits import check_nesting
from claimtest.readers.manuscripts.latex.tokens import Token
from claimtest.readers.manuscripts.model import Place

GROUP = "{}"
# The last child of a group or environment whose end was never found.
UNCLOSED = r"\@@unclosed"

# The commands that are left after expansion and take arguments, by the number of those.
_ARGUMENTS = {
    rf"\@@{name}": count
    for names, count in {
        "heading footnote aside missing rule noalign rowfont rowshade cellshade": 1,
        "shade colour series version sisetup ding citation": 1,
        "ref multirow number": 2,
        "caption label multicolumn columntype": 3,
    }.items()
    for name in names.split()
}


def environment(node: Token) -> str | None:
    """The name of the environment that a node is, if it is one."""
    return node.text[7:-1] if node.text.startswith(r"\begin{") else None


def build_tree(tokens: Iterable[Token]) -> tuple[Token, ...]:
    r"""Nest the tokens. An `\end` closes all that was opened since its `\begin`, and a stray end is dropped."""
    levels: list[tuple[Token, list[Token]]] = [(Token("", Place()), [])]

    def close(properly: bool) -> None:
        opening, children = levels.pop()
        ending = () if properly else (Token(UNCLOSED, opening.place),)
        name = GROUP if opening.text == "{" else opening.text
        levels[-1][1].append(Token(name, opening.place, (*_with_arguments(children), *ending)))

    for token in tokens:
        if token.text == "{" or token.text.startswith(r"\begin{"):
            check_nesting(len(levels) - 1, token.place)
            levels.append((token, []))
        elif token.text == "}":
            if levels[-1][0].text == "{":
                close(properly=True)
        elif token.text.startswith(r"\end{"):
            wanted = r"\begin" + token.text[4:]
            if any(opening.text == wanted for opening, _ in levels):
                is_innermost = levels[-1][0].text == wanted
                while levels[-1][0].text != wanted:
                    close(properly=False)
                close(properly=is_innermost)
        else:
            levels[-1][1].append(token)
    while len(levels) > 1:
        close(properly=False)
    return tuple(_with_arguments(levels[0][1]))


def _with_arguments(nodes: list[Token]) -> Iterator[Token]:
    waiting = iter(nodes)
    for node in waiting:
        if count := _ARGUMENTS.get(node.text):
            groups = (other for other in waiting if other.text == GROUP)
            node = Token(
                node.text, node.place, tuple(next(groups, Token(GROUP, node.place)) for _ in range(count))
            )
        yield node


def descendants(nodes: Iterable[Token]) -> Iterator[Token]:
    """These nodes and all within them, in the order of the source."""
    waiting = list(nodes)[::-1]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += node.children[::-1]
