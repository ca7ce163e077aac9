"""Run as a module, it records the words and readings that our own Chinese examples need."""

import json
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from unittest.mock import patch

from app.course.evaluator import Evaluator
from app.course.lesson import lesson_widget
from app.course.records import RecordedResults
from app.language import LANGUAGES, use_language
from app.models import chinese
from app.models.chinese_units import train_units
from app.settings import Settings
from app.views.registry import place
from app.web.application import create_app
from app.web.course.examples import example_states
from mergelab import pinyin
from mergelab.segmentation.jieba import segment

LESSON = "text-without-spaces"
WIDGETS = ("segmentation", "speech")


class Recording(dict):
    """A table that asks the library for what it lacks, and keeps the answer."""

    def __init__(self, ask):
        self.ask = ask

    def get(self, key):
        return self.setdefault(key, self.ask(key))


@contextmanager
def recording():
    tables = {
        "inventory": pinyin.inventory()._asdict(),
        "words": Recording(segment),
        "readings": Recording(pinyin.readings),
    }
    train_units.cache_clear()
    with patch.object(chinese, "recorded", lambda: tables):
        yield tables


def show_examples(state):
    """The lesson's figures, and each widget as it opens and after one press, with and without segmenting."""
    (lesson_file,) = (outline.lesson_file for outline in state.course.outlines if outline.slug == LESSON)
    for language in LANGUAGES:
        with use_language(language):
            evaluator = Evaluator(
                state.models, language, lesson_file, RecordedResults(lesson_file.path.parent)
            )
            for name in lesson_file.entries.figures:
                evaluator.named(name)
            own = (lesson_widget(name, lesson_file, evaluator) for name in lesson_file.entries.widgets)
            for name, given in (*((name, {}) for name in WIDGETS), *((w.widget, w.params) for w in own)):
                if name in WIDGETS:
                    for pressed in (
                        given,
                        *example_states(place(name, given, state.models), state.templates),
                    ):
                        assert not place(name, {**pressed, "segment": True}, state.models).problem


def chinese_record(state):
    with recording() as tables:
        show_examples(state)
    sections = (
        f'"{name}": {{\n' + ",\n".join(f"{_json(k)}: {_json(v)}" for k, v in sorted(table.items())) + "\n}"
        for name, table in tables.items()
    )
    return "{" + ",\n".join(sections) + "}\n"


def _json(value):
    return json.dumps(value, ensure_ascii=False)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        app = create_app(Settings(data_dir=folder, offline=True))
        chinese.FILE.write_bytes(chinese_record(app.state).encode())
