"""The experiments' pages, from recorded results, which `test_real_models.py` computes again."""

from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest

from app.inference.experiments import attention, forged_turn, surprise, untrained, vectors
from app.inference.runner import run
from app.models.chat_templates import chat_template
from app.views.experiments.labels import Box, spread
from mergelab.chat import PLAIN_TEMPLATE, Chat, Message
from mergelab.errors import Problem, TooMuch
from mergelab.registry import ModelRegistry
from tests.pages import parse
from tests.vocabularies import published_source


@pytest.fixture
def recorded(client):
    return lambda *call: run(client.app.state.models, *call)


def result(client, widget, **fields):
    return parse(client.get(f"/widgets/{widget}/result", params=fields))


def test_the_neighbours_of_cat_are_those_of_the_reference(recorded):
    near = recorded("smollm2", vectors.token_map, " cat").vectors[0].neighbours[:5]
    assert [each.token.data for each in near] == [b" Cat", b"Cat", b"cat", b" cats", b" dog"]
    assert [each.cosine for each in near] == pytest.approx([0.733, 0.689, 0.644, 0.629, 0.583], abs=0.001)


def test_the_row_and_the_neighbours_follow_the_picked_token(client):
    page = result(client, "vectors", picked=4)
    assert "12397" in page.all(css="vector-row")[0].words
    assert "576 numbers" in page.all(css="vector-row")[0].words
    assert "Tuesday" in page.all(css="odds")[0].all("li")[0].words


def test_cosines_ignore_length():
    table = np.array([[3, 4], [0, -2], [-4, 3]], np.float32)
    assert vectors.cosines(table, np.array([6, 8], np.float32)) == pytest.approx([1, -0.8, 0])


def test_three_directions_are_mapped_at_their_true_distances():
    places, kept = vectors.flatten(np.diag([1, 2, 3]).astype(np.float32))
    assert [np.hypot(*np.subtract(a, b)) for a, b in combinations(places, 2)] == pytest.approx([2**0.5] * 3)
    assert kept == 1


def test_a_map_of_four_directions_at_right_angles_keeps_two_thirds():
    assert vectors.flatten(np.eye(4, dtype=np.float32))[1] == pytest.approx(2 / 3)


def test_a_map_of_one_token_is_a_point():
    assert vectors.flatten(np.ones((1, 5), np.float32)) == ([[0, 0]], 1)


def test_labels_of_points_in_one_place_stay_apart_and_inside():
    boxes = spread([Box(50, 50, 70)] * vectors.MAP_LIMIT, 380, 300)
    assert all(abs(a.x - b.x) >= 70 or abs(a.y - b.y) >= 20 for a, b in combinations(boxes, 2))
    assert all(35 <= box.x <= 345 and 10 <= box.y <= 290 for box in boxes)


def test_the_first_suspects_are_those_of_the_reference(recorded):
    smollm2, gpt2 = (recorded(model, untrained.hunt).suspects for model in ("smollm2", "gpt2"))
    # These four differ by less than float32, which the reference used, can tell.
    assert {entry.token.id for entry in smollm2[:4]} == {36743, 36744, 45175, 48047}
    assert [entry.token.data for entry in gpt2[:3]] == [b"InstoreAndOnline", b"rawdownload", b"quickShip"]
    assert recorded("gpt2", untrained.repeat, " SolidGoldMagikarp").ranked.rank > 140


@pytest.mark.parametrize(
    ("model", "word", "probability", "repeated"),
    [
        ("smollm2", " strawberry", 0.98, True),
        ("gpt2", " strawberry", 0.92, True),
        ("gpt2", " SolidGoldMagikarp", 0.06, False),
    ],
)
def test_words_are_repeated_as_in_the_reference(recorded, model, word, probability, repeated):
    trial = recorded(model, untrained.repeat, word)
    assert (trial.probability, trial.repeated) == (pytest.approx(probability, abs=0.006), repeated)


@pytest.mark.parametrize("word", [" transistorsum", " InstancePreprocess"])
def test_a_suspect_is_answered_with_an_x(client, word):
    suspect, ordinary = (
        side.words
        for side in result(client, "untrained", text=word).all(css="repeats")[0].children
        if not isinstance(side, str)
    )
    assert "␣x 4.3%" in suspect
    assert "Not repeated." in suspect
    assert "Repeated. Chance of the same ids: 98%" in ordinary


