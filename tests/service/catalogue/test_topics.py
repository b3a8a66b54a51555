"""Topics that are added, edited and removed under a running assistant, and the report on them."""

import csv
import io
import uuid
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from howcome.actions.registry import SKILLS
from howcome.explainer import load_topic
from howcome.service.assistant import Assistant
from howcome.service.catalogue.indexes import Indexes
from howcome.service.catalogue.library import Library
from howcome.service.messages import Incoming
from howcome.service.reports.partners import beliefs_about
from howcome.service.reports.topic_report import as_csv, as_html, report_on

DRILL = """# Office fire drill
## Alarm
- The alarm is a long bell.
  - Id: bell
- Leave your bag behind.
  - Question: Do you take your bag?
    - Answer: no
## Stairs
- Use the north stairs.
## Outside
- Gather in the car park.
"""


@pytest.fixture
def assistant(settings):
    return Assistant.open(settings, embed=None)


@pytest.fixture
def add(settings, tmp_path):
    def add_notes(text, prepare=lambda topic: None):
        (tmp_path / "evacuation.md").write_text(text)
        topic = load_topic(tmp_path / "evacuation.md")
        Library(settings.home).add(topic, prepare)
        return topic

    return add_notes


@pytest.fixture
def say(assistant):
    def take_turn(intent, text="", person="terminal:ann"):
        incoming = Incoming(person, uuid.uuid4().hex, text)
        return assistant.take_turn(incoming, intent, SKILLS[intent])

    return take_turn


def provided(replies):
    return [move.fact for reply in replies for move in reply.moves if move.move == "provide"]


def to_the_end(say):
    replies = [say("understood")]
    while not replies[-1].finished:
        replies.append(say("understood"))
        assert len(replies) < 20
    return replies


@pytest.mark.parametrize(
    ("intent", "text"),
    [
        ("teach", "explain evacuation"),
        ("teach", "teach me about fire drills"),
        ("out_of_scope", "office fire dril"),
        ("answer", "Évacuation"),
    ],
)
def test_an_added_topic_is_found_at_once_by_a_loose_name(add, say, intent, text):
    assert not say("teach", "explain evacuation").moves

    add(DRILL)

    assert provided([say(intent, text)])[0] == "bell"


def test_a_message_never_names_a_file(say, tmp_path):
    (tmp_path / "secret.md").write_text(DRILL)

    assert not say("teach", f"explain {tmp_path / 'secret.md'}").moves


def test_an_edit_in_mid_lesson_reopens_only_what_changed(add, say, assistant):
    add(DRILL)
    before = provided([say("teach", "evacuation"), say("understood", "ok")])
    edited = add(
        DRILL.replace("long bell", "siren").replace("## Stairs", "- Close up.\n## Stairs")
    )

    known = (
        beliefs_about(assistant.person_store.recall("terminal:ann")[0], [edited])
        .topics["evacuation"]
        .facts
    )
    after = provided(to_the_end(say))

    assert set(known) == set(before) - {"bell"}
    assert sorted(after) == sorted(set(edited.fact_by_id) - set(known))


def test_a_failed_add_leaves_the_old_version(add, assistant):
    old = add(DRILL)

    with pytest.raises(ZeroDivisionError):
        add(DRILL.replace("north", "south"), prepare=lambda topic: 1 / 0)

    assert assistant.catalogue.topics["evacuation"] == old


def test_a_lesson_whose_topic_was_removed_ends_politely(add, say, settings):
    add(DRILL)
    say("teach", "evacuation")

    Library(settings.home).remove("evacuation")

    assert "not in a lesson" in say("go_on").messages[0].text


def test_a_picture_outlives_the_authors_file(add, say, tmp_path):
    (tmp_path / "map.png").write_bytes(b"a map")
    add("## Exits\n- Look here. ![](map.png)")
    (tmp_path / "map.png").unlink()

    (image,) = (each.image for each in say("teach", "evacuation").messages if each.image)

    assert Path(image.path).read_bytes() == b"a map"


def test_a_text_is_embedded_only_once(add, settings, tmp_path):
    embedded = []

    def embed(texts):
        embedded.extend(texts)
        return np.array([[zlib.crc32(text.encode()) % 997] for text in texts], np.float32)

    settings = settings.model_copy(update={"cache": tmp_path / "cache"})
    first = Indexes(settings, embed).tables(add(DRILL))
    embedded.clear()
    again = Indexes(settings, embed).tables(add(DRILL))
    Indexes(settings, embed).tables(add(DRILL.replace("north", "south")))

    assert embedded == ["Use the south stairs."]
    assert np.array_equal(again.vectors, first.vectors)
    assert again.vocabulary == first.vocabulary


@pytest.fixture
def report(add, say, assistant):
    """A function that gives the report on two people who both have trouble."""
    topic = add(DRILL)
    for person in ("terminal:ann", "terminal:bob"):
        say("teach", "evacuation", person)
        say("quiz", "quiz me", person)
        say("answer", "yes", person)
        say("not_understood", "huh?", person)
    say("question", "=2+2 who feeds <script>goldfish</script>?")
    say("thanks", "Send my words to the author")
    return lambda: report_on(topic, assistant.person_store)


def test_the_report_counts_trouble_across_people(report):
    result = report()

    assert result.learners == 2
    assert (result.stuck[0].text, result.stuck[0].lost) == ("Leave your bag behind.", 2)
    assert [(each.prompt, each.wrong) for each in result.failed] == [("Do you take your bag?", 2)]
    assert [each.people for each in result.uncovered] == [1]


def test_a_learners_text_is_never_run_by_a_browser_or_a_spreadsheet(report):
    cells = [cell for row in csv.reader(io.StringIO(as_csv(report()))) for cell in row]

    assert "'=2+2 who feeds <script>goldfish</script>?" in cells
    assert "&lt;script&gt;goldfish" in as_html(report())


def test_a_forgotten_person_leaves_the_report(report, say):
    say("forget")
    say("accept")

    result = report()

    assert (result.learners, result.failed[0].wrong, result.uncovered) == (1, 1, [])


def test_help_names_only_some_of_many_topics(add, say, settings):
    topic = add(DRILL)
    for number in range(30):
        Library(settings.home).add(replace(topic, id=f"drill-{number}"), lambda topic: None)

    assert "and 26 more" in say("help").messages[0].text
