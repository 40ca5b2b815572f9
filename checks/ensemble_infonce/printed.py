"""What a gain of so many single-model standard deviations does and does not show."""

from scipy.stats import t as student

from claimtest import Trial


def gain_interval(
    trial: Trial, *, single: float, ensemble: float, deviations: float, members: int, ensemble_spread: float
) -> dict[str, float]:
    """The 95% interval for one ensemble's gain over the mean of `members` single models.

    The gain is `deviations` of the single models' standard deviation. The ensemble's own is
    `ensemble_spread` times theirs, and it is taken to be independent of them.
    """
    gain = ensemble - single
    deviation = gain / deviations
    half_width = student.ppf(0.975, members - 1) * deviation * (1 / members + ensemble_spread**2) ** 0.5
    return {"deviation": deviation, "low": gain - half_width, "high": gain + half_width}
