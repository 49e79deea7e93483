import sys

SLOW_IMPORTS = {
    "asyncio",
    "chardet",
    "jsonschema",
    "loguru",
    "numpy",
    "rapidfuzz",
    "rich",
    "ruamel.yaml",
    "jarvis_fsm.hearing.judge",
    "jarvis_fsm.hearing.numerals",
    "jarvis_fsm.hearing.request",
    "jarvis_fsm.hearing.terms",
}
LIST_IMPORTS = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from jarvis_fsm.cli import main; main()"


def test_state_imports_nothing_slow_once_its_cache_is_full(jarvis):
    jarvis.command = [sys.executable, "-c", LIST_IMPORTS]
    first, second = (SLOW_IMPORTS.intersection(jarvis("state").stdout.split()) for _ in range(2))
    assert "ruamel.yaml" in first
    assert second == set()


def test_help_loads_every_command_but_not_the_mcp_sdk(jarvis):
    jarvis.command = [sys.executable, "-c", LIST_IMPORTS]
    modules = jarvis("--help").stdout.split()
    assert ("jarvis_fsm.cli.mcp" in modules, "mcp.server" in modules) == (True, False)
