r"""Numbers as siunitx prints them, in `\num` and in `S` columns. Its options can round what was typed."""

import re
from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Context, Decimal

_DIGITS = r"(?:[0-9]{1,40}(?:\.[0-9]{0,40})?|\.[0-9]{1,40})"
_NUMBER = re.compile(
    rf"(?P<sign>[<>]?[-+]?)(?P<digits>{_DIGITS})?"
    rf"(?:\((?P<last_digits>{_DIGITS})\)|(?:\+-|\\pm|±)(?P<spread>{_DIGITS}))?"
    r"(?:[eEdD](?P<power>[-+]?[0-9]{1,4}))?"
)
# With these, the page shows another number than the source does.
_NOT_FOLLOWED = ("drop-exponent", "table-omit-exponent", "evaluate-expression")
# Without one of these, a number is set in the plain font whatever the font around it.
_KEEPS_BOLD = {
    "detect-all",
    "detect-weight",
    "text-series-to-math",
    "reset-text-series",
    "reset-math-version",
}
_WIDE = Context(prec=300, rounding=ROUND_HALF_UP)


def read_options(text: str) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in re.findall(r"(?:\{[^{}]*\}|[^,{}])+", text[:2000]))
    return {key.strip(): value.strip("{} ") or "true" for key, _, value in pairs}


def keeps_bold(options: Mapping[str, str]) -> bool:
    return any(
        options[name] == ("false" if name.startswith("reset") else "true")
        for name in _KEEPS_BOLD & {*options}
    )


def typeset_number(typed: str, options: Mapping[str, str]) -> str | None:
    """What is printed for a typed number, or None if it is no number that siunitx would parse."""
    if options.get("parse-numbers") == "false":
        return None
    commas_group = "," in options.get("input-ignore", "") or "," not in options.get(
        "input-decimal-markers", ","
    )
    typed = typed.replace(" ", "").replace(r"\,", "").replace(",", "" if commas_group else ".")
    match = _NUMBER.fullmatch(typed)
    if not match or not (match["digits"] or match["power"]):
        return None
    if any(options.get(option, "false") != "false" for option in _NOT_FOLLOWED):
        return rf"\num {typed}"
    digits, spread = match["digits"] or "1", match["spread"]
    if last_digits := match["last_digits"]:
        decimals = 0 if "." in last_digits else len(digits.partition(".")[2])
        spread = f"{Decimal(last_digits).scaleb(-decimals):f}"
    power = match["power"]
    if spread:
        text = f"{match['sign']}{digits} ± {spread}"
        return f"({text})e{power}" if power else text
    if options.get("scientific-notation") == "true" or options.get("exponent-mode") == "scientific":
        shift = Decimal(digits).adjusted() if Decimal(digits) else 0
        digits, power = f"{Decimal(digits).scaleb(-shift, _WIDE):f}", str(int(power or 0) + shift)
    return match["sign"] + _rounded(digits, options) + (f"e{power}" if power else "")


def _rounded(digits: str, options: Mapping[str, str]) -> str:
    mode, precision = options.get("round-mode"), options.get("round-precision", "2")
    if "table-auto-round" in options and (shape := re.search(r"\d\.(\d)", options.get("table-format", ""))):
        mode, precision = "places", shape[1]
    if mode not in ("places", "figures") or not re.fullmatch("[0-9]{1,2}", precision):
        return digits
    number = Decimal(digits)
    places = int(precision) - (number.adjusted() + 1 if mode == "figures" else 0)
    if options.get("round-pad") == "false" and places > len(digits.partition(".")[2]):
        return digits
    return f"{number.quantize(Decimal(1).scaleb(-places), context=_WIDE):f}"
