"""`pytest --quick` leaves out the tests that need a browser, a server or a download.

Whatever provides those things calls `full_run_only`.
"""

import pytest

REASON = "left out by --quick"
enabled = False


def full_run_only():
    if enabled:
        pytest.skip(REASON, allow_module_level=True)


def examples(count):
    """How many generated cases to try: all of them, or a fifth in the quick run."""
    return max(count // 5, 1) if enabled else count
