"""The examples that Rasa is trained on."""

from importlib.resources import files

import yaml


def examples():
    """Give each intent's examples."""
    return {
        intent["intent"]: [line.removeprefix("- ") for line in intent["examples"].splitlines()]
        for file in (files("howcome") / "data" / "dialogue" / "nlu").iterdir()
        for intent in yaml.safe_load(file.read_text("utf-8"))["nlu"]
    }
