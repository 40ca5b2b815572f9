"""Remove what is printed around the text: line numbers, running heads and page numbers."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from claimtest.readers.manuscripts.pdf.lines import TextLine, lines_of
from claimtest.readers.manuscripts.pdf.page import Box, PrintedPage, Word

_DIGITS = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"(page |- ?)?#( ?-| ?(/|of) ?#)?", re.IGNORECASE)
_HEAD_TEXT = re.compile(r"(?!table).*[^\W\d]", re.IGNORECASE)
# The share of a page's height, at the top and at the bottom, in which running heads stand.
_HEAD_SHARE = 0.16


def clear_margins(pages: list[PrintedPage]) -> list[list[TextLine]]:
    """Take line numbers and running heads out of `pages`, and return the upright lines that remain."""
    lines = [_upright_lines(page) for page in pages]
    numbers = _line_numbers(pages, lines)
    for index, page in enumerate(pages):
        if _remove_words(page, numbers):
            lines[index] = _upright_lines(page)
    heads = _running_heads(pages, lines)
    head_words = {word for line in heads for word in line.words}
    lines = [[line for line in page_lines if line not in heads] for page_lines in lines]
    covered = _covered_page_numbers(pages, head_words)
    for index, page in enumerate(pages):
        _remove_words(page, head_words)
        if _remove_words(page, covered):
            lines[index] = _upright_lines(page)
    _remove_head_rules(pages)
    return lines


def _upright_lines(page: PrintedPage) -> list[TextLine]:
    return lines_of(word for word in page.words if not word.face.turn and not word.face.inset)


def _remove_words(page: PrintedPage, unwanted: set[Word]) -> bool:
    count = len(page.words)
    page.words = [word for word in page.words if word not in unwanted]
    return len(page.words) < count


def _line_numbers(pages: list[PrintedPage], lines: list[list[TextLine]]) -> set[Word]:
    """Whole numbers of one typeface that count upwards, one below the other, beside the text."""
    stacks: dict[tuple, dict[Word, int]] = defaultdict(dict)
    for index, page in enumerate(pages):
        for word in page.words:
            if word.text.isdecimal() and len(word.text) < 6 and not word.face.turn:
                stacks[word.face, "left", round(word.left)][word] = index
                stacks[word.face, "right", round(word.right)][word] = index
    found: set[Word] = set()
    for stack in stacks.values():
        # Page numbers count upwards too, but only from one page to the next.
        pairs = ((above, below) for above, below in pairwise(stack) if stack[above] == stack[below])
        steps = Counter(int(below.text) - int(above.text) for above, below in pairs)
        step = max((1, 2, 5, 10), key=steps.__getitem__)
        if len(stack) < 4 or steps[step] < 0.6 * len(stack):
            continue
        in_tables = {word for word, index in stack.items() if _is_between_rules(word, pages[index])}
        if _number_prose(stack, lines) or (
            len(in_tables) < 0.6 * len(stack) and _stand_in_margin(stack, lines)
        ):
            found.update(stack.keys() - (in_tables - _counting_on(stack, step)))
    found |= _set_like(found, pages)
    return found - _within_rows(found, pages)


def _within_rows(numbers: set[Word], pages: list[PrintedPage]) -> set[Word]:
    """Those that are written between their neighbours on the left and right, as cells are and line numbers are not."""
    return {
        word
        for page in (pages if numbers else [])
        for before, word, after in zip(page.words, page.words[1:], page.words[2:], strict=False)
        if word in numbers and before.right < word.left < after.left and not {before, after} <= numbers
        if max(abs(before.baseline - word.baseline), abs(after.baseline - word.baseline)) < 0.1
    }


def _counting_on(stack: dict[Word, int], step: int) -> set[Word]:
    """Those with the number before or after them on their page, unlike a table's digits that only share their place."""
    printed = {(index, int(word.text)) for word, index in stack.items()}
    return {
        word
        for word, index in stack.items()
        if {(index, int(word.text) - step), (index, int(word.text) + step)} & printed
    }


def _set_like(numbers: set[Word], pages: list[PrintedPage]) -> set[Word]:
    """If line numbers have a typeface of their own, all of them: also those that are printed over the text."""
    faces = {word.face for word in numbers}
    alike = [word for page in pages for word in page.words if word.face in faces] if faces else []
    shared = {word.face for word in alike if not word.text.isdecimal()}
    return {word for word in alike if word.face not in shared}


