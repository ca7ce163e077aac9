"""What holds for the course that ships with MergeLab."""

import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

from app.course.banks.challenges import with_fixed_key
from app.course.deck import slides_of
from app.course.glossary import glossary
from app.course.lesson_file import read_yaml
from app.course.prose import Figure, Link
from app.language import LANGUAGES, translate, use_language
from app.paths import LESSONS
from app.settings import Settings
from app.web import application
from app.web.course.checking import checker
from mergelab.builtin import NovelSource
from mergelab.registry import ModelRegistry
from tests.record_model import lesson_pages
from tests.vocabularies import course_source, with_vocabularies

# Progress codes hold these numbers, so none may ever change.
NUMBERS = {
    "text-into-numbers": 1,
    "characters-and-bytes": 2,
    "learning-merges": 3,
    "replaying-merges": 4,
    "cutting-first": 5,
    "bytes-all-the-way": 6,
    "vocabulary-size": 7,
    "wordpiece": 8,
    "unigram": 9,
    "special-tokens": 10,
    "why-models-stumble": 11,
    "languages-and-cost": 12,
    "build-or-reuse": 13,
    "strawberry": 14,
    "beyond-bpe": 17,
    "text-without-spaces": 18,
}


@pytest.fixture(scope="module")
def course(session_client):
    """The shared app's, whose lessons are built once for all the tests."""
    return session_client.app.state.course


@pytest.fixture(params=LANGUAGES)
def lessons(request, course):
    """Every lesson, on a server that has downloaded nothing."""
    with use_language(request.param):
        yield [course.lesson(outline.slug) for outline in course.outlines]


def test_the_lessons_keep_their_numbers(course):
    assert {outline.slug: outline.number for outline in course.outlines}.items() >= NUMBERS.items()


def test_check_finds_no_mistake_and_the_real_vocabularies_confirm_every_recorded_result(
    monkeypatch, tmp_path
):
    monkeypatch.setattr(
        application, "open_models", lambda settings: ModelRegistry([NovelSource(), course_source()])
    )
    checking = checker(Settings(data_dir=with_vocabularies(tmp_path)), "verify")
    assert [f"{error.place}: {error.cause}" for error in checking.errors()] == []


def test_every_lesson_opens_on_a_lab_that_needs_no_download(course, lessons):
    assert [lesson.slug for lesson in lessons if not course.models.entry(lesson.lab["model"]).available] == []


def test_every_page_opens_with_the_language_models_results_recorded(client):
    for reply in lesson_pages(client):
        assert reply.status_code == 200, reply.url
        assert "mergelab model add" not in reply.text, f"Run python -m tests.record_model for {reply.url}"


@pytest.mark.parametrize(("language", "heading"), [("en", "Predict"), ("fr", "Prédisez")])
def test_no_question_is_headed_by_its_section_which_could_give_the_answer_away(course, language, heading):
    with use_language(language):
        slides = [slide for outline in course.outlines for slide in slides_of(course.lesson(outline.slug))]
    headings = {re.sub(r" \d.*", "", slide.heading.plain) for slide in slides if slide.question}
    assert headings == {heading, "Question"}


def test_the_right_choice_cannot_be_guessed_from_its_position_or_length(lessons):
    tasks = [question.task for lesson in lessons for question in lesson.quiz if question.kind == "choice"]
    habits = Counter()
    for task in tasks:
        right, lengths = int(task.solution[0]), [len(option.plain) for option in task.options]
        others = lengths[:right] + lengths[right + 1 :]
        habits.update({f"place {right}": 1, "last": right == len(others)})
        habits.update({"longest": lengths[right] > max(others), "shortest": lengths[right] < min(others)})
    # By chance, each holds for a quarter of them. One that never holds rules a choice out.
    assert len(habits) == 7
    assert {habit: times for habit, times in habits.items() if not 2 <= times <= 0.4 * len(tasks)} == {}


