import asyncio
import fcntl
import json
from dataclasses import replace

from jarvis_fsm.agents.claude import ClaudeAgent
from jarvis_fsm.agents.command import CommandAgent
from jarvis_fsm.agents.readiness import outdated_claude
from jarvis_fsm.model.answer import Cause, Question
from tests.support.install import eventually, python
from tests.support.room import tokyo_settings


def config(command, **fields):
    return replace(tokyo_settings().config.agent, command=tuple(command), **fields)


def ask(command, kind=CommandAgent, stop_on_text=False, prompt="質問", **fields):
    async def run():
        stop = asyncio.Event()
        on_text = (lambda text: stop.set()) if stop_on_text else (lambda text: None)
        return await kind(config(command, **fields)).answer(Question("system", prompt, 1500), on_text, stop)

    return asyncio.run(run())


def test_it_gets_the_whole_prompt_on_stdin_and_is_charged_an_estimate():
    outcome = ask(python("import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())"))
    assert (outcome.answer, outcome.problem) == ("system\n\n質問\n", None)
    assert outcome.uncounted_input
    assert outcome.uncounted_output


def test_it_runs_in_an_empty_folder_and_inherits_no_secrets(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "would-be-billed")
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", "/elsewhere")
    outcome = ask(
        python("import json, os; print(json.dumps([os.listdir(), dict(os.environ)]))"), env={"PATH": "last"}
    )
    files, environment = json.loads(outcome.answer)
    assert (files, environment["PATH"]) == ([], "last")
    assert not {"ANTHROPIC_API_KEY", "CLAUDE_CONFIG_DIR"} & set(environment)


def test_a_failure_carries_what_the_program_said():
    outcome = ask(python("import sys; sys.exit('out of\\nmemory')"), prompt="x" * 500_000)
    assert (outcome.problem.cause, outcome.problem.detail, outcome.uncounted_input) == (
        Cause.CRASHED,
        "out of memory",
        False,
    )


def test_a_missing_program_is_named():
    problem = ask(["/no/such/program"]).problem
    assert problem.cause is Cause.NOT_INSTALLED
    assert "/no/such/program" in problem.detail


def test_the_deadline_ends_a_program_that_hangs():
    assert ask(python("import time; time.sleep(600)"), timeout_seconds=0.2).problem.cause is Cause.DEADLINE


def test_a_runaway_program_is_cut_off():
    assert ask(python("while True: print('x' * 999)")).problem.cause is Cause.OUTPUT_CAP


def test_a_child_left_in_the_background_does_not_hold_the_answer_up():
    outcome = ask(python("import os, time; print('done', flush=True); os.fork() or time.sleep(600)"))
    assert (outcome.answer, outcome.problem) == ("done\n", None)


def test_stopping_keeps_the_text_and_kills_the_whole_group(tmp_path):
    source = f"""import fcntl, os, signal, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
if not os.fork():
    fcntl.flock(lock := open({str(tmp_path / "lock")!r}, "w"), fcntl.LOCK_EX)
    print("so far", end="", flush=True)
time.sleep(600)"""
    outcome = ask(python(source), stop_on_text=True)
    assert (outcome.answer, outcome.problem.cause) == ("so far", Cause.STOPPED)

    def lock_is_free():
        try:
            with (tmp_path / "lock").open() as lock:
                return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB) is None
        except BlockingIOError:
            return False

    assert eventually(lock_is_free)


def test_a_claude_too_old_for_the_flags_says_so():
    old = python(
        "import sys; print('2.0.14 (Claude Code)') if '--version' in sys.argv else sys.exit('error: unknown option')"
    )
    assert ask(old, ClaudeAgent).problem.cause is Cause.OUTDATED
    assert "2.0.14" in asyncio.run(outdated_claude(config(old))).en
