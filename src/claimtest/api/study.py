"""One claim on its way to a verdict: its own experiment, its control, and one for each varied assumption."""

from claimtest.api.inquiry import Inquiry
from claimtest.plan.planner import Planner
from claimtest.results.model import ClaimResult, Skip
from claimtest.spec import Claim


class Study:
    def __init__(self, claim: Claim, planner: Planner, profile: str) -> None:
        self.claim = claim
        self.result: ClaimResult | None = None
        self.skipped: tuple[Skip, str] | None = None
        self.main: Inquiry | None = None
        self.control: Inquiry | None = None
        # One for each of the claim's variations. That of an assumption's main value is `main` itself.
        self.varied: list[Inquiry] = []
        if profile not in claim.file.only:
            self.skipped = ("profile", f"It runs only in the profile `{claim.file.only[0]}`.")
            return
        self.main = Inquiry(claim.setup, planner)
        self.control = Inquiry(claim.control.setup, planner) if claim.control else None
        self.varied = [
            self.main if v.setup is claim.setup else Inquiry(v.setup, planner) for v in claim.variations
        ]

    @property
    def inquiries(self) -> list[Inquiry]:
        return [inquiry for inquiry in dict.fromkeys([self.main, self.control, *self.varied]) if inquiry]

    @property
    def finished(self) -> bool:
        """Once the claim's own experiment has failed or lacks its data, the others can change nothing."""
        own = self.main.judgement if self.main else None
        if self.skipped or (own and own.verdict in ("error", "skipped")):
            return True
        return all(inquiry.judgement for inquiry in self.inquiries)

    def hold_to(self, required: list[ClaimResult]) -> None:
        """Skip the claim unless all that it requires is supported."""
        unmet = [other for other in required if other.verdict != "supported"]
        if unmet and not self.skipped:
            other = min(unmet, key=lambda other: other.skipped_for is not None)
            state = "ended in an error" if other.verdict == "error" else f"is {other.verdict}"
            cause = f" {other.reason}" if other.skipped_for == "data" else ""
            why: Skip = "requirement" if other.skipped_for in (None, "profile") else other.skipped_for
            self.skipped = (why, f"It requires `{other.id}`, which {state}.{cause}")
