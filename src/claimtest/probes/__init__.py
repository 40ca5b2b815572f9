"""Measurements that many checks need: is a gradient right, and does a function commute with a transform."""

from claimtest.probes.equivariance import equivariance_error
from claimtest.probes.gradient import gradient_error

__all__ = ["equivariance_error", "gradient_error"]
