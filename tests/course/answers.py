"""Right and wrong replies to any question, for the tests that take a whole course."""

from itertools import permutations
from pathlib import Path

from app.course.evaluator import Evaluator
from app.models.trained import trained_source
from mergelab.recipe import Recipe
from mergelab.training import train

SAMPLE_COURSE = Path(__file__).parents[1] / "samples" / "course"


def right_reply(course, lesson, question):
    """For a capstone, the link to its example, trained and kept as a student's would be."""
    if question.kind != "capstone":
        return list(question.task.solution)
    evaluator = Evaluator(course.models, lesson.language, course.outline(lesson.slug).lesson_file)
    example = evaluator.own_model(question.task.solution[0])
    return [kept_link(course, train(example.chunk_counts(), example.recipe))]


def wrong_reply(course, question):
    task = question.task
    match question.kind:
        case "number":
            replies = [[str(round(task.answer + task.within) + 3)]]
        case "cut":
            replies = [[], ["1"]]
        case "order":
            replies = permutations(task.solution)
        case "challenge":
            replies = [["a"], ["the"], ["🦜"], ["de la"], ["x" * 60]]
        case "capstone":
            replies = [[kept_link(course, train({"ab": 1}, Recipe(merges=1)))]]
        case _:
            replies = [[str(index)] for index in range(len(task.options))]
    return list(next(reply for reply in replies if not question.grade(reply).right))


def kept_link(course, model):
    return f"http://school.test/lab?model={trained_source(course.models).keep(model, 'Mine').name}&text=a"
