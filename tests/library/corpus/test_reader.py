import io
import random
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.language import explain, use_language
from mergelab.corpus import encodings
from mergelab.corpus.declaration import articles, declaration_text
from mergelab.corpus.encodings import decode
from mergelab.corpus.reader import Reader
from mergelab.corpus.samples import sample_text
from mergelab.errors import Problem
from tests.outside import novel_body, outside_file
from tests.quick import examples

FRENCH, CHINESE = sample_text("french"), sample_text("chinese")
HEADER = (
    "The Project Gutenberg eBook of X\n\nTitle: X\n\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\n\n\n"
)
LICENCE = (
    "\n\n*** END OF THE PROJECT GUTENBERG EBOOK X ***\n\nTerms.\nSubscribe to hear about new eBooks.\n\n"
)


def read(data, **options):
    reader = Reader.of(data, "book.txt", **options)
    return reader.text(), [str(note) for note in reader.notes]


@pytest.mark.parametrize(("language", "name"), [("fr", "pg800-latin1.txt"), ("en", "pg103.txt")])
@pytest.mark.parametrize("block", [1 << 20, 4099])
def test_a_novel_is_read_from_its_title_block_to_its_last_line(language, name, block, monkeypatch):
    monkeypatch.setattr(encodings, "BLOCK", block)
    reader = Reader.of(outside_file(f"novels/{name}").read_bytes(), name)
    assert reader.text() == novel_body(language)
    assert reader.certain and reader.gutenberg.fields["author"] == "Jules Verne"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            (FRENCH, e)
            for e in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ),
        *((CHINESE, e) for e in ("utf-8", "utf-16", "gb18030")),
        (FRENCH, "mac-roman"),
        (articles("cmn_hant")[26], "big5"),
        (articles("cmn_hant")[26], "gb18030"),
    ],
    ids=lambda value: value[:9],
)
def test_the_same_text_comes_out_however_it_was_saved(text, encoding, line_end):
    assert read(text.replace("\n", line_end).encode(encoding))[0] == text


@pytest.mark.parametrize(
    ("code", "encoding"),
    [
        *((code, "cp1252") for code in ("deu_1996", "spa", "ita", "por_PT", "swe", "isl")),
        *[("jpn", "cp932"), ("jpn", "euc_jp"), ("kor", "cp949"), ("rus", "cp1251"), ("rus", "koi8-r")],
        *[("pol", "cp1250"), ("pol", "iso8859-2"), ("tur", "cp1254"), ("heb", "cp1255"), ("lav", "cp1257")],
    ],
)
def test_other_languages_encodings_are_found(code, encoding):
    data = declaration_text(code).encode(encoding, "ignore")
    assert read(data, raw=True)[0] == data.decode(encoding)


@pytest.mark.parametrize(
    ("text", "encoding", "said"),
    [
        ("안녕하세요 세계", "cp949", "EUC-KR"),
        (articles("jpn")[1], "iso2022_jp", "ISO2022_JP"),
        (articles("rus")[1], "mac-cyrillic", "MAC-CYRILLIC"),
        (articles("rus")[1], "utf-16-le", "UTF-16 LE"),
    ],
    ids=lambda value: value[:9],
)
def test_short_texts_in_rarer_encodings_are_read_and_the_encoding_is_named(text, encoding, said):
    found, [note] = read(text.encode(encoding))
    assert found == text and f"Read as {said}" in note
    assert decode(text.encode(encoding))[0] == text  # As lessons, plans and tables of codes are read.


def test_a_chosen_encoding_reads_what_is_taken_for_binary_data():
    assert read(CHINESE.encode("utf-16-be"), encoding="utf-16-be")[0] == CHINESE


def test_it_says_what_it_found_and_changed_in_the_readers_language():
    saved = unicodedata.normalize("NFD", HEADER + "Été\n" + LICENCE).replace("\n", "\r\n").encode("utf-16")
    reader = Reader.of(saved, "book.txt")
    assert reader.text() == "Été\n"
    assert {str(note) for note in reader.notes} == {
        "Read as UTF-16 LE.",
        "Dropped the byte order mark.",
        "Converted line ends (CRLF) to LF.",
        "Converted accents to their composed form (NFC).",
        f"Dropped Project Gutenberg’s header and licence ({len(HEADER + LICENCE)} characters).",
    }
    with use_language("fr"):
        assert explain(reader.notes[0]) == "Lu en UTF-16 LE."


