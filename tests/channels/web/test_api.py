"""Turns, identities and pictures over HTTP."""

import json
import logging
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from sqlalchemy import select

from howcome.bot.channels.delivery import scheduler
from howcome.service.state.turn_store import connect
from howcome.store.errors import StoreError
from howcome.store.searches import SearchRecords
from howcome.store.tables import visitors
from howcome.store.turns import Turns


def test_a_message_gets_the_json_of_a_chat_turn(visitor):
    turn = visitor.say("explain quarto")

    assert (turn["intent"], turn["finished"], turn["number"]) == ("teach", False, 1)
    assert turn["seconds"] > 0
    assert turn["moves"][0]["move"] == "provide"
    assert "Got it" in turn["messages"][-1]["buttons"]
    assert visitor.say("Got it")["intent"] == "understood"


def test_the_same_id_gets_the_same_answer_and_changes_nothing(visitor):
    visitor.say("explain quarto")
    with ThreadPoolExecutor() as threads:
        answers = set(threads.map(lambda _: visitor.post("ok", id="once").text, range(4)))
    state = visitor.get("/api/knowledge/export")

    assert answers == {visitor.post("something else", id="once").text}
    assert visitor.get("/api/knowledge/export") == state
    assert [turn["said"] for turn in visitor.get("/api/messages")] == ["explain quarto", "ok"]


def test_visitors_share_nothing_even_under_one_message_id(visit, url):
    first, second = visit(url), visit(url)
    first.say("explain quarto", id="1")

    assert second.get("/api/messages") == []
    assert second.get("/api/knowledge")["topics"] == []
    assert second.say("help", id="1")["intent"] == "help"


def test_every_route_but_one_needs_a_token_that_the_server_issued(url):
    routes = [
        (method, path.format(number=1, name="a.png"))
        for path, methods in httpx.get(f"{url}/openapi.json").json()["paths"].items()
        for method in methods
        if path.startswith("/api/") and path != "/api/visitors"
    ]

    assert len(routes) > 5
    for headers in ({}, {"Authorization": "Bearer made-up"}):
        with httpx.Client(base_url=url, headers=headers) as client:
            assert {client.request(*route).status_code for route in routes} == {401}


def test_a_token_outlives_the_gateway_and_is_not_stored(serving, visit, impatient_settings):
    with serving() as url:
        visitor = visit(url)
        visitor.say("help")
    with serving() as visitor.http.base_url:
        assert len(visitor.get("/api/messages")) == 1

    with connect(impatient_settings).connect() as connection:
        assert visitor.token not in str(connection.execute(select(visitors)).all())


def test_an_old_button_is_refused_but_a_repeated_press_is_not(visitor):
    number = visitor.say("explain quarto")["number"]
    pressed = visitor.say("Got it", id="press", button_of=number)

    assert visitor.say("Got it", id="press", button_of=number) == pressed
    assert visitor.post("Got it", button_of=number).status_code == 409
    assert len(visitor.get("/api/messages")) == 2


def test_a_picture_is_for_its_owner_alone_and_shows_no_path(visit, url, impatient_settings):
    owner, other = visit(url), visit(url)
    other.say("show me the taxi")
    turn = owner.say("show me the taxi")
    address = turn["messages"][0]["image"]

    picture = owner.http.get(address)
    assert picture.content.startswith(b"\x89PNG")
    assert picture.headers["content-type"] == "image/png"
    assert picture.headers["cache-control"] == "no-store"
    assert other.http.get(address).status_code == 404
    assert owner.http.get("/api/pictures/1/..%2Fhowcome.db").status_code == 404
    told = json.dumps([turn, owner.get("/api/knowledge/export")])
    assert str(impatient_settings.cache) not in told


def test_a_topics_svg_is_served_so_that_it_can_run_no_script(visitor, add_topic, tmp_path):
    (tmp_path / "dot.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    add_topic("dots", "# Dots\n\n## One\n\nA dot is round. ![a dot](dot.svg)\n")
    [address] = filter(None, (each["image"] for each in visitor.say("explain dots")["messages"]))

    picture = visitor.http.get(address)

    assert picture.headers["content-type"] == "image/svg+xml"
    assert "sandbox" in picture.headers["content-security-policy"]


def test_bad_input_is_refused_in_a_sentence_and_stores_nothing(visitor):
    for body, cause in [
        ('{"id": "a"}', "body.text"),
        ('{"id": "", "text": "hi"}', "body.id"),
        (r'{"id": "\u0000", "text": "hi"}', "body.id"),
        (r'{"id": "\ud800", "text": "hi"}', "body.id"),
        (json.dumps({"id": "a", "text": "x" * 2001}), "at most 2000 characters"),
        ("{", "JSON"),
    ]:
        headers = {"Content-Type": "application/json"}
        refused = visitor.http.post("/api/messages", content=body, headers=headers)
        assert refused.status_code == 422
        assert cause in refused.json()["detail"]

    assert visitor.get("/api/messages") == []
    assert visitor.post("\N{TAXI}" * 2000).status_code == 200


@pytest.mark.parametrize("fault", ["busy", "turn", "history"])
def test_a_passing_fault_asks_for_the_same_request_again(visitor, monkeypatch, fault):
    def fail(*_):
        raise StoreError("Cannot use the database /secret/place.")

    with monkeypatch.context() as patch:
        patch.setattr(Turns, "_read", fail)
        if fault == "busy":
            patch.setattr(scheduler, "MAX_WAITING", 0)
        asks_history = fault == "history"
        refused = visitor.http.get("/api/messages") if asks_history else visitor.post("hi", id="a")
        assert visitor.http.get("/healthz").status_code == 503

    assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
    assert ("too many people" if fault == "busy" else "my memory") in refused.text
    assert "/secret" not in refused.text
    assert visitor.say("hi", id="a")["number"] == 1


def test_a_turn_that_has_counted_is_given_again_however_busy_the_gateway(visitor, monkeypatch):
    first = visitor.say("hi", id="a")
    monkeypatch.setattr(scheduler, "MAX_WAITING", 0)

    assert visitor.say("hi", id="a") == first


def test_operators_see_health_and_counts_but_no_words_or_tokens(
    serving, visit, monkeypatch, caplog, capsys
):
    monkeypatch.setenv("HOWCOME_WEB_METRICS", "1")
    with serving() as url, caplog.at_level(logging.INFO):
        visitor = visit(url)
        visitor.say("thanks, says marmalade")
        metrics = visitor.http.get("/metrics").text
        assert visitor.http.get("/healthz").status_code == 200

    assert 'howcome_turn_seconds_count{channel="web"}' in metrics
    logged = caplog.text + "".join(capsys.readouterr())
    assert "web" in logged
    assert "marmalade" not in logged + metrics
    assert visitor.token not in logged + metrics


def test_the_gateway_starts_without_the_engines():
    program = "import sys, howcome.bot.server; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()

    assert "howcome.bot.channels.web.knowledge" in modules
    assert not {"howcome.explainer", "howcome.rl_explain"}.intersection(modules)


def test_a_database_that_takes_no_writes_is_not_healthy(visitor, monkeypatch):
    def fail(*_):
        raise StoreError("database or disk is full")

    monkeypatch.setattr(SearchRecords, "write", fail)

    assert visitor.http.get("/healthz").status_code == 503


def test_a_greeting_and_a_message_may_have_the_same_id(visitor):
    greeted = visitor.http.post("/api/greetings", json={"id": "1"}).json()

    assert (greeted["id"], visitor.say("help", id="1")["intent"]) == ("1", "help")
