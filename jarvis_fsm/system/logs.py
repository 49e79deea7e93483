"""Logging: plain messages on stderr, and everything in a rotating file. Neither ever holds talk."""

import faulthandler
import logging
import os
import sys
from logging.handlers import RotatingFileHandler
from pathlib import Path

from loguru import logger

from jarvis_fsm.model.text import without_controls


class _ToLoguru(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        logger.opt(exception=record.exc_info).debug("{}: {}", record.name, record.getMessage())


class _QuietFile(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802 - the standard library's name
        """A full disk is reported once, as an alert, and not again for every line."""


def log_to_terminal() -> None:
    logger.remove()
    # A message may quote a file's name, a title or an agent's error.
    logger.configure(patcher=lambda record: record.update({"message": without_controls(record["message"])}))
    # `diagnose` would print the values of variables, and with them the talk.
    logger.add(sys.stderr, level="INFO", format="{message}", diagnose=False)
    logging.basicConfig(handlers=[_ToLoguru()], level=logging.WARNING, force=True)


def log_to_file(path: Path, largest_bytes: int = 5_000_000) -> int:
    path.parent.mkdir(parents=True, exist_ok=True)
    file = _QuietFile(path, maxBytes=largest_bytes, backupCount=5, encoding="utf-8", errors="replace")
    return logger.add(
        file,
        level="DEBUG",
        format="{time:YYYY-MM-DD HH:mm:ss.SSS} {level} {message}",
        backtrace=False,
        diagnose=False,
    )


def log_native_crashes(path: Path) -> None:
    """A segfault leaves each thread's stack, which holds no values."""
    faulthandler.enable(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600))
