from tests.support.install import ROOT


def test_the_diagrams_in_the_docs_are_drawn_from_the_tables(jarvis):
    assert (ROOT / "docs/machines.md").read_text(encoding="utf-8").endswith(jarvis("diagram").stdout)
