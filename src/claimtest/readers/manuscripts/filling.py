"""Give each row its label in a column where a label that is printed once stands for several rows."""

from claimtest.readers.manuscripts.layout import GridLayout
from claimtest.readers.manuscripts.text import without_citations

TICKS = frozenset("✓✔√☑•●")
CROSSES = frozenset("✗✘×✕-–—−○")
_DITTO = frozenset(['"', "”", "〃", "''"])


def holds_ticks(layout: GridLayout, column: int, rows: list[int]) -> bool:
    texts = [cell.text for cell in layout.column(column, rows) if len(cell.columns) == 1]
    return not TICKS.isdisjoint(texts) and sum(text in TICKS | CROSSES for text in texts) > len(texts) / 2


def printed_labels(layout: GridLayout, column: int, rows: list[int]) -> dict[int, str]:
    return {row: without_citations(cell.text) if (cell := layout.at(row, column)) else "" for row in rows}


def filled_labels(layout: GridLayout, column: int, rows: list[int]) -> dict[int, str]:
    """The label of each row in one column, where a label that is printed once stands for several rows."""
    texts = printed_labels(layout, column, rows)
    if holds_ticks(layout, column, rows):
        return texts
    blocks: list[list[int]] = []
    for row in rows:
        if not blocks or layout.is_ruled(row, column) or row in layout.gaps:
            blocks.append([])
        blocks[-1].append(row)
    # One blank label among full ones, beside a number, is more likely that of a total than a repeat.
    blanks = [row for row in rows if not texts[row]]
    beside = layout.at(blanks[0], column + 1) if blanks else None
    if len(blanks) == 1 and len(rows) > 2 and not (beside and beside.is_words):
        return texts
    next_repeats = len({cell.text for cell in layout.column(column + 1, rows)}) <= len(rows) / 2
    above = ""
    for block in blocks:
        printed = list(dict.fromkeys(texts[row] for row in block if texts[row] not in {"", *_DITTO}))
        if (
            len(printed) > 1
            and next_repeats
            and _is_one_label(layout, column, block, [texts[row] for row in block])
        ):
            texts |= dict.fromkeys(block, without_citations(" ".join(printed)))
        elif len(printed) == 1 and (not texts[block[0]] or texts[block[0]] == printed[0]):
            above = printed[0]
        elif printed and not texts[block[0]]:
            # Several labels, each in the middle of its rows: there is no telling where one ends.
            above = ""
            continue
        for row in block:
            above = texts[row] = above if texts[row] in {"", *_DITTO} else texts[row]
    return texts


def _is_one_label(layout: GridLayout, column: int, block: list[int], texts: list[str]) -> bool:
    """Whether the texts beside a block of rows are the lines of one label, such as `Ours` and `(large)`."""
    filled = [index for index, text in enumerate(texts) if text]
    cells = layout.column(column, block)
    if len(cells) != len(filled) or filled[-1] - filled[0] >= len(filled):
        return False
    if len({cell.text for cell in layout.column(column + 1, block)}) < len(block):
        return False
    is_one_box = all(layout.is_ruled(row, layout.width - 1) for row in block[1:])
    runs_on = all(texts[index][0] in "(=" for index in filled[1:])
    return runs_on or (not texts[-1] and (is_one_box or not texts[0]))
