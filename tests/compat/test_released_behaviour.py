"""The released names that are now thin layers still do their work."""

from dataclasses import replace

from jarvis_fsm.core.briefing import brief

from jarvis_fsm.hearing.request import read_request
from jarvis_fsm.model.answer import Source
from jarvis_fsm.model.fire import Task


def test_a_fire_still_takes_and_gives_each_tasks_fields(room):
    room.answer()
    sources = (Source("暦", "https://example.com"),)
    fire = replace(room.fire, sources=sources, parts_left=2)
    assert (fire.sources, fire.parts_left, fire.partial, fire.part) == (sources, 2, False, None)


def test_a_request_still_says_its_task(room):
    assert read_request("議事録を作って", room.settings.rules).task is Task.MINUTES


def test_a_fire_can_still_be_briefed(room):
    room.hear("予算は300万円です")
    room.answer()
    fire, question, tokens = brief(room.orchestrator._context, room.fire, [], 8000)
    assert (fire.id, "300万円" in question.prompt, 0 < tokens < 8000) == (1, True, True)


def test_the_queue_still_starts_minutes_and_look_ups(room):
    room.answer()
    answering = room.orchestrator._answering
    answering.write_minutes(None)
    answering.look_up(room.fire)
    assert [fire.task for fire in room.orchestrator.fires.open()] == [Task.MINUTES, Task.LOOK_UP]
