import os

import pytest
from freezegun import freeze_time
from hypothesis import settings
from loguru import logger

from tests.support.install import Install
from tests.support.room import START, Room
from tests.support.stand_in_mac import StandInMac

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("long", settings.get_profile("seeded"), max_examples=5000)  # for `make test-long`
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Nothing may skip in CI: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def _english(monkeypatch):
    monkeypatch.setenv("JARVIS_LANG", "en")


@pytest.fixture(autouse=True)
def _logging():
    """An earlier test's `Jarvis` may have turned it off."""
    logger.enable("jarvis_fsm")


@pytest.fixture(autouse=True)
def _no_models(request, monkeypatch, tmp_path_factory):
    """Only a `real` test sees the developer's models, or may download one."""
    if not request.node.get_closest_marker("real"):
        monkeypatch.setenv("JARVIS_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))
        monkeypatch.setenv("HF_HUB_OFFLINE", "1")


@pytest.fixture
def frozen():
    with freeze_time(START) as clock:
        yield clock


@pytest.fixture
def room(frozen):
    """An orchestrator on a real store, in frozen time."""
    with Room(frozen) as room:
        yield room


@pytest.fixture
def jarvis(tmp_path):
    """The `jarvis` command, with a scratch home and no `claude` on its PATH."""
    with Install(tmp_path) as install:
        yield install


@pytest.fixture
def mac(jarvis, monkeypatch):
    """This process in the home of `jarvis`, on a Mac whose devices and programs are stand-ins."""
    return StandInMac(jarvis, monkeypatch)
