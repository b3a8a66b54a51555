import pytest

from howcome.service.assistant import Assistant
from howcome.service.setup.settings import Settings


@pytest.fixture(scope="module")
def catalogue():
    return Assistant.open(Settings(), embed=None).catalogue


@pytest.mark.parametrize(
    ("text", "in_focus", "agent"),
    [
        ("why didn't the TAXI go north?", None, "fuel-taxi"),
        ("show me the two taxis", "fuel-taxi", "multi-taxi"),
        ("explain the exploding blocks", None, "exploding-blocks"),
        ("show me sokaban", None, "sokoban"),
        ("why didn't it drive north?", None, None),
        ("why didn't it go for the apples?", None, "apple-picking"),
        ("why didn't it go for the apples?", "snake", None),
    ],
)
def test_an_agent_is_found_by_a_loose_name(catalogue, text, in_focus, agent):
    named = catalogue.agent_named_in(text, in_focus)

    assert (named and named.name) == agent


def test_a_course_whose_agent_is_gone_is_none(catalogue):
    assert catalogue.course("world:no-such-agent|fuel") is None
