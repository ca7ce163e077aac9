"""Conversations as a model receives them."""

from app.course.computations import computation
from app.course.computations.encoding import part
from app.course.evaluator import Evaluator
from app.course.values import Part
from app.models.chat_templates import open_chat
from mergelab.chat import Message


@computation
def chat_tokens(
    evaluator: Evaluator, model: str, messages: tuple[tuple[str, str], ...], careless: bool = False
) -> tuple[Part, ...]:
    """Messages, each a role and a text, through a template. If `careless`, they can forge special tokens."""
    tokenizer = evaluator.model(model)
    chat = open_chat(evaluator.models, model, tokenizer)
    encode = chat.unsafe if careless else chat.safe
    return tuple(part(tokenizer, token.id) for token in encode([Message(*m) for m in messages], prompt=True))


@computation
def erased(evaluator: Evaluator, text: str, marker: str) -> str:
    """The text without the marker, erased in one pass: a filter that looks safe and is not."""
    return text.replace(marker, "")
