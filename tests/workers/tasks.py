"""Functions that tests run in workers. Files say when they may end, so that no test depends on a clock."""

import os
import time
from itertools import count

from mergelab.workers import report


def until_exists(path):
    report(os.getpid())
    while not path.exists():
        time.sleep(0.01)


def stream():
    for number in count():
        report(number)
        time.sleep(0.001)


def say(word):
    print("A stray line.")
    report(word)


def only_the_first_passes(path):
    while path.exists():
        time.sleep(0.01)
    path.touch()
