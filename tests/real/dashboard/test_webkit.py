"""The main paths in WebKit, the engine of Safari. Playwright cannot drive a system's own build, so Selenium does."""

import os
import shutil
import subprocess

import pytest
from selenium.webdriver import ActionChains, Keys, WebKitGTK
from selenium.webdriver.common.by import By
from selenium.webdriver.webkitgtk.service import Service

from tests.support.install import eventually, python
from tests.support.past_meetings import HALF_PRICE, start_with_a_meeting, store_meeting

pytestmark = [pytest.mark.real, pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")]

GROWING_LIST = python("""
import os, time
print("- one", flush=True)
while not os.path.exists(os.path.expanduser("~/go on")): time.sleep(0.02)
print("- two\\n- three\\n- four", flush=True)
time.sleep(600)
""")
WATCH_FOR_ERRORS = """
window.errors = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(kind, (event) => errors.push(String(event.message ?? event.reason ?? event.violatedDirective)));
"""
IS_IN_SIGHT = """
const node = document.querySelector(arguments[0]);
const box = node?.getBoundingClientRect();
return node?.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
"""


class Page:
    """Finds by CSS selector, and waits."""

    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script

    def sign_in(self, jarvis):
        self.driver.get(jarvis.state()["dashboard_url"])
        self.run(WATCH_FOR_ERRORS)
        self.until_in_sight("#modes button")

    def texts(self, selector):
        return self.run(
            "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)", selector
        )

    def until_text(self, selector, text):
        eventually(lambda: any(text in found for found in self.texts(selector)))

    def until_in_sight(self, selector):
        eventually(lambda: self.run(IS_IN_SIGHT, selector))

    def find(self, selector):
        return eventually(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector))[0]

    def click(self, selector):
        eventually(self.find(selector).is_displayed)
        self.find(selector).click()

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()


@pytest.fixture(scope="module")
def display():
    if not (shutil.which("Xvfb") and shutil.which("WebKitWebDriver")):
        pytest.skip("needs webkit2gtk-driver and xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def page(display, jarvis):
    environment = {"DISPLAY": display, "HOME": str(jarvis.user), "PATH": os.defpath, "LANG": "C.UTF-8"}
    with WebKitGTK(service=Service(shutil.which("WebKitWebDriver"), env=environment)) as driver:
        yield Page(driver)
        assert driver.execute_script("return errors") == []


def test_a_call_streams_and_is_retracted_by_a_held_press_and_the_talk_is_hidden(jarvis, page):
    jarvis.use_agent(GROWING_LIST)
    jarvis.start()
    page.sign_in(jarvis)
    assert "token" not in page.driver.current_url
    jarvis.say("ジャービス、数えて")
    page.until_text(".card[data-state=running] li", "one")

    jarvis.say("まだ続いています")
    page.until_text("#lines", "まだ続いています")
    ActionChains(page.driver, duration=0).click_and_hold(page.find(".card button:last-child")).perform()
    (jarvis.user / "go on").touch()
    eventually(lambda: "four" in jarvis.state()["fires"][0]["answer"])
    ActionChains(page.driver).release().perform()
    page.until_text(".card[data-state=retracted]", "was not called")

    page.type("/", "count again", Keys.ENTER)
    page.until_text(".card h3", "count again")
    page.type("h")
    page.until_in_sight("#curtain")
    assert "count again" not in page.find("body").text
    page.type("h")
    page.until_in_sight(".card h3")


def test_a_meeting_is_opened_read_at_a_cited_time_and_renamed_and_a_file_is_imported(jarvis, page):
    meeting = start_with_a_meeting(jarvis)
    for days in range(1, 20):
        store_meeting(jarvis, f"{days}日前", days_earlier=days)
    page.sign_in(jarvis)
    page.click("[data-tab=meetings]")
    page.click(f"[data-meeting='{meeting}'] a")
    page.until_text("#meeting-tasks", "案内のメールを書く")
    page.until_text("#talk-time", "田中23 min")
    before = page.driver.current_url
    page.click("#meeting-minutes li a.time")
    cited = "#meeting-lines [aria-current]"
    page.until_in_sight(cited)
    page.until_text(cited, HALF_PRICE)

    page.click("[data-tab=tasks]")
    page.until_in_sight("#open-tasks li")
    page.click("[data-tab=meetings]")
    page.until_in_sight(cited)
    for _ in range(3):
        left = page.driver.current_url
        page.driver.back()
        eventually(lambda left=left: page.driver.current_url != left)
    assert page.driver.current_url == before
    page.until_in_sight("#meeting-lines li")

    page.click("#meeting-head button:nth-of-type(2)")
    page.type("Prices", Keys.ENTER)
    page.until_text("h2.title", "Prices")

    page.click("a.back")
    page.click("#meeting-list li:last-child a")
    page.until_text("h2.title", "19日前")
    page.driver.back()
    page.until_in_sight("#meeting-list li:last-child")
    page.find("#files").send_keys(str(jarvis.transcript(("09:00:00", "採用の面接は来月です。"))))
    eventually(lambda: page.texts("#imports [data-state=done]"), 180)  # it is read at the lowest priority
    page.click("#imports [data-state=done] a")
    page.until_text("#meeting-lines", "採用の面接は来月です。")
