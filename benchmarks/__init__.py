"""Measurements of claimtest itself: the error rates of its verdicts, and its speed."""
