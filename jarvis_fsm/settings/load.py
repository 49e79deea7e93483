"""Loading a home's settings, with the last good version standing in for any file that is bad."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, tzinfo
from functools import cached_property, partial
from pathlib import Path, PurePath
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

import tzlocal

from jarvis_fsm import hearing
from jarvis_fsm.hearing.examples import example_faults
from jarvis_fsm.model.config import Config, Settings
from jarvis_fsm.model.text import Text
from jarvis_fsm.settings.build import build
from jarvis_fsm.settings.cache import CacheEntry
from jarvis_fsm.settings.defaults import (
    CONFIG,
    LEARNED,
    RULE_FIELDS,
    RULE_FILES,
    SYSTEM_PROMPT,
    WholeConfig,
    WholeRules,
)
from jarvis_fsm.settings.document import parse
from jarvis_fsm.settings.file_error import FileError
from jarvis_fsm.settings.losses import loss_error, lost_sections, present_text
from jarvis_fsm.settings.text_file import contents, read_text
from jarvis_fsm.system.encoding import detect_encoding
from jarvis_fsm.system.files import write_if_changed
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.language import local
from jarvis_fsm.system.shipped import default_text

T = TypeVar("T")

_PERSONA = "persona.md"
_NEVER_COPIED = (
    LEARNED,
    CONFIG,
)  # into the cache, once changed: one holds words from the talk, and the other secrets


@dataclass(frozen=True)
class Loaded:
    settings: Settings
    errors: tuple[FileError, ...]  # files whose last good version is in use
    texts: dict[str, str]  # what the settings were built from
    contents: dict[Path, bytes | None]  # of every file that was looked at, good or bad
    examples_pass: CacheEntry | None = field(default=None, compare=False, repr=False)

    @cached_property
    def warnings(self) -> list[Text]:
        """The examples that fail. Running them is slow, and those of untouched rules are known to pass."""
        is_untouched = all(self.texts.get(file) == default_text(file) for file in RULE_FILES)
        if is_untouched or (self.examples_pass and self.examples_pass.read(bool)):
            return []
        faults = self.run_examples()
        if self.examples_pass and not faults:
            self.examples_pass.write(True)
        return faults

    def run_examples(self) -> list[Text]:
        from jarvis_fsm.core.task_examples import task_example_faults  # slow to import

        judge = hearing.Judge(self.settings.rules)
        return example_faults(judge) + task_example_faults(judge)

    def keep_as_last_good(self, home: Home) -> None:
        """On a full disk the older copies stay, and whatever else is being written reports it."""
        with suppress(OSError):
            for file, text in self.texts.items():
                write_if_changed(home.last_good / file, text)


def load(home: Home, previous: Loaded | None = None, *, write_cache: bool = True) -> Loaded:
    """Raises `FileError` for a bad file that has no last good version, in `previous` or on disk."""
    is_set_up = home.installed_defaults.exists()
    return _Loader(home, previous.texts if previous else {}, write_cache and is_set_up).load()


def load_settings(home: Home) -> Loaded:
    """`load` for a command that writes nothing. It warns when a bad file's last good version is standing in."""
    from loguru import logger

    loaded = load(home, write_cache=False)
    for error in loaded.errors:
        logger.warning("{}", local(error.warning))
    return loaded


def default_settings() -> Settings:
    return _Loader(None).load().settings


