"""`jarvis models` and `jarvis calibrate`."""

import queue
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jarvis_fsm.cli.home import load_settings
from jarvis_fsm.hearing import Judge
from jarvis_fsm.model.config import Config, Settings, SpeechConfig
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.speech.choice import AUTO, BEST, USUAL, Timing, for_import, quickest
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local
from jarvis_fsm.system.terminal import show, tr

if TYPE_CHECKING:
    from jarvis_fsm.audio.samples import Samples
    from jarvis_fsm.audio.segmenter import Speech

app = typer.Typer()
models = typer.Typer(help=tr("List, fetch and time models.", "モデルの一覧、取得、計測。"))
app.add_typer(models, name="models")

Names = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[MODEL]...", help=tr("By default, speech.model.", "省略すると speech.model です。")
    ),
]
_MEANING = "meaning"  # what these commands call meaning.model
_PATIENCE_SECONDS = 30


@models.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_models()


@models.command("list", help=tr("Show which models are on disk.", "取得済みのモデルを表示します。"))
def list_models() -> None:
    from jarvis_fsm.meaning.models import SentenceModel
    from jarvis_fsm.speech.models import NAMES, Model, timings_for
    from jarvis_fsm.system.model_cache import cache_folder, cached_models, size_in_bytes

    config = _settings().config
    speech = config.speech
    known = {Model(replace(speech, model=name)).path: name for name in (speech.model, *NAMES)}
    timings = timings_for(speech).read()
    in_use = {Model(speech).path}
    if config.meaning.enabled:
        in_use.add(meaning := SentenceModel(config.meaning.model).path)
        known[meaning] = _MEANING
    others = {path: path.name for path in cached_models()}
    for path, name in (known | others | known).items():
        size = f"{size_in_bytes(path) / 1e6:,.0f} MB" if path.exists() else tr("not fetched", "未取得")
        if seconds := quickest(timings, name):
            size += tr(f", {seconds:.2f} s a call", f"、1回 {seconds:.2f} 秒")
        show(f"{'*' if path in in_use else ' '} {name:<16} {size}", "" if path.exists() else "dim")
    _show_choice(speech)
    show(str(cache_folder()), "dim")


@models.command(
    help=tr(
        "Download and convert models now. With no name, the meaning model too.",
        "モデルをいま取得して変換します。名前を省略すると意味モデルも取得します。",
    )
)
def fetch(names: Names = None) -> None:
    from loguru import logger

    from jarvis_fsm.speech.chooser import CHOOSER
    from jarvis_fsm.speech.download import download
    from jarvis_fsm.speech.models import Model

    settings = _settings()
    sizes = [name for name in names or () if name != _MEANING]
    for config in _chosen(settings, sizes) if sizes or not names else ():
        model = Model(
            CHOOSER.for_listening(replace(settings, config=replace(settings.config, speech=config)))
        )
        if model.needs_download:
            download(model)
        model.check()
        show(str(model.path))
    if names and _MEANING in names:
        show(str(_fetch_meaning_model(settings)))
    elif not names and settings.config.meaning.enabled:
        try:
            logger.info(tr("The meaning model: {}", "意味モデル: {}"), _fetch_meaning_model(settings))
        except JarvisError as error:  # Jarvis works without it
            logger.warning("{}", local(error.text))


def _fetch_meaning_model(settings: Settings) -> Path:
    from jarvis_fsm.meaning.fetch import fetch
    from jarvis_fsm.meaning.models import SentenceModel

    model = SentenceModel(settings.config.meaning.model)
    if not model.path.exists():
        fetch(model)
    model.check()
    return model.path


@models.command(
    "time",
    help=tr(
        "Time models on a bundled recording. speech.model: auto then chooses by the result.",
        "同梱の録音でモデルの速さを測ります。speech.model: auto はその結果で選び直します。",
    ),
)
def time_models(names: Names = None) -> None:
    from jarvis_fsm.speech.models import Model

    settings = _settings()
    for config in _chosen(settings, names):
        if config.model != AUTO:
            _time(config, settings)
            continue
        _time(replace(config, model=USUAL), settings)
        if not Model(best := replace(config, model=BEST)).needs_download and _may_keep_up(best):
            _time(best, settings)
    _show_choice(settings.config.speech)


def _may_keep_up(best: SpeechConfig) -> bool:
    from jarvis_fsm.speech.models import listening_choice, timings_for

    return BEST in timings_for(best).read() or listening_choice(best).model == BEST


