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


def test_a_passage_that_gets_a_question_is_taught(settings, read):
    settings.home.mkdir()
    drafts, topics = Drafts(settings.home), Topics(settings)
    drafts.keep(topic := read([*POINTS, "Cups go on the left.\n  - Key: no"]))
    cups = topics.sections("tea")[0].points[-1].name

    topics.edit_question("tea", "b" * 16, QuestionEdit(cups, "Where do cups go?", "on the left"))
    drafts.publish(topic, lambda topic: None, replace=False)

    assert drafts.published.named("tea").facts[-1].key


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


RULES = "Guests sign in at the front desk. A guest may stay for {} hours."


@pytest.fixture
def topics(settings, read):
    """A published topic, with a question of the owner's on each sentence of its first point."""
    settings.home.mkdir()
    Drafts(settings.home).keep(read([RULES.format(3), *POINTS]))
    topics = Topics(settings)
    guests, warm, *_ = (point.name for point in topics.sections("tea")[0].points)
    where = QuestionEdit(guests, "Where do guests sign in?", "the front desk")
    topics.edit_question("tea", "a" * 16, where)
    topics.edit_question("tea", "b" * 16, QuestionEdit(guests, "How long may one stay?", "3"))
    topics.edit_point("tea", warm, PointEdit("Scald the pot.", key=True))
    drafts = Drafts(settings.home)
    drafts.publish(drafts.topics()["tea"], lambda topic: None, replace=False)
    return topics


def test_a_new_edition_lists_what_it_loses_and_changes_before_it_is_published(
    topics, settings, read
):
    Drafts(settings.home).keep(read([RULES.format(5), "Use a clean cup.", *POINTS[1:]]))

    changes = topics.changes("tea")

    assert changes.lost_edits == ("Scald the pot.", "How long may one stay?")
    assert [(it.before, it.after) for it in changes.changed_points] == [
        (RULES.format(3), RULES.format(5))
    ]
    assert changes.new_points == ("Use a clean cup.",)


def test_a_question_follows_its_sentence_and_a_changed_figure_is_asked(topics, settings, read):
    drafts = Drafts(settings.home)

    changes = drafts.publish(read([RULES.format(5), *POINTS]), lambda topic: None, replace=False)

    answers = [question.answer for question in drafts.published.named("tea").questions]
    assert ("the front desk" in answers, "5" in answers, "3" in answers) == (True, True, False)
    assert changes.lost_edits == ("How long may one stay?",)
    assert not topics.summary("tea").has_changes


def test_a_dropped_point_stays_dropped_when_it_is_reworded(topics, settings, read):
    steep = topics.sections("tea")[0].points[2]
    topics.edit_point("tea", steep.name, replace(steep.now, dropped=True))

    Drafts(settings.home).keep(
        read([RULES.format(3), POINTS[0], "Steep for 4 minutes.", *POINTS[2:]])
    )

    assert topics.sections("tea")[0].points[2].now.dropped
