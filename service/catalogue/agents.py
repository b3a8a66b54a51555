"""The agents that people can ask about: those of the bundled worlds, and those registered."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import cast

from howcome.rl_explain import (
    Actor,
    World,
    explain,
    load_world,
    world_names,
)
from howcome.rl_explain.exact.illustrated import ModelAnswer
from howcome.rl_explain.explainer import Engine, engine_for
from howcome.rl_explain.model.dynamics import Step, replay
from howcome.rl_explain.observer.rulebook import Rulebook
from howcome.rl_explain.phrases import say
from howcome.rl_explain.render.pictures.trace import Trace, trace
from howcome.rl_explain.render.report import Illustrated
from howcome.rl_explain.worlds.gym.world import RolloutWorld
from howcome.service.catalogue.agent_registry import AgentRegistry, Registration
from howcome.service.catalogue.agent_views import VIEWS, RunsView, View
from howcome.service.catalogue.names import words
from howcome.service.catalogue.sharing import PublicOnly
from howcome.service.setup.settings import Settings
from howcome.service.state.inquiry import STARTED_AT

FIRST_AGENT = "fuel-taxi"
"""The agent that a newcomer is pointed to."""
TOUR_SECONDS = 15

Loaded = tuple[World, Actor | None]


class ElsewhereError(Exception):
    """This process may not load that agent. A bundled one has no `revision`."""

    def __init__(self, name: str, revision: str) -> None:
        super().__init__(name, revision)
        self.name = name
        self.revision = revision


@dataclass(frozen=True, eq=False)
class Agent:
    """A world and who acts in it, loaded when first needed. With no actor, the exact solver acts.

    Attributes:
        words: Those in which its world is described.
        revision: Changes whenever the agent does, so that no cached answer outlives it.
        start: The state that it starts from, if not its world's own.
        skipped: If its usual run passes that state, the steps that it takes to get there.
        environment: What the environment of a registered agent is called.
    """

    name: str
    title: str
    aliases: tuple[str, ...]
    words: frozenset[str]
    load: Callable[[], Loaded]
    revision: str = ""
    start: str = ""
    skipped: int = 0
    environment: tuple[str, ...] = ()

    def started_at(self, start: str) -> "Agent":
        """The same agent from another state, given as `--state` takes it."""
        return _started_at(self, start) if start else self

    @property
    def is_registered(self) -> bool:
        """Whether someone has added it, unlike the agent of a bundled world."""
        return self.name not in world_names()

    @property
    def names(self) -> tuple[str, ...]:
        """What people may call it."""
        return *self.own_names, *self.environment

    @property
    def own_names(self) -> tuple[str, ...]:
        """Its names apart from those of its environment, which other agents may share."""
        return self.name, self.title.removeprefix("the "), *self.aliases

    @property
    def world(self) -> World:
        return self._loaded[0]

    @property
    def actor(self) -> Actor | None:
        return self._loaded[1]

    @cached_property
    def rulebook(self) -> Rulebook:
        return Rulebook(self.world)

    @cached_property
    def tour(self) -> Illustrated:
        return explain(self.world, agent=self.actor, run_budget=TOUR_SECONDS)

    @cached_property
    def engine(self) -> Engine:
        """The one that answers about it, by which its view and its conversation are picked."""
        return engine_for(self.world, lambda: self.tour)

    @cached_property
    def view(self) -> View:
        return VIEWS[self.engine](self.world)

    @cached_property
    def run_world(self) -> RolloutWorld:
        """Its Gymnasium environment. One answer may come from runs although it has a model."""
        return RunsView(self.world).world

    @property
    def solved(self) -> ModelAnswer:
        """The tour of an agent that is answered from a model."""
        return cast(ModelAnswer, self.tour)

    @property
    def actions(self) -> tuple[str, ...]:
        """What it does, along the likeliest outcomes."""
        return self.tour.agent.actions

    @cached_property
    def run(self) -> tuple[Step, ...]:
        return tuple(replay(self.world.model, self.actions))

    @cached_property
    def trace(self) -> Trace:
        return trace(self.world, say("picture.actual"), self.actions)

    @cached_property
    def _loaded(self) -> Loaded:
        return self.load()


class Agents(Mapping[str, Agent]):
    """By name. The registry is looked at anew each time, so that a running bot sees changes.

    Any agent's names can be had. For more, `may_load` must allow its name and revision.
    """

    def __init__(
        self, settings: Settings, may_load: Callable[[str, str], bool] = lambda *_: True
    ) -> None:
        self._may_load = may_load
        self._registry = AgentRegistry(settings)
        self._known: dict[str, Agent] = {}

    def __getitem__(self, name: str) -> Agent:
        if STARTED_AT in name:
            name, _, start = name.partition(STARTED_AT)
            return self[name].started_at(start)
        if name in world_names():
            if name not in self._known:
                self._known[name] = self._guarded(_bundled(name))
            return self._known[name]
        registration = self._registry[name]
        if name not in self._known or self._known[name].revision != registration.revision:
            self._known[name] = self._guarded(self._registered(name, registration))
        return self._known[name]

    def __iter__(self) -> Iterator[str]:
        return iter([*self._registry, *world_names()])

    def __len__(self) -> int:
        return len(self._registry) + len(world_names())

    def public(self) -> Mapping[str, Agent]:
        """Give those that a stranger may see."""
        return PublicOnly(self, self._registry.sharing, STARTED_AT)

    def _guarded(self, agent: Agent) -> Agent:
        def load() -> Loaded:
            if not self._may_load(agent.name, agent.revision):
                raise ElsewhereError(agent.name, agent.revision)
            return agent.load()

        return replace(agent, load=load)

    def _registered(self, name: str, entry: Registration) -> Agent:
        load = partial(self._registry.load, entry)
        said, called = frozenset(words(entry.description)), entry.spec.environment_names
        return Agent(name, name, entry.aliases, said, load, entry.revision, environment=called)


@lru_cache(maxsize=32)
def _started_at(agent: Agent, start: str) -> Agent:
    world, skipped = agent.view.started_at(start, lambda: agent.run)
    loaded, revision = (world, agent.actor), f"{agent.revision}{STARTED_AT}{start}"
    return replace(agent, load=lambda: loaded, revision=revision, start=start, skipped=skipped)


def _bundled(name: str) -> Agent:
    world = load_world(name)
    phrases = (action.phrase for action in world.model.named.values())
    said = frozenset(words(" ".join([world.description, *phrases])))
    return Agent(name, world.title, world.aliases, said, lambda: (world, None))
