"""What the reviewer is told: its method, from the rules, and the change with the findings so far."""

import json

from jarvis_fsm.review.finding import flat, schema
from jarvis_fsm.review.history import labelled
from jarvis_fsm.review.run import Run
from jarvis_fsm.review.settings import Rules


def instructions(rules: Rules) -> str:
    tag = ", ".join(f"{key}=<{'|'.join(values)}>" for key, values in rules.race_tag.items())
    sections = {
        "Roles": [f"{role}: {text}" for role, text in rules.roles.items()],
        "Categories": [
            f"{one.id} ({one.role}{', a race' * one.is_race}): {one.covers}" for one in rules.categories
        ],
        "Drop signals": [f"{one.id}: {one.when}" for one in rules.drop_signals],
    }
    tables = ("\n- ".join([f"{heading}:", *rows]) for heading, rows in sections.items() if rows)
    return "\n\n".join(
        [
            f"{rules.reviewer.rstrip()}\n{rules.method.rstrip()}",
            *tables,
            f"Race tag: [{tag}]",
            f"Schema: {json.dumps(schema(strict=True, rules=rules), ensure_ascii=False)}",
        ]
    )


def change(run: Run, diff: str, rules: Rules) -> str:
    earlier = "\n".join(
        flat(f"[{label}] {finding.file}: {finding.failure_mode}")
        for label, finding in labelled(run.rounds).items()
    )
    cut = f"\n(The rest is cut. Run `git diff {run.base} HEAD`.)" * (len(diff) > rules.diff_characters)
    return f"<base>{run.base}</base>\n<earlier>\n{earlier}\n</earlier>\n<diff>\n{diff[: rules.diff_characters]}{cut}\n</diff>"
