"""What the speech benchmarks share: their arguments, and the labelled clips."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from jarvis_fsm.model.config import Settings
from jarvis_fsm.settings.load import default_settings


def parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--speech", type=json.loads, default={}, help='settings to try, as in {"quantization": "q8_0"}'
    )
    return parser


def settings_with(speech: dict[str, object]) -> Settings:
    """The model is small unless `speech` names another, so that every machine measures the same thing."""
    settings, speech = default_settings(), {"model": "small", **speech}
    return replace(
        settings, config=replace(settings.config, speech=replace(settings.config.speech, **speech))
    )


def labelled_clips(folder: Path) -> list[tuple[Path, str]]:
    records = map(json.loads, (folder / "clips.jsonl").read_text(encoding="utf-8").splitlines())
    return [(folder / record["file"], record["expect"]) for record in records]
