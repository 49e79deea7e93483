"""Recall by meaning in real daemons, with a tiny model and no network."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.install import eventually, python
from tests.support.tiny_meaning import REPOSITORY, publish_tiny_model, save_tiny_model

TALK = [f"{number}番の駅は雨でした" for number in range(60)]
# An agent that answers with how many lines had vectors when it was asked.
COUNT_VECTORS = """
import sqlite3, sys
sys.stdin.read()
print(sqlite3.connect({!r}).execute("SELECT count(*) FROM line_vectors").fetchone()[0])
"""


@pytest.fixture
def use(jarvis):
    """Sets the keys under `meaning`. By default the model is one that can be fetched."""
    publish_tiny_model(jarvis)
    agent = {"backend": "command", "command": python(COUNT_VECTORS.format(str(jarvis.home.database)))}
    return lambda **meaning: jarvis.configure(agent=agent, meaning={"model": REPOSITORY} | meaning)


def play(jarvis, *lines):
    return jarvis(
        "run", "--input", "-", "--port", 0, "--exit-at-end", stdin="".join(f"{line}\n" for line in lines)
    )


def recall(jarvis):
    status = jarvis.state()["recall"]
    return status["by"], status["why"], status["waiting"]


def vectors(jarvis):
    with closing(sqlite3.connect(jarvis.home.database)) as connection:
        return connection.execute("SELECT vector FROM line_vectors").fetchall()


@pytest.mark.slow
def test_a_short_run_downloads_nothing_and_says_that_recall_is_by_words(jarvis, use):
    use()

    play(jarvis, *TALK[:3], "ジャービス、雨の駅はどこ？")

    assert recall(jarvis) == ("words", "not_fetched", 4)
    assert "Recall: By words alone." in jarvis("state").stdout
    assert jarvis.home.log.read_text().count("By words alone") == 1


@pytest.mark.slow
def test_a_call_from_the_record_waits_for_the_model_and_for_the_lines_before_it(jarvis, use):
    use(download_after_characters=100)

    play(jarvis, *TALK, "ジャービス、雨の駅はどこ？", "そのあと晴れました")

    assert int(jarvis.state()["fires"][0]["answer"]) >= len(TALK)
    assert recall(jarvis) == ("meaning", None, 0)
    assert len(vectors(jarvis)) == len(TALK) + 2


def test_a_followed_file_fetches_the_model_at_the_start(jarvis, use):
    use()

    jarvis.start(source=jarvis.transcript())
    eventually(lambda: recall(jarvis) == ("meaning", None, 0))
    jarvis.say("駅は雨でした")

    eventually(lambda: vectors(jarvis))
    assert jarvis.state()["alerts"] == []


@pytest.mark.slow
def test_ask_and_the_demo_never_download(jarvis, use):
    use(enabled=False)
    play(jarvis, *TALK)
    use(download_after_characters=1)

    assert jarvis("ask", "雨の駅はどこ？").stdout.strip() == "0"
    jarvis("demo", "--text")

    assert recall(jarvis)[:2] == ("words", "not_fetched")


@pytest.mark.slow
def test_ask_first_indexes_a_small_backlog_with_a_model_that_is_on_disk(jarvis, use):
    use(enabled=False)
    play(jarvis, *TALK)
    use(model=str(save_tiny_model(jarvis.folder / "mine")))

    assert int(jarvis("ask", "雨の駅はどこ？").stdout) >= len(TALK)


@pytest.mark.slow
def test_a_failed_download_costs_one_line_and_the_next_run_does_not_try_again(jarvis, use):
    use(model="someone/absent", download_after_characters=1)

    first, second = play(jarvis, TALK[0], "ジャービス、雨の駅はどこ？"), play(jarvis, TALK[1])

    assert first.stderr.count("Cannot fetch the meaning model") == 1
    assert "meaning model" not in second.stderr
    assert jarvis.state()["fires"][0]["state"] == "posted"


@pytest.mark.slow
def test_the_keys_apply_live(jarvis, use):
    use(model=str(jarvis.folder / "absent"))
    jarvis.start()
    jarvis.say("駅は雨でした")
    eventually(lambda: recall(jarvis) == ("words", "failed", 1))
    assert "Mend meaning.model" in jarvis.state()["recall"]["text"]["en"]

    use(model=str(save_tiny_model(jarvis.folder / "mine")))
    first = eventually(lambda: vectors(jarvis))
    use(enabled=False)
    eventually(lambda: recall(jarvis) == ("words", "off", 0))
    use(model=str(save_tiny_model(jarvis.folder / "other", seed=1)))

    eventually(lambda: vectors(jarvis) not in ([], first))


@pytest.mark.slow
def test_doctor_and_models_know_the_meaning_model(jarvis, use):
    def doctor():
        (report,) = jarvis.json("doctor", status=1)  # there is no microphone
        (check,) = (check for check in report["checks"] if check["id"] == "recall")
        return check["status"], check["text"]["en"]

    use(model="someone/absent")
    assert "Cannot fetch the meaning model" in jarvis.fails("models", "fetch", "meaning")

    use()
    assert "`jarvis models fetch`" in doctor()[1]
    assert ["*", "meaning", "not", "fetched"] in [
        line.split() for line in jarvis("models").stdout.splitlines()
    ]

    model = Path(jarvis("models", "fetch", "meaning").stdout.replace("\n", ""))
    assert doctor() == ("ok", "By meaning and by words.")

    model.write_bytes(model.read_bytes()[:-4] + b"\1\2\3\4")
    assert "is damaged" in doctor()[1]
