"""Installing Spotter in a project for one host, and uninstalling it."""

import json
import shutil
from pathlib import Path

from jarvis_fsm.model.config import Settings
from jarvis_fsm.spotter.adapters import ADAPTERS, is_same_file
from jarvis_fsm.spotter.hook import CODEX_PROJECTS_FILE, DEADLINE_FILE
from jarvis_fsm.spotter.hooks_file import Before, HooksFile
from jarvis_fsm.spotter.host import Host
from jarvis_fsm.spotter.settings import rules_of
from jarvis_fsm.spotter.sources import Tool
from jarvis_fsm.spotter.store import SpotterStore, Watch
from jarvis_fsm.system.files import write_if_changed
from jarvis_fsm.system.home import Home


class Installation:
    """Projects may share a file of hooks: under Codex they all do, and under Claude Code through a link."""

    def __init__(self, home: Home, store: SpotterStore, project: Path, host: Host) -> None:
        self.home, self.store, self.project, self.host = home, store, project, host
        self.file = HooksFile(project, host, home)

    @property
    def watches(self) -> list[Watch]:
        """More than one if it was installed under several values of CODEX_HOME."""
        return [watch for watch in self.store.watches(self.host) if watch.project == self.project]

    @property
    def is_installed(self) -> bool:
        return bool(self.watches) and self.file.is_installed()

    @property
    def tools(self) -> tuple[Tool, ...]:
        return self.store.catalogue(self.project, self.host).tools

    def install(self) -> None:
        earlier = [
            watch.before
            for watch in self._sharing(self.file.path)
            if HooksFile(watch.project, self.host, self.home, watch.file).is_installed()
        ]
        before = earlier[0] if earlier else Before() if self.file.is_installed() else self.file.before()
        self.file.install(self.home)
        for watch in self._sharing(self.file.path):
            self.store.add_project(watch.project, before, self.host, watch.file)
        self.store.add_project(self.project, before, self.host, self.file.path)

    def uninstall(self) -> None:
        """The hooks stay for as long as another project runs the same ones."""
        for path, before in ({watch.file: watch.before for watch in self.watches} or self._strays()).items():
            others = (watch.project for watch in self._sharing(path) if watch.project != self.project)
            if not any(other.is_dir() and self._runs_the_same_hooks(other) for other in others):
                HooksFile(self.project, self.host, self.home, path).uninstall(before)
        self.store.remove_project(self.project, self.host)

    def _strays(self) -> dict[Path, Before]:
        """Hooks may outlive their record, or the project that they were installed for."""
        return {self.file.path: next((watch.before for watch in self._sharing(self.file.path)), Before())}

    def _sharing(self, path: Path) -> list[Watch]:
        return [watch for watch in self.store.watches(self.host) if is_same_file(watch.file, path)]

    def _runs_the_same_hooks(self, other: Path) -> bool:
        arguments = ADAPTERS[self.host].hook_arguments
        return arguments(self.home.root, other) == arguments(self.home.root, self.project)


def usual_hosts() -> list[Host]:
    """Those that `install` takes when it is given none."""
    return [Host.CLAUDE, *([Host.CODEX] if shutil.which(Host.CODEX) else [])]


def brief_hook(home: Home, store: SpotterStore, settings: Settings) -> None:
    """Write down what the hook must know, where it can be read without YAML, SQLite or the daemon."""
    projects = sorted({str(watch.project) for watch in store.watches(Host.CODEX)})
    write_if_changed(home.root / CODEX_PROJECTS_FILE, json.dumps(projects))
    write_if_changed(home.root / DEADLINE_FILE, str(rules_of(settings).deadline_seconds))
