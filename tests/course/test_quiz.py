import pytest

from app.course.quiz.fresh import KINDS, own_question, practice_question, word_question
from app.course.quiz.typed import LONGEST_ANSWER, Number, readings
from app.language import use_language
from mergelab.errors import Problem
from tests.course.answers import right_reply, wrong_reply


@pytest.fixture(scope="module")
def lesson(sample_course):
    return sample_course.lesson("every-kind")


def said(question, *reply):
    verdict = question.grade(reply)
    return "right" if verdict.right else " ".join(passage.plain for passage in verdict.feedback)


def index_of(question, start):
    return str(next(i for i, option in enumerate(question.task.options) if option.plain.startswith(start)))


@pytest.mark.parametrize(
    ("typed", "language", "meant"),
    [
        ("1 024", "en", [1024, 1024]),
        ("1\u202f024", "fr", [1024, 1024]),
        ("1,024", "en", [1024, 1.024]),
        ("1,024", "fr", [1.024, 1024]),
        ("2,5", "fr", [2.5]),
        ("2.5", "fr", [2.5]),
        ("1.024,5", "en", [1024.5]),
        ("1,234,567", "fr", [1234567]),
        (" 17 tokens.", "en", [17, 17]),
        ("−３", "en", [-3, -3]),
        ("44 %", "fr", [44, 44]),
        *((typed, "en", []) for typed in ("", "many", "1e3", "nan", "1,2,3", "3 or 4", ",")),
    ],
)
def test_numbers_are_read_leniently(typed, language, meant):
    assert readings(typed, language) == meant


@pytest.mark.parametrize(
    ("typed", "one_in", "read"),
    [
        ("2 million", False, "2000000"),
        ("2\xa0millions de nombres", False, "2000000"),
        ("0.5M", False, "500000"),
        ("4k", False, "4000"),
        ("24 m", False, "24"),
        ("7 merges", False, "7"),
        ("7 mérites", False, "7"),
        *((typed, True, "24") for typed in ("24", "1/24", " 3 / 72 ", "One in 24.", "une chance sur 24")),
        ("1 over 72", True, "72"),
        ("0.0417", True, "24"),
    ],
)
def test_a_number_may_be_typed_in_thousands_in_millions_or_as_odds(typed, one_in, read):
    assert Number(24, None, {}, one_in).read([typed]) == (read,)


@pytest.mark.parametrize(
    ("typed", "one_in"), [("1/24", False), ("0/24", True), ("1/", True), ("million", False)]
)
def test_a_fraction_is_read_only_where_odds_are_asked_for(typed, one_in):
    with pytest.raises(Problem, match="Type a number"):
        Number(24, None, {}, one_in).read([typed])


def test_a_number_is_right_in_any_reading_and_a_trap_has_its_own_feedback(lesson):
    question = lesson.questions["number"]
    with use_language("fr"):
        assert [said(question, typed) for typed in ("1024", "1 024", "1,024", "1024,0")] == ["right"] * 4
    assert [said(question, typed) for typed in ("1000", "12", "2000")] == [
        "C’est un arrondi.",
        "The answer is higher.",
        "The answer is lower.",
    ]


def test_several_choices_must_be_all_and_only_the_right_ones(lesson):
    question = lesson.questions["several"]
    en, du, jours = (index_of(question, word) for word in ("en", "du", "jours"))
    assert said(question, du, en) == "right"
    assert said(question, en) == "All that you chose is right, but there is more."
    assert said(question, en, du, jours) == "Il en faut deux."
    assert question.grade([jours]).lab["at"] == 34


def test_a_cut_with_a_published_vocabulary_is_graded_before_any_download(lesson, models):
    question = lesson.questions["cut"]
    assert not models.entry("o200k_base").available
    assert said(question, "3") == "right"
    assert said(question, "4") == "Ce n’est pas le plus long token qui gagne."
    assert said(question, "2") == "la does not stay alone: its token goes on further."
    assert said(question, "7") == "lantern is not in this vocabulary, so it needs another cut."


