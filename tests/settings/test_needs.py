from dataclasses import fields
from operator import attrgetter

from jarvis_fsm.agents.claude import Launch
from jarvis_fsm.model.config import Config, Settings
from jarvis_fsm.model.rules import Rules
from jarvis_fsm.settings.needs import NEEDS, Need
from jarvis_fsm.settings.schema import schema_of
from tests.support.room import changed, tokyo_settings


def keys(schema, prefix):
    if "properties" not in schema:
        return [prefix]
    return [key for name, inner in schema["properties"].items() for key in keys(inner, f"{prefix}.{name}")]


CONFIG_KEYS, RULE_KEYS = keys(schema_of(Config), "config"), keys(schema_of(Rules), "rules")
OTHER_KEYS = [field.name for field in fields(Settings) if field.name not in ("config", "rules")]


def test_every_key_of_every_schema_has_a_need_and_no_need_is_stale():
    files = {".".join(key.split(".")[:2]) for key in RULE_KEYS}
    assert set(NEEDS) - set(RULE_KEYS) | files == {*CONFIG_KEYS, *OTHER_KEYS, *files}
    assert files <= set(NEEDS)


def test_whatever_changes_how_claude_is_launched_needs_the_agent():
    def launch(settings):
        return Launch.of(
            settings.config.agent, settings.system_prompt, settings.rules.modes.prompt.longest_answer_tokens
        )

    def altered(key):
        other = {"config.agent.env": {"A": "b"}, "config.agent.command": ("other",)}
        return changed(tokyo_settings(), key, other.get(key, f"not {attrgetter(key)(tokyo_settings())}"))

    launching = {
        key
        for key in CONFIG_KEYS + RULE_KEYS + OTHER_KEYS
        if launch(altered(key)) != launch(tokyo_settings())
    }
    assert launching | {"config.agent.backend"} == {key for key, need in NEEDS.items() if need is Need.AGENT}
