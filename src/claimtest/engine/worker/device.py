"""Trying `--device` before a run starts, on a worker, since a cluster's workers may have other hardware."""

from typing import Any

from claimtest.engine.worker.trial import Trial
from claimtest.errors import CheckError
from claimtest.plugins import Check


class DeviceTest(Check):
    def run(self, trial: Trial, arguments: dict[str, Any]) -> dict[str, float]:
        import torch

        if trial.device.startswith("cuda") and not torch.cuda.is_available():
            raise CheckError(f"torch {torch.__version__} finds no CUDA GPU")
        return {"one": torch.ones(1, device=trial.device).item()}
