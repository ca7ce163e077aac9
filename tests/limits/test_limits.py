import subprocess
import sys

import pytest

from tests.limits.trials import all_trials, stated_limits
from tests.quick import full_run_only
from tests.servers import ROOT, limited


def test_each_row_has_one_trial():
    assert sorted(what for what, _ in stated_limits()) == sorted(all_trials())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")
def test_every_limit_holds_within_a_cap_on_memory_and_time():
    """The caps are far above what the trials need: they stop a runaway, and measure nothing."""
    full_run_only()  # The trials start servers and workers.
    command = [*limited(AS=4_000_000_000, CPU=240), "pytest", "-q", "-p", "no:cacheprovider"]
    done = subprocess.run(
        [*command, "--tb=short", "tests/limits/capped.py"],
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert done.returncode == 0 and f"{len(all_trials()) + 1} passed" in done.stdout, (
        done.stdout + done.stderr
    )
