"""The backlog and its worker, with a decoder that takes as long as the test says."""

import asyncio
import threading
from contextlib import asynccontextmanager
from datetime import timedelta

import numpy as np

from jarvis_fsm.audio.segmenter import Speech
from jarvis_fsm.core.events import Heard, SpeechLost
from jarvis_fsm.daemon.inputs import transcriber as module
from jarvis_fsm.daemon.inputs.backlog import Backlog, Clip
from jarvis_fsm.speech.whisper import Transcription
from tests.support.room import START, changed, tokyo_settings

SETTINGS = changed(tokyo_settings(), "config.speech.model", "small")


class Decoder:
    asks_decoder = is_alive = True

    config = SETTINGS.config.speech

    def __init__(self):
        self.decoded, self.free = [], threading.Event()

    def start(self):
        pass

    close = start

    def transcribe(self, samples, judge, has_time):
        self.decoded.append(len(samples))
        self.free.wait()
        return Transcription(f"{len(samples)}秒の発話")


class Sink:
    settings, paused = SETTINGS, False

    def __init__(self):
        self.events, self.alerts = [], []
        self.submit = self.events.append

    def keep(self, restarter):
        pass

    def alert(self, topic, text):
        self.alerts += [text.en] if text else []

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def clip(start, seconds, early=False):
    speech = Speech(np.zeros(seconds), start, start + seconds, cut=False, early=early)
    return Clip(speech, START + timedelta(seconds=start), START + timedelta(seconds=start + seconds), "mic")


async def until(probe):
    async with asyncio.timeout(30):
        while not probe():  # noqa: ASYNC110
            await asyncio.sleep(0.001)


@asynccontextmanager
async def transcribing(monkeypatch):
    sink, decoder = Sink(), Decoder()
    monkeypatch.setattr(module, "Whisper", lambda config: decoder)
    transcriber = module.Transcriber(sink)
    await transcriber.load()
    running = asyncio.create_task(transcriber.run())
    yield transcriber, sink, decoder
    running.cancel()


def test_a_slow_decoder_costs_the_oldest_speech_and_says_so(monkeypatch):
    async def scenario():
        async with transcribing(monkeypatch) as (transcriber, sink, decoder):
            transcriber.add(clip(0, 8))
            await until(lambda: decoder.decoded)
            for index in range(1, 100):
                transcriber.add(clip(index * 8, 8))
            decoder.free.set()
            await until(lambda: transcriber.backlog.oldest is None)
            return sink

    sink = asyncio.run(scenario())
    assert (len(sink.of(Heard)), len(sink.of(SpeechLost))) == (1 + 120 // 8, 99 - 120 // 8)
    assert sink.of(Heard)[-1].utterance.end == START + timedelta(seconds=800)
    assert "Set speech.model to base" in sink.alerts[0]


def test_an_early_decode_is_used_if_the_speech_had_ended_and_dropped_if_it_went_on(monkeypatch):
    async def scenario():
        async with transcribing(monkeypatch) as (transcriber, sink, decoder):
            decoder.free.set()
            for count, early in enumerate((clip(0, 1, early=True), clip(0, 3, early=True)), 1):
                transcriber.add(early)
                await until(lambda count=count: len(decoder.decoded) == count)
            transcriber.add(clip(0, 3))
            await until(lambda: sink.of(Heard))
            return [event.utterance.text for event in sink.of(Heard)], decoder.decoded

    assert asyncio.run(scenario()) == (["3秒の発話"], [1, 3])


def test_lost_speech_is_marked_in_the_transcript_that_the_agent_reads(room):
    room.send(SpeechLost(START - timedelta(seconds=8), START, "mic"))
    room.call()
    assert "[8秒分の発話を聞き逃しました]" in room.prompt


def test_a_second_search_is_spared_when_other_speech_waits_or_the_speaker_goes_on():
    async def scenario():
        backlog = Backlog()
        backlog.add(clip(0, 2, early=True), 120)
        early = await backlog.take()
        assert backlog.has_time_for(early)
        backlog.speech_resumed("mic")
        assert not backlog.has_time_for(early)
        backlog.add(clip(0, 4), 120)
        whole = await backlog.take()
        assert backlog.has_time_for(whole)
        backlog.add(clip(5, 2), 120)
        assert not backlog.has_time_for(whole)

    asyncio.run(scenario())
