"""Edits to a draft, and what a new edition keeps of them."""

from dataclasses import replace

import pytest

from howcome.explainer import TopicError, load_topic
from howcome.explainer.authoring.edits import PointEdit, QuestionEdit
from howcome.service.catalogue.drafts import Drafts
from howcome.service.studio.topics import Topics

POINTS = ["Warm the pot.", "Steep for 2 minutes.", "Add no sugar.", "Pour slowly."]


@pytest.fixture
def read(tmp_path):
    def topic_of(points, title="Tea"):
        (tmp_path / "tea.md").write_text(f"# {title}\n" + "".join(f"- {it}\n" for it in points))
        return replace(load_topic(tmp_path / "tea.md"), origin="")

    return topic_of


@pytest.fixture
def drafts(settings, read):
    settings.home.mkdir()
    drafts = Drafts(settings.home)
    drafts.keep(read(POINTS))
    return drafts


def test_edits_outlast_a_new_edition_wherever_their_passage_does(drafts, settings, read):
    topics = Topics(settings)
    warm, steep, sugar, pour = (it.name for it in topics.sections("tea")[0].points)
    topics.edit_point("tea", warm, PointEdit("Scald the pot.", key=True))
    topics.edit_point("tea", steep, PointEdit("Steep for 3 minutes.", key=True))
    topics.edit_point("tea", sugar, PointEdit("Add no sugar.", key=True, dropped=True))
    topics.edit_point("tea", pour, PointEdit("Pour slowly.", key=False))
    topics.edit_point("tea", "a" * 16, PointEdit("Dry it.", key=True, after=warm))
    topics.edit_question("tea", "b" * 16, QuestionEdit(warm, "What is scalded?", "the pot"))
    assert "tea" not in drafts.published.topics()

    edition = read(["Boil water.", POINTS[0], "Steep for 4 minutes.", *POINTS[2:]])
    drafts.publish(edition, lambda topic: None, replace=False)

    topic = drafts.published.named("tea")
    assert [(fact.text, fact.key) for fact in topic.facts] == [
        ("Boil water.", True),
        ("Scald the pot.", True),
        ("Dry it.", True),
        ("Steep for 4 minutes.", True),
        ("Pour slowly.", False),
    ]
    assert "What is scalded?" in [question.prompt for question in topic.questions]
    assert not topics.summary("tea").has_changes


def test_the_last_key_point_stays(drafts, settings):
    topics = Topics(settings)
    *others, last = topics.sections("tea")[0].points
    for point in others:
        topics.edit_point("tea", point.name, replace(point.now, dropped=True))

    with pytest.raises(TopicError, match="at least one key point"):
        topics.edit_point("tea", last.name, replace(last.now, dropped=True))
    assert not topics.sections("tea")[0].points[-1].now.dropped


def test_an_unrelated_file_does_not_take_a_drafts_name(drafts, read):
    with pytest.raises(TopicError, match="belongs to 'Tea'"):
        drafts.keep(read(["A bowline makes a loop."], title="Knots"))
