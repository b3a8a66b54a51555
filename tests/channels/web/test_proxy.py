"""The widget in Firefox and Chromium, behind nginx with HTTPS."""

import httpx
import pytest
from playwright.sync_api import expect

from drivers.proxy import NGINX_FOLDERS, Proxy
from drivers.widget import WidgetChat, chromium, firefox

BROWSERS = {
    "firefox": (firefox, ("firefox-esr", "firefox")),
    "chromium": (chromium, ("chromium", "chromium-browser", "google-chrome")),
}


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request, require):
    expect.set_options(timeout=30_000)
    launch, programs = BROWSERS[request.param]
    with launch(require(*programs)) as running:
        yield running


@pytest.fixture
def proxy(require, url, tmp_path):
    running = Proxy(require("nginx", also_in=NGINX_FOLDERS), require("openssl"), url, tmp_path)
    yield running
    running.stop()


@pytest.fixture
def page(browser, proxy):
    errors = []
    with browser.new_context(ignore_https_errors=True) as context:
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
    assert errors == []


def test_a_search_streams_its_progress_and_picture_after_the_proxy_restarts(
    page, proxy, no_cached_searches
):
    chat = WidgetChat(page)
    with page.expect_response("**/api/events*"):
        page.goto(proxy.url)
    chat.hear("Hello")
    proxy.stop()
    with page.expect_response("**/api/events*"):
        proxy.start()

    chat.say("why didn't the taxi go north?")

    expect(page.get_by_text("Searching")).to_be_visible()
    assert chat.hear("burns fuel").pictures == 1
    expect(page.get_by_text("Searching")).to_be_hidden()


def test_a_lesson_on_another_site_survives_a_reload(page, proxy, embedding_site):
    chat = WidgetChat(page)
    page.goto(embedding_site(proxy.url))
    page.get_by_role("button", name="Open the chat").click()
    chat.hear("Hello")
    chat.press("Explain Quarto")
    chat.hear("Part 1")
    chat.say("ok")
    buttons = chat.hear("Part 2").buttons

    page.reload()

    assert chat.hear("Part 2").buttons == buttons
    expect(page.locator(".person .text")).to_have_text(["Explain Quarto", "ok"])


@pytest.fixture
def one_visitor_an_address(monkeypatch):
    monkeypatch.setenv("HOWCOME_WEB_VISITOR_RATE", "1/hour")


def test_the_proxy_hides_the_metrics_and_names_the_true_address(one_visitor_an_address, proxy):
    def arrive(**headers):
        return httpx.post(f"{proxy.url}/api/visitors", headers=headers, verify=proxy.trust)

    assert httpx.get(f"{proxy.url}/metrics", verify=proxy.trust).status_code == 404
    assert arrive(Origin=proxy.url).status_code == 200
    assert arrive(**{"X-Forwarded-For": "127.0.0.2"}).status_code == 429
