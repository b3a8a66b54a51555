"""What is sent to the model: fixed instructions and examples, then people's text as JSON."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Protocol, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict

PROMPTS = yaml.safe_load(files(__package__).joinpath("prompts.yaml").read_text("utf-8"))


class Form(BaseModel):
    """A schema for the model's reply. Strict servers want no optional and no other fields."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)


Filled = TypeVar("Filled", bound=Form)


@dataclass(frozen=True)
class Prompt:
    """`task` names an entry of prompts.yaml."""

    task: str
    data: Mapping[str, object]

    def messages(self) -> list[dict[str, str]]:
        task = PROMPTS[self.task]
        turns = [("system", f"{task['instructions']} {PROMPTS['always']}")]
        for example in task["examples"]:
            turns += [("user", _json(example["given"])), ("assistant", _json(example["reply"]))]
        turns.append(("user", _json(self.data)))
        return [{"role": role, "content": content} for role, content in turns]


class Ask(Protocol):
    def __call__(self, prompt: Prompt, schema: type[Filled], /) -> Filled | None:
        """The model's reply, or None if there is to be none."""


def _json(data: object) -> str:
    """A server reads `<|im_end|>` and its like as the end of the message, unless it is escaped."""
    text = json.dumps(data, ensure_ascii=False).replace("<|", "\\u003c|")
    return text.encode(errors="replace").decode()
