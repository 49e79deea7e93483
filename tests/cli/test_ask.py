import subprocess

import psutil
import pytest

from tests.support.install import ECHO_REQUEST, eventually, python


@pytest.mark.slow
def test_it_prints_the_answer_and_nothing_else(jarvis):
    jarvis.use_agent(ECHO_REQUEST)
    done = jarvis("ask", "納期は", "いつ？")
    assert (done.stdout, done.stderr) == ("Re: 納期は いつ？\n", "")
    jarvis.start()
    (fire,) = jarvis.json("ask", "予算は？")
    assert (fire["state"], fire["answer"]) == ("posted", "Re: 予算は？")


def test_without_claude_a_question_fails_but_a_command_is_obeyed(jarvis):
    done = jarvis("ask", "納期はいつ？", status=1)
    assert (done.stdout, "claude is not installed" in done.stderr) == ("", True)
    assert jarvis("ask", "会議モード").stdout == "Jarvis is in meeting mode.\n"


def test_a_failed_call_gives_its_cause(jarvis):
    jarvis.use_agent(python("import sys; sys.exit('out of order')"))
    assert "out of order" in jarvis.fails("ask", "納期はいつ？")


def test_ending_the_command_ends_its_agent(jarvis):
    pid = jarvis.folder / "pid"
    jarvis.use_agent(
        python(f"import os, time; print(os.getpid(), file=open({str(pid)!r}, 'w')); time.sleep(300)")
    )
    with subprocess.Popen(
        [*jarvis.command, "ask", "納期はいつ？"], env=jarvis.env, cwd=jarvis.cwd
    ) as command:
        try:
            agent = int(eventually(lambda: pid.exists() and pid.read_text()))
        finally:
            command.terminate()
    assert not psutil.pid_exists(agent)
    assert jarvis.state()["fires"][0]["problem"]["cause"] == "interrupted"