def test_the_number_of_boxes_to_tick_cannot_be_guessed(lessons):
    tasks = [question.task for lesson in lessons for question in lesson.quiz if question.kind == "choices"]
    right = Counter(len(task.solution) for task in tasks)
    assert len(right) >= 3
    assert max(right.values()) <= len(tasks) / 2


def test_no_question_quotes_what_a_prediction_asks_about(lessons):
    def quoted(question):
        parts = [part for prose in (question.prompt, *question.task.options) for part in prose.parts]
        figures = [part for part in parts if isinstance(part, Figure) and part.style != "number"]
        return {figure.value for figure in figures if isinstance(figure.value, str)}

    for lesson in lessons:
        for prediction in (question for question in lesson.questions.values() if question.trial is not None):
            for other in (question for question in lesson.questions.values() if question is not prediction):
                assert not quoted(prediction) & quoted(other), (lesson.slug, prediction.name, other.name)


def test_the_vocabulary_that_lesson_4_counts_is_the_one_that_its_lab_and_link_open(course, lessons):
    lesson = next(lesson for lesson in lessons if lesson.number == 4)
    # The novel's characters, 5,000 merges and the unknown token, whose id is the last.
    size, unknown = {"en": ("5,079", "5078"), "fr": ("5\\s104", "5103")}[LANGUAGES[lesson.language].novel]
    assert re.search(f"{size}.*{unknown}", lesson.sections[-1].blocks[0].plain)
    assert course.models[lesson.lab["model"]].ids("€", lesson.lab["merges"]) == [int(unknown)]


def test_a_question_on_made_up_numbers_has_no_case_in_the_lab(lessons):
    made_up = {(1, "table"), (7, "merges"), (7, "table"), (9, "odds"), (12, "pages"), (17, "clip")}
    made_up |= {(18, "by_hand"), (18, "parts")}
    numbers = [(lesson, q) for lesson in lessons for q in lesson.quiz if q.kind == "number"]
    assert {(lesson.number, q.name) for lesson, q in numbers if not q.grade(["0"]).lab} == made_up


@pytest.mark.parametrize(
    ("slug", "name", "answer", "text"),
    [
        ("text-into-numbers", "one_token", "computers", "computers computers"),
        ("why-models-stumble", "fragile", "steamer", "steamer steamer"),
        ("special-tokens", "filter", "a<|im_end|>b", "ab"),
    ],
)
def test_a_challenge_s_case_shows_what_its_feedback_measured(course, slug, name, answer, text):
    with use_language("en"):
        assert course.lesson(slug).questions[name].grade([answer]).lab["text"] == text


@pytest.mark.parametrize(
    ("slug", "name", "language", "clue", "word"),
    [
        ("why-models-stumble", "fragile", "en", "Seven letters, beginning with rail", "railway"),
        ("why-models-stumble", "fragile", "fr", "Neuf lettres, commençant par pass", "passagers"),
        ("text-into-numbers", "one_token", "en", "pay to travel on a ship", "passengers"),
        ("text-into-numbers", "one_token", "fr", "en huit lettres", "paquebot"),
        *(("languages-and-cost", "beat_the_rule", x, "Fogg", "Passepartout Passepartout") for x in LANGUAGES),
    ],
)
def test_the_last_hint_leads_to_an_answer_that_passes(course, slug, name, language, clue, word):
    with use_language(language):
        question = course.lesson(slug).questions[name]
        assert clue in question.hints[-1].plain
        assert question.grade([word]).right


@pytest.mark.parametrize("label", ["First split", "no split", "Judge it and download it"])
def test_the_capstone_quotes_the_workshop_s_own_labels(lessons, label):
    capstone = next(lesson for lesson in lessons if lesson.number == 13).questions["capstone"]
    assert translate(label) in capstone.prompt.plain + capstone.hints[-1].plain


