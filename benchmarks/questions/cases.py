"""The questions that the benchmark asks, in halves: one to fit the retriever on, one to report."""

import json
import os
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from string import Template

import yaml

from howcome.explainer import Fact, load_topic
from howcome.service.catalogue.library import bundled_topics
from howcome.service.inference.checkpoints import fetch_cross_encoders
from howcome.service.inference.cross_encoders import LocalCrossEncoders
from howcome.service.inference.embedder import Embedder
from howcome.service.setup.settings import Settings

sys.path.append(str(Path(__file__).parents[1] / "key_points"))

from books import psychology
from pages import contents

PUBLIC_DATA = Path(os.environ.get("PUBLIC_DATA", "build/public"))
HALVES = ("tuning", "held_out")


@dataclass(frozen=True)
class Case:
    """A reply is right if it has one of the `texts`, or rests on one of the `facts`.

    `after` is the fact that has just been told, if that is not the answer to the case before.
    """

    question: str
    texts: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    after: str | None = None

    @property
    def is_covered(self):
        return bool(self.texts or self.facts)

    def is_answered_by(self, text, facts):
        plain = " ".join(text.replace("\\", "").split())
        return any(each in plain for each in self.texts) or not set(self.facts).isdisjoint(facts)


def xquad(half):
    """Every other article, each as Markdown notes that lack one of its paragraphs."""
    articles = json.loads((PUBLIC_DATA / "questions" / "xquad.en.json").read_text("utf-8"))["data"]
    for number, article in list(enumerate(articles))[HALVES.index(half) :: 2]:
        paragraphs = article["paragraphs"]
        left_out = paragraphs[number % len(paragraphs)]
        kept = [each["context"] for each in paragraphs if each is not left_out]
        title = article["title"].replace("_", " ")
        topic = topic_from("\n\n".join([f"# {title}", *kept]))
        asked = [(each, paragraph) for paragraph in paragraphs for each in paragraph["qas"]]
        yield (
            topic,
            [
                Case(
                    each["question"].lower().rstrip("? ") if place % 2 else each["question"],
                    ()
                    if paragraph is left_out
                    else (" ".join(each["answers"][0]["text"].split()),),
                )
                for place, (each, paragraph) in enumerate(asked)
            ],
        )


def quarto(half):
    """The bundled topic, whose author has said what each fact answers."""
    asked = labelled(half)
    cases = [Case(text, facts=tuple(ids.split())) for text, ids in asked["covered"].items()]
    yield topic_at("quarto"), cases + [Case(text) for text in asked["not_covered"]]


def plain_quarto(half):
    """The same as plain notes, so that few questions share their words with the answer."""
    [(topic, cases)] = quarto(half)

    def plain(facts):
        return tuple(Fact(fact.id, fact.text) for fact in facts)

    blocks = tuple(replace(block, facts=plain(block.facts)) for block in topic.blocks)
    yield replace(topic, blocks=blocks, background=plain(topic.background)), cases


def documents(half):
    """Tutorials. Four come from Debian packages, which documents.yaml names."""
    for path, asked in labelled("documents").items():
        yield topic_at(path), cases_in(asked)[HALVES.index(half) :: 2]


def conversations(half):
    """Pages from the clones in the folder `CLONES`, and sections of the textbook.

    Every other question is asked in the section that answers it.
    """
    part, asked = half.replace("_", "-"), labelled("conversations")
    pages = contents(os.environ["CLONES"], part)
    notes = {entry["path"]: content.decode() for entry, content in pages}
    notes |= {section.title: section.notes for section in psychology(part)}
    for name in filter(notes.__contains__, asked):
        topic, cases = topic_from(notes[name]), cases_in(asked[name])
        yield topic, [in_place(case, topic) if at % 2 else case for at, case in enumerate(cases)]


def in_place(case, topic):
    """Ask a question when the lesson has reached the section that answers it."""
    for block in topic.blocks:
        if any(case.is_answered_by(fact.text, []) for fact in block.facts):
            return replace(case, after=block.facts[0].id)
    return case


def cases_in(asked):
    covered = [Case(text, tuple(map(str, pieces))) for text, pieces in asked["covered"].items()]
    return covered + [Case(text) for text in asked["not_covered"]]


SETS = {
    "XQuAD": xquad,
    "Tutorials": documents,
    "Conversations": conversations,
    "Quarto": quarto,
    "Quarto as plain notes": plain_quarto,
}


def models():
    return Embedder(), LocalCrossEncoders(fetch_cross_encoders(Settings()))


def topic_at(path):
    """A bundled topic's name stands for its file."""
    bundled = bundled_topics().get(path)
    return bundled or load_topic(Path(Template(path).substitute(PUBLIC_DATA=PUBLIC_DATA)))


def topic_from(notes):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "notes.md")
        path.write_text(notes, "utf-8")
        return load_topic(path)


def labelled(name):
    return yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_text("utf-8"))
