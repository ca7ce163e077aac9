"""Everything that needs the real weights, in one file so that each model is loaded once."""

import json
from contextlib import closing

import numpy as np
import pytest

from app.cli.main import main
from app.inference.calls import Call, ModelToken
from app.inference.experiments.prompts import continuation
from app.inference.recorded import recorded_results
from app.inference.runner import ModelRunner
from mergelab.errors import Problem, TooMuch
from mergelab.language_model.model import likeliest
from mergelab.language_model.prompts import heal, recut
from tests.language_models import language_model, settings_with

EIFFEL = "The Eiffel Tower is in the city of"
# From transformers 5.27, in float32.
LIKELIEST = {
    EIFFEL: {"smollm2": (7042, 0.9553), "gpt2": (6342, 0.0700)},
    EIFFEL + " ": {"smollm2": (33, 0.4016), "gpt2": (1849, 0.5523)},
    "The United States of": {"smollm2": (2493, 0.8802), "gpt2": (2253, 0.9660)},
    "The United States of Americ": {"smollm2": (28, 0.1737), "gpt2": (385, 0.0990)},
    "Once upon a": {"smollm2": (5814, 0.1526), "gpt2": (640, 0.1766)},
    "Once upon a ": {"smollm2": (34, 0.3163), "gpt2": (700, 0.2334)},
}


@pytest.fixture(scope="module", params=["smollm2", "gpt2"])
def model(request):
    return language_model(request.param)


@pytest.mark.parametrize("prompt", LIKELIEST)
def test_the_likeliest_token_is_that_of_transformers(model, prompt):
    probabilities = model.probabilities(model.tokenizer.ids(prompt))
    id, probability = LIKELIEST[prompt][model.card.name]
    assert likeliest(probabilities, 1) == [id]
    assert probabilities[id] == pytest.approx(probability, abs=0.0002)


def test_the_card_counts_the_weights(model):
    assert sum(tensor.size for tensor in model.weights.values()) == model.card.parameters


def test_generating_from_the_cache_equals_reading_everything_again(model):
    ids = model.tokenizer.ids("Once upon a")
    *earlier, (_, last) = model.generate(ids, 3)
    assert last == pytest.approx(model.probabilities([*ids, *(id for id, _ in earlier)]), abs=1e-4)


def test_surprise_is_the_bits_of_each_probability(model):
    id, probability = LIKELIEST[EIFFEL][model.card.name]
    ids = [*model.tokenizer.ids(EIFFEL), id]
    bits = model.surprise(ids)
    assert len(bits) == len(ids) - 1
    assert 2 ** -bits[-1] == pytest.approx(probability, abs=0.0002)


def test_attention_is_shared_out_among_the_tokens_so_far(model):
    maps = model.attention(model.tokenizer.ids("The United States of"))
    assert maps.shape == {"smollm2": (30, 9, 4, 4), "gpt2": (12, 12, 4, 4)}[model.card.name]
    assert maps.sum(-1) == pytest.approx(1, abs=1e-5)
    assert not np.triu(maps, 1).any()


@pytest.mark.parametrize(
    ("ids", "error", "words"),
    [([], Problem, "at least one"), ([-1], Problem, "id -1"), ([5] * 1025, TooMuch, "limit is 1,024")],
)
def test_ids_that_cannot_be_read_are_refused(model, ids, error, words):
    with pytest.raises(error, match=words):
        model.probabilities(ids)


def test_recorded_results_are_what_the_model_gives(model):
    for call, result in recorded_results().items():
        if call.model == model.card.name:
            fresh = json.loads(call.compute(model))
            near = (
                pytest.approx(leaf, 0.003, 0.001) if isinstance(leaf, float) else leaf
                for leaf in leaves(json.loads(result))
            )
            assert list(leaves(fresh)) == list(near), call


def leaves(value):
    if isinstance(value, dict | list):
        for item in value.items() if isinstance(value, dict) else value:
            yield from leaves(list(item) if isinstance(item, tuple) else item)
    else:
        yield value if isinstance(value, float) else str(value)


def test_a_cut_made_by_hand_keeps_the_text(model):
    text = "Un café 🍎 <|endoftext|>"
    for cuts in (range(30), [0], [5, 8, 9]):
        ids = [token.id for token in recut(model.tokenizer, text, cuts)]
        assert model.tokenizer.decode(ids).decode() == text
        assert not model.tokenizer.special_ids & set(ids)


@pytest.mark.parametrize(
    ("text", "kept", "allowed"),
    [("city of Pari", "city of", " Paris"), ("city of ", "city of", " Rome"), ("Pari", "P", "aria")],
)
def test_healing_takes_off_the_last_word_but_never_the_first_token(model, text, kept, allowed):
    ids, removed, tokens = heal(model.tokenizer, text)
    assert model.tokenizer.decode(ids).decode() == kept
    assert model.tokenizer.decode(ids + removed).decode() == text
    assert allowed.encode() in [model.tokenizer.vocabulary[id] for id in tokens]


def test_the_command_prints_the_likeliest_tokens(model, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("MERGELAB_DATA_DIR", str(settings_with(model.card.name).data_dir))
    monkeypatch.setenv("MERGELAB_SHARED_CACHES", "1")
    (tmp_path / "prompt").write_bytes(b"Once upon a ")
    with pytest.raises(SystemExit, match="0"):
        main(["model", "next", "--model", model.card.name, "--top", "2", "--json", str(tmp_path / "prompt")])
    first, _second = json.loads(capsys.readouterr().out)
    id, probability = LIKELIEST["Once upon a "][model.card.name]
    spelled = {34: b"2", 700: b"urn"}[id]
    assert first == {"id": id, "hex": spelled.hex(), "probability": pytest.approx(probability, abs=0.0002)}


def test_the_worker_process_answers_a_text_that_is_not_recorded():
    call = Call.of("smollm2", continuation, "Once upon a ")
    runner = ModelRunner(settings_with("smollm2"))
    assert call not in recorded_results()
    with closing(runner.pool):
        first = call.parse(runner.result(call, patient=True)).steps[0][0]
    assert first == (ModelToken(34, b"2"), pytest.approx(0.3163, abs=0.0002))
