"""The published models' chat templates."""

import json
from functools import lru_cache, partial
from typing import Any

from app.models.excerpts.chat import RecordedChat
from app.models.excerpts.tokenizer import RecordedTokenizer
from mergelab.chat import PLAIN_TEMPLATE, Chat
from mergelab.errors import Problem
from mergelab.published.catalogue import CHAT_MODELS, CHAT_TEMPLATE, PUBLISHED, TOKENIZER_CONFIG
from mergelab.published.source import PublishedSource
from mergelab.registry import ModelRegistry
from mergelab.tokenizer import Tokenizer


def chat_template(models: ModelRegistry, name: str) -> str:
    """A model's Jinja template, or our plain one if its catalogue entry declares none."""
    if name not in CHAT_MODELS:
        return PLAIN_TEMPLATE
    if PUBLISHED[name].chat_template == CHAT_TEMPLATE:
        return _read(models, name, CHAT_TEMPLATE).decode()
    if not isinstance(template := _config(models, name).get("chat_template"), str):
        raise Problem("The files of {name} on this machine hold no chat template.", name=name)
    return template


def open_chat(models: ModelRegistry, name: str, tokenizer: Tokenizer) -> Chat:
    """A model's template, with the tokens that its publisher names for it."""
    if isinstance(tokenizer, RecordedTokenizer):
        template = chat_template(models, name) if models.entry(name).available else ""
        return RecordedChat(tokenizer, template, facts=tokenizer.facts, open=partial(open_chat, models, name))
    config = _config(models, name) if name in CHAT_MODELS else {}
    named = {key: token for key, token in config.items() if key.endswith("_token")}
    texts = {key: token["content"] if isinstance(token, dict) else token for key, token in named.items()}
    return Chat(
        tokenizer, chat_template(models, name), {k: v for k, v in texts.items() if isinstance(v, str)}
    )


def _config(models: ModelRegistry, name: str) -> dict[str, Any]:
    return _parsed(_read(models, name, TOKENIZER_CONFIG))


@lru_cache(maxsize=len(CHAT_MODELS))
def _parsed(config: bytes) -> dict[str, Any]:
    """Gemma's is over a megabyte, nearly all of it a list that is of no use here."""
    return {key: value for key, value in json.loads(config).items() if key != "added_tokens_decoder"}


def _read(models: ModelRegistry, name: str, file_name: str) -> bytes:
    publication = PUBLISHED[name]
    folder = next(source.folder for source in models.sources if isinstance(source, PublishedSource))
    return folder.read(publication, next(file for file in publication.files if file.name == file_name))
