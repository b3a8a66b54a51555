"""A world and an agent with the options that only `howcome why` has."""

from pathlib import Path
from typing import Any, Self

from howcome.rl_explain import Actor, InputError, OnePlayer, World, load_agent
from howcome.rl_explain.worlds.gym.one_player import Policy, is_multi_agent
from howcome.service.catalogue.agent_spec import AgentSpec


class WhySpec(AgentSpec, frozen=True):
    """`weights` belong to the agent's class. `player` and `others` are for PettingZoo."""

    weights: str | None = None
    player: str | None = None
    others: tuple[str, ...] = ()

    def open_actor(self, world: World, cache: Path) -> Actor:
        if self.weights is None:
            return super().open_actor(world, cache)
        network = self._imported(self.agent) if self.agent_is_code else None
        if not isinstance(network, type):
            raise InputError("--weights is for a network's class, as in --agent ppo.py:Agent.")
        return load_agent(world, self._path(self.weights), network=network)

    def with_rival(self, agent: str, normalize: str | None) -> Self:
        """Name another agent in the same world. Weights alone are for this agent's class."""
        rival = self.model_copy(
            update={"agent": agent, "agent_settings": {}, "weights": None, "normalize": normalize}
        )
        if self.weights and Path(agent).suffix == Path(self.weights).suffix:
            return self.model_copy(update={"weights": agent})
        return rival

    def _build(self, name: str) -> Any:
        built = super()._build(name)
        if not is_multi_agent(built):
            if self.player or self.others:
                raise InputError("--player and --other are for a PettingZoo environment.")
            return built
        player = self.player or str(built.possible_agents[0])
        policies: dict[str, Policy] = {}
        for other in self.others:
            whose, _, code = other.rpartition("=")
            rest = [str(name) for name in built.possible_agents if str(name) != player]
            policies = (
                policies | {whose: self._imported(code)}
                if whose
                else dict.fromkeys(rest, self._imported(code)) | policies
            )
        return OnePlayer(built, player, policies)
