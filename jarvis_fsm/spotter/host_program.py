"""How to start a host, to ask it what it can use."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from jarvis_fsm.agents.environment import whole_environment
from jarvis_fsm.model.config import AgentConfig, JobAgentConfig, Settings
from jarvis_fsm.spotter.host import Host
from jarvis_fsm.spotter.settings import config_of

# An agent may be given a profile of its own. The host must show the user's.
_PROFILE = ("HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME")


@dataclass(frozen=True, slots=True)
class HostProgram:
    command: tuple[str, ...]
    environment: Mapping[str, str] = field(repr=False)

    @classmethod
    def find(cls, host: Host, settings: Settings | None) -> "HostProgram":
        """The auditor's command or else `agent`'s, if it is this program. Otherwise the one on the PATH."""
        agents: tuple[JobAgentConfig | AgentConfig, ...] = (
            (config_of(settings).auditor, settings.config.agent) if settings else ()
        )
        for agent in agents:
            if agent.backend == host and agent.command:
                program, *arguments = agent.command
                own = {name: value for name, value in agent.env.items() if name not in _PROFILE}
                program = str(Path(program).expanduser()) if program.startswith("~/") else program
                return cls((program, *arguments), whole_environment() | own)
        return cls((host.value,), whole_environment())
