"""Registered agents whose environment goes wrong on request, in whichever process it runs."""

import os
import time
from pathlib import Path

import gymnasium

from howcome.service.catalogue.agent_registry import AgentRegistry
from howcome.service.catalogue.agent_spec import AgentSpec


def make(switch):
    """A frozen lake, unless the file `switch` names a fault."""
    switch = Path(switch)
    with switch.with_suffix(".pids").open("a") as pids:
        pids.write(f"{os.getpid()}\n")
    match switch.read_text():
        case "wait":
            while switch.read_text() == "wait":
                time.sleep(0.05)
        case "spin":
            sum(range(10**15))  # holds the interpreter's lock, and hears no signal
        case "grow":
            blocks = []
            while len(blocks) < 100:
                blocks.append(b"x" * 20_000_000)
                time.sleep(0.01)
        case "crash":
            os._exit(3)
        case "raise":
            raise OSError("the simulator is away")
    return gymnasium.make("FrozenLake-v1", is_slippery=False)


class Faulty:
    def __init__(self, settings, name, fault=""):
        settings.home.mkdir(parents=True, exist_ok=True)
        self._switch = settings.home / f"{name}.switch"
        self.fail("")
        spec = AgentSpec(
            world=(f"{Path(__file__).name}:make",),
            folder=Path(__file__).parent,
            settings={"switch": str(self._switch)},
        )
        registry = AgentRegistry(settings)
        registry.add(name, spec)
        registry.sharing.share(name, is_public=True)
        self._switch.with_suffix(".pids").write_text("")
        self.fail(fault)

    def fail(self, fault):
        self._switch.write_text(fault)

    @property
    def pids(self):
        """The processes that have run its code since it was registered."""
        return set(map(int, self._switch.with_suffix(".pids").read_text().split()))
