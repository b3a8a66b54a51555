"""Origins, rates and sizes."""

from contextlib import ExitStack

import httpx
import pytest

from howcome.bot.channels.web.settings import read_web_settings
from howcome.bot.channels.web.watch import MAX_STREAMS_OF_ONE
from howcome.service.setup.errors import SetupError


def admitted(url, origin):
    """Whether a page of this origin can become a visitor and read the answer."""
    answer = httpx.post(f"{url}/api/visitors", headers={"Origin": origin})
    readable = answer.headers.get("access-control-allow-origin") == origin
    assert answer.status_code == (200 if readable else 403)
    return readable


def test_by_default_only_pages_on_this_machine_are_admitted(url):
    assert admitted(url, "http://localhost:3000")
    assert admitted(url, "http://127.0.0.1")
    assert not admitted(url, "http://localhost.example.org")
    assert not admitted(url, "null")


def test_origins_are_a_setting_and_the_chat_page_needs_none(serving, monkeypatch):
    monkeypatch.setenv("HOWCOME_WEB_ORIGINS", "https://Docs.example.org/, https://example.net")
    with serving() as url:
        assert admitted(url, "https://docs.example.org")
        assert not admitted(url, "https://docsXexample.org")
        assert not admitted(url, "https://example.net:8443")
        assert httpx.post(f"{url}/api/visitors", headers={"Origin": url}).is_success
    monkeypatch.setenv("HOWCOME_WEB_ORIGINS", "*")
    with serving() as url:
        assert admitted(url, "https://any.example")


@pytest.mark.parametrize(
    ("name", "value"), [("ORIGINS", "example.org"), ("MESSAGE_RATE", "fast"), ("STREAMS", "0")]
)
def test_a_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"HOWCOME_WEB_{name}", value)

    with pytest.raises(SetupError, match=f"HOWCOME_WEB_{name}: "):
        read_web_settings()


def test_a_visitor_past_the_rate_waits_and_others_do_not(serving, visit, monkeypatch):
    monkeypatch.setenv("HOWCOME_WEB_MESSAGE_RATE", "2/hour")
    monkeypatch.setenv("HOWCOME_WEB_REQUEST_RATE", "4/hour")
    with serving() as url:
        hasty = visit(url)
        answers = [hasty.post("help") for _ in range(3)]

        assert [answer.status_code for answer in answers] == [200, 200, 429]
        assert 0 < int(answers[-1].headers["retry-after"]) <= 3600
        assert len(hasty.get("/api/messages")) == 2
        assert hasty.http.get("/api/messages").status_code == 429
        assert visit(url).post("help").is_success


def test_new_visitors_are_counted_by_the_address_that_a_local_proxy_gives(serving, monkeypatch):
    monkeypatch.setenv("HOWCOME_WEB_VISITOR_RATE", "2/hour")
    with serving() as url:
        answers = [
            httpx.post(f"{url}/api/visitors", headers={"X-Forwarded-For": f"192.0.2.{host}"})
            for host in (1, 1, 1, 2)
        ]

    assert [answer.status_code for answer in answers] == [200, 200, 429, 200]


def test_the_defaults_admit_a_hall_of_people_and_a_fast_script(visitor):
    visitor.say("help", id="again")
    for _ in range(200):
        assert visitor.http.post("/api/visitors").is_success
        assert visitor.post("help", id="again").is_success


def test_a_large_body_is_refused_with_or_without_its_length(visitor):
    pieces = [b" " * 2**16] * 17
    for content in (b"".join(pieces), iter(pieces)):
        assert visitor.http.post("/api/messages", content=content).status_code == 413


def test_streams_are_limited_for_one_and_for_all(serving, visit, monkeypatch):
    monkeypatch.setenv("HOWCOME_WEB_STREAMS", str(MAX_STREAMS_OF_ONE + 1))
    with serving() as url, ExitStack() as streams:
        first, second = visit(url), visit(url)
        for _ in range(MAX_STREAMS_OF_ONE):
            streams.enter_context(first.events())
        assert first.http.get("/api/events").status_code == 429

        streams.enter_context(second.events())
        assert second.http.get("/api/events").status_code == 503
