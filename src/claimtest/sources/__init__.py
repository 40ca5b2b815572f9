"""The code behind a check, read without running it."""

from claimtest.sources.libraries import Libraries
from claimtest.sources.modules import NO_CODE, Code, Source, Sources
from claimtest.sources.outline import Signature
