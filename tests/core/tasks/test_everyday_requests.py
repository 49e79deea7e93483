"""Many ways of asking for what Jarvis does by itself, and requests that only look like those."""

from datetime import timedelta

import pytest
from ruamel.yaml import YAML

from jarvis_fsm.core.task_examples import taker
from jarvis_fsm.core.timers.due import instant_of
from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.off_record import strike_request
from jarvis_fsm.hearing.own_state import topics_asked
from jarvis_fsm.hearing.timers.request import Asking, Cancelling, Setting, timer_request
from tests.support.install import DATA
from tests.support.room import START, TOKYO, tokyo_settings
from tests.support.wordings import called, each

REQUESTS = YAML(typ="safe").load(DATA / "everyday_requests.yaml")


def off_record(request, rules):
    reach = strike_request(request, rules).reach
    return str(reach.seconds) if reach else "last stretch"


def timer(request, rules):
    match timer_request(request, rules, START.astimezone(TOKYO).date()):
        case Setting(timedelta() as length):
            return str(length.seconds)
        case Setting(clock):
            return f"{instant_of(clock, START, TOKYO, rules.timers.times).astimezone(TOKYO):%H:%M}"
        case Asking():
            return "left"
        case Cancelling():
            return "cancel"


def own_state(request, rules):
    return " ".join(topics_asked(request, rules))


@pytest.fixture(scope="module")
def judge():
    return Judge(tokyo_settings().rules)


@pytest.mark.parametrize("read", [off_record, timer, own_state])
def test_each_is_taken_by_its_task_and_understood(judge, read):
    task = read.__name__
    meanings = {
        called(one): meaning for meaning, wordings in REQUESTS[task].items() for one in each(wordings)
    }
    assert [line for line in meanings if taker(judge, line) != task] == []
    assert {line: read(judge(line).request, judge.rules) for line in meanings} == meanings


def test_look_alikes_are_taken_by_none_of_them(judge):
    takers = {one: taker(judge, called(one)) for one in each(REQUESTS["look_alikes"])}
    assert [one for one, task in takers.items() if task not in ("answer", "summary", "minutes")] == []
