"""Measurements that many checks need: the error of a gradient, and a function's distance from equivariance."""

from claimtest.probes.equivariance import equivariance_error
from claimtest.probes.gradient import gradient_error

__all__ = ["equivariance_error", "gradient_error"]
