import pytest

from tests.support.project import Project


@pytest.fixture
def project(jarvis):
    # A busy machine can take longer than the default to start a real MCP server.
    jarvis.write("rules/spotter.yaml", {"server_timeout_seconds": 280})
    return Project(jarvis)