@dataclass
class _Loader:
    home: Home | None
    previous: dict[str, str] = field(default_factory=dict)
    write_cache: bool = False
    contents: dict[Path, bytes | None] = field(default_factory=dict)
    errors: list[FileError] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    stale: set[str] = field(
        default_factory=set
    )  # the files whose last good version stands in, wholly or partly

    def load(self) -> Loaded:
        parts: dict[str, Any] = {}
        name = None
        for file, kind in RULE_FILES.items():  # wake.yaml comes first, and gives the name
            parts[RULE_FIELDS[file]] = self._file(file, partial(self._build, kind, file, name=name))
            name = parts["wake"].names.words[0]
        rules = WholeRules(**parts)
        config, persona = self._file(CONFIG, self._config)
        config = self._with_lost_sections(config)
        system_prompt = self._file(SYSTEM_PROMPT, _system_prompt).replace("{name}", rules.name)
        settings = Settings(
            rules, config, system_prompt, persona, _zone(config.timezone), CONFIG in self.stale
        )
        rule_texts = [text for file in RULE_FILES for text in (self.texts.get(file), default_text(file))]
        return Loaded(
            settings, tuple(self.errors), self.texts, self.contents, self._entry("examples", rule_texts)
        )

    def _entry(self, name: str, inputs: list[str | None]) -> CacheEntry | None:
        return CacheEntry(self.home.cache / name, inputs, self.write_cache) if self.home else None

    def _read(self, path: Path) -> str:
        def detect(data: bytes) -> str:
            entry = self._entry(f"encoding of {path.name}", [data.hex()])
            if entry is None:
                return detect_encoding(data)
            if (encoding := entry.read(str)) is None:
                entry.write(encoding := detect_encoding(data))
            return encoding

        return read_text(path, detect=detect)

    def _build(self, kind: type[T], file: str, path: str, text: str, name: str | None = None) -> T:
        default = default_text(file)
        entry = self._entry(PurePath(file).stem, [text, default, name])
        if entry is None or (file in _NEVER_COPIED and text != default):
            return build(kind, path, text, default, name)
        if (value := entry.read(kind)) is None:
            entry.write(value := build(kind, path, text, default, name))
        return value

    def _file(self, file: str, make: Callable[[str, str], T]) -> T:
        if self.home is None:
            return make(file, default_text(file))
        path = self.home.root / file
        self.contents[path] = contents(path)
        try:
            text = present_text(self.home, file, self._read)
            value = make(str(path), text)
        except FileError as error:
            try:
                text = self._last_good(self.home, file)
                value = make(str(path), text)
            except FileError:
                raise error from None
            self.errors.append(error)
            self.stale.add(file)
        self.texts[file] = text
        return value

    def _config(self, file: str, text: str) -> tuple[Config, str]:
        config = self._build(WholeConfig, CONFIG, file, text)
        if self.home is None:
            return config, ""
        config = _with_absolute_paths(config, self.home.config)
        if not config.persona:
            return config, ""
        path = Path(config.persona)
        self.contents[path] = contents(path)
        try:
            self.texts[_PERSONA] = self._read(path)
        except FileError as error:
            fault = FileError(
                file, parse(file, text).line_of(("persona",)), f"persona: {path}: " + error.cause
            )
            try:
                self.texts[_PERSONA] = self._last_good(self.home, _PERSONA)
            except FileError:
                raise fault from None
            self.errors.append(fault)
        return config, self.texts[_PERSONA]

    def _with_lost_sections(self, config: Config) -> Config:
        """The rest of the file applies, but the last good version stays the one that had those sections."""
        if self.home is None:
            return config
        file, text = str(self.home.root / CONFIG), self.texts[CONFIG]
        try:
            if (old_text := self._last_good(self.home, CONFIG)) == text:
                return config
            old = _with_absolute_paths(
                build(WholeConfig, file, old_text, default_text(CONFIG)), self.home.config
            )
        except FileError:
            return config
        if lost := lost_sections(config, old, parse(file, text), is_cut_short=old_text.startswith(text)):
            self.errors.append(loss_error(file, lost))
            self.stale.add(CONFIG)
            self.texts[CONFIG] = old_text
        return replace(config, **{name: getattr(old, name) for name in lost})

    def _last_good(self, home: Home, file: str) -> str:
        # Jarvis writes learned.yaml itself, and its copy on disk with it, so that copy is the newer.
        on_disk = home.last_good / file
        return (
            read_text(on_disk)
            if (file == LEARNED and on_disk.is_file()) or file not in self.previous
            else self.previous[file]
        )


def _system_prompt(file: str, text: str) -> str:
    if not text.strip():
        raise FileError(
            file, 1, Text("is empty; delete it to get the default", "空です。削除すると既定の内容に戻ります")
        )
    return text.strip()


def _with_absolute_paths(config: Config, folder: Path) -> Config:
    def absolute(path: str) -> str:
        return str(folder / Path(path).expanduser()) if path.startswith("~/") else str(folder / path)

    def model(name: str) -> str:
        is_path = name.startswith(("/", "~", ".")) or name.endswith(".bin") or (folder / name).exists()
        return absolute(name) if is_path else name

    program, *arguments = config.agent.command
    return replace(
        config,
        agent=replace(config.agent, command=(absolute(program) if "/" in program else program, *arguments)),
        speech=replace(config.speech, model=model(config.speech.model)),
        meaning=replace(config.meaning, model=model(config.meaning.model)),
        notes=replace(config.notes, folder=config.notes.folder and absolute(config.notes.folder)),
        speakers=replace(config.speakers, model=config.speakers.model and absolute(config.speakers.model)),
        persona=config.persona and absolute(config.persona),
    )


def _zone(name: str | None) -> tzinfo:
    if name:
        return ZoneInfo(name)
    time.tzset()  # the system's zone may have changed, and both the C library and tzlocal keep the old one
    try:
        return tzlocal.reload_localzone()
    except (KeyError, ValueError, OSError):  # TZ holds a POSIX rule such as JST-9
        return datetime.now().astimezone().tzinfo or UTC
