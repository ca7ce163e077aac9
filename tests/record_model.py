"""Record the models' results for our examples: `python -m tests.record_model [MODULE...]`.

It finds the examples by rendering them. With modules of `app.inference.experiments`, only their files change.
Results are computed again only with `--all`.
"""

import sys
from inspect import getmodule
from itertools import product
from tempfile import TemporaryDirectory
from unittest.mock import patch
from urllib.parse import parse_qsl

from fastapi.testclient import TestClient

from app import language
from app.course.computations import computations
from app.course.computations import language_model as model_figures
from app.course.records import RecordedResults
from app.inference.recorded import recorded_results, write_results
from app.inference.runner import ModelRunner
from app.paths import LESSONS
from app.settings import Settings
from app.views.language_model import ModelQuery
from app.views.registry import registry
from app.web.application import create_app
from tests.language_models import language_model
from tests.pages import parse


def example_pages(client):
    """Each model widget, as it opens and after each of its examples, in each language."""
    for tag in language.LANGUAGES:
        for widget in registry().values():
            if not issubclass(widget.query, ModelQuery):
                continue
            with language.use_language(tag):
                controls = widget.controls and widget.controls(widget.query(), client.app.state.models)
            actions = [example.action for example in getattr(controls, "examples", ())]
            for action in ("", *actions, *getattr(controls, "recorded", ())):
                fields = {**dict(parse_qsl(action, keep_blank_values=True)), "lang": tag}
                yield client.get(widget.fragment_path, params=fields)
    # The first click on the page.
    for path in ("/widgets/next_token/result", "/widgets/recut/result"):
        for button in parse(client.get(path)).all("button", name="set"):
            yield client.get(f"{path}?{button['value']}")


def lesson_pages(client):
    for path, tag in product(sorted(LESSONS.glob("*/lesson.yaml")), language.LANGUAGES):
        yield client.get(f"/lessons/{path.parent.name}", params={"lang": tag})


class _Everything:
    def __contains__(self, call):
        return True


def _records_without_the_model(records, read=RecordedResults.read):
    """A figure that `mergelab check --record` wrote first would otherwise never be asked for."""
    asking = tuple(
        f"{name}(" for name, function in computations().items() if hasattr(getmodule(function), "ask")
    )
    return {key: value for key, value in read(records).items() if not key.startswith(asking)}


def main(arguments):
    modules = [argument for argument in arguments if argument != "--all"]
    old, results = recorded_results(), {}

    def result(runner, call, patient=False):
        ours = not modules or call.experiment.split(".")[0] in modules
        if call not in results:
            kept = call in old and not (ours and "--all" in arguments)
            results[call] = old[call] if kept else call.compute(language_model(call.model))
        return results[call]

    with (
        TemporaryDirectory() as folder,
        patch.object(ModelRunner, "result", result),
        patch.object(model_figures, "recorded_results", _Everything),
        patch.object(RecordedResults, "read", _records_without_the_model),
        TestClient(create_app(Settings(offline=True, data_dir=folder))) as client,
    ):
        for reply in (*example_pages(client), *lesson_pages(client)):
            if reply.is_error:
                print(f"{reply.url} answered {reply.status_code}.")
    for module in modules or {call.experiment.split(".")[0] for call in results}:
        found = {call: result for call, result in results.items() if call.experiment.startswith(f"{module}.")}
        write_results(module, found)
        print(f"{module}: {len(found)} results")


if __name__ == "__main__":
    main(sys.argv[1:])
