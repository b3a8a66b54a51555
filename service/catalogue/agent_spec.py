"""A world and an agent as a command line names them, in a form that can be stored."""

import importlib
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import gymnasium
from numpy.random import default_rng
from pydantic import BaseModel, JsonValue

from howcome.rl_explain import (
    Actor,
    InputError,
    OnePlayer,
    World,
    check_world,
    configure_world,
    load_actor,
    load_agent,
    load_gym,
    load_pddl,
    load_world,
    world_names,
)
from howcome.rl_explain.actors.pretrained.agent import drawing
from howcome.rl_explain.actors.pretrained.loading import as_actor
from howcome.rl_explain.errors import unknown
from howcome.rl_explain.worlds.gym.legacy import INSTALL, as_gymnasium, is_environment
from howcome.rl_explain.worlds.gym.one_player import Policy, is_multi_agent
from howcome.rl_explain.worlds.gym.sampling import SAMPLES

PDDL_FILES = (".pddl", ".ppddl")

_RUN_OPTIONS = {"seed", "at", "episodes", "vary", "reward_terms", "success"}
_MINIGRID = ("MiniGrid-", "BabyAI-")  # Importing that package registers these ids.
_AROUND_A_NAME = re.compile(r"^.*[:/]|-v\d+$")
_NAME_PART = re.compile(r"[A-Z]?[a-z\d]+|[A-Z]+(?![a-z])")
_IN_THE_EXTRA = r"(?i)(box2d|minigrid|pygame|shimmy)\b"


