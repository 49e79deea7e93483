"""A summary: an answer that gets as much of the talk as a fire may hold, even when it has a subject of its own."""

from jarvis_fsm.core.tasks.answer import Answer
from jarvis_fsm.hearing.request import ParsedRequest
from jarvis_fsm.model.fire import TaskName
from jarvis_fsm.model.rules import Rules


class Summary(Answer):
    name, priority, is_wide = TaskName.SUMMARY, 1, True

    def takes(self, request: ParsedRequest, rules: Rules) -> bool:
        own = rules.tasks.summary
        if request.says(own.words):
            return request.says(own.of_the_talk) or not request.has_subject_besides(own.words)
        # 「昨日は何を話した？」 names a time and nothing else.
        return request.when is not None and not request.keys and request.says(rules.recall.refers_back)


TASK = Summary()
