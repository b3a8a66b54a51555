import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.service.catalogue.names import best_match, mentions, words

TOPICS = {"quarto": ["Quarto"], "go": ["Go"], "rl": ["reinforcement learning", "RL"]}
ACTIONS = {"north": ["north", "up"], "pickup": ["pick up", "pickup"], "south": ["south"]}


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("Explain QUARTO!", "quarto"),
        ("teach me qaurto", "quarto"),
        ("reinforcment lerning please", "rl"),
        ("go on and teach me reinforcement learning", "rl"),
        ("no", None),
        ("explain chess", None),
        ("", None),
    ],
)
def test_a_topic_is_found_despite_case_and_typos(text, topic):
    assert best_match(text, TOPICS) == topic


def test_the_longer_phrase_wins_where_two_overlap():
    found = mentions(words("go up, pick up, then south"), ACTIONS)

    assert [mention.name for mention in found] == ["north", "pickup", "south"]


@given(st.text())
@settings(derandomize=True, deadline=None)
def test_a_name_is_found_after_any_text(text):
    assert mentions(words(f"{text} south"), ACTIONS)[-1].name == "south"
