"""The agents that the operator has registered, each as a file under HOWCOME_HOME/agents."""

import re
import shutil
import uuid
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from howcome.rl_explain import Actor, InputError, World, explain, world_names
from howcome.rl_explain.errors import unknown
from howcome.rl_explain.explainer import world_for
from howcome.service.catalogue.agent_spec import AgentSpec
from howcome.service.catalogue.sharing import Sharing
from howcome.service.setup.settings import Settings

_TRIAL = 2.0  # seconds
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")


class Registration(BaseModel, frozen=True):
    """`revision` also names the folder with the copies of its files."""

    format: Literal[1] = 1
    revision: str
    spec: AgentSpec
    aliases: tuple[str, ...] = ()
    description: str = ""


class AgentRegistry(Mapping[str, Registration]):
    def __init__(self, settings: Settings) -> None:
        self._folder = settings.home / "agents"
        self.sharing = Sharing(settings.home, "agents")
        self._cache = settings.cache

    def __getitem__(self, name: str) -> Registration:
        if name not in set(self):
            raise KeyError(name)
        entry = Registration.model_validate_json((self._folder / f"{name}.json").read_bytes())
        copies = self._folder / entry.revision
        spec = _with_files(entry.spec, lambda file, _role: str(copies / file))
        return entry.model_copy(update={"spec": spec})

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(path.stem for path in self._folder.glob("*.json")))

    def __len__(self) -> int:
        return len(list(iter(self)))

    def load(self, entry: Registration) -> tuple[World, Actor | None]:
        world = entry.spec.open_world()
        exact = entry.spec.agent == "optimal"
        actor = None if exact else entry.spec.open_actor(world, self._cache)
        return world_for(world, actor), actor

    def add(self, name: str, spec: AgentSpec) -> None:
        """Register an agent, or replace one. If it cannot be explained, nothing changes."""
        if not _NAME.fullmatch(name):
            raise InputError(f"A name is up to 64 letters, digits, - and _; not {name!r}.")
        if name in world_names():
            raise InputError(f"The name {name!r} is that of a bundled world.")
        world, actor = self.load(Registration(revision="", spec=spec))
        # This also trains and caches a learner. Of runs, the first shows whether the agent fits.
        explain(world, agent=actor, run_budget=_TRIAL)
        revision = uuid.uuid4().hex
        copies = self._folder / revision
        copies.mkdir(parents=True)
        entry = Registration(
            revision=revision,
            spec=_with_copies(spec, copies),
            aliases=world.aliases,
            description=world.description,
        )
        replaced = self.get(name)
        (copies / "entry").write_text(entry.model_dump_json(indent=1), encoding="utf-8")
        (copies / "entry").replace(self._folder / f"{name}.json")
        if replaced:
            shutil.rmtree(self._folder / replaced.revision, ignore_errors=True)

    def remove(self, name: str) -> None:
        if name not in self:
            raise unknown("agent", name, self)
        revision = self[name].revision
        (self._folder / f"{name}.json").unlink()
        self.sharing.withdraw(name)
        shutil.rmtree(self._folder / revision, ignore_errors=True)


def _with_copies(spec: AgentSpec, folder: Path) -> AgentSpec:
    """Further training overwrites a checkpoint, so the registry keeps copies; but not of code."""

    def copy(name: str, role: str) -> str:
        return shutil.copyfile(spec.folder / name, folder / f"{role}{Path(name).suffix}").name

    return _with_files(spec, copy)


def _with_files(spec: AgentSpec, replace: Callable[[str, str], str]) -> AgentSpec:
    """`replace` is given each file that the spec names, and the role of that file."""
    is_pddl = len(spec.world) > 1
    return spec.model_copy(
        update={
            "world": tuple(map(replace, spec.world, ("domain", "problem")))
            if is_pddl
            else spec.world,
            "agent": replace(spec.agent, "agent") if spec.agent_is_file else spec.agent,
            "description": spec.description and replace(spec.description, "description"),
            "weights": spec.weights and replace(spec.weights, "weights"),
            "normalize": spec.normalize and replace(spec.normalize, "normalize"),
        }
    )
