import json
from functools import cache

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from howcome.cli import topic_reading
from howcome.cli.app import app
from howcome.cli.topic_reading import load_models
from howcome.explainer.retrieval.index import indexed_texts
from howcome.service.catalogue.indexes import Indexes
from howcome.service.catalogue.library import Library
from howcome.service.inference.embedder import Embedder
from howcome.service.setup.settings import Settings

load_models_once = cache(load_models)


@pytest.fixture
def run(tmp_path, monkeypatch):
    for module in ("topic", "topic_reading"):
        monkeypatch.setattr(f"howcome.cli.{module}.load_models", load_models_once)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOWCOME_HOME", str(tmp_path / "home"))
    return lambda *arguments: CliRunner().invoke(app, ["topic", *arguments])


@pytest.mark.parametrize("suffix", ["md", "csv", "tsv", "xlsx", "yaml", "ttl"])
def test_a_starter_passes_the_check_without_any_model(run, monkeypatch, suffix):
    monkeypatch.setenv("HOWCOME_EMBEDDINGS", "nowhere")
    monkeypatch.setattr(topic_reading, "load_models", load_models)
    run("new", f"tea.{suffix}")

    result = json.loads(run("check", f"tea.{suffix}", "--json").stdout)

    assert result["warnings"] == []
    assert [(block["id"], block["after"], len(block["facts"])) for block in result["blocks"]] == [
        ("what-you-need", [], 2),
        ("brewing", ["what-you-need"], 3),
    ]


def test_a_name_is_not_taken_from_an_unrelated_topic_unless_asked(run, tmp_path):
    for folder, text in (("biology", "Cells divide."), ("history", "Rome fell.")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "notes.md").write_text(text)
    run("add", "biology/notes.md")

    refused = run("add", "history/notes.md")

    assert refused.exit_code == 2
    assert "biology/notes.md" in refused.stderr
    assert "history/notes.md" in refused.stderr
    assert Library(tmp_path / "home").named("notes").facts[0].text == "Cells divide."
    run("add", "history/notes.md", "--replace")
    assert Library(tmp_path / "home").named("notes").facts[0].text == "Rome fell."


@pytest.mark.parametrize(
    ("command", "file", "replaces_its_own"),
    [
        (("export", "quarto", "-o"), "mine.yaml", False),
        (("graph", "flat-tyre", "-o"), "mine.pdf", True),
        (("report", "quarto", "--html"), "mine.html", True),
        (("report", "quarto", "--csv"), "mine.csv", True),
    ],
)
def test_no_output_overwrites_a_users_file(run, tmp_path, command, file, replaces_its_own):
    (tmp_path / file).write_text("Mine.")

    assert run(*command, file).exit_code == 2
    assert (tmp_path / file).read_text() == "Mine."
    assert run(*command, file, "--force").exit_code == 0
    assert (run(*command, file).exit_code == 0) == replaces_its_own


@pytest.mark.parametrize("command", ["check", "draft", "add"])
def test_each_command_tells_what_is_lost_and_what_is_left_out(run, tmp_path, command):
    (tmp_path / "t.md").write_text("Tea is ~~not~~ hot.\n\n| a |\n|-|\n| b | Never boil milk. |")

    told = run(command, "t.md").output
    (coverage,) = json.loads(run(command, "t.md", "--json").stdout)["coverage"]

    assert "line 5: 4 words are not in the topic" in told
    assert "struck-out text" in told
    assert (coverage["lost"], coverage["omissions"][0]["rule"]) == (4, "struck-out text")


def test_a_starter_never_replaces_a_file(run, tmp_path):
    (tmp_path / "tea.md").write_text("mine")

    assert run("new", "tea.md").exit_code == 2
    assert (tmp_path / "tea.md").read_text() == "mine"


