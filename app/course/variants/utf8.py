"""Skills of UTF-8: how long a text is, how a character is written, and when a stream can show one."""

from itertools import accumulate
from random import Random

from app.course.quiz.question import Question
from app.course.quiz.short import TypedBytes, TypedNumbers
from app.course.variants.skill import Case, Skill
from app.course.variants.words import made_up
from app.course.variants.writing import (
    RIGHT,
    all_differ,
    number_task,
    paragraph,
    question,
    spaced,
    table,
    typed_task,
)
from app.language import _, listed
from mergelab.messages import N_
from mergelab.utf8 import runs

# Characters of two, three and four bytes. Each is one code point, and none looks like a Latin letter.
GREEK = "βδζθλξπσφψω"
CHINESE = "山水木花雨星海石竹月川林雪米茶"
EMOJI = "🐙🦉🐢🦊🐝🐘🐬🌵🍋🚂🎈🌻"


def _lengths(case: Case) -> dict[str, int]:
    text = " ".join(case["words"])
    return {
        RIGHT: len(text.encode()),
        "characters": len(text),
        "no_spaces": len(text.replace(" ", "").encode()),
        "two_bytes": sum(min(2, len(character.encode())) for character in text),
    }


def _propose_length(random: Random) -> Case | None:
    words = ["".join(random.sample(script, random.randint(2, 5))) for script in (GREEK, CHINESE, EMOJI)]
    case = {"words": random.sample([made_up(random, random.randint(3, 6)), *words], 4)}
    return case if all_differ(_lengths(case)) else None


def _ask_length(case: Case) -> Question:
    answers, words = _lengths(case), case["words"]
    terms = " + ".join(f"{len(word)} × {len(word[0].encode())}" for word in words)
    return question(
        number_task(answers),
        paragraph(_("How many bytes is [text] in UTF-8?"), text=" ".join(words)),
        paragraph(
            _(
                "It holds Latin letters, Greek letters, Chinese characters, emoji and three spaces. "
                "Each is one code point."
            )
        ),
        _("Each script has its own number of bytes for a character, from one to four."),
        paragraph(
            _(
                "Characters times bytes for each word, then the spaces: {terms} + 3 = {total}.",
                terms=terms,
                total=answers[RIGHT],
            )
        ),
        {
            "characters": _("That is the number of characters. Most of these take more than one byte."),
            "no_spaces": _("A space is a character too, and takes a byte."),
            "two_bytes": _("Two bytes are enough for Greek, but not for Chinese or emoji."),
        },
    )


UTF8_LENGTH = Skill(
    "utf8-length",
    "characters-and-bytes",
    N_("Count UTF-8 bytes"),
    _propose_length,
    _ask_length,
    {
        "characters": N_("Counted characters instead of bytes"),
        "no_spaces": N_("Forgot the spaces"),
        "two_bytes": N_("Gave no character more than two bytes"),
    },
)


def _encodings(case: Case) -> dict[str, str]:
    first, *others = data = chr(case["code"]).encode()
    return {
        RIGHT: data.hex(" "),
        "code_point": case["code"].to_bytes(2).hex(" "),
        "first_bits": bytes([first & 0x0F, *(byte & 0x3F for byte in others)]).hex(" "),
        "continuation": bytes([first, *(byte & 0x3F for byte in others)]).hex(" "),
    }


def _propose_encode(random: Random) -> Case:
    return {"code": random.randrange(0x1000, 0xD800)}


