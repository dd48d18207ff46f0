"""The benchmarks take too long for every run, but must still fit the code that they measure."""

import subprocess
import sys

from tests.support.paths import ROOT, posix_only


@posix_only
def test_the_model_player_clears_a_board_in_fewer_keys_with_the_short_cuts():
    program = (
        "import run\n"  # This imports every benchmark.
        "from keystrokes import count_keys, typed_basic, typed_with_short_cuts\n"
        "print(count_keys(typed_with_short_cuts, 0, 0.7), count_keys(typed_basic, 0, 0.7))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT / "benchmarks")
    quick, basic = map(int, printed.split())
    assert 0 < quick < basic
