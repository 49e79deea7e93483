import tomllib
from pathlib import Path

import pytest

from jarvis_fsm.agents.codex_isolation import isolate

PROVIDER = """
model = "big"
profile = "office"
developer_instructions = "mine"
[profiles.office]
model_provider = "gateway"
[model_providers.gateway]
name = '社内 "gateway"'
experimental_bearer_token = "secret-token"
http_headers = { "X-Key" = "secret-header" }
"""


@pytest.fixture
def isolated(tmp_path):
    def run(config, *command):
        for folder in ("user/.codex", "user/.agents", "user/.volta", "scratch"):
            (tmp_path / folder).mkdir(parents=True)
        (tmp_path / "user/.codex/config.toml").write_text(config, encoding="utf-8")
        return isolate(("codex", *command), {"HOME": str(tmp_path / "user")}, tmp_path / "scratch")

    return run


def test_the_provider_is_kept_with_no_secret_in_an_argument(isolated):
    isolation = isolated(PROVIDER, "-c", "model=small")
    settings = tomllib.loads("\n".join(word for word in isolation.arguments if "=" in word))
    provider = settings["model_providers"][settings["model_provider"]]
    variables = (provider["env_key"], provider["env_http_headers"]["X-Key"])
    assert [isolation.environment[name] for name in variables] == ["secret-token", "secret-header"]
    assert (provider["name"], {"model", "developer_instructions"} & settings.keys()) == (
        '社内 "gateway"',
        set(),
    )
    assert "secret-" not in " ".join(isolation.arguments)
    assert [path.name for path in Path(isolation.environment["HOME"]).iterdir()] == [".volta"]


def test_a_login_in_the_keychain_keeps_the_path_that_it_is_filed_under(isolated, tmp_path):
    isolation = isolated('cli_auth_credentials_store = "keyring"')
    assert isolation.environment["CODEX_HOME"] == str(tmp_path / "user/.codex")
    assert 'cli_auth_credentials_store="keyring"' in isolation.arguments


def test_a_config_saved_with_a_byte_order_mark_is_read(isolated):
    assert 'model="big"' in isolated('\ufeffmodel = "big"').arguments


@pytest.mark.parametrize("config", ["model_provider = ", "model_providers = 3"])
def test_a_broken_config_never_falls_back_to_another_provider(isolated, config):
    with pytest.raises(ValueError, match=r"config\.toml"):
        isolated(config)
