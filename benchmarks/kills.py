"""The tests' conversation through kills, at full length. It needs PostgreSQL, Redis and compose.

PYTHONPATH=tests python benchmarks/kills.py [ROUNDS]

The services' logs are left in build/kills.
"""

import os
import shutil
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import psutil

from drivers.databases import POSTGRES_FOLDERS, Postgres
from drivers.deployment import COMPOSE_FOLDERS, Deployment
from drivers.faulty import Faulty
from drivers.kills import talk_through_kills
from drivers.memory import megabytes
from howcome.service.setup.settings import Settings

FOLDER = Path("build/kills").absolute()
RATE = {"HOWCOME_WEB_VISITOR_RATE": "9999/hour"}


def program(name, folders):
    path = os.pathsep.join([os.environ["PATH"], *map(str, folders)])
    return shutil.which(name, path=path) or sys.exit(f"{name} is not installed")


def weigh(weights):
    while True:
        weights.append(megabytes(os.getpid()) - psutil.Process().memory_full_info().pss / 1e6)
        time.sleep(2)


def main(rounds=20):
    compose = program("docker-compose", COMPOSE_FOLDERS)
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    Faulty(Settings(home=FOLDER / "home"), "bog", "spin")
    weights = []
    threading.Thread(target=weigh, args=[weights], daemon=True).start()
    with (
        closing(Postgres(program("initdb", POSTGRES_FOLDERS))) as postgres,
        closing(Deployment(compose, postgres, FOLDER, HOWCOME_PATIENCE="1e-9", **RATE)) as running,
    ):
        running.add_replica()
        checked = talk_through_kills(running, rounds, seed=1, hanging="bog")
    print("{kills} kills: {turns:,} turns and {jobs} jobs, each stored once.".format(**checked))
    print(f"All processes together took at most {max(weights):,.0f} MB.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
