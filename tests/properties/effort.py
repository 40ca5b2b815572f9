"""How hard the properties are tried: `PROPERTY_EFFORT=50 pytest tests/properties` takes 50 times the examples."""

import os

from hypothesis import HealthCheck, settings


def examples(count, *, deadline=None):
    return settings(
        derandomize=True,
        database=None,
        deadline=deadline,
        max_examples=count * int(os.environ.get("PROPERTY_EFFORT", "1")),
        suppress_health_check=[HealthCheck.too_slow],
    )