class AgentSpec(BaseModel, frozen=True):
    """Paths are relative to `folder`, where modules are looked for too.

    `weights` belong to the agent's class. `player` and `others` are for PettingZoo.
    """

    world: tuple[str, ...]
    folder: Path
    settings: dict[str, JsonValue] = {}
    wrappers: tuple[str, ...] = ()
    description: str | None = None
    samples: int = SAMPLES
    state: str | None = None
    discount: float | None = None
    agent: str = "optimal"
    agent_settings: dict[str, JsonValue] = {}
    runs: int = 5
    normalize: str | None = None
    trust: bool = False
    seed: int = 0
    at: int | None = None
    episodes: int | None = None
    vary: tuple[str, ...] = ()
    reward_terms: tuple[str, ...] = ()
    success: str | None = None
    weights: str | None = None
    sample: bool = False
    player: str | None = None
    others: tuple[str, ...] = ()

    @property
    def agent_is_code(self) -> bool:
        module, _, attribute = self.agent.rpartition(":")
        return bool(module) and attribute.isidentifier()

    @property
    def agent_is_file(self) -> bool:
        return bool(Path(self.agent).suffix) and not self.agent_is_code

    @property
    def environment_names(self) -> tuple[str, ...]:
        """How people write its environment: "cartpole" and "cart pole" for CartPole-v1."""
        if len(self.world) != 1 or self.world[0] in world_names():
            return ()
        name = _AROUND_A_NAME.sub("", self.world[0])
        parts = [part.casefold() for part in _NAME_PART.findall(name)]
        parts = [part for part in parts if part not in ("env", "environment", "make", "create")]
        return tuple(dict.fromkeys(["".join(parts), " ".join(parts)])) if parts else ()

    def open_world(
        self, budget: float | None = None, progress: Callable[[float], None] | None = None
    ) -> World:
        match self.world:
            case [name] if not name.lower().endswith(PDDL_FILES):
                world = self._named(name, progress)
            case [domain, problem] if not {domain, problem} & set(world_names()):
                if self.settings:
                    raise InputError("A PDDL problem has no settings for --set.")
                world = load_pddl(self._path(domain), self._path(problem), budget=budget)
            case _:
                raise InputError(
                    "Name one world, or two PDDL files: the domain and then the problem. "
                    "A plan goes in quotes after --expect."
                )
        if world.origin is None and (self.wrappers or self.description):
            raise InputError("--wrapper and --describe are for Gymnasium environments.")
        runs = self.model_dump(include=_RUN_OPTIONS)
        return configure_world(world, state=self.state, discount=self.discount, **runs)

    def open_actor(self, world: World, cache: Path) -> Actor:
        """Load or train the agent for a world that `open_world` gave."""
        actor = self._actor(world, cache)
        return drawing(actor) if self.sample else actor

    def with_rival(self, agent: str, normalize: str | None) -> Self:
        """Name another agent in the same world. Weights alone are for this agent's class."""
        if self.weights and Path(agent).suffix == Path(self.weights).suffix:
            return self.model_copy(update={"weights": agent, "sample": False})
        plain: dict[str, object] = {"agent_settings": {}, "weights": None, "sample": False}
        return self.model_copy(update={**plain, "agent": agent, "normalize": normalize})

    def _actor(self, world: World, cache: Path) -> Actor:
        if self.weights is not None:
            network = self._imported(self.agent) if self.agent_is_code else None
            if not isinstance(network, type):
                raise InputError("--weights is for a network's class, as in --agent ppo.py:Agent.")
            return load_agent(world, self._path(self.weights), network=network)
        if self.agent_is_code:
            agent = self._imported(self.agent)
            return as_actor(
                world, _called(self.agent, agent) if isinstance(agent, type) else agent
            )
        if self.agent.endswith(".py"):
            raise InputError(f"Name the function too, as in {self.agent}:act.")
        if self.agent_is_file:
            normalize = self._path(self.normalize) if self.normalize else None
            return load_agent(world, self._path(self.agent), normalize=normalize, trust=self.trust)
        return load_actor(
            self.agent,
            default_rng(self.seed),
            settings=self.agent_settings,
            runs=self.runs,
            cache=cache / "agents",
        )

    def _named(self, name: str, progress: Callable[[float], None] | None) -> World:
        if name in world_names():
            return load_world(name, **self.settings)
        built = self._build(name)
        if isinstance(built, World):
            if problems := check_world(built):
                raise InputError(f"{name}: {' '.join(problems)}")
            return built
        description = self._path(self.description) if self.description else None
        rng = default_rng(self.seed)
        return load_gym(
            self._wrapped(name, built),
            rng,
            description=description,
            samples=self.samples,
            progress=progress,
            factory=lambda: self._wrapped(name, self._build(name)),
            arguments=self.settings,
        )

    def _wrapped(self, name: str, built: Any) -> gymnasium.Env[Any, Any]:
        if not is_environment(built):
            raise InputError(
                f"{name} gives a {type(built).__name__}, and no Gymnasium environment or World."
            )
        for wrapper in self.wrappers:
            built = _called(wrapper, self._imported(wrapper), as_gymnasium(built))
        return as_gymnasium(built)

    def _build(self, name: str) -> Any:
        built = self._construct(name)
        if not is_multi_agent(built):
            if self.player or self.others:
                raise InputError("--player and --other are for a PettingZoo environment.")
            return built
        player = self.player or str(built.possible_agents[0])
        rest = [str(name) for name in built.possible_agents if str(name) != player]
        policies: dict[str, Policy] = {}
        for other in self.others:
            whose, _, code = other.rpartition("=")
            if whose:
                policies[whose] = self._imported(code)
            else:
                policies = dict.fromkeys(rest, self._imported(code)) | policies
        return OnePlayer(built, player, policies)

    def _construct(self, name: str) -> Any:
        module, _, attribute = name.rpartition(":")
        if module and attribute.isidentifier():
            return _called(name, self._imported(name), **self.settings)
        if module:  # Gymnasium's own form, in which importing the module registers the id
            self._module(module)
        if name.endswith(".py"):
            raise InputError(f"Name the class or function too, as in {name}:make.")
        if attribute.startswith(_MINIGRID) and attribute not in gymnasium.registry:
            self._module("minigrid")
        if attribute not in gymnasium.registry:
            looks_like_an_id = re.search(r"[A-Z]|-v\d+$", name)
            raise unknown("world", name, gymnasium.registry if looks_like_an_id else world_names())
        return _called(name, gymnasium.make, attribute, **self.settings)

    def _imported(self, name: str) -> Any:
        module, _, attribute = name.rpartition(":")
        if not module:
            raise InputError(f"Write {name!r} as module:name.")
        members = self._module(module)
        if attribute not in members:
            raise unknown(
                f"name in {module}", attribute, (member for member in members if member[0] != "_")
            )
        return members[attribute]

    def _module(self, module: str) -> dict[str, Any]:
        is_file = module.endswith(".py")
        folder = str((self.folder / module).parent if is_file else self.folder)
        if folder not in sys.path:
            sys.path.append(folder)
        return dict(
            vars(
                _called(module, importlib.import_module, Path(module).stem if is_file else module)
            )
        )

    def _path(self, name: str) -> Path:
        """Relative where possible, so that messages name the file as the user did."""
        return Path(name) if self.folder == Path.cwd() else self.folder / name


def _called(
    name: str, function: Callable[..., Any], /, *arguments: object, **settings: object
) -> Any:
    """The user's own code can raise anything."""
    try:
        return function(*arguments, **settings)
    except Exception as error:
        needed = error.name if isinstance(error, ImportError) else str(error)
        is_missing = isinstance(error, ImportError | gymnasium.error.DependencyNotInstalled)
        if is_missing and re.match(_IN_THE_EXTRA, needed or ""):
            raise InputError(f"{name} needs an extra: {INSTALL}") from error
        raise InputError(f"{name}: {type(error).__name__}: {error}") from error
