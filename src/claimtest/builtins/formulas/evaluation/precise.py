"""Evaluate a program at one point: in exact fractions where possible, else in intervals of many digits."""

import math
from collections.abc import Iterable
from enum import Enum
from fractions import Fraction
from functools import partial
from typing import Any

from mpmath import libmp

from claimtest.builtins.formulas.evaluation import matrices
from claimtest.builtins.formulas.evaluation.graph import RATIONAL_OPERATIONS, Program, bits

# About 60 digits, then about 720: enough to add 1e-300 to 1e300.
BITS = (200, 2400)


class Missing(Enum):
    UNDEFINED = "undefined"
    UNKNOWN = "out of reach"


Interval = tuple[Any, Any]
Value = Fraction | Interval | Missing

# Each function in mpmath, its only rational argument with a rational value, and that value.
_FUNCTIONS = {
    "exp": (libmp.mpf_exp, 0, 1),
    "log": (libmp.mpf_log, 1, 0),
    "sqrt": (libmp.mpf_sqrt, 0, 0),  # and the squares, which `_function` looks for
    "sin": (libmp.mpi_sin, 0, 0),
    "cos": (libmp.mpi_cos, 0, 1),
    "arcsin": (libmp.mpf_asin, 0, 0),
    "arccos": (libmp.mpf_acos, 1, 0),
    "arctan": (libmp.mpf_atan, 0, 0),
}
# An argument above 2 to this power would cost too much time or memory.
_LARGEST = {"exp": 64, "sin": 2000, "cos": 2000}


def run_watched(program: Program, inputs: Iterable[Value], precision: int) -> tuple[list[Value], bool]:
    """Run a program, and also say if a sum lost a whole term to rounding, as 1 + exp(-5000) does."""
    lost = False

    def watched(op: str, tag: Any, *args: Any) -> Value:
        nonlocal lost
        result = apply(precision, op, tag, *args)
        if op == "add" and not lost and isinstance(result, tuple):
            apart = abs(magnitude(args[0]) - magnitude(args[1])) > precision - 30
            lost = apart and all(math.prod(signs(arg)) > 0 for arg in args)
        return result

    return program.run(watched, inputs), lost


def interval(x: Any, precision: int = BITS[0]) -> Interval:
    if isinstance(x, tuple):
        return x
    low, high = (libmp.from_rational(x.numerator, x.denominator, precision, way) for way in "fc")
    return low, high


def signs(x: Any) -> tuple[int, int]:
    """Return the signs of the least and the greatest number that `x` may be."""
    if not isinstance(x, tuple):
        return ((x.numerator > 0) - (x.numerator < 0),) * 2
    return libmp.mpf_sign(x[0]), libmp.mpf_sign(x[1])


def magnitude(x: Any) -> float:
    """Return log2 of the largest size that `x` may have, to within 1."""
    if not isinstance(x, tuple):
        return x.numerator.bit_length() - x.denominator.bit_length() if x else -math.inf
    return max((exponent + count if mantissa else -math.inf) for _, mantissa, exponent, count in x)


def nearest(x: Value) -> float:
    return math.nan if isinstance(x, Missing) else libmp.to_float(interval(x)[0], rnd="n")


def shown(x: Value, digits: int = 6) -> str:
    if isinstance(x, Missing):
        return x.value
    if 0 in signs(x) or sum(signs(x)) == 0:
        return "0"
    text = libmp.to_str(interval(x, 4 * digits + 64)[0], digits, min_fixed=-5, max_fixed=max(digits, 9))
    return text.replace(".0e", "e").replace("e+", "e").removesuffix(".0")


def apply(precision: int, op: str, tag: Any, *args: Any) -> Value:
    if missing := [arg for arg in args if isinstance(arg, Missing)]:
        return Missing.UNDEFINED if Missing.UNDEFINED in missing else Missing.UNKNOWN
    if op in RATIONAL_OPERATIONS:
        return _arithmetic(precision, op, *args)
    match op:
        case "constant":
            return tag
        case "pi":
            return libmp.mpf_pi(precision, "f"), libmp.mpf_pi(precision, "c")
        case "copy" | "guard":
            return args[0]
        case "matrix":
            return _matrix(precision, tag, args)
        case "entry":
            return args[0][tag]
        case "power":
            return _power(precision, args[0], tag)
        case "pow":
            return _pow(precision, *args)
        case "sign":
            low, high = signs(args[0])
            return Fraction(low) if low == high else Missing.UNKNOWN
        case "max":
            return _max(precision, *args)
        case "branch":
            return _branch(precision, *args)
    return _outside_domain(precision, op, args[0]) or _function(precision, op, args[0])


