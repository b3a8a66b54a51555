"""The API against its own OpenAPI description."""

import asyncio
import subprocess
import sys
from pathlib import Path

import schemathesis
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from howcome.bot.channels.web.app import create_app
from howcome.service.state.turn_store import TurnStore


def test_generated_requests_get_the_answers_that_are_described(url, visitor, tmp_path):
    visitor.say("explain quarto")
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{url}/openapi.json"),
        *("--header", f"Authorization: Bearer {visitor.token}"),
        *("--exclude-path", "/api/events"),  # it never ends here
        *("--exclude-operation-id", "sign_out"),  # it would end the token
        *("--checks", "all", "--phases", "coverage,fuzzing"),
        *("--seed", "0", "--max-examples", "25", "--generation-database", "none"),
        *("--suppress-health-check", "too_slow", "--no-color"),
    ]

    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert run.returncode == 0, run.stdout + run.stderr
    assert "Tested: 11" in run.stdout


def test_so_do_requests_for_events(impatient_settings):
    stopping = asyncio.Event()
    stopping.set()  # so that each stream ends at once
    app = create_app(
        impatient_settings, None, TurnStore(impatient_settings), lambda: True, stopping
    )
    token = TestClient(app, "http://localhost").post("/api/visitors").json()["token"]
    events = schemathesis.openapi.from_asgi("/openapi.json", app)["/api/events"]["GET"]
    statuses = set()

    @settings(
        max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
    )
    @given(st.one_of(events.as_strategy(mode) for mode in schemathesis.GenerationMode))
    def check(case):
        answer = case.call(headers={"Authorization": f"Bearer {token}", "Host": "localhost"})
        case.validate_response(
            answer, checks=[status_code_conformance, response_schema_conformance]
        )
        statuses.add(answer.status_code)

    check()

    assert statuses == {200, 401, 422}
