"""Real parts. `.ci/run` shows how to install each; only the model API is a stand-in."""

import ctypes.util
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from jarvis_fsm.speech.download import download
from jarvis_fsm.speech.models import Model
from tests.support.install import ROOT
from tests.support.model_api import ModelApi
from tests.support.pulse import VirtualMicrophone
from tests.support.room import tokyo_settings

expect.set_options(timeout=20_000)  # the limit only ends a test that has already failed


@pytest.fixture
def claude():
    """A private copy, never the one on the PATH."""
    program = ROOT / ".tools/node_modules/.bin/claude"
    if not program.exists():
        pytest.skip("needs `npm install --prefix .tools @anthropic-ai/claude-code`")
    return program


@pytest.fixture
def api(jarvis, claude):
    """The API behind the real `claude`, which `jarvis` is configured to use."""
    api = ModelApi()
    api.agent = {"command": [str(claude)], "env": api.env}
    jarvis.configure(agent=api.agent)
    yield api
    api.close()


@pytest.fixture(scope="session")
def default_model():
    model = Model(replace(tokyo_settings().config.speech, model="small"))
    download(model)
    return model


@pytest.fixture
def microphone(jarvis, default_model):
    if not (shutil.which("pulseaudio") and shutil.which("paplay") and ctypes.util.find_library("portaudio")):
        pytest.skip("needs libportaudio2, pulseaudio, pulseaudio-utils and libasound2-plugins")
    microphone = VirtualMicrophone()
    microphone.connect(jarvis)
    jarvis.use_shared_models()
    yield microphone
    microphone.close()


@pytest.fixture(scope="module")  # Playwright holds this thread's event loop for as long as it lives
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def dashboard(browser, jarvis):
    """Opens the running daemon's page, and fails the test on any script error or breach of the page's policy."""
    pages, errors = [], []

    def open_page(**options):
        page = browser.new_page(**{"locale": "en-US"} | options)
        page.on("pageerror", errors.append)
        page.on(
            "console",
            lambda message: "Content Security Policy" in message.text and errors.append(message.text),
        )
        page.goto(jarvis.state()["dashboard_url"])
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert errors == []
