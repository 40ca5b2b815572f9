"""One module for each way of checking. Where two report the same numbers, the earlier one here is kept."""

from claimtest.audit.detectors import (
    bold,
    counts,
    f_score,
    gains,
    granularity,
    noise,
    order,
    out_of_range,
    p_value,
    prose,
    rates,
    relative,
    repeat,
    sums,
    text,
)

DETECTORS = [
    module.detect
    for module in (
        gains,
        sums,
        relative,
        rates,
        f_score,
        out_of_range,
        order,
        bold,
        repeat,
        prose,
        text,
        p_value,
        counts,
        granularity,
        noise,
    )
]
