"""The tokens that are still to be read, and TeX's ways of taking an argument from them."""

import re
from collections.abc import Sequence

from claimtest.readers.manuscripts.latex.limits import WorkMeter
from claimtest.readers.manuscripts.latex.tokens import Token

# Stands after the tokens of each input file. No argument reaches past it.
END_OF_FILE = r"\@@endoffile"
_UNIT = re.compile(r"(?:true)?(?:pt|em|ex|cm|mm|in|bp|pc|sp|mu|px|fil{1,3})")
_LENGTH_NAMES = ("width", "height", "skip", "sep", "size", "indent", "amount", "fill")


class TokenStream:
    def __init__(self, tokens: Sequence[Token], meter: WorkMeter) -> None:
        self._waiting = list(reversed(tokens))
        self._meter = meter

    def pop(self) -> Token | None:
        return self._waiting.pop() if self._waiting else None

    def push(self, tokens: Sequence[Token]) -> None:
        self._waiting.extend(reversed(tokens))

    def peek(self) -> str:
        return self._waiting[-1].text if self._waiting else ""

    def skip_spaces(self) -> None:
        while self.peek() == " ":
            self._waiting.pop()

    def take(self, text: str) -> Token | None:
        """Remove the next token that is not a space, if it is `text`. Otherwise a space before it stays too."""
        spaces = []
        while self.peek() == " ":
            spaces.append(self._waiting.pop())
        if self.peek() == text:
            return self._waiting.pop()
        self.push(spaces[:1])
        return None

    def single(self) -> list[Token]:
        """One command or character, or nothing at the end of a group or file."""
        self.skip_spaces()
        if self.peek() in ("", "}", END_OF_FILE):
            return []
        token = self._waiting.pop()
        if len(token.text) > 1 and not token.is_command:
            self._waiting.append(Token(token.text[1:], token.place))
            return [Token(token.text[0], token.place)]
        return [token]

    def argument(self) -> list[Token]:
        """What is in the next pair of braces, or a single token. A brace that is never closed gives nothing."""
        self.skip_spaces()
        return self.optional("{", "}") or [] if self.peek() == "{" else self.single()

    def optional(self, opening: str = "[", closing: str = "]") -> list[Token] | None:
        if not (first := self.take(opening)):
            return None
        inside = self.until((closing,))
        if inside is None:
            self.push([first])
        return inside

    def until(self, ending: tuple[str, ...]) -> list[Token] | None:
        """Remove all up to `ending`, outside braces. If that never comes, nothing is removed."""
        waiting, depth, last = self._waiting, 0, len(self._waiting) - 1
        found = None
        index = last
        for index in range(last, -1, -1):
            text = waiting[index].text
            if depth == 0 and text == ending[0] and (len(ending) == 1 or self._spells(index, ending)):
                found = waiting[last:index:-1]
                break
            depth += (text == "{") - (text == "}")
            if depth < 0 or text == END_OF_FILE:
                break
        if waiting:
            self._meter.add("reading steps", last - index, waiting[-1].place)
        if found is not None:
            del waiting[index - len(ending) + 1 :]
        return found

    def _spells(self, index: int, texts: tuple[str, ...]) -> bool:
        self._meter.add("reading steps", len(texts), self._waiting[index].place)
        return index + 1 >= len(texts) and all(
            self._waiting[index - i].text == t for i, t in enumerate(texts)
        )

    def skip_length(self) -> None:
        r"""Remove a length or a number, as in `\tabcolsep=3pt` and `\vskip -.5\baselineskip plus 1fil`."""
        self.take("=")
        for keyword in ("", "plus", "minus"):
            if keyword and not self.take(keyword):
                continue
            while self.peek() in list("+-.0123456789 "):
                self._waiting.pop()
            if self.peek() == r"\dimexpr":
                self.until((r"\relax",))
            elif unit := _UNIT.match(self.peek()):
                word = self._waiting.pop()
                if rest := word.text[unit.end() :]:
                    self.push([Token(rest, word.place)])
            elif self.peek().startswith("\\") and self.peek().endswith(_LENGTH_NAMES):
                self._waiting.pop()
