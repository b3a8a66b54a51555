import json
from datetime import UTC, datetime

import pytest
from typer.testing import CliRunner

from howcome.cli.app import app
from howcome.explainer import Partner, TopicKnowledge
from howcome.service.catalogue.library import Library
from howcome.service.messages import Incoming, Reply
from howcome.service.state.person import Person
from howcome.service.state.person_store import PersonStore

FACTS = {"board-has-squares": 0.9, "two-players": 0.6}


@pytest.fixture
def howcome(settings):
    partner = Partner(expertise=0.7, topics={"quarto": TopicKnowledge(0.8, FACTS)})
    incoming = Incoming("terminal:learner", "1", "hello")
    PersonStore(settings).keep(incoming, Reply("greet", ()), Person(partner), turn=1)
    runner = CliRunner(env={"HOWCOME_HOME": str(settings.home)})
    return lambda *arguments: runner.invoke(app, ["partner", *arguments])


def test_show_gives_the_partner_model_as_json(howcome):
    shown = json.loads(howcome("show", "Learner", "--json").stdout)

    assert shown.keys() == {"expertise", "attentiveness", "cooperation", "topics"}
    quarto = shown["topics"]["quarto"]
    assert (shown["expertise"], quarto["expertise"]) == (0.7, 0.8)
    assert (quarto["grounded"], quarto["facts"]) == (1, FACTS)
    assert quarto["total"] >= 50


def test_show_lists_the_blocks_for_a_reader(howcome):
    shown = howcome("show", "learner").stdout

    assert "Quarto: 1 of" in shown
    assert "The board" in shown


def test_show_only_counts_the_blocks_that_were_not_begun(howcome, settings):
    quarto = Library(settings.home).named("quarto")
    begun = [block.title for block in quarto.blocks if FACTS.keys() & {f.id for f in block.facts}]
    *lines, last = howcome("show", "learner").stdout.partition("Quarto:")[2].splitlines()[1:]

    assert [line.rpartition("  ")[2] for line in lines] == begun
    assert last == f"  Blocks not begun: {len(quarto.blocks) - len(begun)}"


def test_export_holds_the_whole_stored_state(howcome):
    exported = json.loads(howcome("export", "learner").stdout)

    assert exported["stored"]["partner"]["topics"]["quarto"]["facts"] == FACTS


def test_a_forgotten_person_is_unknown(howcome):
    assert howcome("forget", "learner").exit_code == 0

    shown = howcome("show", "learner")
    assert (shown.exit_code, shown.stdout) == (2, "")
    assert "nothing is stored about 'learner'" in shown.stderr


def test_show_says_what_is_due(howcome, settings):
    long_ago = datetime(2025, 1, 1, 12, tzinfo=UTC)
    partner = Partner(topics={"quarto": TopicKnowledge(0.8, FACTS, long_ago)})
    incoming = Incoming("terminal:learner", "2", "hello")
    PersonStore(settings).keep(incoming, Reply("greet", ()), Person(partner), turn=2)

    quarto = json.loads(howcome("show", "learner", "--json").stdout)["topics"]["quarto"]

    assert (quarto["due"], quarto["next_review"][:8]) == (2, "2025-01-")
    assert "Due for review: 2" in howcome("show", "learner").stdout
