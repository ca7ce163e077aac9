"""The special tokens of Whisper's vocabulary, by what they are for."""

import re
from dataclasses import dataclass

from mergelab.tokenizer import Tokenizer
from mergelab.tokens import Special


@dataclass(frozen=True)
class WhisperTags:
    """The tokens that tell Whisper what to do: start, language, task, then timestamps or none."""

    start: Special
    languages: dict[str, Special]
    """By language code, such as `fr`."""
    tasks: dict[str, Special]
    no_timestamps: Special
    timestamps: tuple[Special, ...]
    end: Special


def whisper_tags(whisper: Tokenizer) -> WhisperTags:
    tags = {special.text[2:-2]: special for special in whisper.specials}
    return WhisperTags(
        start=tags["startoftranscript"],
        languages={code: tag for code, tag in tags.items() if re.fullmatch("[a-z]{2,3}", code)},
        tasks={task: tags[task] for task in ("transcribe", "translate")},
        no_timestamps=tags["notimestamps"],
        timestamps=tuple(tag for tag in tags.values() if tag.always),
        end=tags["endoftext"],
    )
