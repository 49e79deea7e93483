"""Logging: plain messages on stderr, and everything in a rotating file. Neither ever holds talk."""

import logging
import sys
from pathlib import Path

from loguru import logger


class _ToLoguru(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        logger.opt(exception=record.exc_info).debug("{}: {}", record.name, record.getMessage())


def log_to_terminal() -> None:
    logger.remove()
    # `diagnose` would print the values of variables, and with them the talk.
    logger.add(sys.stderr, level="INFO", format="{message}", diagnose=False)
    logging.basicConfig(handlers=[_ToLoguru()], level=logging.WARNING, force=True)


def log_to_file(path: Path, rotation: str = "5 MB") -> int:
    return logger.add(
        path, level="DEBUG", rotation=rotation, retention=5, encoding="utf-8", backtrace=False, diagnose=False
    )
