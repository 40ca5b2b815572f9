"""Find which rows of a grid are its header, and the branch of that header above each column."""

from itertools import pairwise

from claimtest.readers.manuscripts.layout import FilledCell, GridLayout
from claimtest.readers.manuscripts.text import without_citations

MAX_HEADER_ROWS = 6


def count_header_rows(layout: GridLayout) -> int:
    if layout.height < 2 or _starts_with_data(layout):
        return 0
    count = 1
    while count < min(layout.height - 1, MAX_HEADER_ROWS) and _continues_header(layout, count):
        count += 1
    # The heading of the first group of rows may stand above the header's rule.
    later_headings = any(is_banner(layout, row) for row in range(count, layout.height))
    return count - 1 if later_headings and is_banner(layout, count - 1) else count


def is_banner(layout: GridLayout, row: int) -> bool:
    """Whether a row is one text across the grid, or across all but its labels."""
    cells = layout.row(row)
    if len(cells) != 1 or not cells[0].is_words:
        return False
    columns = cells[0].columns
    return len(columns) > max(1, layout.width / 2) and (columns.start == 0 or columns.stop == layout.width)


def numbers_in(layout: GridLayout, row: int) -> list[FilledCell]:
    return [cell for cell in layout.row(row) if cell.values and cell.columns.start > 0]


def is_ruled_throughout(layout: GridLayout) -> bool:
    return layout.height > 2 and all(layout.has_full_rule(row) for row in range(1, layout.height))


def look_like_settings(cells: list[FilledCell]) -> bool:
    """Whether numbers are in order, or repeat a pattern that is, as those in a header do: 1, 5, 1, 5."""
    if any(len(cell.values) > 1 or cell.values[0].spread for cell in cells):
        return False
    numbers = [cell.values[0].number.value for cell in cells]
    distinct = list(dict.fromkeys(numbers))
    repeats = len(numbers) // len(distinct)
    in_order = distinct in (sorted(distinct), sorted(distinct, reverse=True))
    return in_order and numbers == distinct * repeats and len(distinct) > 1


def _starts_with_data(layout: GridLayout) -> bool:
    numbers = numbers_in(layout, 0)
    others = [cell for cell in layout.row(0) if cell.columns.start > 0 and cell.is_words]
    if any(value.spread for cell in numbers for value in cell.values):
        return True
    is_list_of_pairs = layout.width == 2 and layout.has_full_rule(0) and layout.height > 2
    if is_list_of_pairs and not numbers_in(layout, 1) and not layout.has_full_rule(1) and layout.at(0, 0):
        return not any(layout.has_full_rule(row) for row in range(2, layout.height))
    if len(numbers) <= len(others) or not layout.at(0, 0) or any(len(c.columns) > 1 for c in numbers):
        return False
    if layout.has_full_rule(1) and not is_ruled_throughout(layout):
        return False
    return not (len(numbers) > 2 and look_like_settings(numbers) and layout.has_full_rule(1))


def _continues_header(layout: GridLayout, row: int) -> bool:
    """Whether `row` belongs to the header, given that all rows above it do."""
    cells, numbers = layout.row(row), numbers_in(layout, row)
    rules = (r for r in range(1, min(layout.height, MAX_HEADER_ROWS + 1)) if layout.has_full_rule(r))
    first_rule = next(rules, 0)
    above = [layout.at(row - 1, column) for column in range(layout.width)]
    reached_from_above = any(cell and row in cell.rows for cell in above)
    divides = any(
        (parent := above[left.columns.start])
        and parent is above[right.columns.start]
        and right.columns.start > 0
        for left, right in pairwise(cells)
        if left.columns.start > 0 or is_banner(layout, row - 1)
    )
    if any(value.spread for cell in numbers for value in cell.values):
        return False
    words = [cell for cell in cells if cell.is_words and is_above_numbers(layout, cell)]
    if len(numbers) > len(words):
        if reached_from_above and (divides or row < first_rule):
            return True
        if divides and (row + 1 == first_rule or not layout.at(row, 0)):
            return True
        if divides and all(len(cell.columns) > 1 for cell in numbers):
            return True
        closes = layout.has_full_rule(row + 1)
        return (divides or row + 1 == first_rule) and closes and look_like_settings(numbers)
    if reached_from_above or (divides and (words or not numbers)):
        return True
    if row < first_rule:
        return bool(words) or not any(numbers_in(layout, r) for r in range(row, first_rule))
    if is_banner(layout, row) or numbers:
        return False
    return bool(words) and not (layout.has_full_rule(row) and layout.at(row, 0))


def is_above_numbers(layout: GridLayout, cell: FilledCell) -> bool:
    rows = range(cell.rows.stop, min(layout.height, cell.rows.stop + 20))
    below = layout.column(cell.columns.start, rows)
    numbers = sum(bool(other.values) for other in below)
    return cell.columns.start > 0 and numbers > sum(other.is_words for other in below)


def header_path(layout: GridLayout, header_rows: int, column: int) -> tuple[str, ...]:
    """The headers above a column, from the top. Lines of one header are joined."""
    path: list[str] = []
    previous = None
    for row in range(header_rows):
        cell = layout.at(row, column) or _centred_over(layout, row, column)
        if not cell or cell is previous or (len(cell.columns) == layout.width > 1 and header_rows > 1):
            continue
        text = without_citations(cell.text)
        if previous and previous.columns == cell.columns and not layout.is_ruled(row, column):
            path[-1] += f" {text}"
        else:
            path.append(text)
        previous = cell
    return tuple(path)


def _centred_over(layout: GridLayout, row: int, column: int) -> FilledCell | None:
    """The one header above a short rule, which stands for all the columns of that rule."""
    for rule in layout.rules_above[row + 1]:
        if 0 < rule.first <= column <= rule.last:
            cells = {layout.at(row, c) for c in range(rule.first, rule.last + 1)} - {None}
            if len(cells) == 1:
                return cells.pop()
    return None
