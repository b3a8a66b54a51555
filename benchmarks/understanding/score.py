"""How well `howcome parse` reads phrases that are not in its training data.

python benchmarks/understanding/score.py [PHRASES.json]
"""

import json
import re
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import yaml

from howcome.bot.channels.gateway import public_intent

HELD_OUT = Path(__file__).parent / "held_out.json"

# Readings that neither count as feedback nor make the bot do anything to a lesson.
HARMLESS = {"out_of_scope", "question", "greet", "thanks", "goodbye"}


def bare(text):
    return re.sub(r"[\s.,!?']", "", text.casefold())


def training_phrases():
    return {
        bare(line.removeprefix("- "))
        for file in (files("howcome") / "data" / "dialogue" / "nlu").iterdir()
        for intent in yaml.safe_load(file.read_text(encoding="utf-8"))["nlu"]
        for line in intent["examples"].splitlines()
    }


def parse(texts):
    command = [sys.executable, "-m", "howcome.cli", "parse"]
    output = subprocess.check_output(command, input="\n".join(texts), encoding="utf-8")
    return [json.loads(line)["intent"] for line in output.splitlines()]


def share(flags):
    flags = list(flags)
    return f"{sum(flags) / len(flags):.1%} ({sum(flags)} of {len(flags)})"


def main(path):
    seen = training_phrases()
    labelled = json.loads(path.read_text(encoding="utf-8"))
    labels = {text: public_intent(intent) for intent, texts in labelled.items() for text in texts}
    unseen = [text for text in labels if bare(text) not in seen]
    read = dict(zip(unseen, parse(unseen), strict=True))
    off_topic = [text for text in unseen if labels[text] == "out_of_scope"]

    for text in unseen:
        if read[text] != labels[text]:
            print(f"{labels[text]:>15} read as {read[text]:<15} {text}", file=sys.stderr)
    print(f"Left out, since they are in the training data: {len(labels) - len(unseen)}")
    print("Right intent:", share(read[text] == labels[text] for text in unseen))
    harmful = (read[text] not in HARMLESS for text in off_topic)
    print("Off-topic, but taken for feedback or a command:", share(harmful))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else HELD_OUT)
