"""The files in `data/claude` are what Claude Code 2.1.358 printed against a mock API."""

import pytest

from jarvis_fsm.agents.claude_stream import ClaudeStream
from jarvis_fsm.model.answer import Cause, Problem
from tests.support.install import DATA

ANSWER = "はい、モックの回答です。"


def read(name, until=None):
    stream = ClaudeStream()
    for line in (DATA / f"claude/{name}.jsonl").read_bytes().splitlines():
        if stream.over or (until and until in line):
            break
        stream.feed(line)
    return stream.outcome(Problem(Cause.STOPPED))


@pytest.mark.parametrize(
    ("name", "cause", "answer", "tokens"),
    [
        ("ok", None, ANSWER, 73),
        ("max_tokens", Cause.OUTPUT_CAP, ANSWER, 73),
        ("refusal", Cause.REFUSED, ANSWER, 73),
        ("cut", Cause.CONNECTION, ANSWER, 70),
        ("limit", Cause.PLAN_LIMIT, "", 0),
        ("401", Cause.LOGGED_OUT, "", 0),
        ("err_not_logged_in", Cause.LOGGED_OUT, "", 0),
        ("529", Cause.SERVER_ERROR, "", 0),
    ],
)
def test_each_ending_is_told_apart(name, cause, answer, tokens):
    outcome = read(name)
    assert (outcome.problem and outcome.problem.cause, outcome.answer, outcome.usage.total) == (
        cause,
        answer,
        tokens,
    )
    assert not outcome.uncounted_input


def test_a_run_killed_mid_answer_has_its_input_counted_and_its_output_estimated():
    outcome = read("ok", until=b"content_block_stop")
    assert (outcome.usage.total, outcome.uncounted_input, outcome.uncounted_output) == (67, False, True)


def test_a_run_killed_before_any_reply_is_charged_only_if_it_had_asked():
    assert read("ok", until=b"message_start").uncounted_input
    assert not read("ok", until=b"requesting").uncounted_input


@pytest.mark.parametrize(
    "line", [b"warning", b"[]", b"\xff", b'{"type": "stream_event", "event": "ui"}', b'{"type": "new"}']
)
def test_unknown_lines_are_skipped(line):
    stream = ClaudeStream()
    stream.feed(line)
    assert (stream.text, stream.over) == ("", False)


@pytest.mark.parametrize(("name", "cause"), [("529", Cause.SERVER_ERROR), ("cut", Cause.CONNECTION)])
def test_a_retry_says_why_and_a_deadline_during_it_is_put_down_to_that(name, cause):
    stream = ClaudeStream()
    for line in (DATA / f"claude/{name}.jsonl").read_bytes().splitlines()[:3]:
        stream.feed(line)
    assert stream.retrying.cause is stream.outcome(Problem(Cause.DEADLINE)).problem.cause is cause
    assert stream.outcome(Problem(Cause.STOPPED)).problem.cause is Cause.STOPPED
    stream.feed(b'{"type": "stream_event", "event": {"type": "message_start", "message": {}}}')
    assert stream.retrying is None
