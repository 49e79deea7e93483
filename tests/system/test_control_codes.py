"""Other people's text cannot drive a terminal."""

import json

from loguru import logger

from jarvis_fsm.core import events
from jarvis_fsm.system.logs import log_to_terminal
from jarvis_fsm.system.terminal import show, show_json, styled
from jarvis_fsm.transcripts.formats.one_per_line import parse_line
from tests.support.room import TOKYO

HOSTILE, PLAIN = "予\x1b[31m算\x9b\x07\r\x7fの\x1b話", "予算の話"


def test_they_are_removed_from_a_transcripts_words_and_speaker():
    entry = parse_line(json.dumps({"text": HOSTILE, "speaker": HOSTILE}), TOKYO)
    assert (entry.text, entry.speaker) == (PLAIN, PLAIN)


def test_they_are_removed_from_whatever_is_heard_or_typed(room):
    room.hear(HOSTILE, speaker=HOSTILE)
    room.send(events.Typed(HOSTILE))
    assert [line.utterance.labelled for line in room.store.latest_lines(2)] == [PLAIN, f"{PLAIN}: {PLAIN}"]


def test_nothing_that_is_printed_carries_them(capsys):
    show(HOSTILE)
    show(styled(HOSTILE).plain)
    log_to_terminal()
    logger.warning("{}", HOSTILE)
    logger.remove()
    show_json(HOSTILE)
    out, err = capsys.readouterr()
    *shown, as_json = out.splitlines()
    assert [*shown, err.strip()] == [PLAIN] * 3
    assert (as_json.isprintable(), json.loads(as_json)) == (True, HOSTILE)
