"""A teacher's own words and questions, as the course's prose and questions."""

import html
from dataclasses import replace
from itertools import groupby
from typing import Any

from app.course.evaluator import Evaluator
from app.course.plans.limits import LONGEST_COUNTED
from app.course.plans.plan import ChoiceQuestion, ComputedQuestion
from app.course.prose import Figure, Prose
from app.course.quiz.fresh import own_question, word_question
from app.course.quiz.question import Question
from app.course.quiz.typed import Number
from app.language import _, current, ngettext, translate
from mergelab.bpe.fast_encoder import Bpe
from mergelab.errors import Problem, TooMuch
from mergelab.registry import ModelRegistry

MERGES_LISTED = 16
"""More would not fit on a slide."""


def paragraphs(text: str, language: str = "") -> Prose:
    r"""Each line is a paragraph, or a list's item if it starts with “- ”. Nothing else is markup.

    >>> paragraphs("<s> **a**\n\n- b\n- c").parts
    ('<p class="typed">&lt;s&gt; **a**</p>\n', '<ul><li>b</li><li>c</li></ul>')
    """
    marked = f' lang="{html.escape(language)}"' if language else ""
    lines = (html.escape(line.rstrip()) for line in text.split("\n") if line.strip())
    blocks: list[str] = []
    for listed, group in groupby(lines, lambda line: line.lstrip().startswith("- ")):
        if listed:
            items = "".join(f"<li>{line.lstrip()[2:]}</li>" for line in group)
            blocks.append(f"<ul{marked}>{items}</ul>")
        else:
            blocks += (f'<p class="typed"{marked}>{line}</p>\n' for line in group)
    return Prose(tuple(blocks))


def question_from(own: ChoiceQuestion | ComputedQuestion, models: ModelRegistry) -> Question:
    """The question in the reader's language, or a `Problem` that says why it cannot be asked."""
    if isinstance(own, ChoiceQuestion):
        if not own.prompt or len(own.choices) < 2 or not all(own.choices):
            raise Problem("Write a question and at least two choices.")
        asked = own_question(own.prompt, own.choices, own.right)
        return replace(asked, prompt=Prose(_paragraph(asked.prompt)), explanation=paragraphs(own.explanation))
    if own.kind == "number":
        question = _counting(own, models)
    else:
        question = word_question(own.kind, models, own.model, own.text, own.merges)
    if own.show_merges and own.kind in ("cut", "number"):
        question.task.given = _merges_within(question, models)
    return replace(
        question,
        prompt=Prose(paragraphs(own.prompt).parts + _paragraph(question.prompt) + _tokenizer(own, models)),
        explanation=Prose(_paragraph(question.explanation) + paragraphs(own.explanation).parts),
    )


def _counting(own: ComputedQuestion, models: ModelRegistry) -> Question:
    """Unlike the other kinds, this one can be asked of a whole sentence."""
    if not own.text:
        raise Problem("Type the text that the question is about.")
    if len(own.text) > LONGEST_COUNTED:
        raise TooMuch("A text to count has at most {limit} characters.", limit=LONGEST_COUNTED)
    total = models[own.model].merge_count
    case = {
        "model": own.model,
        "text": own.text,
        "merges": min(total, total if own.merges is None else own.merges),
    }
    tokens = Evaluator(models, current.get()).run("tokens", **case)
    prompt = Prose.filled(_("How many tokens is [word]?"), word=own.text)
    explanation = Prose.filled(_("The text is cut into [tokens]."), tokens=tokens)
    return Question("own", Number(len(tokens), 0, {}), prompt, explanation=explanation, lab=case)


def _merges_within(question: Question, models: ModelRegistry) -> Prose:
    """With these, the answer can be worked out by hand rather than guessed."""
    case = {name: question.lab[name] for name in ("model", "text", "merges")}
    if not isinstance(models[case["model"]].algorithm, Bpe):
        raise Problem("This model does not encode by merging. Choose a BPE model, or another question.")
    known = Evaluator(models, current.get()).run("merges_within", **case)
    if len(known) > MERGES_LISTED:
        raise Problem("Too many merges could matter to list them. Choose a shorter text, or fewer merges.")
    return (
        Prose.of(_("The merges that could matter:"), Figure(known, "rank", alone=True)) if known else Prose()
    )


def _tokenizer(own: ComputedQuestion, models: ModelRegistry) -> tuple[str, ...]:
    """The answer depends on the tokenizer, so the question names it."""
    entry = models.entry(own.model)
    # Only its owner may see a trained tokenizer's title, and one building of a plan serves every reader.
    title = _("the teacher’s own") if entry.group == "trained" else translate(entry.title) or entry.name
    if own.merges is None or own.merges >= entry.merges:
        named = _("Tokenizer: {title}", title=title)
    else:
        named = ngettext(
            "Tokenizer: {title}, with {n} merge",
            "Tokenizer: {title}, with {n} merges",
            own.merges,
            title=title,
        )
    return (f'<p class="question-rule">{html.escape(named)}</p>',)


def _paragraph(sentence: Prose) -> tuple[Any, ...]:
    return ("<p>", *sentence.parts, "</p>", "\n")
