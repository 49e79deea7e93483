"""Reading `claude --output-format stream-json`. No I/O."""

import json
from collections.abc import Iterator
from typing import Any

from jarvis_fsm.agents.child import one_line
from jarvis_fsm.model.answer import Cause, Outcome, Problem, Source, Usage
from jarvis_fsm.model.plain import read_as
from jarvis_fsm.model.text import well_formed

_COUNTS = ("input_tokens", "output_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
_MODEL_COUNTS = ("inputTokens", "outputTokens", "cacheCreationInputTokens", "cacheReadInputTokens")
_MOST_SOURCES = 10
# Left alone, `claude` answers each of these with further requests of its own.
_FINAL_STOPS = {"max_tokens": Cause.OUTPUT_CAP, "refusal": Cause.REFUSED}
_RETRIED_STATUSES = {
    401: Cause.LOGGED_OUT,
    403: Cause.LOGGED_OUT,
    408: Cause.CONNECTION,
    429: Cause.RATE_LIMIT,
}
_ERRORS = {
    "authentication_failed": Cause.LOGGED_OUT,
    "billing_error": Cause.BILLING,
    "rate_limit": Cause.RATE_LIMIT,
    "server_error": Cause.SERVER_ERROR,
    "overloaded": Cause.SERVER_ERROR,
    "invalid_request": Cause.BAD_REQUEST,
}


class ClaudeStream:
    def __init__(self) -> None:
        self.text = ""
        self.problem: Problem | None = None
        self.finished = False  # it has printed its result, and will exit by itself
        self.lacked_login = False  # it found no credentials, and so sent nothing
        self.retrying: Problem | None = None  # why it is waiting to send the request again
        self._messages: list[dict[str, int]] = []  # the token counts of each API response
        self._reported = Usage()
        self._requested = False
        self._output_counted = True
        self._error = ""
        self._sources: dict[str, Source] = {}
        self._plan_limit = False

    @property
    def over(self) -> bool:
        return self.finished or self.problem is not None

    def feed(self, line: bytes) -> None:
        """Lines that are not JSON, or not of a known type and shape, are skipped."""
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            return
        match record:
            case {"type": "stream_event", "event": dict(event)}:
                self._event(event)
            case {"type": "system", "status": "requesting"}:
                self._requested = True
            case {"type": "system", "subtype": "api_retry"}:
                self.retrying = _retry_reason(record.get("error_status"))
            case {"type": "assistant", "error": str(error)}:
                self._error = error
            case {"type": "rate_limit_event", "rate_limit_info": {"status": "rejected"}}:
                self._plan_limit = True
            case {"type": "user", "tool_use_result": {"results": list(results)}}:
                self._sources |= {source.url: source for source in _sources(results)}
            case {"type": "result"}:
                self._result(record)

    def outcome(self, cut_short: Problem | None) -> Outcome:
        """`cut_short` is why the stream ended, for when it does not say so itself."""
        # Time that ran out between two tries is the first try's fault, and a refused request costs nothing.
        waited_for = self.retrying if cut_short and cut_short.cause is Cause.DEADLINE else None
        was_refused = self.retrying is not None and self.retrying.cause is not Cause.CONNECTION
        streamed = read_as(
            Usage, {name: sum(counts.get(name, 0) for counts in self._messages) for name in _COUNTS}
        )
        usage = max(self._reported, streamed, key=lambda usage: usage.total)
        return Outcome(
            answer=self.text,
            usage=usage,
            problem=self.problem if self.over else waited_for or cut_short,
            uncounted_input=self._requested and not (self.finished or usage.total or was_refused),
            uncounted_output=not self._output_counted,
            sources=tuple(self._sources.values())[:_MOST_SOURCES],
        )

    def _event(self, event: dict[str, Any]) -> None:
        match event:
            case {"type": "message_start", "message": dict(message)}:
                self.retrying = None
                self._messages.append(_counts(message.get("usage")))
                self.text, self._output_counted = "", False  # a second message is a retry of the first
            case {"type": "content_block_delta", "delta": {"text": str(text)}}:
                self.text = well_formed(self.text + text)
            case {"type": "message_delta", "delta": dict(delta)} if self._messages:
                self._messages[-1] |= _counts(event.get("usage"))
                self._output_counted = True
                if cause := _FINAL_STOPS.get(str(delta.get("stop_reason"))):
                    self.problem = Problem(cause)

    def _result(self, record: dict[str, Any]) -> None:
        self.finished = True
        totals = (_counts(record.get("usage")), _all_requests(record.get("modelUsage")))
        self._reported = max((read_as(Usage, counts) for counts in totals), key=lambda usage: usage.total)
        result = str(record.get("result") or "")
        if record.get("is_error") or record.get("subtype", "success") != "success":
            detail = one_line(result or str(record.get("subtype", "")))
            self.problem = Problem(self._cause(record.get("api_error_status")), detail)
            self.lacked_login = (
                self.problem.cause is Cause.LOGGED_OUT and record.get("api_error_status") is None
            )
        elif result:
            self.text = well_formed(result)

    def _cause(self, status: object) -> Cause:
        cause = _ERRORS.get(self._error)
        if cause is Cause.RATE_LIMIT and self._plan_limit:
            return Cause.PLAN_LIMIT
        if cause is Cause.SERVER_ERROR and status is None:
            return Cause.CONNECTION
        if cause is None and isinstance(status, int):
            return Cause.SERVER_ERROR if status >= 500 else Cause.BAD_REQUEST
        return cause or Cause.CRASHED


def _retry_reason(status: object) -> Problem:
    if not isinstance(status, int):
        return Problem(Cause.CONNECTION)
    otherwise = Cause.SERVER_ERROR if status >= 500 else Cause.BAD_REQUEST
    return Problem(_RETRIED_STATUSES.get(status, otherwise), f"HTTP {status}")


def _counts(usage: object) -> dict[str, int]:
    fields = usage if isinstance(usage, dict) else {}
    return {name: count for name in _COUNTS if isinstance(count := fields.get(name), int) and count > 0}


def _all_requests(by_model: object) -> dict[str, int]:
    """A web search is a request of its own, which only these figures include."""
    models = (
        [usage for usage in by_model.values() if isinstance(usage, dict)]
        if isinstance(by_model, dict)
        else []
    )
    counts = [
        _counts({name: usage.get(key) for name, key in zip(_COUNTS, _MODEL_COUNTS, strict=True)})
        for usage in models
    ]
    return {name: sum(one.get(name, 0) for one in counts) for name in _COUNTS}


def _sources(results: list[Any]) -> Iterator[Source]:
    for result in results:
        for page in result.get("content") or () if isinstance(result, dict) else ():
            match page:
                case {"title": str(title), "url": str(url)} if url.startswith(("https://", "http://")):
                    yield Source(one_line(title), well_formed(url))
