"""Tries a model on a few built-in cases, to tell which uses it is fit for.

A wrong reply does harm, while none leaves things as they are without a model. So one wrong reply
fails a use, and so do too many cases without a reply.
"""

import hashlib
import json
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from statistics import median

import yaml
from pydantic import TypeAdapter, ValidationError

from howcome.explainer import Question
from howcome.explainer.questions.grading import Judgement
from howcome.explainer.retrieval.support import adds_no_literals
from howcome.service.language_model.client import Client, NonsenseError, OutOfTokensError
from howcome.service.language_model.prompts import PROMPTS, Ask, Filled, Prompt
from howcome.service.language_model.tasks import ModelComposer, ModelGrader, ModelWhyReader
from howcome.service.setup.settings import Settings
from howcome.service.setup.whole_file import whole_file

CASES = yaml.safe_load(files(__package__).joinpath("trial.yaml").read_text("utf-8"))
SECONDS = 300  # for one case; the first may have to wait for the server to load the model
MAX_UNANSWERED = 1


@dataclass(frozen=True)
class Fitness:
    """`seconds` is the median time of a reply."""

    uses: tuple[str, ...]
    seconds: float


_STORED = TypeAdapter(Fitness)


def run_trial(client: Client, settings: Settings) -> Fitness:
    """Stores the result. An error that says nothing of the model's skill is raised instead."""
    times = []

    def ask(prompt: Prompt, schema: type[Filled]) -> Filled | None:
        start = time.monotonic()
        try:
            return client.ask(prompt, schema, SECONDS)
        except OutOfTokensError:
            raise
        except NonsenseError:
            return None
        finally:
            times.append(time.monotonic() - start)

    uses = tuple(use for use, outcomes in _TRIALS.items() if _passes(outcomes(ask)))
    fitness = Fitness(uses, median(times))
    with whole_file(_file(settings)) as file:
        file.write(_STORED.dump_json(fitness))
    return fitness


def stored_fitness(settings: Settings) -> Fitness | None:
    """Read the stored result of the model's trial, if there is one."""
    with suppress(OSError, ValidationError):
        return _STORED.validate_json(_file(settings).read_bytes())
    return None


def _file(settings: Settings) -> Path:
    key = json.dumps([settings.llm_url, settings.llm_model, PROMPTS, CASES]).encode()
    return settings.cache / "language-model" / f"trial-{hashlib.sha256(key).hexdigest()[:24]}.json"


def _passes(outcomes: Iterator[bool | None]) -> bool:
    """It stops at the case that decides, so a weak model costs few requests."""
    unanswered = 0
    for is_right in outcomes:
        unanswered += is_right is None
        if is_right is False or unanswered > MAX_UNANSWERED:
            return False
    return True


def _grading(ask: Ask) -> Iterator[bool | None]:
    for prompt, key, text, is_right in CASES["grading"]:
        judgement = ModelGrader(ask).grade(Question("", "", prompt, key), text).judgement
        is_praised = judgement is Judgement.RIGHT
        yield None if judgement is Judgement.UNSURE else is_praised == is_right


def _replies(ask: Ask) -> Iterator[bool | None]:
    for question, passages, parts in CASES["replies"]:
        reply = ModelComposer(ask).compose(question, passages)
        is_whole = all(part.lower() in reply.lower() for part in parts)
        yield is_whole if reply and adds_no_literals(reply, " ".join(passages)) else None


def _why(ask: Ask) -> Iterator[bool | None]:
    world = CASES["why"]
    for question, expected, step in world["cases"]:
        if read := ModelWhyReader(ask).read(question, world["actions"], world["run"]):
            yield read.expected == expected and step in (0, read.step)
        else:
            yield None if expected else True


_TRIALS: dict[str, Callable[[Ask], Iterator[bool | None]]] = {
    "grading": _grading,
    "replies": _replies,
    "why": _why,
}
