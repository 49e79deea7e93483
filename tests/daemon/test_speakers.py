"""Speakers at a microphone, with the real core. The sound is made up: each sample is a second, and says whose it is."""

import asyncio
from dataclasses import replace
from datetime import timedelta
from itertools import groupby
from types import SimpleNamespace

import numpy as np
import pytest

from jarvis_fsm.audio.segmenter import Speech
from jarvis_fsm.core import events
from jarvis_fsm.core.meetings.finding import labels_in_use
from jarvis_fsm.daemon.inputs import speakers as speakers_module
from jarvis_fsm.daemon.inputs.backlog import Clip
from jarvis_fsm.daemon.inputs.transcriber import Transcriber
from jarvis_fsm.model.states import Mode
from jarvis_fsm.speech.speakers.turns import Turn
from jarvis_fsm.speech.whisper import Transcription
from tests.support.voices import voiceprint

A, B, C = range(3)


class Model:
    is_on, problem = True, None

    def __init__(self, config):
        self.config, self.heard = config, []

    def turns(self, speech, settings, split):
        self.heard.append(len(speech.samples))
        turns, at = [], speech.start_seconds
        for person, run in groupby(speech.samples):
            seconds = len(samples := np.array(list(run)))
            turns.append(Turn(Speech(samples, at, at + seconds, cut=False), voiceprint(person)))
            at += seconds
        return turns


class Table:
    """People round a microphone, and the sink that their talk goes to."""

    def __init__(self, room):
        self.room, self.is_busy = room, False
        self.restart()

    def restart(self):
        self._observers = []
        self.transcriber = Transcriber(self)
        self.transcriber._transcribe = self._write_down
        self.speakers = self.transcriber.speakers

    settings = property(lambda self: self.room.orchestrator.settings)
    paused = property(lambda self: self.room.orchestrator.paused)
    history = property(lambda self: self.room.orchestrator.history)

    def observe(self, observer):
        self._observers.append(observer)

    def labels_in_use(self, at):
        return labels_in_use(self.history, self.settings.rules, at)

    def submit(self, event):
        effects = self.room.send(event)
        for observer in self._observers:
            observer(effects)

    def alert(self, topic, text):
        pass

    async def _write_down(self, clip):
        return Transcription(f"{len(clip.speech.samples)}秒の部分です")

    def say(self, *seconds, text="資料を確認しておきます", label=None, meanwhile=lambda: None):
        """The speakers of the lines that this makes."""

        async def speak():
            speech = Speech(np.array(seconds), 0, len(seconds), cut=False)
            opening = replace(speech, samples=speech.samples[:1])
            segmenter = SimpleNamespace(
                speaking_since_seconds=0, position_seconds=1, in_pause=False, so_far=lambda: opening
            )
            self.speakers.listen_ahead("mic", segmenter)
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
            self.room.wait(seconds=len(seconds) + 1)
            meanwhile()
            clip = Clip(speech, start, start + timedelta(seconds=len(seconds)), "mic", label)
            await self.transcriber._deliver(clip, Transcription(text))

        start = self.room.now
        asyncio.run(speak())
        self.lines = [line.utterance for line in self.history.lines_between(start, self.room.now)]
        return [line.speaker for line in self.lines]

    def meet(self):
        assert [self.say(person, person) for person in (A, B, A, B, A)] == [["話者1"], ["話者2"]] * 2 + [
            ["話者1"]
        ]


@pytest.fixture
def table(room, monkeypatch):
    monkeypatch.setattr(speakers_module, "SpeakerModel", Model)
    return Table(room)


def test_an_utterance_is_split_where_the_speaker_changes(table):
    assert table.say(A, A, B, B, B) == ["話者1", "話者2"]
    first, second = table.lines
    assert (first.text, second.text, first.end) == ("2秒の部分です", "3秒の部分です", second.start)


def test_splitting_gives_way_to_speech_that_is_waiting(table):
    table.meet()
    waiting = Clip(Speech(np.zeros(1), 9, 10, cut=False), table.room.now, table.room.now, "mic")
    assert table.say(A, A, B, B, B, meanwhile=lambda: table.transcriber.add(waiting)) == ["話者2"]


def test_a_call_is_kept_whole_and_waits_for_no_voiceprint(table):
    table.meet()
    table.speakers.model.heard.clear()
    assert table.say(B, A, A, text="ジャービス、納期を教えて") == ["話者2"]
    assert (table.room.fire.request, table.speakers.model.heard) == ("納期を教えて", [1])


def test_a_bare_name_waits_for_the_same_voice(table):
    table.meet()
    assert table.say(A, text="ジャービス") + table.say(B, B, A, text="資料を送って") == ["話者1", "話者2"]
    assert table.say(A, A, text="納期を教えて") == ["話者1"]
    assert table.room.fire.request == "納期を教えて"


def test_stock_phrases_are_nobodys_voice(table):
    assert table.say(C, C, text="ご視聴ありがとうございました") == []
    assert not table.speakers.labels


def test_asking_for_meeting_mode_spends_no_label_of_the_meeting_that_it_begins(table):
    assert table.say(A, A, text="ジャービス、会議モード") + table.say(A, A) == [None, "話者1"]


def test_each_of_two_inputs_numbers_its_own_voices(table):
    turns = (A, "室内"), (B, "通話"), (C, "通話"), (A, "室内"), (B, "通話")
    assert [table.say(person, label=label)[0] for person, label in turns] == [
        "室内",
        "通話",
        "通話2",
        "室内",
        "通話",
    ]


def test_a_name_holds_and_a_restart_hands_no_used_label_to_another_person(table):
    table.meet()
    table.submit(events.RenameSpeaker("last", "話者1", "田中"))
    assert table.say(A) == ["田中"]
    table.restart()
    assert table.say(C) == ["話者3"]


def test_nor_does_a_restart_before_the_talk_has_become_a_meeting(table):
    table.say(A)
    table.restart()
    assert table.say(B) == ["話者2"]


@pytest.mark.parametrize(
    "end",
    [lambda table: table.room.wait(minutes=16), lambda table: table.submit(events.ChooseMode(Mode.MEETING))],
)
def test_the_next_meeting_knows_no_voice_of_the_last(table, end):
    table.meet()
    end(table)
    assert table.say(B) == ["話者1"]
    assert len(table.speakers.labels) == 1


def test_a_gap_drops_the_voices_though_nobody_speaks_again(table):
    async def scenario():
        table.speakers.attribute(said, voiceprint(A))
        assert table.speakers.labels
        table.room.wait(minutes=16)  # the loop's clock is frozen too
        for _ in range(2):
            await asyncio.sleep(0)

    said = events.Utterance("はい", table.room.now, table.room.now, "mic")
    asyncio.run(scenario())
    assert not table.speakers.labels


@pytest.mark.parametrize(
    "event", [lambda now: events.Pause(True), lambda now: events.Forget(now - timedelta(seconds=3), now)]
)
def test_pausing_or_forgetting_drops_the_voices_and_speech_in_flight_leaves_none(table, event):
    table.meet()
    table.say(A, A, meanwhile=lambda: table.submit(event(table.room.now)))
    assert not table.speakers.labels
