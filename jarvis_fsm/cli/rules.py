"""`jarvis rules …`."""

import io
import sys
from collections.abc import Iterator
from contextlib import closing
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer
from loguru import logger

from jarvis_fsm.cli.home import settings_in_force
from jarvis_fsm.hearing import Judge
from jarvis_fsm.hearing.examples import label
from jarvis_fsm.hearing.mending import mended_words
from jarvis_fsm.hearing.score import score
from jarvis_fsm.hearing.view import verdict_view
from jarvis_fsm.model.text import well_formed
from jarvis_fsm.model.verdict import Verdict
from jarvis_fsm.system.encoding import detect_encoding, refusing_bad_bytes
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local
from jarvis_fsm.system.terminal import AsJson, show, show_json, tr

app = typer.Typer()
_STDIN_BUFFER_BYTES = 1 << 20  # from which its encoding is told

rules = typer.Typer(help=tr("Try and check the rules.", "ルールを試し、検査します。"), no_args_is_help=True)
app.add_typer(rules, name="rules")


@rules.command(
    help=tr(
        "Give the verdict on a line, and why. `-` reads lines from stdin.",
        "発話の判定と理由を表示します。`-` で標準入力から読みます。",
    )
)
def explain(text: Annotated[list[str], typer.Argument(metavar="TEXT|-")], as_json: AsJson = False) -> None:
    from jarvis_fsm.settings.defaults import install_defaults

    home = Home.from_environment()
    install_defaults(home)
    judge = Judge(settings_in_force(home).rules)
    for line in _stdin_lines() if text == ["-"] else [well_formed(" ".join(text))]:
        verdict = judge(mended_words(judge, line)[0])
        if as_json:
            show_json(verdict_view(line, verdict))
        else:
            _show_verdict(line, verdict)


class Addition(StrEnum):
    MENTION = auto()
    NAME = auto()
    WORD = auto()


@rules.command(
    help=tr(
        "Stop a kind of sentence from firing, add a spelling of the name, or add a word to the vocabulary.",
        "反応させない文、名前の表記、用語集の言葉を追加します。",
    )
)
def add(
    kind: Addition,
    text: Annotated[list[str], typer.Argument(metavar="TEXT")],
    heard: Annotated[
        list[str] | None,
        typer.Option(
            help=tr(
                "A spelling for the word to replace. Repeat it for more.",
                "置き換える表記。複数回指定できます。",
            )
        ),
    ] = None,
) -> None:
    from jarvis_fsm.settings.adding import add_mention, add_name, add_word
    from jarvis_fsm.settings.defaults import install_defaults
    from jarvis_fsm.store.database import open_for_reading
    from jarvis_fsm.store.store import Store

    if heard and kind is not Addition.WORD:
        raise typer.BadParameter(tr("--heard goes with `word`.", "--heard は word と一緒に使います。"))
    home, words = Home.from_environment(), well_formed(" ".join(text))
    install_defaults(home)
    settings = settings_in_force(home)
    if kind is Addition.WORD:
        show(local(add_word(home, settings, words, [well_formed(spelling) for spelling in heard or ()])))
        return
    with closing(Store(open_for_reading(home.database))) as past:
        show(local((add_name if kind is Addition.NAME else add_mention)(home, settings, words, past)))


@rules.command(help=tr("Check the rule files and run their examples.", "ルールを検査し、例文を実行します。"))
def check() -> None:
    from jarvis_fsm.settings.defaults import install_defaults
    from jarvis_fsm.settings.load import load

    home = Home.from_environment()
    install_defaults(home)
    loaded = load(home)
    faults = [error.text for error in loaded.errors] + loaded.run_examples()
    for fault in faults:
        logger.error("{}", local(fault))
    if faults:
        raise typer.Exit(1)
    settings_in_force(home)  # for its warnings about ng_patterns.md
    count = len(loaded.settings.rules.examples) + len(loaded.settings.rules.task_examples)
    show(
        tr(
            f"The rules in {home.rules} are good, and all {count} examples pass.",
            f"{home.rules} のルールは正常で、例文 {count} 件がすべて通りました。",
        )
    )


@rules.command(
    "eval",
    help=tr(
        "Score labelled lines, and print the mistakes.", "ラベル付きの発話を採点し、間違いを表示します。"
    ),
)
def evaluate(file: Annotated[Path, typer.Argument(readable=False)], as_json: AsJson = False) -> None:
    from jarvis_fsm.settings.labelled import read_labelled

    judge = Judge(settings_in_force(Home.from_environment()).rules)
    judged = [(example, judge(example.text)) for example in read_labelled(file)]
    rates = score((example.expect, label(verdict)) for example, verdict in judged)
    mistakes = [(example, verdict) for example, verdict in judged if label(verdict) != example.expect]
    if as_json:
        wrong = [
            {"at": example.ref.line, "expect": example.expect} | verdict_view(example.text, verdict)
            for example, verdict in mistakes
        ]
        show_json(
            {"lines": len(judged), "mistakes": wrong}
            | {rate.id: {"count": rate.count, "of": rate.total} for rate in rates}
        )
        return
    for example, verdict in mistakes:
        show(
            f"{file.name}:{example.ref.line}: {example.expect} → {label(verdict)}: {example.text}  [{verdict.rule}]"
        )
    for rate in rates:
        if rate.total:
            show(f"{local(rate.title)}: {rate}", "bold")


@rules.command(
    help=tr(
        "Show how your files differ from this version's defaults.",
        "手元のファイルと、この版の既定値との差分を表示します。",
    )
)
def diff() -> None:
    from jarvis_fsm.settings.defaults import differences

    lines = list(differences(Home.from_environment()))
    for line in lines:
        show(line, {"+": "green", "-": "red", "@": "cyan"}.get(line[:1], ""))
    if not lines:
        logger.info(tr("Every file is the default.", "すべて既定のままです。"))


def _stdin_lines() -> Iterator[str]:
    """The lines of stdin, each as soon as it is typed."""
    with open(sys.stdin.fileno(), "rb", _STDIN_BUFFER_BYTES, closefd=False) as stdin:
        assert isinstance(stdin, io.BufferedReader)
        with refusing_bad_bytes("stdin"):
            for line in io.TextIOWrapper(stdin, detect_encoding(stdin.peek())):
                if line.strip():
                    yield line.removeprefix("\ufeff").removesuffix("\n")


def _show_verdict(text: str, verdict: Verdict) -> None:
    detail = verdict.mode or verdict.command or verdict.request
    show(f"{text}  →  {verdict.kind}" + (f": {detail}" if detail else ""), "bold")
    for step in (*verdict.steps, verdict.reason):
        show(f"  {local(step)}")
    show(f"  {tr('Rule', 'ルール')}: {verdict.rule}", "dim")
