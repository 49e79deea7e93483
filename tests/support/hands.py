"""Working the page as a person does, which is more slowly than Playwright's own clicks."""

from contextlib import contextmanager

from playwright.sync_api import expect

PRESS_MILLISECONDS = 120


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def press(scope, name):
    button(scope, name).click(delay=PRESS_MILLISECONDS)


def open_tab(page, name):
    tab = page.locator("#tabs").get_by_role("link", name=name, exact=True)
    tab.click(delay=PRESS_MILLISECONDS)
    expect(tab).to_have_attribute("aria-current", "page")


@contextmanager
def holding(target):
    """Keeps the mouse button down on `target`, and lets go on the same spot, whatever is there by then."""
    page = target.page
    target.hover()
    page.mouse.down()
    yield
    page.wait_for_timeout(PRESS_MILLISECONDS)
    page.mouse.up()


def double_click(target, between):
    """`between` waits for what the first click does, so the second lands on a page that has changed."""
    mouse = target.page.mouse
    target.click(delay=PRESS_MILLISECONDS)
    between()
    mouse.down(click_count=2)
    mouse.up(click_count=2)


def type_request(page, text):
    page.locator("#request").fill(text)
    page.keyboard.press("Enter")


def search(page, text):
    page.get_by_role("searchbox").fill(text)
    page.keyboard.press("Enter")


def scroll(scroller, pixels):
    """Gives how far down it then is."""
    return scroller.evaluate(
        """(node, pixels) => new Promise((resolve) => {
            node.scrollTop = pixels;
            requestAnimationFrame(() => resolve(node.scrollTop));
        })""",
        pixels,
    )


class InputMethod:
    """A Japanese IME. It takes each key for itself, and the page sees that key with the code 229."""

    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)

    def compose(self, text, code="KeyA"):
        with self._key("Process", code):
            place = {"selectionStart": len(text), "selectionEnd": len(text)}
            self._session.send("Input.imeSetComposition", {"text": text, **place})

    def confirm(self, text):
        with self._key("Enter", "Enter"):
            self._session.send("Input.insertText", {"text": text})

    @contextmanager
    def _key(self, key, code):
        event = {"key": key, "code": code, "windowsVirtualKeyCode": 229}
        self._session.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **event})
        yield
        self._session.send("Input.dispatchKeyEvent", {"type": "keyUp", **event})
