import re
import subprocess
import sys

import pytest

from jarvis_fsm import ErrorCode
from jarvis_fsm.core.machines.diagram import mermaid
from jarvis_fsm.settings.defaults import install_defaults
from jarvis_fsm.system.jobs import JOBS, job_modules
from tests.support.install import ECHO_REQUEST, ROOT

SCRIPT, RULE_TESTS = re.findall(
    r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL
)


def run_example(jarvis, source, *python_options):
    (path := jarvis.folder / "example.py").write_text(source, encoding="utf-8")
    command = [sys.executable, *python_options, path]
    return subprocess.run(command, env=jarvis.env, cwd=jarvis.folder, capture_output=True, encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("running", [True, False])
def test_the_ten_line_script_gets_its_answer_and_prints_no_logs(jarvis, running):
    jarvis.use_agent(ECHO_REQUEST)
    if running:
        jarvis.start()
    done = run_example(jarvis, SCRIPT)
    assert (done.stdout.splitlines()[:2], done.stderr, done.returncode) == (
        ["ignore", "Re: 納期はいつ？"],
        "",
        0,
    )
    assert len(SCRIPT.splitlines()) <= 10


@pytest.mark.slow
def test_the_example_tests_of_an_owners_rules_pass(jarvis):
    install_defaults(jarvis.home)
    done = run_example(jarvis, RULE_TESTS, "-m", "pytest")
    assert done.returncode == 0, done.stdout


def test_the_diagrams_in_the_docs_are_drawn_from_the_tables(jarvis):
    assert (ROOT / "docs/machines.md").read_text(encoding="utf-8").endswith(jarvis("diagram").stdout)


@pytest.mark.parametrize("job", JOBS)
def test_so_are_the_jobs(job):
    assert mermaid(job_modules("machine")[job].TABLE) in (ROOT / f"docs/{job}.md").read_text(encoding="utf-8")


def test_every_error_code_is_in_the_manual():
    manual = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert [code for code in ErrorCode if f"`{code}`" not in manual] == []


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
