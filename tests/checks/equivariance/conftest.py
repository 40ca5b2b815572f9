from pathlib import Path

import pytest
import torch

from claimtest import Trial


@pytest.fixture
def trial():
    torch.manual_seed(0)
    return Trial(seed=1000, root=Path(__file__).parents[3], draws=False)