def test_raw_decodes_and_changes_nothing():
    text = "\ufeff" + HEADER + "e\u0301\r\n"
    assert read(text.encode(), raw=True) == (text, ["Read as UTF-8."])


def test_an_uncertain_encoding_is_said_to_be_so_and_can_be_chosen():
    data = "čovjek".encode("cp1250")
    assert "uncertain" in read(data)[1][0]
    assert read(data, encoding="Windows-1250") == ("čovjek", ["Read as Windows-1250, as you chose."])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_one_accent_after_megabytes_of_ascii_decides_the_encoding(encoding):
    text = "plain words\n" * 300_000 + "déjà été\n"
    assert read(text.encode(encoding))[0] == text


def test_curly_quotes_after_a_long_latin_1_text_are_read():
    text = FRENCH.encode("latin-1", "ignore").decode("latin-1") * 200 + "l’œuf\n"
    assert read(text.encode("cp1252"))[0] == text


def test_utf8_cut_short_stays_utf8_and_the_damage_is_located():
    text, notes = read("été déjà là é".encode()[:-1])
    assert text == "été déjà là \ufffd"
    assert "first at byte 18" in notes[-1]


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [
        ("utf-8", "not valid UTF-8 at byte 4"),
        ("klingon", "no encoding"),
        ("zlib", "no encoding"),
        ("a\0", "no enc"),
    ],
)
def test_a_wrong_choice_of_encoding_is_refused(encoding, cause):
    with pytest.raises(Problem, match=cause):
        read("café noir".encode("cp1252"), encoding=encoding)


def archive(member):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as zipped:
        zipped.writestr(member, "text")
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (archive("word/document.xml"), "Word"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "binary"),
        (archive("book.txt"), "archive"),
        (b"\x89PNG\r\n\x1a\n", "image"),
        (random.Random(0).randbytes(3000), "binary"),
        (bytes(1000), "binary"),
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        ((HEADER + LICENCE).encode(), "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_text_is_named(data, cause):
    with pytest.raises(Problem, match=rf"^book\.txt .*{cause}"):
        read(data)


def test_joined_books_lose_only_their_wrapping():
    text = (
        f"My notes.\n{HEADER}One.\n{LICENCE}\ufeff{HEADER}Produced by someone\n\nTwo.\n{LICENCE}More notes.\n"
    )
    assert read(text.encode())[0] == "My notes.\nOne.\nTwo.\nMore notes.\n"


def test_a_text_that_only_mentions_gutenberg_is_kept_whole():
    text = (
        "Project Gutenberg's books are free.\n\nProduced by volunteers\n\nEnd of Project Gutenberg's story.\n"
    )
    assert read(text.encode())[0] == text


@given(
    st.text("ae\u0301\u0323\u1100\u1161\u11a8 \r\n😀"),
    st.integers(4, 9),
    st.sampled_from(["utf-8", "utf-16"]),
)
def test_where_blocks_end_makes_no_difference(text, block, encoding):
    expected = unicodedata.normalize("NFC", f"x{text}".replace("\r\n", "\n").replace("\r", "\n"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(encodings, "BLOCK", block)
        assert read(f"x{text}".encode(encoding))[0] == expected


def test_any_damage_gives_text_or_a_problem():
    dice, outcomes = random.Random(1), set()
    for _ in range(examples(150)):
        text = HEADER + dice.choice([FRENCH, CHINESE])[:60] + LICENCE
        data = bytearray(text.encode(dice.choice(["utf-8", "utf-16", "utf-32-be", "gb18030"])))
        for _ in range(dice.randrange(30)):
            data[dice.randrange(len(data))] = dice.randrange(256)
        try:
            read(bytes(data[: dice.randrange(len(data))]), encoding=dice.choice([None, None, "utf-16"]))[
                0
            ].encode()
            outcomes.add("text")
        except Problem:
            outcomes.add("refused")
    assert outcomes == {"text", "refused"}


@pytest.mark.parametrize("code", ["fra", "rus", "cmn_hans"])
@pytest.mark.parametrize("stray", [b"\xff", "é".encode("cp1252")])
def test_a_stray_byte_in_utf8_costs_one_character_and_is_reported(code, stray):
    before, after = articles(code)[1] + " ", " " + articles(code)[2]
    data = before.encode() + stray + after.encode()
    text, notes = read(data)
    assert text == decode(data)[0] == f"{before}\ufffd{after}"
    assert any(f"first at byte {len(before.encode()) + 1}" in note for note in notes)
