"""A question's turn in a long document, through Rasa, beside the lesson's other turns.

PYTHONPATH=tests python benchmarks/question_speed.py [DOCUMENT]

Without a document, it writes a PDF of 500 pages. Times are by the clock.
"""

import subprocess
import sys
import tempfile
import uuid
from contextlib import nullcontext
from itertools import cycle
from os import environ
from pathlib import Path

import numpy as np
import yaml
from documents import write_manual
from turns import milliseconds

from howcome.bot.channels.gateway import Gateway
from howcome.bot.runtime.servers import running_servers
from howcome.service.messages import FAILURE, Incoming
from howcome.service.setup.settings import Settings
from howcome.service.state.turn_store import TurnStore

PAGES = 500
FEEDBACK = ["ok", "makes sense", "huh?", "go on"]


def questions():
    """They are on other documents, but every question costs the same steps."""
    path = Path(__file__).with_name("questions") / "documents.yaml"
    return [text for each in yaml.safe_load(path.read_text()).values() for text in each["covered"]]


def measure(settings):
    with running_servers(settings, nullcontext) as servers:
        gateway = Gateway(servers, TurnStore(settings))

        def say(person, text):
            assert gateway.send(Incoming(person, uuid.uuid4().hex, text)).intent != FAILURE

        say("benchmark:reader", "explain handbook")
        pairs = zip(cycle(FEEDBACK), questions())
        return np.array([[milliseconds(say, "benchmark:reader", t) for t in it] for it in pairs]).T


def main(documents):
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(home=Path(folder, "home"), seed=0)
        document = Path(documents[0] if documents else f"{folder}/manual.pdf")
        if not documents:
            write_manual(document, PAGES)
        add = [
            sys.executable,
            "-m",
            "howcome.cli",
            "topic",
            "add",
            document,
            "--name=handbook",
            "--public",
        ]
        subprocess.run(add, env=environ | settings.as_environment(), stdout=sys.stderr, check=True)
        others, asked = measure(settings)
    print("| turn | median ms | 95th percentile | times the other turns' median |")
    print("| --- " * 4 + "|")
    for name, times in ("feedback", others), ("question", asked):
        median, slow = np.percentile(times, [50, 95])
        print(f"| {name} | {median:.0f} | {slow:.0f} | {median / np.median(others):.1f} |")


if __name__ == "__main__":
    main(sys.argv[1:])
