import pytest

from jarvis_fsm.hearing import Judge
from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.model.vocabulary_rules import Term
from jarvis_fsm.settings.adding import add_mention, add_name, add_word
from jarvis_fsm.settings.defaults import VOCABULARY, install_defaults
from jarvis_fsm.settings.load import load
from jarvis_fsm.system.home import Home


@pytest.fixture
def home(tmp_path):
    install_defaults(home := Home(tmp_path))
    return home


def run(home, add, *arguments):
    return add(home, load(home).settings, *arguments).en


def files(home):
    return {path: path.read_bytes() for path in home.rules.iterdir()}


@pytest.mark.parametrize(
    ("add", "text", "line", "kind"),
    [
        (add_mention, "ジャービス、カレー作って", "ジャービス、カレー食べたい", "ignore"),
        (add_mention, "Jarvis, what a day", "Jarvis, what time is it?", "fire"),
        (add_mention, "ジャーミス、資料を送って", "ジャーミス、まとめて", "ignore"),
        (add_name, "ダーリス", "ダーリス、まとめて", "fire"),
        (add_name, "Travis", "Travis, what time is it?", "fire"),
    ],
)
def test_a_rule_is_added_once(home, add, text, line, kind):
    assert run(home, add, text).startswith("Added")
    assert Judge(load(home).settings.rules)(line).kind == kind
    before = files(home)
    assert "already" in run(home, add, text)
    assert files(home) == before


@pytest.mark.parametrize(
    ("add", "arguments", "cause"),
    [
        (add_mention, ["ジャービス、議事録"], "break an example"),
        (add_mention, ["まとめて、ジャービス"], "No rule"),
        (add_mention, ["カレー"], "with the name"),
        (add_name, ["、"], "Give a word"),
        (add_word, ["X社", ["ジャービス"]], "replace the name"),
        (add_word, ["X社", ["ア、イ"]], "one spelling for each"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(home, add, arguments, cause):
    before = files(home)
    with pytest.raises(JarvisError, match=cause):
        run(home, add, *arguments)
    assert files(home) == before


@pytest.mark.parametrize(
    "text",
    [
        "# mine\n",
        "# mine\nwords:\n",
        "words: []  # mine\n",
        "words:\n- {write: A, heard: [エー]}  # mine\n",
        "words:\n    # mine\n    -   write: 'A'\n        heard: [エー]\n",
    ],
)
def test_a_word_joins_any_layout(home, text):
    (path := home.root / VOCABULARY).write_text(text, encoding="utf-8")
    run(home, add_word, "no: #1", ["ノー"])
    run(home, add_word, "no: #1", ["ﾉｰ", "a, b"])
    assert load(home).settings.rules.glossary.words[-1] == Term("no: #1", ("ノー", "a, b"))
    edited = path.read_text(encoding="utf-8")
    assert edited.startswith(text) or ("[]" in text and "# mine" in edited)
    with pytest.raises(JarvisError, match="already"):
        run(home, add_word, "B", ["ノー"])


def test_the_command_adds_a_word_that_mends_a_call(jarvis):
    assert "vocabulary.yaml" in jarvis("rules", "add", "word", "Kubernetes", "--heard", "クバネティス").stdout
    assert "fire: Kubernetesとは" in jarvis("rules", "explain", "ジャービス、クバネティスとは").stdout
