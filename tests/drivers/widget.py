"""A person at the chat page, in real Chromium or Firefox."""

import time
from contextlib import contextmanager
from dataclasses import dataclass

from playwright.sync_api import sync_playwright

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]

# In one go, so that texts and buttons belong to the same moment. Null while a picture loads.
_SHOWN = """host => {
    const all = (selector, within = host.shadowRoot) => [...within.querySelectorAll(selector)];
    if (all("figure[aria-busy]").length) return null;
    const unheard = all("#log .bot").filter(message => !message.heard);
    const texts = unheard.flatMap(message => all(".text", message));
    const text = texts.map(each => each.innerText).join("\\n");
    const pictures = unheard.flatMap(message => all("img", message));
    host.markHeard = () => unheard.forEach(message => message.heard = true);
    return {
        text,
        buttons: all(".suggestion").map(button => button.innerText),
        pictures: pictures.filter(picture => picture.naturalWidth > 0).length,
    };
}"""


@dataclass(frozen=True)
class Heard:
    text: str
    buttons: list[str]
    pictures: int


class WidgetChat:
    def __init__(self, page):
        self.page = page

    def say(self, text):
        box = self.page.get_by_role("textbox", name="Your message")
        box.fill(text)
        box.press("Enter")

    def press(self, title):
        suggestions = self.page.get_by_role("group", name="Suggested replies")
        suggestions.get_by_role("button", name=title, exact=True).click()

    def hear(self, expected, timeout=60):
        """All that the bot has said since the last call, once that holds the expected text."""
        host = self.page.locator("howcome-chat")
        deadline = time.monotonic() + timeout
        while not (
            (shown := host.evaluate(_SHOWN)) and shown["text"] and expected in shown["text"]
        ):
            assert time.monotonic() < deadline, f"{expected!r} was not said: {shown}"
            self.page.wait_for_timeout(50)
        host.evaluate("host => host.markHeard()")
        return Heard(**shown)


def drop(page, *paths):
    """Drag files or folders from the desktop onto a page, as Chromium's own input events."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 150, "y": 200, "data": data})
    session.detach()


def chromium(path):
    return _browser("chromium", executable_path=path, args=OFFLINE)


def firefox(path):
    """The ordinary Firefox, over WebDriver BiDi."""
    offline = {"network.dns.disabled": True}
    return _browser(
        "firefox", executable_path=path, channel="moz-firefox", firefox_user_prefs=offline
    )


@contextmanager
def _browser(kind, **options):
    with sync_playwright() as playwright:
        browser = playwright[kind].launch(**options)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def widget_chat(url, chromium_path):
    """A new visitor, who has heard the greeting."""
    with chromium(chromium_path) as browser:
        chat = WidgetChat(browser.new_page())
        chat.page.goto(url)
        chat.hear("Hello")
        yield chat
