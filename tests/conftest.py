"""Fixtures import the application late, since the process that starts the workers needs none of it."""

import gc
import os
import socket
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests import quick

TESTS = Path(__file__).parent
# These work out every lesson in every language, which one process need do only once.
WHOLE_COURSE = ("test_our_lessons", "test_precomputed", "test_parts", "test_no_english_left")

# By default Python would walk through every loaded vocabulary and collected test again and again.
gc.set_threshold(100_000)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only tests without browser, server or download")


def pytest_configure(config):
    quick.enabled = config.getoption("quick")
    if quick.enabled:  # Its inputs are tiny, and these libraries' idle threads would spin.
        os.environ.update(RAYON_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    settings.register_profile(
        "seeded",
        max_examples=quick.examples(100),
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=[HealthCheck.too_slow],
    )
    settings.load_profile("seeded")


@pytest.fixture(scope="module", autouse=True)
def frozen_heap():
    """Spare the collector what earlier tests left alive. The full run loads too much to keep it all."""
    if quick.enabled:
        gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def our_lessons_read_once():
    """Every new application and command would parse them all again. No test changes them."""
    from app.course import course
    from app.paths import LESSONS

    def once(read):
        cached = cache(read)
        return lambda path: (cached if path.is_relative_to(LESSONS) else read)(path)

    with pytest.MonkeyPatch.context() as patch:
        for name in ("read_script", "read_lesson_file", "read_exercise_file"):
            patch.setattr(course, name, once(getattr(course, name)))
        yield


def pytest_ignore_collect(collection_path):
    """These need a browser or the weights throughout, and are slow even to import."""
    left_out = [TESTS / "browser", TESTS / "inference/test_real_models.py"]
    return True if quick.enabled and collection_path in left_out else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share fixtures, so they go to one process."""
    for item in items:
        group = "course" if item.path.stem in WHOLE_COURSE else f"{item.path.parent.name}.{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") and quick.REASON not in str(report.longrepr):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def private_data_folder(tmp_path_factory):
    """No test touches the data folder or the settings of the person who runs it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("MERGELAB_")]:
            patch.delenv(name)
        patch.setenv("MERGELAB_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        patch.setenv("MERGELAB_SHARED_CACHES", "0")
        # A port that we hold and never listen on, so that a stray download is refused at once.
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            patch.setenv("MERGELAB_OPENAI_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
            yield


@pytest.fixture(scope="session")
def session_client(tmp_path_factory):
    from fastapi.testclient import TestClient

    from app.settings import Settings
    from app.web.application import create_app

    with TestClient(create_app(Settings(offline=True, data_dir=tmp_path_factory.mktemp("app")))) as client:
        yield client


@pytest.fixture
def client(session_client):
    """A visitor with no cookies, on an offline app that has downloaded nothing."""
    session_client.cookies.clear()
    return session_client


@pytest.fixture
def short_samples(monkeypatch):
    """Each new tokenizer's page judges it on long texts. For tests that read none of those figures."""
    from app.views.widgets import judge

    for texts in ("sample_text", "declaration_text"):
        monkeypatch.setattr(judge, texts, lambda name: "hugs")
