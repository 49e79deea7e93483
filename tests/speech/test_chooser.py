"""`speech.model: auto` on a real cache folder, with the machine's speed and the hub's answers given as data."""

import asyncio
import threading
from contextlib import asynccontextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest
from loguru import logger

from jarvis_fsm.daemon.inputs.model_keeper import ModelKeeper
from jarvis_fsm.daemon.restarting import Restarter
from jarvis_fsm.model.text import JarvisError, Text
from jarvis_fsm.settings.defaults import install_defaults
from jarvis_fsm.settings.load import load
from jarvis_fsm.settings.needs import Need
from jarvis_fsm.speech import download, stopwatch
from jarvis_fsm.speech.choice import BEST
from jarvis_fsm.speech.chooser import Chooser
from jarvis_fsm.speech.engines import engines
from jarvis_fsm.speech.models import Model, timings_for
from jarvis_fsm.system.threads import in_thread
from tests.support.install import DATA
from tests.support.room import changed, tokyo_settings

SETTINGS = changed(tokyo_settings(), "config.speech.engine", "whisper_cpp")
CONFIG = SETTINGS.config.speech
FAST, SLOW = {"small": 0.1, BEST: 0.6}, {"small": 1.2, BEST: 8}


class World:
    """`done` lists the downloads, timings and messages in order."""

    def __init__(self):
        self.seconds, self.refused, self.is_idle, self.done = FAST, set(), True, []

    def put_on_disk(self, name):
        path = Model(replace(CONFIG, model=name)).path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()

    def download(self, model):
        self.done.append(f"fetch {model.name}")
        if model.name in self.refused:
            raise JarvisError(Text(f"No {model.name}.", ""))
        self.put_on_disk(model.name)

    def time_model(self, config, judge):
        self.done.append(f"time {config.model}")
        return stopwatch.Lap(self.seconds[config.model], 3, "")

    @property
    def work(self):
        return [step for step in self.done if step.startswith(("fetch", "time"))]


@pytest.fixture
def cache(monkeypatch, tmp_path):
    monkeypatch.setenv("JARVIS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))


@pytest.fixture
def world(monkeypatch, cache):
    world = World()
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=2**34, available=2**33))
    monkeypatch.setattr(Model, "check", lambda *_, **__: None)
    monkeypatch.setattr(download, "check_reachable", lambda model: None)
    monkeypatch.setattr(download, "download", world.download)
    monkeypatch.setattr(download, "download_in_child", lambda config: world.download(Model(config)))
    monkeypatch.setattr(stopwatch, "time_model", world.time_model)
    monkeypatch.setattr(stopwatch, "is_fair_moment", lambda config: world.is_idle)
    handler = logger.add(lambda message: world.done.append(message.record["message"]), level="INFO")
    yield world
    logger.remove(handler)


def listens_with(settings=SETTINGS, **options):
    return Chooser().for_listening(settings, **options).model


def test_a_slow_machine_is_timed_once_and_never_fetches_turbo(world):
    world.seconds = SLOW
    assert [listens_with(), listens_with()] == ["small", "small"]
    assert world.work == ["fetch small", "time small"]
    assert world.done[-1].startswith(f"Speech model: small. {BEST} would take about")


def test_a_fast_machine_is_told_of_turbo_before_the_download_and_times_it_after(world):
    assert [listens_with(), listens_with(), Model(CONFIG).name] == [BEST] * 3
    assert world.work == ["fetch small", "time small", f"fetch {BEST}", f"time {BEST}"]
    assert world.done[world.done.index(f"fetch {BEST}") - 1].startswith(f"Speech model: {BEST}.")


def test_turbo_that_is_slower_than_its_estimate_is_given_up(world):
    world.seconds = FAST | {BEST: 3}
    assert listens_with() == "small"
    assert world.done[-1] == f"Speech model: small. {BEST} takes 3.0 s a call here."


def test_a_busy_moment_is_not_remembered(world):
    world.is_idle = False
    assert (listens_with(), world.work) == ("small", ["fetch small"])
    world.is_idle = True
    assert listens_with() == BEST


def test_a_timing_that_other_work_cut_into_is_dropped(world, monkeypatch):
    moments = iter([True, False])
    monkeypatch.setattr(stopwatch, "is_fair_moment", lambda config: next(moments))
    assert (listens_with(), timings_for(CONFIG).read()) == ("small", {})


def test_timings_hold_for_one_number_of_threads(world):
    world.seconds = SLOW
    for threads in (0, 1, 0):
        listens_with(changed(SETTINGS, "config.speech.threads", threads))
    assert world.work.count("time small") == 2