def _time(config: SpeechConfig, settings: Settings) -> None:
    from jarvis_fsm.speech.models import Model, timings_for
    from jarvis_fsm.speech.stopwatch import is_fair_moment, time_model

    was_fair = is_fair_moment(config)
    lap = time_model(config, Judge(settings.rules))
    share = lap.seconds / lap.speech_seconds
    show(
        tr(
            f"{config.model}: {lap.seconds:.2f} s an utterance, {share:.2f} of real time",
            f"{config.model}: 1発話 {lap.seconds:.2f} 秒、実時間の {share:.2f} 倍",
        ),
        "bold",
    )
    show(f"  {lap.text}")
    if (name := Model(config).name) not in (USUAL, BEST):
        return
    if was_fair and is_fair_moment(config):
        timings_for(config).add(name, Timing(round(lap.seconds, 3), time.time()), afresh=True)
    else:
        show(
            tr(
                "  The machine was busy, so this timing is not kept.",
                "  マシンが混んでいたため、この計測は保存しません。",
            ),
            "dim",
        )


def _show_choice(speech: SpeechConfig) -> None:
    from jarvis_fsm.speech.machine import this_machine
    from jarvis_fsm.speech.models import Model, listening_choice

    if speech.model == AUTO:
        listening = listening_choice(speech)
        importing = for_import(this_machine(Model(speech).engine_name)).model
        show(tr("run and replay: ", "run と replay: ") + f"{listening.model} ({local(listening.reason)})")
        show(f"import: {importing}")


@app.command(
    help=tr(
        "Say the name a few times, to fit Jarvis to your voice.",
        "名前を何度か言って、声とマイクに合わせます。",
    )
)
def calibrate(
    times: Annotated[
        int, typer.Option(min=3, max=20, help=tr("How often to say it.", "名前を言う回数。"))
    ] = 5,
    recording: Annotated[
        Path | None,
        typer.Option(
            "--input",
            readable=False,
            help=tr("An audio file, not the microphone.", "マイクの代わりの音声ファイル。"),
        ),
    ] = None,
) -> None:
    from jarvis_fsm.audio.recording import Recording
    from jarvis_fsm.settings.defaults import install_defaults
    from jarvis_fsm.settings.learned_file import write_calibration
    from jarvis_fsm.speech import calibration
    from jarvis_fsm.speech.whisper import Whisper

    home, settings, samples = Home.from_environment(), _settings(), []
    judge, config = Judge(settings.rules), settings.config
    with closing(Whisper(config.speech)) as whisper:
        whisper.start()
        show(
            tr(
                f"Say “{judge.rules.name}” {times} times, with a pause after each.",
                f"間をあけて「{judge.rules.name}」と {times} 回言ってください。",
            ),
            "bold",
        )
        for speech in islice(
            Recording(recording).speech(config.voice) if recording else _from_microphone(config), times
        ):
            samples.append(sample := whisper.transcribe(speech.samples, judge))
            show(
                f"{len(samples)}. {sample.text}"
                + ("" if sample.name_score is None else f"  ({sample.name_score:.1f})")
            )
    fitted = calibration.calibrate(judge, samples)
    install_defaults(home)
    write_calibration(home, fitted.spellings, fitted.accept_score, settings)
    spellings, score = (
        ", ".join(fitted.spellings) or "-",
        fitted.accept_score or judge.rules.wake.acoustic.accept_score,
    )
    show(
        tr(
            f"Saved in learned.yaml. New spellings: {spellings}. Threshold: {score}.",
            f"learned.yaml に保存しました。新しい表記: {spellings}、しきい値: {score}",
        )
    )


def _settings() -> Settings:
    return load_settings(Home.from_environment()).settings


def _chosen(settings: Settings, names: list[str] | None) -> list[SpeechConfig]:
    speech = settings.config.speech
    return [
        replace(speech, model=str(Path(name).absolute()) if Path(name).is_file() else name)
        for name in names or [speech.model]
    ]


def _from_microphone(config: Config) -> Iterator["Speech"]:
    from jarvis_fsm.audio.microphone import Microphone
    from jarvis_fsm.audio.voice import VoiceDetector

    blocks: queue.Queue[Samples] = queue.Queue()
    detector, give_up = VoiceDetector(config.voice), time.monotonic() + _PATIENCE_SECONDS
    with closing(Microphone(config.microphone.device, blocks.put)) as microphone, suppress(queue.Empty):
        while time.monotonic() < give_up:
            for speech in detector.feed(microphone.resample(blocks.get(timeout=_PATIENCE_SECONDS))):
                yield speech
                give_up = time.monotonic() + _PATIENCE_SECONDS
    raise JarvisError(
        Text(
            "Nothing more was heard, so nothing was saved. Check the microphone.",
            "音声が聞こえないため保存しませんでした。マイクを確認してください。",
        ),
        ErrorCode.NOTHING_HEARD,
    )
