"""Fits the weights in explainer/key_points/weights.json.

PUBLIC_DATA=... python benchmarks/key_points/fit.py OPENSTAX_CHECKOUT...

It learns from the tuning half of the psychology book, and from the other books that are named.
The shipped weights come from the repositories openstax/osbooks-american-government (a267724),
-anatomy-physiology (f3a1239), -chemistry-bundle (3be4b60) and -introduction-business (78c9e7a).
"""

import json
import sys
from collections import Counter, defaultdict
from importlib.resources import files
from pathlib import Path

import numpy as np
from books import openstax, psychology, term_key
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from howcome.explainer.authoring.marking import placed_facts
from howcome.explainer.authoring.outline import Problems
from howcome.explainer.formats import markdown
from howcome.explainer.formats.source import Source
from howcome.explainer.key_points import terms
from howcome.explainer.key_points.choice import survey
from howcome.explainer.key_points.frames import Frame
from howcome.explainer.key_points.mentions import Mentions
from howcome.explainer.key_points.prose import plain_sentences
from howcome.explainer.key_points.weights import weights
from howcome.service.inference.authoring import authoring_models
from howcome.service.setup.settings import Settings

WEIGHTS = Path(str(files("howcome.explainer.key_points") / "weights.json"))
MAX_SECTIONS = 110  # of one book
READ_SECTIONS = 25  # of one book, for the two small models, which need the reader
MIN_BOOKS = 3  # in which a feature must occur with a term, or it would be one subject's word
MIN_USES = 200  # or else the number of times that it must occur at all
THINNING = 8  # of the mere mentions that are no terms, one stands for so many
LASSO = 3.0
RIDGE = 1.0
EXAM_WEIGHT = 2.0  # a book has fewer questions than terms


def facts_of(section):
    """Read a section as the product does, up to the choice of its key points."""
    outline = markdown.read(Source(Path("notes.md"), section.notes.encode(), Problems()))
    return placed_facts(outline, "chosen")[1]


def defines(section):
    """Make the test of whether a mention is a glossary's term, in a sentence that defines it."""
    defining = {
        term_key(term): "".join(plain_sentences(sentence))
        for term, sentence in section.defining_sentences.items()
    }
    heads = {key[-1] for key in defining if key}

    def is_defined(mention):
        if mention.key[-1] not in heads or (key := term_key(mention.text)) not in defining:
            return False
        is_framed = mention.frame in (Frame.NAMED, Frame.DEFINED)
        return is_framed or mention.sentence.text == defining[key]

    return is_defined


def fit(rows, labels, counts=None, lasso=0.0):
    """Fit a logistic regression to rows that map features to values."""
    names = ["bias", *sorted({name for row in rows for name in row})]
    column = {name: index for index, name in enumerate(names)}
    matrix = sparse.csr_matrix(
        (
            [float(value) for row in rows for value in (1, *row.values())],
            [column[name] for row in rows for name in ("bias", *row)],
            np.cumsum([0, *(len(row) + 1 for row in rows)]),
        )
    )
    signs = np.where(labels, 1.0, -1.0)
    counts = np.ones(len(rows)) if counts is None else np.array(counts)
    penalised = np.arange(len(names)) > 0

    def loss(parts):
        """Each weight is the difference of two positive parts, which makes the lasso smooth."""
        weight = parts[: len(names)] - parts[len(names) :]
        margins = signs * (matrix @ weight)
        value = np.logaddexp(0, -margins) @ counts + RIDGE * (penalised @ weight**2) / 2
        slope = matrix.T @ (-signs * expit(-margins) * counts) + RIDGE * penalised * weight
        costs = lasso * np.tile(penalised, 2)
        return value + costs @ parts, np.concatenate([slope, -slope]) + costs

    start = np.zeros(2 * len(names))
    bounds = [(0, None)] * len(start)
    parts = minimize(loss, start, jac=True, bounds=bounds, options={"maxiter": 500}).x
    fitted = zip(names, parts[: len(names)] - parts[len(names) :], strict=True)
    kept = {name: weight for name, weight in fitted if not name.startswith("book=")}
    return {name: round(weight, 2) for name, weight in kept.items() if abs(weight) >= 0.02}


def fit_term(books):
    """Fit to the phrases of all books. Each book but the first has a bias of its own."""
    rows, labels, counts = [], [], []
    with_term, uses = defaultdict(set), Counter()
    for book, sections in enumerate(books):
        for section in sections[:: 1 + len(sections) // MAX_SECTIONS]:
            mentions, is_defined = Mentions(facts_of(section)), defines(section)
            for number, mention in enumerate(mentions.all):
                label = is_defined(mention)
                count = 1 if label or mention.frame is not Frame.MENTIONED else THINNING
                if number % count == 0:
                    rows.append([*mentions.features(mention), f"book={book}"])
                    labels.append(label)
                    counts.append(count)
                    uses.update(rows[-1])
                    for name in rows[-1] if label else ():
                        with_term[name].add(book)
    general = {name for name, found in with_term.items() if len(found) >= MIN_BOOKS}
    general |= {name for name in uses if uses[name] >= MIN_USES and "head_word" not in name}
    general.discard("book=0")
    rows = [{name: 1 for name in row if name in general} for row in rows]
    return fit(rows, labels, counts, LASSO)


def fit_read_term(sections, reader):
    rows, labels = [], []
    for section in sections:
        is_defined = defines(section)
        facts = facts_of(section)
        scores = terms.promising_mentions(Mentions(facts), facts)
        for mention, features in terms.reader_features(scores, reader).items():
            rows.append(features)
            labels.append(is_defined(mention))
    return fit(rows, labels)


def fit_salience(sections, reader):
    rows, labels, counts = [], [], []
    for section in sections:
        facts = facts_of(section)
        salience = survey(facts, reader)
        for index, fact in enumerate(facts):
            rows.append(salience.features(index))
            labels.append(section.defines_in(fact.text) or section.answers_in(fact.text))
            counts.append(EXAM_WEIGHT if section.answers_in(fact.text) else 1)
    return fit(rows, labels, counts)


def save(model, fitted):
    """Write one model's weights, on which the next model builds."""
    models = json.loads(WEIGHTS.read_text("utf-8")) | {model: fitted}
    WEIGHTS.write_text(json.dumps(models, indent=0, ensure_ascii=False) + "\n", "utf-8")
    weights.cache_clear()
    print(f"{model}: {len(fitted)} weights", flush=True)


def read_sections(books):
    """Spread a sample over each book, and prefer the sections that have an exam."""
    for sections in books:
        sections = [section for section in sections if section.exam] or sections
        yield from sections[:: max(len(sections) // READ_SECTIONS, 1)]


def main(checkouts, reader):
    books = [list(psychology("tuning")), *(list(openstax(path)) for path in checkouts)]
    save("term", fit_term(books))
    sections = list(read_sections(books))
    save("read_term", fit_read_term(sections, reader))
    save("salience", fit_salience(sections, reader))


if __name__ == "__main__":
    main(sys.argv[1:], authoring_models(Settings()).reader)
