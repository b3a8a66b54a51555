import json
from pathlib import Path

import pytest

from drivers.intents import examples


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("+", "understood"),
        ("-", "not_understood"),
        ("", "none"),
        ("that is not confusing", "understood"),
        ("that is not clear", "not_understood"),
        ("I DON\N{RIGHT SINGLE QUOTATION MARK}T UNDERSTAND", "not_understood"),
        ("no, I didn't get the last bit", "not_understood"),
        ("oh, I didn't know that", "understood"),
        ("👍🏽", "understood"),
        ("giv me an exampl", "example"),
        ("sure, but who moves first?", "question"),
        ("take me one step back", "back"),
        ("teach me about glaciers", "teach"),
        ("why didn't the robot turn left?", "why"),
        ("book me a haircut on friday", "out_of_scope"),
        ("export my data", "export"),
        ("can i just do the test", "quiz"),
        ("did I pass?", "test_result"),
        ("what changed?", "whats_changed"),
        ("teach me the rest of the deck", "go_on"),
        ("/stop", "out_of_scope"),
    ],
)
def test_a_message_is_read_as_a_person_would_read_it(gateway, text, intent):
    assert gateway.parse(text).intent == intent


def test_every_trained_intent_has_held_out_phrases():
    benchmark = Path(__file__).parents[2] / "benchmarks" / "understanding" / "held_out.json"

    assert examples().keys() - json.loads(benchmark.read_text("utf-8")).keys() <= {
        "go_back"
    }  # as "back"
