import pytest

from tests.support.project import Project


@pytest.fixture
def project(jarvis):
    return Project(jarvis)
