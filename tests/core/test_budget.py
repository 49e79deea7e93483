from types import SimpleNamespace

import pytest

from jarvis_fsm.api.views import status_view
from jarvis_fsm.core import events
from jarvis_fsm.core.recall.prompt import estimate_tokens
from jarvis_fsm.model.answer import Cause, Outcome, Usage
from jarvis_fsm.model.states import Account, BudgetState, Mode
from jarvis_fsm.model.verdict import Retraction


def test_tokens_are_reserved_before_the_agent_starts_and_replaced_by_real_use(room):
    room.call()
    reserved = room.fire.reservation
    assert reserved.answer_tokens == 1500
    assert reserved.prompt_tokens > estimate_tokens(room.prompt, room.settings.rules.modes.prompt)
    assert room.spent == 0
    room.send(events.AgentFinished(1, Outcome("はい", Usage(11, 7, 22, 33))))
    assert (room.fire.reservation, room.fire.tokens, room.spent) == (None, 73, 73)


def test_the_warning_starts_at_eighty_percent(room):
    room.answer(tokens=23_999)
    assert room.budget.state is BudgetState.OK
    room.answer(tokens=1)
    assert room.budget.state is BudgetState.WARNING


def test_a_call_that_does_not_fit_is_blocked_and_starts_no_agent(room):
    room.answer(tokens=29_000)
    room.call()
    assert room.budget.state is BudgetState.EXHAUSTED
    assert (room.fire.state, room.fire.problem.cause, len(room.started)) == ("blocked", Cause.NO_BUDGET, 1)


def test_exhausted_is_always_preceded_by_the_warning(room):
    room.set("rules.modes.standby.tokens_per_day", 100)
    room.call()
    assert room.steps("budget") == [("ok", "warning"), ("warning", "exhausted")]


def test_exhausted_outlasts_midnight_and_a_restart_until_a_person_resumes(room):
    room.exhaust()
    room.wait(days=1)
    room.restart()
    room.call()
    assert (room.spent, room.budget.state, room.fire.state) == (0, BudgetState.EXHAUSTED, "blocked")
    room.send(events.ResumeBudget())
    assert room.budget.state is BudgetState.OK


def test_a_rule_lets_midnight_lift_exhausted(room):
    room.set("rules.modes.budget.midnight_lifts_exhausted", True)
    room.exhaust()
    room.wait(hours=13, minutes=59)
    assert room.budget.state is BudgetState.EXHAUSTED
    room.wait(minutes=1)
    assert room.budget.state is BudgetState.OK


def test_resuming_with_no_room_names_a_mode_that_has_some(room):
    room.exhaust()
    assert "jarvis mode meeting" in room.refusal(events.ResumeBudget())
    assert "jarvis mode meeting" in room.refusal(events.ResumeBudget(10))
    assert (room.budget.state, room.budget.standing().cap) == (BudgetState.EXHAUSTED, 30_000)


def test_the_extra_that_a_refusal_names_is_enough_for_the_blocked_call(room):
    room.exhaust()
    extra = int(room.refusal(events.ResumeBudget()).split("--extra ")[1].split("`")[0])
    room.send(events.ResumeBudget(extra))
    room.send(events.AnswerThis(room.fire.id))
    assert room.fire.state == "running"


def test_extra_tokens_last_for_the_day(room):
    room.exhaust()
    room.send(events.ResumeBudget(20_000))
    assert (room.budget.state, room.budget.standing().cap) == (BudgetState.OK, 50_000)
    room.wait(days=1)
    assert room.budget.standing().cap == 30_000


def test_falling_back_after_a_long_meeting_stops_nothing(room):
    room.answer(tokens=5000)
    room.send(events.ChooseMode(Mode.MEETING))
    room.answer(tokens=100_000)
    assert room.spent == 105_000
    room.wait(hours=3)
    assert (room.spent, room.budget.state) == (5000, BudgetState.OK)


def test_the_fall_back_never_lifts_exhausted(room):
    room.send(events.ChooseMode(Mode.MEETING))
    room.exhaust()
    room.wait(hours=3)
    assert (room.mode, room.budget.state) == (Mode.STANDBY, BudgetState.EXHAUSTED)


def test_exhausted_stops_only_paid_work(room):
    room.exhaust()
    room.hear("ジャービス、会議モード")
    assert (room.mode, room.budget.state) == (Mode.MEETING, BudgetState.OK)


def test_an_answer_over_the_cap_is_kept_and_flagged(room):
    room.answer(tokens=8001)
    assert (room.fire.state, room.fire.over_cap, room.spent) == ("posted", True, 8001)