@pytest.mark.parametrize("damage", [b"", b"\xff", b"[]", b'{"a": {"small": [{"seconds": "soon"}]}}'])
def test_a_damaged_file_of_timings_is_made_again(world, damage):
    listens_with()
    timings_for(CONFIG).path.write_bytes(damage)
    assert Model(CONFIG).name == "small"
    assert listens_with() == BEST


def test_a_named_model_is_kept_and_nothing_is_timed(world):
    settings = changed(SETTINGS, "config.speech.model", "base")
    assert (listens_with(settings), Chooser().for_import(settings.config.speech).model) == ("base", "base")
    assert world.done == []


def test_an_import_takes_turbo_however_slow_and_waits_longer_for_it(world):
    world.seconds = SLOW
    config = Chooser().for_import(CONFIG)
    assert (config.model, world.work) == (BEST, [f"fetch {BEST}"])
    assert config.timeout_seconds > CONFIG.timeout_seconds
    assert config.quick_window == config.smallest_window > CONFIG.smallest_window
    assert listens_with() == "small"


def test_a_failed_download_is_reported_and_tried_once_for_all_the_files(world):
    world.refused, chooser = {BEST}, Chooser()
    assert [chooser.for_import(CONFIG).model for _ in range(3)] == ["small"] * 3
    assert world.work == [f"fetch {BEST}", "fetch small"]
    assert world.done.count(f"No {BEST}. Going on with small.") == 1


def test_a_failed_download_is_tried_again_later(world, frozen):
    world.refused, chooser = {BEST}, Chooser()
    assert chooser.for_listening(SETTINGS).model == "small"
    world.refused = set()
    frozen.tick(CONFIG.retry_seconds + 1)
    assert chooser.for_listening(SETTINGS).model == BEST


def test_any_model_on_disk_stands_in_for_small(world):
    world.put_on_disk("base")
    assert (listens_with(at_once=True), world.work) == ("base", [])
    world.refused = {"small"}
    assert (listens_with(), world.done[-1]) == ("base", "No small. Going on with base.")


def test_so_does_the_model_of_the_engine_that_was_in_use_before(world, monkeypatch):
    monkeypatch.setattr(engines()["ctranslate2"], "takes", lambda model: True)
    monkeypatch.setattr(engines()["ctranslate2"], "speed", 2)
    world.put_on_disk("small")
    world.refused = {"small"}
    config = Chooser().for_listening(tokyo_settings())
    assert (config.model, config.engine) == ("small", "whisper_cpp")
    assert world.done[-1] == "No small. Going on with small (whisper_cpp)."


def test_the_room_is_heard_with_small_until_turbo_is_fetched_and_timed_in_silence(world, monkeypatch):
    began, may_end = threading.Event(), threading.Event()

    def slow_download(config):
        if config.model == BEST:
            began.set()
            may_end.wait()
        world.download(Model(config))

    monkeypatch.setattr(download, "download_in_child", slow_download)

    async def scenario():
        keeper = ModelKeeper(SimpleNamespace(settings=SETTINGS))

        @asynccontextmanager
        async def start(settings):
            yield SimpleNamespace(config=await keeper.to_start_with(settings))

        keeper.watch(whisper := Restarter(Need.WHISPER, start, SETTINGS))
        await whisper.start()
        restarting, improving = asyncio.create_task(whisper.run()), asyncio.create_task(keeper.improve())
        assert await in_thread(lambda: began.wait(30))
        async with whisper.use() as worker:
            assert worker.config.model == "small"
        keeper.note_speech()
        may_end.set()
        await improving
        assert (keeper.in_use, world.work[-1]) == ("small", f"fetch {BEST}")

        monkeypatch.setattr("jarvis_fsm.daemon.inputs.model_keeper._QUIET_SECONDS", -1)
        await keeper.improve()
        async with asyncio.timeout(30):
            while keeper.in_use != BEST:  # noqa: ASYNC110
                await asyncio.sleep(0.001)
        restarting.cancel()

    asyncio.run(scenario())


def test_a_download_in_a_child_reports_its_cause_and_size(cache):
    with pytest.raises(JarvisError, match=f"Cannot fetch the speech model openai/whisper-{BEST}, 1,618 MB"):
        download.download_in_child(replace(CONFIG, model=BEST))


def test_an_import_with_no_network_and_no_model_fails_in_one_line(jarvis):
    assert "Cannot fetch the speech model" in jarvis.fails("import", DATA / "speech/call.ogg")


def test_an_earlier_home_keeps_a_model_that_its_owner_wrote(jarvis):
    jarvis.write("config/jarvis.yaml", "speech:\n  model: small\n")
    install_defaults(jarvis.home)
    assert load(jarvis.home).settings.config.speech.model == "small"