def test_a_draft_is_added_with_the_sources_and_pictures_of_its_document(run, tmp_path):
    (tmp_path / "site").mkdir()
    for name in ("pot", "cup"):
        Image.new("L", (50, 50), len(name) + ord(name[0])).save(tmp_path / "site" / f"{name}.png")
    (tmp_path / "site" / "tea.html").write_text(
        "<h1>Tea</h1><h2>Kit</h2><p>Lay the table.</p>"
        '<img src="pot.png" alt="A pot"><img src="cup.png" alt="A cup">'
    )

    run("draft", "site/tea.html", "-o", "tea.md")
    (block,) = json.loads(run("check", "tea.md", "--json").stdout)["blocks"]
    run("add", "tea.md")

    (fact,), (stored,) = block["facts"], Library(tmp_path / "home").named("tea").facts
    assert (fact["text"], fact["source"], stored.source) == ("Lay the table.", "Kit", "Kit")
    assert [picture["drawing"] for picture in fact["pictures"]] == ["A pot", "A cup"]
    assert [Image.open(each.path).getpixel((0, 0)) for each in stored.pictures] == [115, 102]


def test_a_draft_replaces_an_authors_file_only_when_told_to(run, tmp_path):
    (tmp_path / "deck.txt").write_text("ion\ta charged atom")
    (tmp_path / "mine.md").write_text("Mine.")

    assert run("draft", "deck.txt", "-o", "mine.md").exit_code == 2
    assert (tmp_path / "mine.md").read_text() == "Mine."
    run("draft", "deck.txt", "-o", "mine.md", "--force")
    assert (tmp_path / "mine.md").read_text() == run("draft", "deck.txt").stdout


def test_a_folder_is_added_under_its_name_with_progress_on_stderr(run, tmp_path, monkeypatch):
    (tmp_path / "My Vault").mkdir()
    monkeypatch.chdir(tmp_path / "My Vault")
    for name in ("One", "Two"):
        (tmp_path / "My Vault" / f"{name}.md").write_text(f"{name} is a number.")

    result = run("add", ".", "--json")

    assert json.loads(result.stdout)["name"] == "my-vault"
    assert "Reading: 0 of 2" in result.stderr


def test_each_text_of_an_added_topic_has_its_own_vector(run, tmp_path):
    (tmp_path / "t.md").write_text("- Ice.\n- A pot holds four cups of tea.\n- Rain falls.")
    run("add", "t.md")
    topic, embed = Library(tmp_path / "home").named("t"), Embedder()

    stored = Indexes(Settings(), embed).tables(topic).vectors

    assert np.allclose(stored, embed(indexed_texts(topic)), atol=1e-4)


def test_a_topic_is_added_listed_reported_and_removed(run, tmp_path):
    def names():
        return [row["name"] for row in json.loads(run("list", "--json").stdout)]

    run("new", "tea.md")
    run("add", "tea.md", "--name", "../My Tea")
    assert "my-tea" in names()

    run("report", "my-tea")
    assert "Making tea" in (tmp_path / "my-tea-report.html").read_text()
    assert "Boil fresh water" in run("export", "my-tea", "--format", "yaml").stdout

    run("remove", "my-tea")
    assert names() == ["quarto", "flat-tyre", "reinforcement-learning"]


@pytest.mark.parametrize(
    "arguments",
    [("check", "absent.md"), ("add", "absent.md"), ("remove", "quarto"), ("report", "absent")],
)
def test_bad_input_exits_with_2_and_names_it(run, arguments):
    result = run(*arguments)

    assert (result.exit_code, result.stdout) == (2, "")
    assert arguments[1] in result.stderr


def test_the_graph_takes_a_title_as_text(run, tmp_path):
    (tmp_path / "t.md").write_text("## Pay $\\frac$ now\n- One.\n## Then\n- Two.")

    result = json.loads(run("graph", "t.md", "--json").stdout)

    assert result["blocks"][1]["after"] == ["pay-frac-now"]
    assert "<svg" in (tmp_path / "t-graph.svg").read_text()


def test_the_preview_gives_a_struggling_learner_a_longer_lesson(run):
    lessons = json.loads(run("preview", "reinforcement-learning", "--json").stdout)

    assert len(lessons["struggling"]) > len(lessons["quick"])
