"""Other ids for the same prompt: a cut made by hand, and token healing."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from mergelab.loaded import cache_by_tokenizer
from mergelab.tokenizer import Tokenizer
from mergelab.tokens import Token, TokenId


def heal(tokenizer: Tokenizer, text: str) -> tuple[list[TokenId], list[TokenId], list[TokenId]]:
    """The prompt's ids without its ending, the ending's ids, and the tokens that begin with that ending.

    The ending is the last word if a token begins with it, and otherwise as much of it as one does.
    """
    tokens = tokenizer.encode(text)
    last_word = tokenizer.cut(text)[-1].start if tokens else 0
    ids = [token.id for token in tokens]
    for at in range(1, len(tokens)):  # The model needs at least one token to go on from.
        if tokens[at].start >= last_word:
            ending = b"".join(token.data for token in tokens[at:])
            if allowed := [id for data, id in ordinary_ids(tokenizer).items() if data.startswith(ending)]:
                return ids[:at], ids[at:], allowed
    return ids, [], []


def recut(tokenizer: Tokenizer, text: str, cuts: Iterable[int]) -> list[Token]:
    """The text's tokens when it is cut before these characters. A piece that is no token is cut further."""
    tokens: list[Token] = []
    for first, last in pairwise(sorted({0, len(text), *(cut for cut in cuts if 0 < cut < len(text))})):
        piece, start = text[first:last], len(text[:first].encode())
        id = ordinary_ids(tokenizer).get(data := piece.encode())
        found = tokenizer.encode(piece) if id is None else [Token(id, data, 0, len(data))]
        tokens += (token.moved(start) for token in found)
    return tokens


def cuts_of(text: str, tokens: Iterable[Token]) -> list[int]:
    """The characters at which a token starts."""
    starts = {token.start for token in tokens}
    return [at for at in range(len(text)) if len(text[:at].encode()) in starts]


def halved(tokenizer: Tokenizer, text: str) -> list[int]:
    """The tokenizer's own cuts, and one more in the middle of each token that starts with a space."""
    cuts = cuts_of(text, tokenizer.encode(text))
    spans = pairwise([*cuts, len(text)])
    return cuts + [start + max(2, (end - start) // 2) for start, end in spans if _is_word(text[start:end])]


def _is_word(piece: str) -> bool:
    return len(piece) > 2 and piece[0] == " " and piece[1:].isalpha()


@cache_by_tokenizer(maxsize=2)
def ordinary_ids(tokenizer: Tokenizer) -> Mapping[bytes, TokenId]:
    """The id of each token that is not special, by its bytes."""
    return {data: id for id, data in tokenizer.vocabulary.items() if id not in tokenizer.special_ids}
