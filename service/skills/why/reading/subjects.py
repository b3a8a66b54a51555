"""What a message about an agent asks for, learnt from the examples in subjects.yaml."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise
from string import Formatter
from zlib import crc32

import numpy as np
import yaml
from numpy.typing import NDArray

from howcome.explainer import Embed
from howcome.service.skills.why.reading.english import normalised
from howcome.service.skills.why.reading.matcher import is_a, stem

RIDGE = 0.05
SHARPNESS = 2.0  # of the kernel, which is 1 for the same text
WORDING = 0.15  # The kernel's share for words in common. Embeddings hardly tell "when" from "why".
SURE_ABOVE = 0.3  # An example scores about 1 for its subject, and a text that is like none 0.
FILLINGS = 3  # of one example with a world's words
_BUCKETS = 1024
_NEAREST = 4

_EXAMPLES = yaml.safe_load(files(__package__).joinpath("subjects.yaml").read_text("utf-8"))

Vectors = NDArray[np.float32]


class Subject(StrEnum):
    """What may be asked of any agent, or said of the last reply, whatever the world."""

    FARING = auto()
    LENGTH = auto()
    OPTIMALITY = auto()
    AIM = auto()
    ACTIONS = auto()
    RULES = auto()
    GAP = auto()  # between its way and the person's
    INPUTS = auto()
    FAULTS = auto()
    ENDINGS = auto()
    CHANCE = auto()  # how it compares with random actions
    CONSTANT = auto()  # how it compares with one action at every step
    FIGURES = auto()
    DISCOUNT = auto()
    BEHAVIOUR = auto()
    ROUTE = auto()
    POLICY = auto()
    ORIGIN = auto()
    REWARDS = auto()
    PARAMETERS = auto()
    MOMENT = auto()
    NEXT = auto()
    VALUES = auto()  # of a state and its actions
    USAGE = auto()  # of an action
    EXTREMES = auto()  # of an observed number
    WORST = auto()
    BEST = auto()
    PICTURE = auto()
    PUZZLED = auto()
    BARE_WHY = auto()
    REPEAT = auto()
    WHY = auto()
    PROPOSAL = auto()  # of another action
    CHANGE = auto()  # to the world
    THRESHOLD = auto()  # of the agent's own rule
    TIPPING = auto()  # the value at which its way changes
    SURENESS = auto()
    ANOTHER_REASON = auto()
    CHORE = auto()  # such as training it, which the chat does not do
    AGENTS = auto()
    ACCEPT = auto()
    NOD = auto()
    REMARK = auto()
    CONCEPT = auto()  # of the field, and not of this agent
    UNRELATED = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Terms:
    """A world's own words, for the gaps in the examples. Deeds and events follow "to"."""

    action: tuple[str, ...] = ()
    feature: tuple[str, ...] = ()
    parameter: tuple[str, ...] = ()
    reward: tuple[str, ...] = ()
    thing: tuple[str, ...] = ()
    goal: tuple[str, ...] = ()
    failure: tuple[str, ...] = ()


@dataclass(frozen=True)
class Guess:
    """The likeliest subject of a text. The `score` is about 1 for one of the examples.

    `nearest` holds the subjects that score highest, however low that is.
    """

    subject: Subject
    score: float
    nearest: tuple[Subject, ...] = ()


@lru_cache(maxsize=256)
def subject_of(sentence: str, embed: Embed, terms: Terms) -> Guess:
    """Classify a normalised sentence that has "it" for the agent. `OTHER` unless that is sure."""
    examples, weights = _fitted(embed, terms)
    scores = (_kernel(_vectors([sentence], embed), examples) @ weights)[0]
    nearest = tuple(list(Subject)[at] for at in np.argsort(-scores)[:_NEAREST])
    best = float(scores.max())
    return Guess(nearest[0] if best > SURE_ABOVE else Subject.OTHER, best, nearest)


def first_example(subject: Subject) -> str:
    """Give the plainest way to ask about a subject."""
    return str(_EXAMPLES[subject][0])


def usual_words(subject: Subject) -> str:
    """Give the words in which people ask about a subject."""
    return " ".join(_EXAMPLES[subject])


@lru_cache(maxsize=8)
def _fitted(embed: Embed, terms: Terms) -> tuple[Vectors, NDArray[np.float64]]:
    """Fit a kernel ridge regression from the examples' vectors to their subjects."""
    subjects, vectors = _common_examples(embed)
    if filled := _filled_examples(terms):
        subjects = [*subjects, *filled.values()]
        vectors = np.vstack([vectors, _vectors(list(filled), embed)])
    targets = np.array([[subject is other for other in Subject] for subject in subjects], float)
    similarity = _kernel(vectors, vectors) + RIDGE * np.eye(len(vectors))
    return vectors, np.linalg.solve(similarity, targets).astype(np.float64)


@lru_cache(maxsize=2)
def _common_examples(embed: Embed) -> tuple[list[Subject], Vectors]:
    """Embed the examples that have no gap, which are the same for every world."""
    examples = {
        text: subject for subject in Subject for text in _EXAMPLES[subject] if not _gaps(text)
    }
    return list(examples.values()), _vectors(list(examples), embed)


def _filled_examples(terms: Terms) -> dict[str, Subject]:
    """Fill each example's gaps in a few ways. The world's words take turns."""
    filled, turn = {}, 0
    for subject in Subject:
        for text in _EXAMPLES[subject]:
            choices = {gap: getattr(terms, gap) for gap in _gaps(text)}
            for _ in range(FILLINGS if choices and all(choices.values()) else 0):
                turn += 1
                chosen = {gap: words[turn % len(words)] for gap, words in choices.items()}
                filled[normalised(text.format(**chosen))] = subject
    return filled


def _gaps(example: str) -> list[str]:
    return [name for _, name, _, _ in Formatter().parse(example) if name]


def _vectors(texts: list[str], embed: Embed) -> Vectors:
    """Join each text's embedding with its hashed words and pairs of words, in a unit vector."""
    wording = np.zeros((len(texts), _BUCKETS), np.float32)
    for row, text in enumerate(texts):
        words = ["#" if is_a("number", word) else stem(word) for word in text.split()]
        for part in [*words, *map(" ".join, pairwise(["", *words, ""]))]:
            wording[row, crc32(part.encode()) % _BUCKETS] = 1
    wording /= np.linalg.norm(wording, axis=1, keepdims=True)
    return np.hstack([(1 - WORDING) ** 0.5 * embed(texts), WORDING**0.5 * wording])


def _kernel(left: Vectors, right: Vectors) -> NDArray[np.float64]:
    return np.exp(SHARPNESS * (left @ right.T - 1), dtype=np.float64)
