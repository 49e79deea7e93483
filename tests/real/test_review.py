import json
import shutil

import pytest

from jarvis_fsm.review.finding import schema
from jarvis_fsm.review.settings import rules_of
from tests.support.branch import Branch, full_finding, reply
from tests.support.model_api import TOTAL_TOKENS, tool_use
from tests.support.room import tokyo_settings

pytestmark = pytest.mark.real


@pytest.fixture
def reviewer(jarvis, api, claude):
    """The real codex, whose provider searches as OpenAI's own does."""
    (jarvis.bin / "node").symlink_to(shutil.which("node"))
    url = f"{api.env['ANTHROPIC_BASE_URL']}/v1"
    provider = f'{{name="mock", base_url="{url}", wire_api="responses", supports_standalone_web_search=true}}'
    settings = ("model_provider=mock", f"model_providers.mock={provider}", "analytics.enabled=false")
    options = (word for setting in settings for word in ("-c", setting))
    return {"command": [str(claude.with_name("codex")), *options]}


def log_in(jarvis):
    (jarvis.user / ".codex").mkdir(exist_ok=True)
    (jarvis.user / ".codex/auth.json").write_text('{"OPENAI_API_KEY": "made-up-key"}')


def test_the_real_codex_reviews_and_the_real_claude_fixes_inside_the_repository_only(jarvis, api, reviewer):
    branch, outside = Branch(jarvis), jarvis.folder / "outside.txt"
    reviews = [
        reply("It divides.", full_finding("Division by zero", mitigation="Guard the count")),
        reply("Sound."),
    ]
    fixed, hook = str(branch.root / "a.py"), branch.root / ".git/hooks/pre-commit"
    edits = [
        tool_use("Write", file_path=str(outside), content="escaped"),
        tool_use("Write", file_path=str(hook), content="exit 1"),
        tool_use("Read", file_path=fixed),
        tool_use("Edit", file_path=fixed, old_string="1 / count", new_string="1 / max(count, 1)"),
        "Done.",
    ]
    api.reply = lambda body: edits.pop(0) if "messages" in body else reviews.pop(0)
    jarvis.configure(agent=api.agent, review={"reviewer": reviewer})
    assert "codex login" in jarvis.fails("review")
    log_in(jarvis)

    (report,) = jarvis.json("review", "--test", "true")

    assert (report["stop"], report["tests"], branch.new_commits) == ("SC1", "passed", ["fix(staff): a-fault"])
    assert branch.git("show", "HEAD:a.py") == "return 1 / max(count, 1)"
    assert (outside.exists(), hook.exists(), report["tokens"]) == (False, False, 7 * TOTAL_TOKENS)
    review, fixing = (json.loads(body) for _, body in api.requests[:2])
    assert "read-only" in json.dumps(review)
    assert review["text"]["format"]["schema"] == schema(strict=True, rules=rules_of(tokyo_settings()))
    assert report["prose"] == ["It divides.", "Sound."]
    assert "[R1-1] a.py: Division by zero" in api.requests[-1][1]
    assert sorted(tool["name"] for tool in fixing["tools"]) == ["Edit", "Glob", "Grep", "Read", "Write"]


@pytest.mark.parametrize("wanted", [True, False])
@pytest.mark.parametrize(
    ("model", "tool"), [(None, "web__run"), ("gpt-5.5", '"type":"web_search","external_web_access":false')]
)
def test_the_search_tool_is_in_the_request_as_jarvis_says_whatever_codex_prefers(
    jarvis, api, reviewer, model, tool, wanted
):
    Branch(jarvis)
    log_in(jarvis)
    (jarvis.user / ".codex/config.toml").write_text(f'web_search = "{"disabled" if wanted else "cached"}"')
    choice = {} if wanted else {"web_search": False}
    jarvis.configure(review={"reviewer": reviewer | {"model": model}} | choice)
    api.reply = lambda body: reply("Sound.")
    jarvis("review", "--review-only")
    assert [tool in body for _, body in api.requests] == [wanted]
