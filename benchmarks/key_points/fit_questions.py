"""Fits the weights that judge a written question, in explainer/key_points/weights.json.

PUBLIC_DATA=... python benchmarks/key_points/fit_questions.py CLONES

It learns from every question that the rules write on the tuning half of the textbook and on the
tuning part of pages.yaml. questions.yaml has a model's labels on them, but none of their text. A
question that it does not know, as after a change of the rules, is printed so that it can be added.
"""

import sys
import zlib
from dataclasses import replace
from itertools import chain, groupby
from pathlib import Path

import yaml
from books import Section, psychology, topic_of
from fit import fit, save
from pages import contents

from howcome.explainer.key_points.rivals import Rivals
from howcome.explainer.planning.contents import section_title
from howcome.explainer.questions.writing.writer import Writer
from howcome.service.inference.authoring import authoring_models
from howcome.service.setup.settings import Settings

WEIGHT_OF_A_LABEL = 0.5  # against the penalty on the weights; chosen by cross-validation


def checksum(proposal):
    """Name a question by its wording and its answer."""
    return f"{zlib.crc32(f'{proposal.prompt} {proposal.answer}'.encode()):08x}"


def documents(clones):
    """Give the documents to learn from."""
    yield from psychology("tuning")
    for entry, content in contents(clones, "tuning"):
        yield Section(entry["path"], content.decode(), {}, [])


def sections(topic):
    """Join the parts into which long sections are cut after their questions have been written."""
    for title, parts in groupby(topic.blocks, section_title):
        first, *rest = parts
        facts = chain(first.facts, *(part.facts for part in rest))
        yield replace(first, title=title, facts=tuple(facts))


def proposals(topic, models):
    """Give every question that the rules write on a topic's key points, with its features."""
    blocks = list(sections(topic))
    writer = Writer(blocks, Rivals(blocks, models.embed), models)
    for block in blocks:
        written = [
            (fact, proposal)
            for index, fact in enumerate(block.facts)
            if fact.key
            for proposal in chain(
                *writer.on_terms(block, index),
                writer.on_figures(block, index),
                writer.on_rest(block, index),
            )
        ]
        for fact, proposal in written:
            yield proposal, writer.worth.features(proposal, fact, block.title)


def main(clones):
    labelled = yaml.safe_load(Path(__file__).with_name("questions.yaml").read_text("utf-8"))
    label_of = {name: label for label, names in labelled.items() for name in names.split()}
    models, rows, labels = authoring_models(Settings()), [], []
    for document in documents(clones):
        for proposal, features in proposals(topic_of(document, models), models):
            if label := label_of.get(checksum(proposal)):
                rows.append(features)
                labels.append(label == "sensible")
            else:
                print(checksum(proposal), proposal.prompt, "=>", proposal.answer)
    save("question", fit(rows, labels, [WEIGHT_OF_A_LABEL] * len(rows)))


if __name__ == "__main__":
    main(*sys.argv[1:])
