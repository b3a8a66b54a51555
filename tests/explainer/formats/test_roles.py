"""The labels for a fact's role, scope, terms and rivals, and for a block's chapter."""

import pytest

from howcome.explainer import load_topic, save_topic
from howcome.explainer.formats.files import draft
from howcome.explainer.topic import Role

NOTES = """# Knots

## Joining ropes

Chapter: Rope work

- A bend is a knot that joins two ropes.
  - Defines: bend
  - Rival: A hitch is
- The ropes may differ in thickness.
  - Detail of: A bend is
  - Scope: For the sheet bend:
- Two mooring lines are tied into one long line.
  - Example of: A bend is
- A hitch is a knot that ties a rope to a post.
  - Key: yes
  - Defines: hitch
- My uncle taught me these on his boat.
  - Key: no
"""


@pytest.fixture
def notes(tmp_path):
    path = tmp_path / "knots.md"
    path.write_text(NOTES, "utf-8")
    return path


def test_labels_give_each_fact_its_role(notes):
    topic = load_topic(notes)
    bend, detail, example, hitch, aside = topic.facts
    assert topic.key_points == (bend, hitch)
    assert (detail.role, detail.supports) == (Role.DETAIL, bend.id)
    assert (example.role, example.supports) == (Role.EXAMPLE, bend.id)
    assert (aside.role, aside.supports) == (Role.BACKGROUND, "")
    assert (bend.terms, bend.rivals) == (("bend",), (hitch.id,))
    assert detail.scope == "For the sheet bend:"
    assert topic.blocks[0].chapter == "Rope work"


@pytest.mark.parametrize("suffix", [".ttl", ".yaml"])
def test_an_export_keeps_them(notes, suffix):
    topic = load_topic(notes)
    save_topic(topic, notes.with_suffix(suffix))
    assert load_topic(notes.with_suffix(suffix)) == topic


def test_a_draft_keeps_them(notes):
    topic = load_topic(notes)
    notes.write_text(draft(notes, notes.parent)[1], "utf-8")
    assert load_topic(notes) == topic


def test_a_bullet_about_another_kind_of_key_is_no_label(tmp_path):
    path = tmp_path / "maps.md"
    path.write_text("- An entry has two parts.\n  - Key: the name that it is found by\n", "utf-8")
    assert "the name that it is found by" in load_topic(path).facts[0].text
