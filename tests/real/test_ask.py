import pytest

from tests.support.model_api import ANSWER, TOTAL_TOKENS

pytestmark = pytest.mark.real


def test_ask_gets_claudes_answer_with_the_daemon_down_and_up(jarvis, api):
    assert jarvis("ask", "納期はいつ？").stdout.strip() == "".join(ANSWER)
    jarvis.start()
    assert jarvis("ask", "予算はいくら？").stdout.strip() == "".join(ANSWER)
    assert jarvis.state()["budget"]["spent"] == 2 * TOTAL_TOKENS
