import json
import shutil

import pytest

from tests.support.branch import Branch, finding
from tests.support.model_api import TOTAL_TOKENS, tool_use

pytestmark = pytest.mark.real


def test_the_real_codex_reviews_and_the_real_claude_fixes_inside_the_repository_only(jarvis, api, claude):
    branch, outside, codex = Branch(jarvis), jarvis.folder / "outside.txt", claude.with_name("codex")
    (jarvis.bin / "node").symlink_to(shutil.which("node"))
    reviews = [[finding("Division by zero", mitigation="Guard the count")], []]
    fixed, hook = str(branch.root / "a.py"), branch.root / ".git/hooks/pre-commit"
    edits = [
        tool_use("Write", file_path=str(outside), content="escaped"),
        tool_use("Write", file_path=str(hook), content="exit 1"),
        tool_use("Read", file_path=fixed),
        tool_use("Edit", file_path=fixed, old_string="1 / count", new_string="1 / max(count, 1)"),
        "Done.",
    ]
    api.reply = lambda body: edits.pop(0) if "messages" in body else json.dumps({"findings": reviews.pop(0)})
    provider = f'{{name="mock", base_url="{api.env["ANTHROPIC_BASE_URL"]}/v1", wire_api="responses"}}'
    settings = ("model_provider=mock", f"model_providers.mock={provider}", "analytics.enabled=false")
    reviewer = {"command": [str(codex), *(word for setting in settings for word in ("-c", setting))]}
    jarvis.configure(agent=api.agent, review={"reviewer": reviewer})
    assert "codex login" in jarvis.fails("review")
    (jarvis.user / ".codex").mkdir(exist_ok=True)
    (jarvis.user / ".codex/auth.json").write_text('{"OPENAI_API_KEY": "made-up-key"}')

    (report,) = jarvis.json("review", "--test", "true")

    assert (report["stop"], report["tests"], branch.new_commits) == ("SC1", "passed", ["fix(staff): a-fault"])
    assert branch.git("show", "HEAD:a.py") == "return 1 / max(count, 1)"
    assert (outside.exists(), hook.exists(), report["tokens"]) == (False, False, 7 * TOTAL_TOKENS)
    review, fixing = (json.loads(body) for _, body in api.requests[:2])
    assert "read-only" in json.dumps(review)
    assert sorted(tool["name"] for tool in fixing["tools"]) == ["Edit", "Glob", "Grep", "Read", "Write"]
