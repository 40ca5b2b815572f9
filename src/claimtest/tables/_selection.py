"""Choose the rows that a claim is about: by `where`, and by the arms that its rules name."""

from collections import defaultdict

from claimtest.errors import suggest
from claimtest.tables._names import quoted, rule_name, tidy
from claimtest.tables._numbers import Numbers, readings
from claimtest.tables._sheet import Row, Sheet

_MISSING = {"", "-", "?", "n/a", "na", "nan", "null"}


def apply_where(
    sheet: Sheet, numbers: Numbers, where: dict[int, list[str]], arm_column: int | None
) -> tuple[list[Row], dict[int, str]]:
    """Return the rows that match or may match, and for the latter why they are in doubt, by row identity."""
    excluded: set[int] = set()
    doubts: dict[int, str] = {}
    for column, values in where.items():
        heading = quoted([sheet.header.cells[column]])
        by_text = defaultdict(list)
        for row in sheet.rows:
            by_text[row.cell(column)].append(row)
        index: dict[str | float, list[str]] = defaultdict(list)
        for text in by_text:
            index[text.casefold()].append(text)
            for reading in readings(text).values():
                index[reading].append(text)
        matched = set()
        for value in map(tidy, values):
            texts = set(index[value.casefold()])
            # The claim file is YAML, where a point is the decimal mark.
            if (number := next(iter(readings(value).values()), None)) is not None:
                equal = set(index[number]) - texts
                texts |= {t for t in equal if numbers.choose(by_text[t][0], column, readings(t)) == number}
            if not texts:
                hint = suggest(value, list(by_text)[:2000]) or f"; it has {quoted(by_text)}"
                sheet.report(
                    sheet.header.line, f"`where` asks for `{value}`, which {heading} never has{hint}"
                )
            matched |= texts
        alike = {rule_name(value) for value in values if column != arm_column and not readings(value)}
        for text in by_text.keys() - matched:
            if text.lower() in _MISSING or text.startswith("#") or rule_name(text) in alike:
                doubt = f"{heading} is {quoted([text]) if text else 'empty'}"
                doubts.update(dict.fromkeys(map(id, by_text[text]), doubt))
            else:
                excluded.update(map(id, by_text[text]))
    return [row for row in sheet.rows if id(row) not in excluded], doubts


def assign_arms(sheet: Sheet, rows: list[Row], column: int, arms: set[str]) -> dict[str, str]:
    """Map each spelling in the arm column to the arm of the rules that it stands for."""
    heading = sheet.header.cells[column]
    lines: dict[str, int] = {}
    for row in rows:
        if label := row.cell(column):
            lines.setdefault(label, row.line)
        else:
            sheet.report(row.line, f"{quoted([heading])} is empty, so this row belongs to no arm")
    names = {label: (rule_name(label), rule_name(f"{heading} {label}")) for label in lines}
    assigned: dict[str, str] = {}
    for arm in sorted(arms):
        name = rule_name(arm)
        labels = [label for label in lines if name in names[label] and (label == arm or label not in arms)]
        if not labels:
            known = [name for name, _ in names.values()]
            hint = suggest(name, known[:2000]) or (f"; the arms are {quoted(known)}" if known else "")
            among = " among the rows that `where` keeps" * (len(rows) < len(sheet.rows))
            sheet.report(sheet.header.line, f"no arm `{arm}` in {quoted([heading])}{among}{hint}")
        elif others := [label for label in labels if label.casefold() != labels[0].casefold()]:
            message = f"the arm `{arm}` could mean {quoted(labels)}"
            sheet.report(lines[others[0]], f"{message}; spell them alike, or keep one with `where`")
        for label in labels:
            if assigned.setdefault(label, arm) != arm:
                sheet.report(lines[label], f"`{assigned[label]}` and `{arm}` both mean {quoted([label])}")
    return assigned
