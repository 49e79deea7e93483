import pytest

from jarvis_fsm import Cause, ErrorCode, FireState, JarvisError, Mode
from jarvis_fsm.settings.defaults import install_defaults
from jarvis_fsm.testing import VirtualJarvis, outcome, scripted


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_it_uses_the_owners_rules_and_leaves_their_home_as_it_was(jarvis, frozen):
    install_defaults(jarvis.home)
    wake = jarvis.home.rules / "wake.yaml"
    wake.write_text(wake.read_text(encoding="utf-8").replace("ジャービス", "フライデー", 1), encoding="utf-8")
    before = files_in(jarvis.home.root)
    with VirtualJarvis(jarvis.home.root, clock=frozen) as virtual:
        virtual.hear("フライデー、納期を教えて")
        assert virtual.cards[0].state is FireState.POSTED
        virtual.hear("今のなし")
        virtual.wait(days=8)
    assert files_in(jarvis.home.root) == before


def test_a_bad_rule_file_is_an_error_even_with_a_last_good_version(jarvis):
    install_defaults(jarvis.home)
    jarvis.write("data/last_good/rules/ng.yaml", (jarvis.home.rules / "ng.yaml").read_text(encoding="utf-8"))
    jarvis.write("rules/ng.yaml", "[")
    with pytest.raises(JarvisError, match=r"ng\.yaml"):
        VirtualJarvis(jarvis.home.root)


def test_a_mistyped_home_is_not_taken_for_the_defaults(tmp_path):
    with pytest.raises(JarvisError) as error:
        VirtualJarvis(tmp_path / "nowhere")
    assert error.value.code is ErrorCode.NOT_FOUND


def test_the_agent_follows_its_script(frozen):
    with VirtualJarvis(agent=scripted(outcome("一", tokens=70), outcome("", 0, Cause.RATE_LIMIT))) as jarvis:
        jarvis.ask("納期は？")
        jarvis.ask("予算は？")
        assert (jarvis.cards[0].answer, jarvis.cards[1].problem.cause, jarvis.spent) == (
            "一",
            Cause.RATE_LIMIT,
            70,
        )


def test_time_passes_without_freezegun_too():
    with VirtualJarvis() as jarvis:
        jarvis.hear("ジャービス、会議モード")
        assert jarvis.mode is Mode.MEETING
        jarvis.wait(hours=4)
        assert jarvis.mode is Mode.STANDBY
