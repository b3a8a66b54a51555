"""The cost of adding a topic, and of a turn in it, at two sizes. Times are CPU seconds.

python benchmarks/topics.py [FACTS ...]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import psutil

from howcome.actions.registry import SKILLS
from howcome.service.assistant import Assistant
from howcome.service.inference.embedder import Embedder
from howcome.service.inference.sentence_model import fetch_sentence_model
from howcome.service.messages import Incoming
from howcome.service.setup.settings import Settings
from howcome.service.warm_up import warm_up

SIZES = (2_000, 20_000)
FACTS_IN_BLOCK = 8
TURNS = 200
SYLLABLES = [first + second for first in "bdfgklmnprstv" for second in "aeiou"]
THINGS = [
    "valve",
    "pump",
    "filter",
    "sensor",
    "boiler",
    "cable",
    "gauge",
    "tank",
    "switch",
    "belt",
]
VERBS = ["feeds", "cools", "drives", "protects", "monitors", "drains", "replaces", "supports"]


def write_notes(path: Path, facts: int) -> None:
    """Sentences of 15 words about invented plants, no two alike."""
    rng = np.random.default_rng(0)
    lines = ["# Plant manual"]
    for number in range(facts):
        if number % FACTS_IN_BLOCK == 0:
            place = "".join(rng.choice(SYLLABLES, 3)).title()
            lines.append(f"\n## Station {number // FACTS_IN_BLOCK}: {place}\n")
        first, second = rng.choice(THINGS, 2, replace=False)
        lines.append(
            f"- At {place}, the {first} {rng.choice(VERBS)} the {second} and is checked "
            f"after {number + 10} hours of use."
        )
    path.write_text("\n".join(lines))


def measure_add(notes: Path, environment: dict[str, str]) -> dict[str, float]:
    """The whole command, in a process of its own."""
    command = [sys.executable, "-m", "howcome.cli", "topic", "add", str(notes), "--public"]
    started = time.perf_counter()
    process = psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    peak = 0  # sampled, since the system's own figure starts from the parent's
    while process.status() != psutil.STATUS_ZOMBIE:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("topic add failed")
    return {
        "seconds": round(usage.ru_utime + usage.ru_stime, 1),
        "wall_seconds": round(time.perf_counter() - started, 1),
        "megabytes": round(peak / 2**20),
    }


def measure_turns(assistant: Assistant, name: str) -> dict[str, float]:
    """Whole turns of the service, the store included, on a topic added while it runs."""
    script = cycle(
        [
            ("understood", "ok"),
            ("not_understood", "huh?"),
            ("go_on", "go on"),
            ("question", "what does the pump cool?"),
            ("understood", "ok"),
            ("quiz", "quiz me"),
            ("answer", "b"),
            ("skip", "skip"),
        ]
    )
    times = []
    for number, (intent, text) in enumerate([("teach", name), *islice(script, TURNS)]):
        started = time.process_time()
        assistant.take_turn(Incoming(name, str(number), text), intent, SKILLS[intent])
        times.append(1000 * (time.process_time() - started))
    first, *rest = times
    return {
        "first_ms": round(first),
        "median_ms": round(np.median(rest)),
        "p95_ms": round(np.percentile(rest, 95)),
        "slowest_ms": round(max(rest)),
    }


def main(sizes: list[int]) -> None:
    model = fetch_sentence_model(Settings())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        settings = Settings(home=folder / "home", cache=folder / "cache", embeddings=model, seed=0)
        environment = os.environ | settings.as_environment()
        assistant = Assistant.open(settings, Embedder(model))
        warm_up(assistant.catalogue)
        for size in sizes:
            notes = folder / f"plant{size}.md"
            write_notes(notes, size)
            result = {
                "facts": size,
                "add": measure_add(notes, environment),
                "turn": measure_turns(assistant, notes.stem),
            }
            print(json.dumps(result), flush=True)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or list(SIZES))
