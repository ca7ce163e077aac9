import pytest

from app.course.course import Course
from app.course.evaluator import Evaluator
from app.models.sources import open_models
from app.settings import Settings
from tests.course.answers import SAMPLE_COURSE


@pytest.fixture(scope="session")
def models(tmp_path_factory):
    """The models of a server that has downloaded nothing."""
    return open_models(Settings(offline=True, data_dir=tmp_path_factory.mktemp("course")))


@pytest.fixture(scope="session")
def sample_course(models):
    return Course(models, SAMPLE_COURSE)


@pytest.fixture
def evaluator(sample_course):
    return Evaluator(sample_course.models, "fr", sample_course.outline("every-kind").lesson_file)


@pytest.fixture
def write_lesson(tmp_path):
    """Writes a lesson into a new course, and returns the course's folder."""

    def write(plan="number: 1", en="# Title", slug="one", **more):
        folder = tmp_path / "course" / slug
        folder.mkdir(parents=True, exist_ok=True)
        files = {"lesson.yaml": plan, "en.md": en, **{n.replace("_", "."): text for n, text in more.items()}}
        for name, text in files.items():
            (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return folder.parent

    return write
