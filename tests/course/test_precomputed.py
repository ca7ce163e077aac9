"""Run as a module, this writes lessons/precomputed.json again."""

from unittest.mock import patch

from app.course import precomputed
from app.course.course import Course
from app.course.evaluator import Evaluator
from app.language import LANGUAGES, use_language
from app.models.sources import open_models
from app.settings import Settings


def computed_again():
    results, run = {}, Evaluator.run

    def noting(evaluator, computation, /, **settings):
        value = run(evaluator, computation, **settings)
        results.update(evaluator.slow_results)
        return value

    with patch.dict(precomputed.precomputed(), clear=True), patch.object(Evaluator, "run", noting):
        course = Course(open_models(Settings(offline=True)), None)
        for language in LANGUAGES:
            with use_language(language):
                for outline in course.outlines:
                    course.lesson(outline.slug)
    return precomputed.dump(results)


def test_the_file_holds_what_the_lessons_compute_today():
    assert precomputed.FILE.read_text() == computed_again(), "Run python -m tests.course.test_precomputed"


if __name__ == "__main__":
    precomputed.FILE.write_text(computed_again())
