import pytest

from tests.support.branch import Branch


@pytest.fixture
def branch(jarvis):
    return Branch(jarvis)