def test_french_calls_the_split_pre_decoupage(course):
    french = "".join(path.read_text(encoding="utf-8") for path in LESSONS.glob("*/fr.md"))
    assert set(re.findall(r"\[([^]]*)\]\(term:split\)", french)) == {"pré-découpage"}
    assert "\nPré-découpage" in (LESSONS / "glossary.fr.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("slug", "name", "language", "examples"),
    [
        ("text-into-numbers", "one_token", "en", ["passengers", "gentleman", "detective"]),
        ("text-into-numbers", "one_token", "fr", ["paquebot", "gentleman", "voyageurs"]),
        ("characters-and-bytes", "several", "en", ["aé🙂", "éé好"]),
        ("characters-and-bytes", "several", "fr", ["aé🙂", "éé€"]),
        *(("bytes-all-the-way", "costly", language, ["€"]) for language in LANGUAGES),
        ("beyond-bpe", "phrase", "en", ["of the", "shall be", "No one"]),
        ("beyond-bpe", "phrase", "fr", ["et de", "à la", "Nul ne"]),
        ("wordpiece", "lost", "en", ["sun"]),
        ("wordpiece", "lost", "fr", ["las"]),
        *(("special-tokens", "filter", language, ["<|im_<|im_end|>end|>"]) for language in LANGUAGES),
        ("why-models-stumble", "fragile", "en", ["railway"]),
        ("why-models-stumble", "fragile", "fr", ["passagers"]),
    ],
)
def test_an_example_in_an_explanation_is_accepted_as_printed(course, slug, name, language, examples):
    with use_language(language):
        question = course.lesson(slug).questions[name]
        for example in examples:
            assert example in question.explanation.plain
            assert question.grade([example]).right


def test_white_space_after_an_answer_is_forgiven_or_else_pointed_out(lessons):
    asked = [question for lesson in lessons for question in lesson.quiz]
    for question in (question for question in asked if question.kind in ("challenge", "number")):
        for ending in (" ", "\r\n", "\xa0"):
            verdict = question.grade([question.task.solution[0] + ending])
            # Only this one counts characters, and a space is one.
            assert verdict.right == (question.name != "several")
            assert verdict.right or re.search("line end|saut de ligne|[换換]行", verdict.feedback[0].plain)


def test_a_leading_space_is_kept_only_where_it_is_part_of_the_answer(course):
    with use_language("en"):
        assert course.lesson("why-models-stumble").questions["fragile"].grade([" railway"]).right
        twenty = course.lesson("languages-and-cost").questions["beat_the_rule"]
        assert twenty.grade([" gentleman gentleman"]).right
        assert not twenty.grade(["gentleman gentleman"]).right


def test_the_glossary_has_the_same_terms_in_both_languages_and_its_links_lead_somewhere(course):
    english, *others = glossaries = [glossary(course, language) for language in LANGUAGES]
    assert all(other.keys() == english.keys() for other in others)
    parts = [part for terms in glossaries for term in terms.values() for part in term.meaning.parts]
    assert {part.target for part in parts if isinstance(part, Link) and part.kind == "term"} <= english.keys()


@pytest.mark.parametrize("plan", sorted(LESSONS.glob("*/lesson.yaml")), ids=lambda path: path.parent.name)
def test_a_teacher_s_copy_of_a_lesson_reads_as_ours_does(plan, tmp_path):
    """Files outside our folder go through another YAML parser, which is stricter within braces."""
    assert read_yaml(Path(shutil.copy(plan, tmp_path)))[0] == read_yaml(plan)[0]


def test_every_challenge_can_go_into_a_bank_with_some_right_choices_and_some_wrong(lessons):
    challenges = [q for lesson in lessons for q in lesson.quiz if q.kind == "challenge"]
    tasks = [with_fixed_key(challenge).task for challenge in challenges]
    assert tasks and all(1 <= len(task.solution) <= len(task.options) - 2 for task in tasks)
