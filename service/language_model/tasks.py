"""What the model is asked in a chat. Each task has its way to go on without a reply."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from howcome.explainer import Question
from howcome.explainer.questions.grader import Opinion
from howcome.explainer.questions.grading import Judgement
from howcome.service.language_model.prompts import Ask, Form, Prompt

MAX_ACTIONS = 200  # of a world whose why-questions the model reads
MAX_STEPS = 40  # of the agent's run that it is shown
MAX_EXPECTED = 10

_JUDGEMENTS = {
    "same": Judgement.RIGHT,
    "incomplete": Judgement.WRONG,
    "different": Judgement.WRONG,
    "unclear": Judgement.UNSURE,
}


class Comparison(Form):
    meaning: Literal["same", "incomplete", "different", "unclear"]
    missing: Annotated[str, Field(max_length=200)]


class ShortReply(Form):
    reply: Annotated[str, Field(max_length=500)]


class Expectation(Form):
    """`step` counts from 1, and is 0 if the question names none."""

    expected: list[str]
    step: int


@dataclass(frozen=True)
class ModelGrader:
    ask: Ask

    def grade(self, question: Question, text: str) -> Opinion:
        data = {"question": question.prompt, "reference": question.answer, "answer": text}
        found = self.ask(Prompt("grading", data), Comparison)
        return Opinion(_JUDGEMENTS[found.meaning], found.missing) if found else Opinion()


@dataclass(frozen=True)
class ModelComposer:
    ask: Ask

    def compose(self, question: str, passages: Sequence[str]) -> str:
        data = {"question": question, "passages": list(passages)}
        found = self.ask(Prompt("replies", data), ShortReply)
        return found.reply if found else ""


@dataclass(frozen=True)
class ModelWhyReader:
    ask: Ask

    def read(
        self, question: str, actions: Mapping[str, str], run: Sequence[str]
    ) -> Expectation | None:
        """`actions` has each action's phrase by its name. The schema allows no other name."""
        if len(actions) > MAX_ACTIONS:
            return None
        steps = dict(enumerate(run[:MAX_STEPS], 1))
        name: Any = Literal[tuple(actions)]
        schema = create_model(
            "Expectation",
            __base__=Expectation,
            expected=(list[name], Field(max_length=MAX_EXPECTED)),
            step=(int, Field(ge=0, le=len(steps))),
        )
        data = {"actions": dict(actions), "run": steps, "question": question}
        found = self.ask(Prompt("why", data), schema)
        return found if found and found.expected else None
