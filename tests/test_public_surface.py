"""A program that follows the manual of a release keeps working."""

import asyncio
from pathlib import Path

import pytest

from drivers import public_surface
from howcome.bot.channels.web.app import create_app
from howcome.service.state.turn_store import TurnStore

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("fixtures/*/public.txt"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_every_name_parameter_and_flag_of_a_release_is_still_there(release):
    promised = set((release / "public.txt").read_text().splitlines())

    assert promised - {*public_surface.python_names(), *public_surface.commands()} == set()


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_every_route_of_a_release_is_still_there(release, settings, monkeypatch):
    monkeypatch.setenv("HOWCOME_WEB_METRICS", "1")
    app = create_app(settings, None, TurnStore(settings), lambda: True, asyncio.Event())
    promised = set((release / "routes.txt").read_text().splitlines())

    assert promised - set(public_surface.routes(app.openapi())) == set()
