"""Where things are in a Jarvis home folder."""

import os
from dataclasses import dataclass
from pathlib import Path

UPGRADE_BACKUP = "before-upgrade.zip"  # in `data/`


@dataclass(frozen=True, slots=True)
class Home:
    root: Path

    @classmethod
    def from_environment(cls) -> "Home":
        return cls(Path(os.environ.get("JARVIS_HOME") or "~/.jarvis-fsm").expanduser().absolute())

    def make_private(self) -> None:
        self.data.mkdir(parents=True, exist_ok=True)
        self.root.chmod(0o700)

    @property
    def rules(self) -> Path:
        return self.root / "rules"

    @property
    def config(self) -> Path:
        return self.root / "config"

    @property
    def schemas(self) -> Path:
        return self.root / "schemas"

    @property
    def cache(self) -> Path:
        return self.root / "cache"

    @property
    def data(self) -> Path:
        return self.root / "data"

    @property
    def database(self) -> Path:
        return self.data / "jarvis.db"

    @property
    def upgrade_backup(self) -> Path:
        """The home as it was before the store's last migration. It lasts until some talk is erased."""
        return self.data / UPGRADE_BACKUP

    @property
    def ng_patterns(self) -> Path:
        return self.data / "wake_word_learning" / "ng_patterns.md"

    @property
    def last_good(self) -> Path:
        return self.data / "last_good"

    @property
    def installed_defaults(self) -> Path:
        return self.data / "installed_defaults.json"

    @property
    def log(self) -> Path:
        return self.root / "logs" / "jarvis.log"

    @property
    def lock(self) -> Path:
        return self.root / "run" / "lock"

    @property
    def address(self) -> Path:
        return self.root / "run" / "address.json"

    @property
    def unfinished_run(self) -> Path:
        """A marker file that a daemon makes as it starts and removes as it stops, so a crash leaves it behind."""
        return self.root / "run" / "unfinished"

    @property
    def failed_download(self) -> Path:
        """Says which meaning model last failed to download, and when."""
        return self.root / "run" / "failed_download.json"

    @property
    def token(self) -> Path:
        return self.root / "run" / "token"
