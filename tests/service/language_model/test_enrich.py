"""`topic draft --enrich`: what is kept, how it is marked, and what a stopped run costs."""

import json

import pytest
from typer.testing import CliRunner

from drivers import chapter
from drivers.model_server import completion, data_of, refusal
from howcome.cli.app import app
from howcome.explainer import load_topic
from howcome.explainer.authoring.additions import Additions, Excerpt, supported

BUILT = "The Harbour Bridge was built by Ada Brandt in 1932."
LENGTH = "It carries trains across the river for 500 metres."
NOTES = f"# Bridges\n\n- {BUILT}\n- {LENGTH}\n"
STOP = "The command `svc halt` stops the service unless a job is running."
EMPTY = dict.fromkeys(("alone", "simpler", "example", "question", "answer", "misconception"), "")
MATERIAL = {
    BUILT: {
        "simpler": "Ada Brandt made the Harbour Bridge in 1932.",
        "example": "The bridge was painted by Tom Olsen in 1950.",
        "question": "Who built the Harbour Bridge?",
        "answer": "Ada Brandt",
        "wrong": ["Tom Olsen", "Brandt", "Lena Ruiz"],
        "misconception": "The Harbour Bridge was built in 1980.",
    },
    LENGTH: {
        "alone": "The Harbour Bridge carries trains across the river for 500 metres.",
        "needs": 1,
    },
}


def writing(request):
    return completion(EMPTY | {"wrong": [], "needs": 0} | MATERIAL[data_of(request)["fact"]])


@pytest.fixture
def enrich(server, configured, tmp_path):
    def run(notes=NOTES):
        (tmp_path / "in.md").write_text(notes)
        files = [str(tmp_path / "in.md"), "-o", str(tmp_path / "out.md")]
        runner = CliRunner(env=configured(server.url).as_environment())
        return runner.invoke(app, ["topic", "draft", "--enrich", "--force", "--json", *files])

    server.script = writing
    return run


def test_supported_additions_are_marked_and_taught_without_a_model(enrich, tmp_path):
    summary = json.loads(enrich().stdout)["enriched"]

    text, topic = (tmp_path / "out.md").read_text(), load_topic(tmp_path / "out.md")
    built, length = topic.facts
    [question] = [each for each in topic.question_by_id.values() if each.fact == built.id]
    assert built.text == BUILT
    assert built.rewordings == (MATERIAL[BUILT]["simpler"],)
    assert built.misconceptions == (MATERIAL[BUILT]["misconception"],)
    assert (question.answer, question.distractors) == ("Ada Brandt", ("Tom Olsen", "Lena Ruiz"))
    assert (length.text, length.requires) == (MATERIAL[LENGTH]["alone"], (built.id,))
    assert length.scope == ""
    assert "painted" not in text
    assert f"<!-- model-written, from: {LENGTH} -->" in text
    assert text.count("<!-- model-written") == sum(summary["kept"].values()) == 5
    assert sum(summary["proposed"].values()) == 6


def test_a_stopped_run_goes_on_and_pays_for_no_fact_twice(enrich, server, tmp_path):
    server.script = lambda it: writing(it) if data_of(it)["fact"] == BUILT else refusal(429)
    stopped = enrich()

    assert stopped.exit_code == 1
    assert "the same command goes on" in stopped.stderr
    assert not (tmp_path / "out.md").exists()

    server.script, server.requests = writing, []
    assert [enrich().exit_code, enrich().exit_code] == [0, 0]
    assert [data_of(request)["fact"] for request in server.requests] == [LENGTH]


def test_nonsense_leaves_the_plain_draft(enrich, server, tmp_path):
    server.always(completion("As a language model, I"))

    assert json.loads(enrich().stdout)["enriched"]["unanswered"] == 2
    assert (tmp_path / "out.md").read_text() == f"{NOTES}  - Scope: {BUILT}\n"


def test_only_key_points_are_sent(enrich, server):
    enrich(f"# Bridges\n\n- {BUILT}\n- {LENGTH}\n  - Detail of: The Harbour Bridge was\n")

    assert [data_of(request)["fact"] for request in server.requests] == [BUILT]


def test_of_a_document_only_the_chosen_key_points_are_sent(enrich, server):
    server.always(completion(EMPTY | {"wrong": [], "needs": 0}))

    blocks = json.loads(enrich(chapter.markdown()).stdout)["blocks"]

    facts = [fact for block in blocks for fact in block["facts"]]
    sent = [data_of(request)["fact"] for request in server.requests]
    assert sent == [fact["text"] for fact in facts if fact["key"]]
    assert len(sent) < len(facts)


def test_what_the_author_wrote_or_refers_to_is_left_alone(enrich, tmp_path):
    enrich(f"# Bridges\n\n- {BUILT}\n  - Rewording: Mine.\n  - Requires: It carries\n- {LENGTH}\n")

    built, length = load_topic(tmp_path / "out.md").facts
    assert (built.rewordings, length.text, length.requires) == (("Mine.",), LENGTH, ())
    assert built.misconceptions


def test_without_a_model_the_flag_is_refused_before_anything_is_read():
    result = CliRunner().invoke(app, ["topic", "draft", "--enrich", "absent.md"])

    assert result.exit_code == 2
    assert "HOWCOME_LLM_URL" in result.stderr


@pytest.mark.parametrize(
    ("fact", "proposed"),
    [
        (BUILT, {"rewording": "Ada Brandt made the Harbour Bridge in 1923."}),
        (BUILT, {"rewording": "Ada Brand made the Harbour Bridge in 1932."}),
        (BUILT, {"rewording": "Ada Brandt made the Harbour Bridge."}),
        (BUILT, {"rewording": "Ada Brandt did not make the Harbour Bridge in 1932."}),
        (BUILT, {"rewording": "Ada Brandt made the Harbour Bridge in 1932 and"}),
        (BUILT, {"rewording": "Ada Brandt made the [Harbour Bridge](http://a.example) in 1932."}),
        (BUILT, {"rewording": "Ada Brandt made the <b>Harbour Bridge</b> in 1932."}),
        (BUILT, {"rewording": "Ada Brandt made the Harbour Bridge in 1932.\n# Bridge."}),
        (BUILT, {"rewording": BUILT}),
        (BUILT, {"example": "The bridge was built of steel and granite."}),
        (BUILT, {"misconception": "Ada Brandt built the Harbour Bridge."}),
        (BUILT, {"misconception": "Cats cannot swim."}),
        (BUILT, {"question": "When was it built?", "answer": "Ada Brandt", "wrong": ("1950",)}),
        (BUILT, {"question": "Who built the bridge?", "answer": "Olsen", "wrong": ("Ruiz",)}),
        (BUILT, {"question": "Did Brandt build it?", "answer": "Brandt", "wrong": ("Ruiz",)}),
        (BUILT, {"requires": "Tea is a drink."}),
        (BUILT, {"example": "Ada Brandt built the bridge."}),
        ("The trade may be related to the Normans.", {"example": "Normans influenced the trade."}),
        (STOP, {"rewording": "Unless a job is running, `svc stop` ends the service."}),
        (STOP, {"rewording": "`svc halt` stops the service."}),
        (LENGTH, {"alone": "The Tower Bridge carries trains across the river for 500 metres."}),
        (LENGTH, {"alone": "The Harbour Bridge carries trains."}),
    ],
    ids=str,
)
def test_an_addition_that_its_source_does_not_support_is_dropped(encoders, fact, proposed):
    excerpt = Excerpt("Notes", (BUILT if fact == LENGTH else "Tea is a drink.",), fact)

    assert supported(Additions(**proposed), excerpt, encoders) == Additions()