def test_merges_go_in_the_order_learned(lesson):
    question = lesson.questions["order"]

    def placed(*order):
        return [str(order.index(option.plain.split(" (")[0]) + 1) for option in question.task.options]

    assert said(question, *placed("o + u", "ou + r", "␣ + j", "our + s")) == "right"
    assert "needs the token that o + u makes" in said(
        question, *placed("ou + r", "o + u", "␣ + j", "our + s")
    )
    assert "o + u was commoner than ␣ + j" in said(question, *placed("␣ + j", "o + u", "ou + r", "our + s"))
    assert question.task.solution != ("1", "2", "3", "4")


def test_the_next_merge_is_the_earliest_in_a_word_and_the_commonest_in_training(lesson):
    word, corpus = lesson.questions["next"], lesson.questions["learned"]
    assert said(word, index_of(word, "ou + r")) == "right"
    assert said(word, index_of(word, "␣ + j")).startswith("␣ + j is merge 68.")
    assert said(corpus, index_of(corpus, "u + n")) == "right"
    assert said(corpus, index_of(corpus, "h + ug")).startswith("The count of h + ug is 15.")


def test_a_challenge_takes_any_text_that_meets_its_goal(lesson):
    question = lesson.questions["costly"]
    assert said(question, "鹦鹉") == "right"
    assert said(question, " le \r\n") == "Le vôtre n’en a que 1."
    assert question.grade([" le \r\n"]).lab["text"] == "le"


def test_the_capstone_takes_only_a_trained_tokenizer_that_beats_the_novels(sample_course, lesson):
    question = lesson.questions["capstone"]
    (link,) = right_reply(sample_course, lesson, question)
    name = link.split("model=")[1].split("&")[0]
    assert {said(question, typed) for typed in (link, f" {name} ", f"http://a/train/{name}#x")} == {"right"}
    assert "Il lui faut" in said(question, *wrong_reply(sample_course, question))
    for cheat in (question.task.solution[0], "o200k_base", "t-" + "a" * 24):
        with pytest.raises(Problem, match=r"not the link|No tokenizer is kept"):
            question.grade([cheat])


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("several", []),
        ("several", ["7"]),
        ("next", ["0", "1"]),
        ("number", ["soon"]),
        ("cut", ["0"]),
        ("cut", ["²"]),
        ("order", ["1", "1", "2", "3"]),
        ("costly", [""]),
        ("costly", ["\ud800"]),
        ("costly", ["é" * (LONGEST_ANSWER + 1)]),
    ],
)
def test_a_reply_that_cannot_be_read_is_not_graded(lesson, name, reply):
    with pytest.raises(Problem):
        lesson.questions[name].grade(reply)


def test_a_teachers_word_becomes_a_question(models):
    cut, number = (word_question(kind, models, "verne-fr-chars", " jours", 300) for kind in ("cut", "number"))
    assert said(cut, "2") == said(number, "2") == "right"
    for kind, word in [("cut", "a🦜"), ("next", "deux mots"), ("order", "xw"), ("cut", "a" * 41)]:
        with pytest.raises(Problem):
            word_question(kind, models, "verne-fr-bytes", word)


def test_a_teachers_own_question_stays_text():
    question = own_question("<b>?</b>", ["<i>", "&"], [1])
    assert question.prompt.parts == ("&lt;b&gt;?&lt;/b&gt;",) and said(question, "1") == "right"


@pytest.mark.parametrize("language", ["en", "fr"])
def test_practice_makes_fresh_exercises_that_can_be_solved(models, sample_course, language):
    with use_language(language):
        questions = [practice_question(seed, models) for seed in range(60)]
    assert {question.kind for question in questions} == set(KINDS)
    assert len({question.lab["text"] for question in questions}) > 50
    for question in questions:
        assert question.grade(question.task.solution).right
        assert question.grade(wrong_reply(sample_course, question)).feedback


@pytest.mark.parametrize(
    ("kind", "word", "cause"),
    [
        ("cut", " cœur", "cuts inside “œ”.*count the tokens"),
        ("order", " l'eau", "splits “l'eau” into 3 words"),
        ("next", " a", "to choose in “a” at"),
    ],
)
def test_a_word_is_refused_with_its_cause_and_without_its_space(models, kind, word, cause):
    with pytest.raises(Problem, match=cause):
        word_question(kind, models, "verne-fr-bytes", word, 300)