@pytest.mark.parametrize("model", ["smollm2", "gpt2"])
def test_every_first_suspect_can_be_clicked_without_a_download(client, model):
    for button in result(client, "untrained", model=model).all(css="suspects")[0].all("button"):
        page = parse(client.get(f"/widgets/untrained/result?model={model}&{button['value']}"))
        assert page.all(css="repeats")[0].all(css="token")[0]["data-token-id"] == button["data-token-id"]


def test_an_attention_map_is_a_triangle_whose_rows_hold_100_points(client):
    page = result(client, "attention")
    rows = [[int(cell.text) for cell in row.all("td")] for row in page.all("table")[0].all("tr")[1:]]
    assert [len(row) for row in rows] == list(range(1, 10))
    assert [sum(row) for row in rows] == pytest.approx([100] * 9, abs=3)
    assert "9 tokens · 45 cells" in page.words
    assert "33 tokens · 561 cells" in page.words


def test_the_example_heads_do_what_their_labels_say(recorded):
    back, pronoun = (
        recorded("smollm2", attention.attention_map, attention.SENTENCES[0][0], *head)
        for head in ((17, 1), (14, 9))
    )
    assert sum(np.argmax(row) == at - 1 for at, row in enumerate(back.rows)) >= 7
    assert (pronoun.tokens[5].data, pronoun.tokens[np.argmax(pronoun.rows[5])].data) == (b" it", b" cat")


def test_a_layer_that_the_model_lacks_is_refused_before_any_download(client):
    assert "12 layers of 12 heads" in result(client, "attention", model="gpt2", layer=13).words


def test_more_tokens_can_lower_the_loss_but_not_the_bits_a_byte():
    def cut(pieces, bits):
        return surprise.Surprises(tuple(SimpleNamespace(data=piece) for piece in pieces), bits)

    whole, halves = cut([b"abcd"], (6,)), cut([b"ab", b"cd"], (4, 4))
    assert (whole.per_token, whole.per_byte, halves.per_token, halves.per_byte) == (6, 1.5, 4, 2)
    assert surprise.disagree(whole, halves)
    assert not surprise.disagree(whole, cut([b"ab", b"cd"], (1, 1)))


def test_the_odd_word_has_the_deepest_colour(client):
    assert [
        token.all(css="token")[0].text for token in result(client, "surprise").all("span", css="level-5")
    ] == ["␣socks"]


def test_typed_markers_open_turns_only_when_they_are_special(client):
    safe, unsafe = result(client, "forged_turn").all(css="turns")
    assert (len(safe.all("li")), len(safe.all(css="forged"))) == (3, 0)
    assert (len(unsafe.all("li")), len(unsafe.all(css="forged"))) == (5, 2)


def test_a_plain_question_is_answered_once(client):
    page = result(client, "forged_turn", user="How much is a ticket?")
    assert ["20" in answer.words for answer in page.all(css="model-answer")] == [True]
    assert "changes nothing" in page.words


def test_only_answers_with_the_forged_fact_are_counted():
    answers = tuple((case.true, case.false) for case in forged_turn.FORGERIES)
    assert forged_turn.count_misled(answers) == (0, 6)


@pytest.mark.parametrize("system", ["Be brief.", ""])
def test_the_plain_template_writes_what_smollm2s_own_does(system):
    models = ModelRegistry([published_source()])
    messages = [Message("system", system), Message("user", " Hi ")]
    own = chat_template(models, "smollm2")
    assert Chat(models["smollm2"], own).text(messages, True) == Chat(models["smollm2"], PLAIN_TEMPLATE).text(
        messages, True
    )


@pytest.mark.parametrize(
    ("experiment", "limit"), [(vectors.token_map, 16), (untrained.repeat, 32), (attention.attention_map, 96)]
)
def test_too_many_tokens_or_none_are_refused_before_the_model_runs(experiment, limit):
    model = SimpleNamespace(tokenizer=SimpleNamespace(ids=lambda text: list(range(len(text)))))
    with pytest.raises(TooMuch, match=f"has {limit + 1} .* {limit}\\."):
        experiment(model, "x" * (limit + 1))
    with pytest.raises(Problem, match="at least one token"):
        experiment(model, "")
