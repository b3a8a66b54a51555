from datetime import UTC, datetime, timedelta

from howcome.explainer import TopicKnowledge
from howcome.explainer.partner.memory import reviewed

NOW = datetime(2025, 1, 1, tzinfo=UTC)
DAY = timedelta(days=1)


def test_intervals_grow_with_each_recall_and_shrink_after_a_lapse():
    card, intervals = reviewed(None, NOW, recalled=True), []
    for recalled in (True, True, False):
        card = reviewed(card, card.due, recalled=recalled)
        intervals.append(card.due - card.reviewed)

    assert intervals[2] < intervals[0] < intervals[1]


def test_levels_without_cards_keep_their_numbers_and_get_a_schedule():
    old = TopicKnowledge(0.5, {"answered": 0.97, "claimed": 0.9, "lost": 0.2}, last_seen=NOW)

    assert old.at(NOW + DAY) == old
    assert old.shown == {"answered"}
    assert (old.due(NOW), old.due(NOW + DAY)) == ([], ["lost"])
    assert old.due(NOW + 2 * DAY) == ["lost", "claimed", "answered"]


def test_fading_in_two_steps_equals_fading_in_one():
    known = TopicKnowledge(0.5, {"fact": 0.9}, last_seen=NOW)
    late = NOW + 60 * DAY

    direct, stepwise = known.at(late), known.at(NOW + 10 * DAY).at(late)

    assert abs(direct.facts["fact"] - stepwise.facts["fact"]) < 0.001
    assert direct.grounded == 0


def test_a_time_without_a_zone_is_local_time():
    known = TopicKnowledge(0.5, {"fact": 0.9}, last_seen=datetime(2025, 1, 1))

    assert known.due(datetime(2025, 1, 5)) == ["fact"]
