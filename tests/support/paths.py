"""Where the project, its test data and the optional samples are."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

DATA = ROOT / "tests" / "data"

SAMPLES = ROOT.parent / "shared" / "samples"

needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the shared samples are absent")
