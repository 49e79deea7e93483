import pytest

from tests.support.tiny_meaning import save_tiny_model


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """The name of a tiny model, for `meaning.model`."""
    return str(save_tiny_model(tmp_path_factory.mktemp("tiny")))
