"""How often Spotter's shortlist holds the right tool, and how long a hook that needs no audit takes.

    python -m benchmarks.spotter

The catalogue of 400 tools and the prompts are model-written and model-labelled. The ranking was chosen with
`prompts` in view, and `held_out` was written afterwards. Ranking by words alone, with its longer list, is the baseline.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from pathlib import Path

from benchmarks.report import report, timed
from jarvis_fsm.core.recall.prompt import estimate_tokens
from jarvis_fsm.meaning.at_once import encoder_now
from jarvis_fsm.settings.load import default_settings
from jarvis_fsm.spotter.nearness import Nearness
from jarvis_fsm.spotter.shortlist import shortlist
from jarvis_fsm.spotter.sources import Tool
from tests.support.install import Install
from tests.support.project import Project

DATA = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
LANGUAGES = ("English", "Japanese")
VERBS = {
    "list": "List or search each {thing} in {product}, with optional filters. Results are paginated.",
    "create": "Create a new {thing} in {product} from the given fields, and return its id.",
    "update": "Change the fields of an existing {thing} in {product}, found by its id.",
    "delete": "Permanently remove one {thing} from {product}. This cannot be undone.",
}
TOOLS = [
    Tool(
        f"mcp__{server}__{verb}_{thing}",
        text.format(thing=thing.replace("_", " "), product=about["product"]),
        "mcp",
        server,
    )
    for server, about in DATA["servers"].items()
    for thing in about["things"]
    for verb, text in VERBS.items()
]


def shortlists(prompts: Sequence[Mapping[str, str]], nearness: Nearness | None) -> dict[str, object]:
    settings, held, tokens, counts = default_settings(), Counter[str](), [], []
    for prompt, language in product(prompts, LANGUAGES):
        text = prompt[language]
        found = shortlist(settings, TOOLS, text, nearness=nearness and nearness.of(TOOLS, text))
        names = {tool.name for tool in (*found.described, *found.named)}
        held[language] += prompt["tool"] in names
        tokens.append(estimate_tokens(found.question.whole, settings.rules.modes.prompt))
        counts.append(len(names))
    return {f"Right tool, {language}": f"{held[language]}/{len(prompts)}" for language in LANGUAGES} | {
        "Median tools": statistics.median_low(counts),
        "Most tokens": max(tokens),
    }


def median_ms(work: Callable[[], object]) -> dict[str, str]:
    return {"Median ms": f"{statistics.median(timed(work) for _ in range(31)) * 1000:.0f}"}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Install(Path(folder)) as jarvis:
        project = Project(jarvis)
        project.add_skills(*(f"skill-{number}" for number in range(len(TOOLS))))
        project("install")
        jarvis.start()
        hooks = {
            "A tool call": median_ms(lambda: project.hook("PreToolUse", tool_name="Read")),
            "A short prompt": median_ms(lambda: project.prompt("はい")),
            "Python starting and doing nothing": median_ms(
                lambda: subprocess.run([sys.executable, "-c", ""], check=True)
            ),
        }
    ways = {"by words": None, "by meaning": Nearness(encoder_now())}
    rows = {
        f"{name}, {way}": shortlists(DATA[name], ways[way])
        for name in ("prompts", "held_out")
        for way in ways
    }
    report({f"{len(TOOLS)} tools": rows, "Hook": hooks})


if __name__ == "__main__":
    main()
