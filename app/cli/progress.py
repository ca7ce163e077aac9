"""A progress bar on standard error, if that is a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """A function to tell how much is done, out of how much. It is cheap enough to call at every step."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, refresh_per_second=5) as bar:
        task, shown = bar.add_task(title, total=None), 0.0

        def show(done: int, total: int) -> None:
            nonlocal shown
            if time.monotonic() - shown > 0.1:
                shown = time.monotonic()
                bar.update(task, completed=done, total=total or None)

        yield show


@contextmanager
def download_bar(name: str, size: int = 0) -> Iterator[Callable[[int], None]]:
    """A function to tell how many bytes have arrived."""
    with progress_bar(f"{name} ({size / 1e6:.1f} MB)" if size else name) as show:
        yield lambda received: show(received, size)
