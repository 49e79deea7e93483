"""The schema of each workflow's reply. OpenAI's strict mode wants every key required, and no others allowed."""

from jarvis_fsm.jobs.agent import Schema
from jarvis_fsm.spotter.sidecar.machine import Workflow

_TEXT = {"type": "string"}


def _object(**properties: Schema) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _look(*verdicts: str) -> Schema:
    point = _object(text=_TEXT, file={"type": ["string", "null"]}, line={"type": ["integer", "null"]})
    return _object(
        verdict={"type": "string", "enum": list(verdicts)},
        summary={"type": "string", "pattern": r"\S"},
        points={"type": "array", "items": point},
        next_steps={"type": "array", "items": _TEXT},
    )


SCHEMAS = {
    Workflow.RISK_CHECK: _look("low_risk", "medium_risk", "high_risk"),
    Workflow.REVIEW: _look("sound", "needs_changes"),
    Workflow.EXPLORE: _look("found", "partly_found", "not_found"),
    Workflow.OPINION: _look("agree", "disagree", "unsure"),
    Workflow.WORK: _object(summary=_TEXT),
}
