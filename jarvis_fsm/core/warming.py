"""Work that is done ahead, so that the first call need not wait for it."""

from jarvis_fsm.core.recall.breadth import is_about_whole_meeting
from jarvis_fsm.core.tasks import task_for
from jarvis_fsm.hearing.phrases import phrases
from jarvis_fsm.hearing.request import parse_request
from jarvis_fsm.model.rules import Rules


def warm_up(rules: Rules) -> None:
    """Compiles the word lists that reading a request needs, so that the first call does not wait for them."""
    a_time = [word for period in rules.recall.periods[:1] for word in period.words.words[:1]]
    a_change = phrases(rules.requests.comparing.changes).forms[:1]
    for words in ((), a_time, a_change, (*a_time, *a_change)):  # each brings other lists into play
        request = " ".join((rules.name, *words))
        task_for(request, rules)
        is_about_whole_meeting(parse_request(request, rules), rules, None)
