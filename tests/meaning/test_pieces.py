from hypothesis import given
from hypothesis import strategies as st
from sentencepiece import SentencePieceProcessor

from jarvis_fsm.meaning.pieces import Pieces, piece_tables
from tests.support.install import ROOT
from tests.support.tiny_meaning import vocabulary

SENTENCES = [
    line
    for name in ("README.md", "README.ja.md")
    for line in (ROOT / name).read_text(encoding="utf-8").splitlines()
]
VOCABULARY = vocabulary(SENTENCES, model_type="unigram", vocab_size=1000)
LIBRARY, OURS = SentencePieceProcessor(model_proto=VOCABULARY), Pieces(piece_tables(VOCABULARY))


def same_as_the_library(text):
    """Two cuts can be exactly as likely, as in `---`, so the order of the pieces is not compared."""
    return sorted(OURS.cut(text)) == sorted(LIBRARY.encode(text))


def test_sentences_are_cut_as_the_library_cuts_them():
    assert [text for text in SENTENCES if not same_as_the_library(text)] == []
    assert OURS.cut("Jarvis は会議を聞く") == LIBRARY.encode("Jarvis は会議を聞く")


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=40))
def test_so_is_any_other_text(text):
    assert same_as_the_library(text)
