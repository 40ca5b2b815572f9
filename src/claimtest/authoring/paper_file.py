"""Add to a `paper.yaml` without touching what is there.

ruamel's round trip drops some comments, moves others and changes indentation. So the parser is used only to
find positions, and the new lines are inserted into the text as it stands.
"""

import json
import re
import textwrap
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

Entries = dict[str, dict[str, str]]

_WIDTH = 100
_IMPORTED_NOTE = "# What has been imported, so that a concern that you delete stays deleted."
_PLAIN = re.compile(r"(?!(?i:null|true|false|yes|no|on|off|y|n)$)[A-Za-z](?:[\w .,;()/=?-]|:(?! |$))*")


def new_paper(title: str, source: str) -> str:
    lines = [
        "# The concerns of a review. Reword, rename or delete them; importing again keeps your edits.",
        "# A claim file beside this one names the concerns that it settles: `concerns: [key]`.",
        "# For one that no experiment can settle, add `untestable: <the reason>`.",
        *_field("title", title, ""),
        *(_field("source", source, "") if source else []),
    ]
    return "\n".join(lines) + "\n"


def with_concerns(text: str, entries: Entries) -> str:
    """Append `entries` to `concerns`, in the style and indentation that the file already has."""
    text, root, key, value = _find(text, "concerns")
    if isinstance(value, MappingNode) and value.flow_style and (value.value or root.flow_style):
        return _into_braces(text, value, entries)
    if root.flow_style:
        return _set_in_braces(text, root, key, value, "concerns", entries)
    margin = " " * root.start_mark.column
    filled = isinstance(value, MappingNode) and value.value
    indent = " " * value.value[0][0].start_mark.column if filled else f"{margin}  "
    lines = []
    for name, fields in entries.items():
        lines.append(f"{indent}{name}:")
        for field, content in fields.items():
            lines += _field(field, content, indent + indent[len(margin) :])
    if key is None:
        return _insert_lines(text, _end_of(text, root, None), [f"{margin}concerns:", *lines])
    text = _insert_lines(text, _end_of(text, root, key), lines)
    # An empty value may be written as `{}` or `null`, which must be removed.
    if not filled and _is_written(value):
        return text[: value.start_mark.index].rstrip(" ") + text[value.end_mark.index :]
    return text


def with_imported(text: str, digests: list[str]) -> str:
    """Set the top-level `imported` list."""
    text, root, key, value = _find(text, "imported")
    if root.flow_style:
        return _set_in_braces(text, root, key, value, "imported", digests)
    margin = " " * root.start_mark.column
    listed = ", ".join(digest if digest.isalpha() else json.dumps(digest) for digest in digests)
    lines = textwrap.wrap(
        f"imported: [{listed}]", _WIDTH, initial_indent=margin, subsequent_indent=f"{margin}  "
    )
    if key is None:
        return _insert_lines(text, _end_of(text, root, None), ["", margin + _IMPORTED_NOTE, *lines])
    last = value.value[-1] if isinstance(value.value, list) and not value.flow_style else value
    end = last.end_mark.index if _is_written(last) else text.index(":", key.end_mark.index) + 1
    return text[: key.start_mark.index] + "\n".join(lines).lstrip() + text[end:]


def encoded_like(original: bytes, text: str) -> bytes:
    """Encode `text` in the same UTF, and with the same line ends, as the file that it replaces."""
    encoding = json.detect_encoding(original)
    if "\r\n" in original.decode(encoding, errors="replace"):
        text = text.replace("\n", "\r\n")
    return text.encode(encoding)


def _find(text: str, name: str) -> tuple[str, Any, Any, Any]:
    """The text with a final newline, its root node, and the key and value nodes of `name` if it is there."""
    text = text.removesuffix("\n") + "\n"
    root = YAML(typ="safe", pure=True).compose(text)
    key, value = next((pair for pair in root.value if pair[0].value == name), (None, None))
    return text, root, key, value


def _is_written(node: Node) -> bool:
    return not isinstance(node, ScalarNode) or node.value != "" or bool(node.style)


def _end_of(text: str, root: Any, key: Any) -> int:
    """The line after the value of `key`, or after the mapping, but before any comment on the next key."""
    if key is None:
        return root.end_mark.line
    keys = [pair[0] for pair in root.value]
    later = keys[keys.index(key) + 1 :]
    end = later[0].start_mark.line if later else root.end_mark.line
    lines = text.split("\n")
    while not lines[end - 1].strip() or lines[end - 1][root.start_mark.column :].startswith("#"):
        end -= 1
    return end


def _insert_lines(text: str, at: int, new: list[str]) -> str:
    lines = text.split("\n")
    return "\n".join([*lines[:at], *new, *lines[at:]])


def _into_braces(text: str, mapping: Any, entries: dict[str, Any]) -> str:
    added = json.dumps(entries, ensure_ascii=False)[1:-1]
    if not mapping.value:
        return text[: mapping.end_mark.index - 1] + added + text[mapping.end_mark.index - 1 :]
    at = mapping.value[-1][1].end_mark.index
    return f"{text[:at]}, {added}{text[at:]}"


def _set_in_braces(text: str, root: Any, key: Any, value: Any, name: str, content: object) -> str:
    if key is None:
        return _into_braces(text, root, {name: content})
    written = json.dumps(content, ensure_ascii=False)
    return f"{text[: value.start_mark.index]} {written}{text[value.end_mark.index :]}"


def _field(name: str, value: str, indent: str) -> list[str]:
    """The lines for `name: value`. Double quotes are avoided, since `\\theta` in them starts with a tab."""
    inner = f"{indent}  "
    if "\n" in value:
        return [f"{indent}{name}: |-", *(inner + line if line else "" for line in value.split("\n"))]
    if len(indent) + len(name) + len(value) > _WIDTH - 4 and "  " not in value:
        lines = textwrap.wrap(value, _WIDTH - len(inner), break_long_words=False, break_on_hyphens=False)
        return [f"{indent}{name}: >-", *(inner + line for line in lines)]
    scalar = value if _PLAIN.fullmatch(value) else "'" + value.replace("'", "''") + "'"
    return [f"{indent}{name}: {scalar}"]
