"""The beta distribution, from which the t, binomial and Clopper-Pearson bounds all follow.

Importing `scipy.special` would be a third of a cached run's time, so SciPy only checks these, in the tests.
A beta variable x is handled as its log-odds, log(x / (1 - x)), which keeps the digits at both ends.
"""

import math
from functools import lru_cache

_MAX_TERMS = 100_000
_MAX_STEPS = 100


@lru_cache(maxsize=4096)
def t_quantile(freedom: float, tail: float) -> float:
    """The value that Student's t exceeds with probability `tail`, which is under a half."""
    return math.sqrt(freedom) * math.exp(-_log_odds_quantile(freedom / 2, 0.5, 2 * tail) / 2)


def beta_quantiles(a: float, b: float, tail: float) -> tuple[float, float]:
    """The x that Beta(a, b) falls below with probability `tail`, and 1 - x."""
    odds = _log_odds_quantile(a, b, tail)
    return math.exp(-_softplus(-odds)), math.exp(-_softplus(odds))


def heads_at_most(heads: int, tosses: int) -> float:
    """The probability of no more than `heads` from a fair coin, for `heads` under `tosses`."""
    return math.exp(_log_cdf_and_density(tosses - heads, heads + 1, 0.0)[0])


def _log_odds_quantile(a: float, b: float, tail: float) -> float:
    """By Newton's method on the log of the CDF. That is concave, so every step after the first goes up."""
    odds = math.log(a / b)
    for done in range(_MAX_STEPS):
        cdf, density = _log_cdf_and_density(a, b, odds)
        step = (math.log(tail) - cdf) * math.exp(cdf - density)
        odds += step
        if done and step < 1e-10:
            return odds
    raise ArithmeticError(f"no quantile {tail} of Beta({a}, {b}) was found")


def _log_cdf_and_density(a: float, b: float, odds: float) -> tuple[float, float]:
    log_x, log_rest = -_softplus(-odds), -_softplus(odds)
    density = a * log_x + b * log_rest + math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
    if odds < math.log((a + 1) / (b + 1)):
        return density - math.log(a * _fraction(a, b, math.exp(log_x))), density
    return math.log1p(-math.exp(density) / (b * _fraction(b, a, math.exp(log_rest)))), density


def _fraction(a: float, b: float, x: float) -> float:
    """1 + d1 / (1 + d2 / (1 + ...)), the incomplete beta function's continued fraction, by Lentz's method."""
    value, upper, lower = 1.0, 1.0, math.inf
    for index in range(1, _MAX_TERMS):
        m, odd = divmod(index, 2)
        term = x * (-(a + m) * (a + b + m) if odd else m * (b - m)) / ((a + index - 1) * (a + index))
        upper, lower = 1 + term / upper, 1 + term / lower
        value *= upper / lower
        if odd and abs(upper / lower - 1) < 1e-15:
            return value
    raise ArithmeticError(f"the distribution function of Beta({a}, {b}) did not converge at {x}")


def _softplus(value: float) -> float:
    return max(value, 0) + math.log1p(math.exp(-abs(value)))