def _number_prose(stack: dict[Word, int], lines: list[list[TextLine]]) -> bool:
    """Whether most of these numbers stand beside a line of running text that is set larger."""
    sample = list(stack.items())[:: len(stack) // 20 + 1]
    beside = sum(
        any(
            abs(line.baseline - word.baseline) < 1 and line.size > 1.1 * word.face.size and line.is_prose
            for line in lines[index]
            if line.shared_width(word) > -40
        )
        for word, index in sample
    )
    return beside > 0.6 * len(sample)


def _stand_in_margin(stack: dict[Word, int], lines: list[list[TextLine]]) -> bool:
    """Whether few long lines run where these numbers stand. A line may have taken its own number in."""
    x = next(iter(stack)).centre
    long_lines = [line for index in set(stack.values()) for line in lines[index] if len(line.words) > 5]
    crossing = sum(line.words[1].left < x < line.words[-2].right for line in long_lines)
    starting = sum(
        line.words[0] not in stack and line.words[0].left < x < line.words[1].left for line in long_lines
    )
    return crossing + starting < 0.15 * len(long_lines)


def _is_between_rules(text: Box, page: PrintedPage, reach: float = 1000) -> bool:
    rules = [rule for rule in page.strokes if rule.left < text.centre < rule.right]
    distances = [rule.top - text.middle for rule in rules]
    return any(-reach < d < 0 for d in distances) and any(0 < d < reach for d in distances)


def _is_near_edge(box: Box, page: PrintedPage) -> bool:
    return min(box.top - page.bounds.top, page.bounds.bottom - box.bottom) < _HEAD_SHARE * page.bounds.height


def _running_heads(pages: list[PrintedPage], lines: list[list[TextLine]]) -> set[TextLine]:
    """Lines that stand apart at the top or bottom of a page, and recur but for their digits."""
    places: dict[tuple[str, int], dict[TextLine, int]] = defaultdict(dict)
    for page, page_lines in zip(pages, lines, strict=True):
        for line in _outermost(page_lines):
            if _is_near_edge(line, page) and not _is_between_rules(line, page, reach=40):
                places[_DIGITS.sub("#", line.text), round(line.baseline / 2)][line] = page.number
    heads: set[TextLine] = set()
    for (text, _), found in places.items():
        count = len(set(found.values()))
        if _PAGE_NUMBER.fullmatch(text):
            is_head = count == len(found) >= len(pages) / 4
        else:
            is_head = count >= max(2, len(pages) / 4) and bool(_HEAD_TEXT.match(text))
        if is_head:
            heads.update(found)
    return heads


def _covered_page_numbers(pages: list[PrintedPage], heads: set[Word]) -> set[Word]:
    """The page numbers that a table runs over. Each is written last, and stands where those of other pages do."""

    def position(page: PrintedPage) -> tuple[object, ...]:
        word = page.words[-1]
        return word.face, round(word.baseline), round(word.centre), int(word.text) - page.number

    numbered = [page for page in pages if page.words and re.fullmatch(r"\d{1,5}", page.words[-1].text)]
    usual = {position(page) for page in numbered if page.words[-1] in heads}
    return {page.words[-1] for page in numbered if position(page) in usual} - heads


def _outermost(lines: list[TextLine]) -> list[TextLine]:
    """The first and the last few lines, if a blank line parts them from the rest."""
    found: list[TextLine] = []
    downwards = sorted(lines, key=lambda line: line.baseline)
    for ordered in (downwards[:12], downwards[:-13:-1]):
        count = len(ordered) if len(lines) < 3 else 0
        for index, (outer, inner) in enumerate(pairwise(ordered), 1):
            if abs(outer.baseline - ordered[0].baseline) < 28 and outer.shared_height(inner) < -9:
                count = index
        found += [line for line in ordered[:count] if line not in found]
    return found


def _remove_head_rules(pages: list[PrintedPage]) -> None:
    """Remove the rule under a running head, which a table at the top of the page would take for its own."""

    def position(rule: Box) -> tuple[int, int]:
        return round(rule.top), round(rule.width)

    counts = Counter(
        place
        for page in pages
        for place in {
            position(rule) for rule in page.strokes if rule.width > 200 and _is_near_edge(rule, page)
        }
    )
    for page in pages:
        page.strokes = [
            rule
            for rule in page.strokes
            if counts[position(rule)] < max(2, 0.7 * len(pages))
            or any(abs(word.baseline - rule.top) < 13 for word in page.words)
        ]
