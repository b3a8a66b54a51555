"""Key points in every format, in a draft, and in a topic that was stored without them."""

import json
import shutil
import textwrap
from pathlib import Path

import pytest
from typer.testing import CliRunner

from drivers import chapter
from drivers.documents import Pdf, handbook
from howcome.actions.registry import SKILLS
from howcome.cli.app import app
from howcome.explainer import load_topic
from howcome.explainer.formats.files import draft
from howcome.service.assistant import Assistant
from howcome.service.catalogue.library import Library
from howcome.service.messages import Incoming

FORMAT_2 = Path(__file__).parents[2] / "fixtures" / "format-2"


def write_chapter(folder, suffix):
    path = folder / f"bees{suffix}"
    match suffix:
        case "":
            path.mkdir()
            for title, text in chapter.SECTIONS:
                (path / f"{title}.md").write_text(text)
        case ".md":
            path.write_text(chapter.markdown())
        case ".txt":
            path.write_text("\n\n".join(part for section in chapter.SECTIONS for part in section))
        case ".pdf":
            pdf = Pdf().heading("Bees", 24)
            for title, text in chapter.SECTIONS:
                pdf.heading(title).write(*textwrap.wrap(text, 90))
            path.write_bytes(pdf.content())
        case _:
            path.write_bytes(handbook(suffix, *chapter.SECTIONS))
    return path


def key_text(topic):
    return " ".join(fact.text for fact in topic.key_points)


@pytest.mark.parametrize(
    "suffix", [".md", ".txt", ".pdf", ".docx", ".html", ".ipynb", ".pptx", ""]
)
def test_every_format_gets_key_points_with_questions(tmp_path, suffix):
    topic = load_topic(write_chapter(tmp_path, suffix))

    assert all(sentence in key_text(topic) for sentence in chapter.DEFINITIONS.values())
    assert chapter.SMALL_TALK[1] not in key_text(topic)
    assert "propolis" in {question.answer for question in topic.question_by_id.values()}


@pytest.mark.parametrize("suffix", [".md", ".pdf", ""])
def test_a_draft_reads_back_to_the_same_topic(tmp_path, suffix):
    (tmp_path / "drafts").mkdir()
    reading, text = draft(write_chapter(tmp_path, suffix), tmp_path / "drafts")
    (tmp_path / "drafts" / "bees.md").write_text(text, "utf-8")

    assert load_topic(tmp_path / "drafts" / "bees.md") == reading.topic


def test_an_author_changes_the_choice_in_the_draft(tmp_path, load):
    text = draft(write_chapter(tmp_path, ".md"), tmp_path)[1]
    chosen = f"- {chapter.DEFINITIONS['propolis']}\n  - Key: yes\n"
    assert chosen in text
    text = text.replace(chosen, chosen.replace("yes", "no"))
    text = text.replace("on their gloves and their sleeves.\n", "on gloves.\n  - Key: yes\n")

    topic = load(text)

    assert "Old keepers often grumble" in key_text(topic)
    assert "sticky resin" not in key_text(topic)
    assert "propolis" not in {question.answer for question in topic.question_by_id.values()}


def test_the_check_tells_which_facts_are_key_and_lists_the_written_questions(tmp_path):
    result = CliRunner().invoke(
        app, ["topic", "check", str(write_chapter(tmp_path, ".md")), "--json"]
    )

    checked = json.loads(result.stdout)
    facts = {fact["text"]: fact for block in checked["blocks"] for fact in block["facts"]}
    defining = facts[chapter.DEFINITIONS["propolis"]]
    assert (defining["key"], facts[chapter.SMALL_TALK[1]]["key"]) == (True, False)
    asked = [(question["fact"], question["answer"]) for question in checked["questions"]]
    assert (defining["id"], "propolis") in asked


def levels(assistant, name):
    known = assistant.person_store.recall(f"terminal:{name}")[0].partner.topics["bees"]
    return dict(known.within(assistant.catalogue.topics["bees"]).facts)


def test_a_stored_topic_gains_key_points_when_added_again_and_progress_stays(settings, tmp_path):
    shutil.copytree(FORMAT_2 / "home", settings.home)
    assistant = Assistant.open(settings, embed=None)
    before = levels(assistant, "grader")
    prose = chapter.markdown().removeprefix("# Bees")
    (tmp_path / "bees.md").write_text((FORMAT_2 / "bees.md").read_text() + prose)

    Library(settings.home).add(load_topic(tmp_path / "bees.md"), prepare=lambda topic: None)

    topic = assistant.catalogue.topics["bees"]
    assert len(topic.key_points) < len(topic.facts)
    assert levels(assistant, "grader") == before != {}


def test_a_lesson_on_every_sentence_goes_on_with_the_key_points(settings, tmp_path):
    def say(number, intent, text):
        incoming = Incoming("terminal:learner", str(number), text)
        return assistant.take_turn(incoming, intent, SKILLS[intent])

    def add(text):
        (tmp_path / "bees.md").write_text(text)
        Library(settings.home).add(load_topic(tmp_path / "bees.md"), prepare=lambda topic: None)

    add(chapter.markdown().replace("# Bees\n", "# Bees\n\nKey points: all\n", 1))
    assistant = Assistant.open(settings, embed=None)
    say(0, "teach", "explain bees")
    say(1, "go_on", "go on")
    say(2, "understood", "ok")
    before = levels(assistant, "learner")

    add(chapter.markdown())

    assert levels(assistant, "learner") == before != {}
    later = [say(number, "go_on", "go on") for number in range(3, 12)]
    told = " ".join(message.text for reply in later for message in reply.messages)
    assert "a failing queen by a daughter" in told
    assert chapter.SMALL_TALK[2] not in told
