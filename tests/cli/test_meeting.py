import psutil
import pytest

from tests.support.install import ECHO_REQUEST, eventually, python


def hear(jarvis, *lines):
    jarvis("run", "--port", 0, "--exit-at-end", "--input", jarvis.transcript(*lines))


@pytest.mark.slow
def test_search_finds_short_words_in_talk_and_answers_until_they_are_forgotten(jarvis):
    jarvis.use_agent(ECHO_REQUEST)
    hear(jarvis, "予算はA案で300万円", "B案とAチーム", "ジャービス、予算の相場を教えて")

    def found(*words):
        return [result["text"] for result in jarvis.json("search", *words)]

    assert len(found("予算")) == 3
    assert found("予算", "３００") == found("a案") == ["予算はA案で300万円"]
    assert found('"予算" OR NEAR(') == found("予算", "--day", "yesterday") == []
    assert "Give a word" in jarvis.fails("search", "?")
    jarvis("forget", "--last", "1h")
    assert found("予算") == []


@pytest.mark.slow
def test_minutes_come_as_markdown_with_or_without_the_daemon(jarvis):
    jarvis.use_agent(
        python("import sys; print('## 決定\\n-', sys.stdin.read().split('</talk>')[0].split()[-1])")
    )
    assert "no talk" in jarvis.fails("minutes")
    hear(jarvis, ("10:00:00", "朝の話"), ("14:00:00", "午後の話"))
    said = jarvis("minutes", "--from", "2026-05-05 9:00", "--to", "11:00").stdout
    assert said == "# 議事録 2026-05-05 10:00 - 2026-05-05 10:00\n\n## 決定\n- 朝の話\n"
    hear(jarvis, "今日の話")
    jarvis.start()
    assert jarvis("minutes").stdout.endswith("- 今日の話\n")
    assert jarvis("minutes", "--from", "2026-05-05").stdout.endswith("- 午後の話\n")
    assert "no talk" in jarvis.fails("minutes", "--from", "yesterday")


def test_an_answer_is_spoken_as_plain_text_until_it_is_told_not_you(jarvis):
    spoken = jarvis.stand_in("voice", "time.sleep(600)")
    agent = {"backend": "command", "command": python("print('**10時**からです')")}
    jarvis.configure(agent=agent, speak={"enabled": True, "command": ["voice"]})
    daemon = psutil.Process(jarvis.start().process.pid)
    jarvis.say("ジャービス、予定を教えて")
    assert eventually(spoken) == [{"arguments": [], "stdin": "10時からです\n"}]
    assert daemon.children()
    jarvis.say("呼んでない")
    eventually(lambda: not daemon.children())


@pytest.mark.slow
def test_ask_in_standby_names_the_price_of_reading_it_all_and_pays_it_when_told_to(jarvis):
    jarvis.use_agent(
        python("import sys; print('found' if 'ITEM-0-' in (p := sys.stdin.read()) or 'found' in p else 'no')")
    )
    hear(
        jarvis,
        *(
            f"ITEM-{number}-" + " ".join(f"point{number * 90 + at}" for at in range(90))
            for number in range(40)
        ),
    )
    asked = jarvis("ask", "catch me up")
    assert (asked.stdout, "--read-all: Read the whole meeting (about" in asked.stderr) == ("no\n", True)
    assert jarvis("ask", "--read-all", "catch me up").stdout == "found\n"
