"""A day's cards as Markdown, for `live_meeting_DATE.md`."""

from collections.abc import Sequence
from datetime import date
from urllib.parse import quote

from jarvis_fsm.core.tasks import card_of
from jarvis_fsm.model.config import Settings
from jarvis_fsm.model.fire import Fire
from jarvis_fsm.model.markdown import as_text, inert
from jarvis_fsm.model.states import Account, FireState
from jarvis_fsm.model.text import Text

_DRY_RUN = Text("dry run", "ドライラン")
_SAFE_IN_A_LINK = "%/:?#@!$&'()*+,;="
_TOKENS = Text("tokens", "トークン")


def meeting_markdown(day: date, fires: Sequence[Fire], settings: Settings) -> str:
    cards = [_card(fire, settings) for fire in fires if fire.state is not FireState.IGNORED]
    return "\n\n".join([f"# {as_text(settings.rules.name)} {day}", *cards]) + "\n"


def _card(fire: Fire, settings: Settings) -> str:
    language = settings.config.language
    request, answer = as_text(fire.request or fire.text), fire.answer
    if fire.state is FireState.RETRACTED:
        request = f"~~{request}~~"
        answer = "\n".join(f"~~{line.strip()}~~" if line.strip() else "" for line in answer.splitlines())
    facts = [f"#{fire.id}", fire.state.label[language], f"{fire.tokens:,} {_TOKENS[language]}"]
    if fire.covered:
        facts.append(
            "-".join(f"{at.astimezone(settings.zone):%H:%M}" for at in (fire.covered.start, fire.covered.end))
        )
    if fire.account is Account.DRY_RUN:
        facts.append(_DRY_RUN[language])
    blocks = [
        f"## {fire.heard_at.astimezone(settings.zone):%H:%M:%S} {request}",
        inert(answer),
        "\n".join(f"- <{quote(source.url, safe=_SAFE_IN_A_LINK)}>" for source in card_of(fire).sources),
        f"> {fire.problem.markdown[language]}" if fire.problem else "",
        f"*{' · '.join(facts)}*",
    ]
    return "\n\n".join(filter(None, blocks))
