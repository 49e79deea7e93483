"""Running some work in a process that is killed, or whose disk fills. It is forked, so it starts at no cost."""

import multiprocessing
import resource
import sqlite3
import threading
import time
import traceback
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from loguru import logger

from jarvis_fsm.model.text import JarvisError

_PATIENCE_SECONDS = 120  # which only ends a test that has already failed
_FORKING = multiprocessing.get_context("fork")


@dataclass(frozen=True)
class End:
    seconds: float  # spent in the window
    was_cut: bool  # by the kill inside the window, or by an error about the disk
    is_done: bool


def run(work, *, kill_after=None, file_bytes=None, full_seconds=0):
    """Calls `work(window)`, which does what matters inside `with window():`.

    SIGKILL comes `kill_after` seconds into the window, unless that has closed. With `file_bytes`, the kernel lets no
    file grow past that size for the first `full_seconds` of the window.
    """
    ours, theirs = _FORKING.Pipe(duplex=False)
    child = _FORKING.Process(target=_live, args=(work, theirs, file_bytes, full_seconds))
    child.start()
    theirs.close()
    try:
        assert (word := _next(ours)) == "opened", word
        began = time.monotonic()
        if killed := kill_after is not None and not ours.poll(kill_after):
            child.kill()
        words = [_next(ours)]
        seconds = time.monotonic() - began
        while words[-1]:
            words.append(_next(ours))
    finally:
        child.kill()
        child.join()
        ours.close()
    allowed = {"closed", "done", None} | ({"refused"} if file_bytes is not None else set())
    assert set(words) <= allowed, "\n".join(map(str, words))
    assert killed or words[-2:-1] in (["done"], ["refused"]), f"it died with {child.exitcode}"
    return End(seconds, was_cut="closed" not in words, is_done="done" in words)


def _next(pipe):
    assert pipe.poll(_PATIENCE_SECONDS), "it hangs"
    with suppress(EOFError):
        return pipe.recv()


def _live(work, pipe, file_bytes, full_seconds):
    _, most = usual = resource.getrlimit(resource.RLIMIT_FSIZE)

    def make_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)

    @contextmanager
    def window():
        pipe.send("opened")
        if file_bytes is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_bytes, most))
            threading.Timer(full_seconds, make_room).start()
        try:
            yield
        finally:
            make_room()
        pipe.send("closed")

    logger.remove()
    try:
        work(window)
        pipe.send("done")
    except (JarvisError, OSError, sqlite3.Error) as error:
        # A full disk must never be taken for damage, which is what the user is told of an SQLite error.
        is_about_the_disk = isinstance(error, OSError) or getattr(error, "code", None) == "cannot_write"
        pipe.send("refused" if is_about_the_disk and file_bytes is not None else traceback.format_exc())
    except BaseException:
        pipe.send(traceback.format_exc())
    pipe.close()