def _ask_encode(case: Case) -> Question:
    answers, code = _encodings(case), case["code"]
    bits = f"{code:016b}"
    return question(
        typed_task(TypedBytes, answers),
        paragraph(
            _(
                "Write the code point {code} in UTF-8. Give its three bytes in hexadecimal.",
                code=f"U+{code:04X}",
            )
        ),
        paragraph(_("Its sixteen bits are {bits}.", bits=f"{code:019_b}".replace("_", "\xa0"))),
        _("Share the bits among the pattern 1110xxxx 10xxxxxx 10xxxxxx, from left to right."),
        paragraph(
            _(
                "Four bits go after 1110, then six after each 10: {bits}, which is {bytes}.",
                bits=listed((f"1110\xa0{bits[:4]}", f"10\xa0{bits[4:10]}", f"10\xa0{bits[10:]}")),
                bytes=answers[RIGHT],
            )
        ),
        {
            "code_point": _("That is the code point itself. UTF-8 spreads its bits over three bytes."),
            "first_bits": _(
                "The bits are well shared out, but each byte must start with bits that say what it is."
            ),
            "continuation": _(
                "The first byte is right. The two that continue the character must start with 10."
            ),
        },
    )


UTF8_ENCODE = Skill(
    "utf8-encode",
    "characters-and-bytes",
    N_("Write a character in UTF-8"),
    _propose_encode,
    _ask_encode,
    {
        "code_point": N_("Gave the code point as it is"),
        "first_bits": N_("Left out the first bits of every byte"),
        "continuation": N_("Left out the 10 of the continuing bytes"),
    },
)


def _shown(case: Case) -> dict[str, str]:
    pieces = list(map(bytes.fromhex, case["tokens"]))
    arrived = [list(runs(data)) for data in accumulate(pieces)]
    whole = [sum(not run.error for run in read) for read in arrived]
    return {
        RIGHT: spaced(whole),
        "too_early": spaced(map(len, arrived)),
        "token_by_token": spaced(accumulate(sum(not run.error for run in runs(data)) for data in pieces)),
        "bytes": spaced(accumulate(map(len, pieces))),
    }


def _propose_stream(random: Random) -> Case | None:
    scripts = random.sample(["aeiou", "bdmnrst", GREEK, GREEK, CHINESE, CHINESE, EMOJI], 7)
    data = "".join(map(random.choice, scripts)).encode()
    ends = [*sorted(random.sample(range(1, len(data)), 4)), len(data)]
    pieces = [data[start:end] for start, end in zip([0, *ends], ends, strict=False)]
    if sum(piece[0] >> 6 == 0b10 for piece in pieces) != 3 or max(map(len, pieces)) > 5:
        return None
    case = {"tokens": [piece.hex() for piece in pieces]}
    return case if all_differ(_shown(case)) else None


def _ask_stream(case: Case) -> Question:
    answers, pieces = _shown(case), list(map(bytes.fromhex, case["tokens"]))
    characters = " | ".join(run.data.hex(" ") for run in runs(b"".join(pieces)))
    return question(
        typed_task(TypedNumbers, answers),
        paragraph(
            _(
                "A model writes these five tokens, and the screen shows each character as soon as it is "
                "complete. How many characters are on the screen after each token? Give the five totals."
            )
        ),
        table((_("Token"), _("Its bytes")), [(at, piece.hex(" ")) for at, piece in enumerate(pieces, 1)]),
        _(
            "A byte from 00 to 7f is a whole character. "
            "One that starts with c or d begins a character of two bytes, with e of three, and with f of "
            "four."
        ),
        paragraph(
            _(
                "The characters are {characters}. Each appears with its last byte: {totals}.",
                characters=characters,
                totals=answers[RIGHT],
            )
        ),
        {
            "too_early": _("A character cannot be shown at its first byte. It waits for its last."),
            "token_by_token": _(
                "A character that two tokens share is not lost. Its first bytes wait for the others."
            ),
            "bytes": _("You counted bytes. Most of these characters take several."),
        },
    )


STREAMING = Skill(
    "streaming",
    "bytes-all-the-way",
    N_("Wait for the last byte"),
    _propose_stream,
    _ask_stream,
    {
        "too_early": N_("Showed a character at its first byte"),
        "token_by_token": N_("Decoded each token alone"),
        "bytes": N_("Counted bytes instead of characters"),
    },
)
