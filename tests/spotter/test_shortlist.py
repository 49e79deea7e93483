import asyncio
from dataclasses import replace

from jarvis_fsm.core.recall.prompt import estimate_tokens
from jarvis_fsm.spotter.ranker import Ranker
from jarvis_fsm.spotter.shortlist import shortlist
from jarvis_fsm.spotter.sources import Tool
from tests.support.room import tokyo_settings

SETTINGS = tokyo_settings()
TOOLS = [
    Tool(f"mcp__s{n % 20}__read_item_{n}", "Reads an item. " * 9, "mcp", f"s{n % 20}") for n in range(400)
]


def test_ranked_by_meaning_an_audit_is_short_and_leads_with_the_nearest():
    nearness = {tool.name: place / 100 for place, tool in enumerate(TOOLS)}
    chosen = shortlist(SETTINGS, TOOLS, "長い依頼です。" * 500, nearness=nearness)
    assert estimate_tokens(chosen.question.whole, SETTINGS.rules.modes.prompt) <= 960
    listed = [*chosen.described, *chosen.named]
    assert 50 < len(listed) < 200
    assert listed == TOOLS[::-1][: len(listed)]


def test_a_tool_that_deletes_needs_to_be_nearer_than_the_others():
    deleting = replace(TOOLS[0], name="mcp__s0__delete_item")
    for own, is_listed in ((0.5, False), (1.5, True)):
        nearness = {tool.name: 0 for tool in TOOLS} | {deleting.name: own}
        chosen = shortlist(SETTINGS, [*TOOLS, deleting], "片付けて", nearness=nearness)
        assert (deleting in chosen.described) is is_listed


def test_only_a_long_catalogue_wants_the_model_and_does_without_until_it_is_there():
    ranker = Ranker()
    assert (asyncio.run(ranker.nearness(TOOLS[:5], "読んで", SETTINGS)), ranker.wants_model) == (None, False)
    assert (asyncio.run(ranker.nearness(TOOLS, "読んで", SETTINGS)), ranker.wants_model) == (None, True)
