"""A new kind of request is one new file."""

import pytest

from tests.support.extension import add_file
from tests.support.install import ECHO_REQUEST

VOTE = '''
from dataclasses import dataclass

from jarvis_fsm.core.tasks.protocol import AskAgent, CardExtras, PlannedRun, Task
from jarvis_fsm.model.answer import Question
from jarvis_fsm.model.fire import TaskName
from jarvis_fsm.model.text import Text


@dataclass(frozen=True)
class Votes:
    cast: tuple[str, ...] = ()


class Vote(Task[Votes]):
    """Asks three times, side by side."""

    name, details = TaskName("vote"), Votes

    def takes(self, request, rules):
        return "多数決" in request.text

    def plan(self, assignment):
        questions = (Question("Vote.", f"<request>{voter}</request>", 50) for voter in "ABC")
        return AskAgent(tuple(PlannedRun(question, 100, 50) for question in questions), 1000, assignment.mode)

    def receive(self, assignment, run, outcome):
        assignment.details = Votes((*assignment.details.cast, outcome.answer))
        return ", ".join(sorted(assignment.details.cast)) if len(assignment.details.cast) == 3 else None

    def card(self, fire, details):
        return CardExtras(tag=Text("Vote", "多数決"), notes=(Text(f"{len(details.cast)} votes", f"{len(details.cast)} 票"),))


TASK = Vote()
'''


@pytest.mark.slow
def test_a_task_in_one_file_gets_its_card(jarvis):
    add_file(jarvis, "core/tasks/vote.py", VOTE)
    jarvis.use_agent(ECHO_REQUEST)
    jarvis("run", "--input", "-", "--port", 0, "--exit-at-end", stdin="ジャービス、多数決をとって\n")
    (card,) = jarvis.state()["fires"]
    assert (card["task"], card["state"], card["answer"]) == ("vote", "posted", "Re: A, Re: B, Re: C")
    assert (card["tag"]["ja"], card["notes"][0]["en"]) == ("多数決", "3 votes")
    charges = [record["tokens"] for record in jarvis.exported("tokens.jsonl")]
    assert (len(charges), sum(charges)) == (3, card["tokens"])

    del jarvis.env["PYTHONPATH"]  # its cards outlive the task
    assert jarvis.state()["fires"][0]["answer"] == card["answer"]
