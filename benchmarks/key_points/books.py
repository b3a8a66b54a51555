"""Textbook sections with their authors' glossary and exam, and the sentences that these test."""

import json
import math
import os
import re
import tempfile
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lxml import etree

from howcome.explainer import load_topic
from howcome.explainer.language.sentences import sentences
from howcome.explainer.language.words import keywords

PSYCHOLOGY = "textbook/psychology-2e.jsonl"
CNXML = "{http://cnx.rice.edu/cnxml}"
MIN_WORDS = 400


@dataclass(frozen=True)
class Section:
    """`notes` is the body as Markdown, with no bold type. `exam` has questions with answers."""

    title: str
    notes: str
    glossary: dict[str, str]
    exam: list[tuple[str, str]]

    @cached_property
    def defining_sentences(self):
        """For each term, the sentence that names it and is most like its glossary entry."""
        return {term: self._best(entry, term) for term, entry in self.glossary.items()}

    @cached_property
    def answering_sentences(self):
        """For each question, the sentence that has its answer and is most like the question."""
        return [self._best(question, answer) for question, answer in self.exam]

    def defines_in(self, text):
        """Tell whether a text holds the defining sentence of a term."""
        return any(sentence in text for sentence in self.defining_sentences.values())

    def answers_in(self, text):
        """Tell whether a text holds the answer to a question of the exam."""
        return any(sentence in text for sentence in self.answering_sentences)

    @cached_property
    def _sentences(self):
        lines = [line for line in self.notes.splitlines() if line and not line.startswith("#")]
        found = [sentence for line in lines for sentence in sentences(line.removeprefix("- "))]
        return {sentence: set(keywords(sentence)) for sentence in found}

    @cached_property
    def _rarity(self):
        uses = Counter(word for words in self._sentences.values() for word in words)
        return {word: math.log(1 + len(self._sentences) / count) for word, count in uses.items()}

    def _best(self, description, phrase):
        """Prefer the sentences with all words of the phrase. Of equals, take the first."""
        named = set(term_key(phrase))
        wanted = named.union(keywords(description))

        def fit(sentence):
            words = self._sentences[sentence]
            return named <= words, sum(self._rarity[word] for word in sorted(wanted & words))

        return max(self._sentences, key=fit)


def topic_of(section, models):
    """Read a section as `topic add` does."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "section.md")
        path.write_text(section.notes, "utf-8")
        return load_topic(path, models)


def term_key(term):
    """Reduce a term to its stems, without an abbreviation in brackets."""
    return tuple(keywords(re.sub(r"\(.*?\)", "", term)))


def psychology(half):
    """Read the even lines of the file for "tuning", and the odd ones for "held-out"."""
    lines = (Path(os.environ["PUBLIC_DATA"]) / PSYCHOLOGY).read_text("utf-8").splitlines()
    for line in lines[("tuning", "held-out").index(half) :: 2]:
        row = json.loads(line)
        exam = [(item["question"], item["answer"]) for item in row["exam"]]
        yield Section(row["title"], row["notes"], row["glossary"], exam)


def openstax(checkout):
    """Read the sections that have a glossary from a checkout of an OpenStax book."""
    for path in sorted(Path(checkout).glob("modules/*/index.cnxml")):
        root = etree.parse(path).getroot()
        glossary = {
            _text(entry.find(f"{CNXML}term")): _text(entry.find(f"{CNXML}meaning"))
            for entry in root.iterfind(f"{CNXML}glossary/{CNXML}definition")
        }
        exam = [item for item in map(_exam_item, root.iter(f"{CNXML}exercise")) if item]
        title = _text(root.find(f"{CNXML}title"))
        etree.strip_elements(root, f"{CNXML}footnote", f"{CNXML}figure", with_tail=False)
        notes = "\n\n".join([f"# {title}", *_body(root.find(f"{CNXML}content"), level=2)])
        if glossary and len(notes.split()) >= MIN_WORDS:
            yield Section(title, notes + "\n", glossary, exam)


def _exam_item(exercise):
    options = [_text(item) for item in exercise.iterfind(f"{CNXML}problem//{CNXML}item")]
    letter = _text(exercise.find(f"{CNXML}solution")).upper()
    answers = dict(zip("ABCDE", options, strict=False))
    if letter not in answers:
        return None
    return _text(exercise.find(f"{CNXML}problem/{CNXML}para")), answers[letter]


def _body(parent, level):
    """A section with a class is a summary, a list of exercises or the like."""
    for node in parent:
        if node.tag == f"{CNXML}para" and _text(node):
            yield _text(node)
        elif node.tag == f"{CNXML}list":
            yield "\n".join(f"- {_text(item)}" for item in node.iterfind(f"{CNXML}item"))
        elif node.tag == f"{CNXML}section" and not node.get("class"):
            yield f"{'#' * level} {_text(node.find(f'{CNXML}title'))}"
            yield from _body(node, level + 1)


def _text(node):
    if node is None:
        return ""
    return re.sub(r" ?\(\)", "", " ".join("".join(node.itertext()).split()))
