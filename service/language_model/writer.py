"""Has the model propose additions to a fact, and keeps each reply so that none is paid twice."""

import hashlib
import json
import logging
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from howcome.explainer.authoring.additions import Additions, Excerpt
from howcome.service.language_model.client import Client, NonsenseError, OutOfTokensError
from howcome.service.language_model.prompts import PROMPTS, Form, Prompt
from howcome.service.setup.whole_file import whole_file

SECONDS = 600  # for one fact, with the retries; a busy CPU writes about a token a second
RETRIES = 3
MAX_NONSENSE_IN_A_ROW = 5

_Sentence = Annotated[str, Field(max_length=300)]
# A small model leaves all empty if it may. From a server that ignores this, empty is no fault.
_Required = Annotated[_Sentence, Field(json_schema_extra={"minLength": 10})]
_Option = Annotated[str, Field(max_length=100)]
_STORED = TypeAdapter(Additions)

logger = logging.getLogger(__name__)


class Material(Form):
    alone: _Sentence
    simpler: _Required
    example: _Sentence
    question: _Required
    answer: _Option
    wrong: Annotated[list[_Option], Field(max_length=3)]
    misconception: _Required
    needs: Annotated[int, Field(ge=0, le=9)]


class ModelWriter:
    """An `AdditionWriter`. `unanswered` counts the facts for which the model sent nonsense."""

    def __init__(self, client: Client, cache: Path) -> None:
        self._client = client
        self._folder = cache / "language-model" / "additions"
        self._in_a_row = 0
        self.unanswered = 0

    def write(self, excerpt: Excerpt) -> Additions:
        # The earlier facts are left out, so that an edit costs one request and not three.
        key = json.dumps([self._client.name, PROMPTS["enrich"], excerpt.heading, excerpt.fact])
        file = self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.json"
        with suppress(FileNotFoundError, ValidationError):
            return _STORED.validate_json(file.read_bytes())
        try:
            additions = self._ask(excerpt)
        except NonsenseError as error:
            if isinstance(error, OutOfTokensError):
                logger.warning("%s", error)
            self.unanswered += 1
            self._in_a_row += 1
            if self._in_a_row == MAX_NONSENSE_IN_A_ROW:
                raise
            return Additions()
        self._in_a_row = 0
        with whole_file(file) as stored:
            stored.write(_STORED.dump_json(additions))
        return additions

    def _ask(self, excerpt: Excerpt) -> Additions:
        earlier = dict(enumerate(excerpt.earlier, 1))
        data = {"heading": excerpt.heading, "earlier": earlier, "fact": excerpt.fact}
        reply = self._client.ask(Prompt("enrich", data), Material, SECONDS)
        return Additions(
            alone=reply.alone,
            rewording=reply.simpler,
            example=reply.example,
            question=reply.question,
            answer=reply.answer,
            wrong=tuple(reply.wrong),
            misconception=reply.misconception,
            requires=earlier.get(reply.needs, ""),
        )
