from urllib.parse import parse_qsl

from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, trainers

from app.views.encoded_text import EncodedText
from app.views.lab.query import LabQuery
from app.views.lab.tokens import lab_view
from mergelab.builtin import FileSource, NovelSource
from mergelab.registry import ModelRegistry

NOVELS = NovelSource()


@given(
    st.text("les tourœ\n", max_size=70),
    st.sampled_from(["verne-fr-chars", "verne-fr-bytes"]),
    st.lists(st.integers(0, 700), min_size=1, max_size=4),
)
def test_an_encoded_text_agrees_with_the_encoder_wherever_the_slider_goes(text, model, positions):
    tokenizer = NOVELS.load(model)
    encoded = EncodedText(tokenizer, text, False)
    for merges in positions:
        tokens, position = tokenizer.encode(text, merges), encoded.at(merges)
        assert position.tokens(0, position.count) == tokens
        assert position.tokens(2, 5) == tokens[2:5]
        assert encoded.curve(merges)[-1] == (merges, len(tokens))
        if change := encoded.next_change(merges):
            assert tokenizer.encode(text, change - 1) == tokens != tokenizer.encode(text, change)


def test_a_click_selects_its_own_chip_wherever_the_slider_has_been(tmp_path):
    """NFKC makes four words of this one character."""
    library = Tokenizer(models.BPE(unk_token="<unk>"))
    library.normalizer, library.pre_tokenizer = normalizers.NFKC(), pre_tokenizers.Metaspace()
    library.train_from_iterator(["ﷺ a"], trainers.BpeTrainer(special_tokens=["<unk>"], show_progress=False))
    library.save(str(tmp_path / "mine.json"))
    served = ModelRegistry([FileSource([tmp_path / "mine.json"])])

    def chips(merges, action=""):
        query = LabQuery(model="mine", text="ﷺ a", merges=merges, **dict(parse_qsl(action)))
        return [chip for cluster in lab_view(query, served).clusters for chip in cluster.chips]

    for merges in range(10):
        for number, chip in enumerate(chips(merges)):
            assert chips(merges, chip.action)[number].selected
