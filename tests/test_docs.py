import re

import pytest

from jarvis_fsm.core.machines.diagram import mermaid
from jarvis_fsm.system.jobs import JOBS, job_modules
from tests.support.install import ROOT


def test_the_diagrams_in_the_docs_are_drawn_from_the_tables(jarvis):
    assert (ROOT / "docs/machines.md").read_text(encoding="utf-8").endswith(jarvis("diagram").stdout)


@pytest.mark.parametrize("job", JOBS)
def test_so_are_the_jobs(job):
    assert mermaid(job_modules("machine")[job].TABLE) in (ROOT / f"docs/{job}.md").read_text(encoding="utf-8")


def test_every_link_between_pages_leads_somewhere():
    for page in (*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")):
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / file if file else page
            headings = re.findall(
                r"^#+ (.*)", target.read_text(encoding="utf-8", errors="replace"), re.MULTILINE
            )
            assert anchor in [
                "",
                *(re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings),
            ], page