in_60_digits, in_720_digits = (partial(apply, precision) for precision in BITS)


def _arithmetic(precision: int, op: str, *args: Any) -> Value:
    if op == "div" and math.prod(signs(args[1])) <= 0:
        return Missing.UNDEFINED if args[1] == 0 else Missing.UNKNOWN
    if tuple not in map(type, args):
        result = RATIONAL_OPERATIONS[op](*args)
        return result if bits(result) < 4 * precision else interval(result, precision)
    if op in ("mul", "div") and not all(args):
        return Fraction(0)
    low, high = getattr(libmp, f"mpi_{op}")(*(interval(arg, precision) for arg in args), precision)
    return Fraction(0) if low == high == libmp.fzero else (low, high)


def _matrix(precision: int, name: str, entries: tuple[Any, ...]) -> Any:
    try:
        result = matrices.in_high_precision(name, [interval(x, precision) for x in entries], precision)
    except ValueError:
        return Missing.UNDEFINED
    return result or Missing.UNKNOWN


def _difference(precision: int, x: Any, y: Any) -> Value:
    return _arithmetic(precision, "add", x, _arithmetic(precision, "neg", y))


def _max(precision: int, x: Any, y: Any) -> Value:
    low, high = signs(_difference(precision, x, y))
    if low >= 0 or high <= 0:
        return x if low >= 0 else y
    ends = zip(interval(x, precision), interval(y, precision), strict=True)
    least, greatest = (a if libmp.mpf_gt(a, b) else b for a, b in ends)
    return least, greatest


def _branch(precision: int, test: Any, above: Any, below: Any) -> Value:
    low, high = signs(test)
    if low > 0 or high < 0:
        return above if low > 0 else below
    jump = _difference(precision, above, below)
    if jump == 0:
        return above
    return Missing.UNDEFINED if test == 0 and math.prod(signs(jump)) > 0 else Missing.UNKNOWN


def _power(precision: int, x: Any, exponent: int) -> Value:
    if isinstance(x, Fraction) and (x in (-1, 0, 1) or bits(x) * exponent < 4 * precision):
        return x**exponent
    if exponent > 2**64 or abs(magnitude(x)) > 2**64:
        return Missing.UNKNOWN
    return libmp.mpi_pow_int(interval(x, precision), exponent, precision)


def _pow(precision: int, x: Any, y: Any) -> Value:
    step = partial(apply, precision)
    if isinstance(y, Fraction) and y.denominator == 1:
        raised = _power(precision, x, abs(int(y)))
        return raised if y >= 0 else step("div", None, Fraction(1), raised)
    if x == 0:
        return {(1, 1): x, (-1, -1): Missing.UNDEFINED}.get(signs(y), Missing.UNKNOWN)
    if signs(x)[0] <= 0:
        fractional = isinstance(y, Fraction) or libmp.mpf_gt(libmp.mpf_ceil(y[0]), y[1])
        return Missing.UNDEFINED if signs(x)[1] < 0 and fractional else Missing.UNKNOWN
    return step("exp", None, step("mul", None, y, step("log", None, x)))


def _outside_domain(precision: int, op: str, x: Any) -> Missing | None:
    if op in _LARGEST:
        return Missing.UNKNOWN if magnitude(x) > _LARGEST[op] else None
    if op == "arctan":
        return None
    room = _difference(precision, Fraction(1), _arithmetic(precision, "abs", x)) if "arc" in op else x
    (low, high), least = signs(room), int(op == "log")
    return None if low >= least else Missing.UNDEFINED if high < least else Missing.UNKNOWN


def _function(precision: int, op: str, x: Any) -> Value:
    if op == "sqrt" and isinstance(x, Fraction):
        root = Fraction(math.isqrt(x.numerator), math.isqrt(x.denominator))
        if root * root == x:
            return root
    function, argument, value = _FUNCTIONS[op]
    if x == argument:
        return Fraction(value)
    ends = interval(x, precision)
    if op in ("sin", "cos"):
        low, high = function(ends, precision + 20)
    else:  # the others are monotone
        low, high = (function(end, precision + 20) for end in ends[:: -1 if op == "arccos" else 1])
    # mpmath rounds functions well but not provably, so 20 more bits are computed and then given up.
    below, above = (libmp.mpf_shift(libmp.mpf_abs(end), -precision) for end in (low, high))
    return libmp.mpf_sub(low, below, precision, "f"), libmp.mpf_add(high, above, precision, "c")
