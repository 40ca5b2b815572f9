"""Data sets: what is declared, where it lies, and how it is fetched."""

from claimtest.data.catalogue import Dataset, Declaration, declarations, find_dataset, open_dataset
from claimtest.data.fetching import fetch
from claimtest.data.idx import read_idx
