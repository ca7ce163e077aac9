"""`pytest --quick` leaves out the tests that need a browser, a server or a download.

Whatever provides those things calls `full_run_only`.
"""

from random import Random

import pytest

REASON = "left out by --quick"
enabled = False


def full_run_only():
    if enabled:
        pytest.skip(REASON, allow_module_level=True)


def examples(count):
    """How many generated cases to try: all of them, or a fifth in the quick run."""
    return max(count // 5, 1) if enabled else count


def sample(generated):
    """Those generated inputs of one test that it tries. Never its parameters, so that every test runs."""
    return Random(0).sample(generated, examples(len(generated))) if enabled else generated
