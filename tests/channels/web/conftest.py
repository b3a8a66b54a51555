"""A real gateway over real Rasa, and visitors who use its HTTP API."""

import json
import threading
import uuid
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest

from howcome.explainer import load_topic
from howcome.service.catalogue.library import Library

ODD_NOTES = r"""# Odd signs

## Signs

- Write &lt;script&gt;window.ran = 1&lt;/script&gt; and \<!channel> and \*\_\[ as they stand.
- Run `make all` as [the manual](https://example.org/manual) says, not [this](javascript:ran=1).

## Layout

| sign | meaning |
| --- | --- |
| star | many |

```
if a < b: print("<b>")
```
"""


class Visitor:
    def __init__(self, client):
        self.http = client
        self.token = client.post("/api/visitors").raise_for_status().json()["token"]
        client.headers["Authorization"] = f"Bearer {self.token}"

    def post(self, text, **fields):
        return self.http.post(
            "/api/messages", json={"id": uuid.uuid4().hex, "text": text} | fields
        )

    def say(self, text, **fields):
        return self.post(text, **fields).raise_for_status().json()

    def get(self, path):
        return self.http.get(path).raise_for_status().json()

    @contextmanager
    def events(self, after=None, **params):
        """Each as a pair of its name and data."""
        headers = {} if after is None else {"Last-Event-ID": str(after)}
        with self.http.stream("GET", "/api/events", headers=headers, params=params) as response:
            yield _events(response.raise_for_status().iter_lines())


def _events(lines):
    pings = 0
    for line in lines:
        field, _, value = line.partition(": ")
        pings += line.startswith(":")
        assert pings < 5, "nothing has happened for a minute"
        if field == "event":
            name = value
        elif field == "data":
            yield name, json.loads(value)


@pytest.fixture
def url(serving):
    with serving() as address:
        yield address


@pytest.fixture
def visit():
    """A function that gives a new visitor to the gateway at an address."""
    with ExitStack() as clients:
        yield lambda url: Visitor(clients.enter_context(httpx.Client(base_url=url, timeout=60)))


@pytest.fixture
def visitor(visit, url):
    return visit(url)


@pytest.fixture
def embedding_site(tmp_path):
    """A function that gives the address of another site, which embeds a gateway's widget."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:

        def embed(gateway):
            html = Path(__file__).with_name("hostile.html").read_text()
            (tmp_path / "index.html").write_text(html.replace("GATEWAY", gateway))
            return f"http://127.0.0.1:{server.server_port}"

        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield embed
        server.shutdown()


@pytest.fixture
def add_topic(impatient_settings, tmp_path):
    """A function that adds Markdown notes as a topic, for one test."""
    library = Library(impatient_settings.home)
    with ExitStack() as added:

        def add(name, notes, is_public=True):
            (tmp_path / f"{name}.md").write_text(notes)
            library.add(load_topic(tmp_path / f"{name}.md"), prepare=lambda topic: None)
            library.sharing.share(name, is_public=is_public)
            added.callback(library.remove, name)

        yield add


@pytest.fixture
def odd_topic(add_topic):
    add_topic("odd-signs", ODD_NOTES)


@pytest.fixture(scope="module")
def browser(require):
    from playwright.sync_api import expect

    from drivers.widget import chromium

    expect.set_options(timeout=30_000)
    with chromium(require("chromium", "chromium-browser", "google-chrome")) as running:
        yield running


@pytest.fixture
def page(browser):
    """No page may raise an error, or ask for anything from another machine."""
    context = browser.new_context(reduced_motion="reduce")
    errors, addresses = [], []
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("request", lambda request: addresses.append(request.url))
    yield context.new_page()
    context.close()
    assert errors == []
    assert all(each.startswith("http://127.0.0.1:") for each in addresses)
