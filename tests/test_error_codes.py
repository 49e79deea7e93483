import ast

from tests.support.install import ROOT


def test_every_error_that_jarvis_raises_has_a_code():
    uncoded = [
        f"{path.name}:{node.lineno}"
        for path in (ROOT / "jarvis_fsm").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) == "JarvisError"
        and len(node.args) + len(node.keywords) < 2
    ]
    assert uncoded == []