def test_a_dry_run_spends_from_its_own_account_and_keeps_its_prompt(room):
    room.restart(Account.DRY_RUN)
    room.answer(tokens=29_000)
    assert "質問1を教えて" in room.fire.prompt
    room.restart(Account.LIVE)
    room.call()
    assert (room.spent, room.budget.state) == (0, BudgetState.OK)
    assert "質問1を教えて\nA:" not in room.prompt


def test_what_the_agent_could_not_count_is_estimated(room):
    room.call()
    prompt_tokens = room.fire.reservation.prompt_tokens
    room.finish("あいうえ", tokens=0, uncounted_input=True, uncounted_output=True)
    assert room.spent == prompt_tokens + 5


def test_a_run_cut_off_by_a_crash_fails_and_keeps_its_reservation(room):
    room.call()
    reserved = room.fire.reservation.tokens
    room.restart()
    assert (room.fire.state, room.fire.problem.cause) == ("failed", Cause.INTERRUPTED)
    assert (room.spent, len(room.started)) == (reserved, 1)


LIFTS = [
    events.CloseNotice("budget_exhausted", pressed=True),
    events.ResumeBudget(20_000),
    events.ChooseMode(Mode.MEETING),
]


def answer_all(room, tokens=1000):
    """The fires that were asked again, in the order of their answers."""
    while room.orchestrator.fires.open():
        room.finish(tokens=tokens)
        room.wait(seconds=40)
    return [fire.retry_of for fire in room.fires if fire.retry_of and fire.state == "posted"]


def status(room):
    return status_view(room.orchestrator, SimpleNamespace(errors=[], warnings=[]), room.now)


@pytest.mark.parametrize("lift", LIFTS)
def test_any_click_answers_each_blocked_call_in_order_and_clears_the_banners(room, lift):
    room.exhaust()
    for _ in range(6):  # more than the queue holds
        room.call()
    room.send(events.Retract(3, Retraction.CANCELLED))
    room.send(events.AnswerThis(2))  # and blocked again, as 9
    room.send(events.Retract(8, Retraction.CANCELLED))
    room.send(lift)
    assert not [notice for notice in status(room)["notices"] if notice["notice"].startswith("budget")]
    assert answer_all(room) == [9, 4, 5, 6, 7]


def test_blocked_calls_are_answered_as_far_as_the_tokens_go_and_the_rest_stay_offered(room):
    room.exhaust()
    room.call()
    room.send(events.ResumeBudget(4000))
    assert (answer_all(room, tokens=3500), room.budget.state) == ([2], BudgetState.WARNING)
    assert room.states == ["posted", "blocked", "blocked", "posted"]


def test_a_blocked_call_that_is_retracted_or_answered_meanwhile_is_passed_over(room):
    room.exhaust()
    room.call()
    room.call()
    room.send(events.ChooseMode(Mode.MEETING))
    room.send(events.Retract(3))
    room.send(events.AnswerThis(4))
    assert (answer_all(room), len(room.started)) == ([2, 4], 3)


def test_the_day_after_the_stop_says_that_there_is_room_and_old_calls_are_only_offered(room):
    room.exhaust()
    assert status(room)["budget"]["stopped"]["en"] == "Today's tokens are spent."
    room.wait(days=1)
    room.call()
    budget = status(room)["budget"]
    assert (budget["has_room"], "room again" in budget["stopped"]["en"]) == (True, True)
    assert "Today" not in room.fire.problem.text.en
    room.send(events.ResumeBudget())
    assert (answer_all(room), status(room)["budget"]["stopped"]) == ([3], None)


def test_lifting_it_with_no_daemon_leaves_nothing_to_be_answered_later(room):
    room.exhaust()
    room.send(events.Stopping())
    room.send(events.ChooseMode(Mode.MEETING))
    room.send(events.Started(Account.LIVE))
    assert room.states == ["posted", "blocked"]


def test_the_warning_gives_the_share_that_is_spent_now(room):
    room.answer(tokens=24_000)
    room.answer(tokens=6000)
    (warning,) = status(room)["notices"]
    assert "(100% spent)" in warning["text"]["en"]


def test_minutes_do_not_distort_the_calls_left(room):
    room.answer(tokens=1000)
    before = status(room)["budget"]["calls_left"]
    room.hear("予算は来週決めます")
    room.send(events.WriteMinutes())
    room.finish(tokens=7000)
    assert (room.fire.state, status(room)["budget"]["calls_left"]) == ("posted", before)
