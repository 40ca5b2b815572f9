from pathlib import Path

import pytest
import torch

from claimtest import Trial


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(1000)


@pytest.fixture
def trial():
    return Trial(seed=1000, root=Path(__file__).parents[3], draws=False)
