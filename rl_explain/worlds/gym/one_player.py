"""A PettingZoo environment as one of its players meets it."""

from collections.abc import Callable, Mapping
from typing import Any

import gymnasium

from howcome.rl_explain.errors import InputError, unknown

Policy = Callable[[Any], Any]


def is_multi_agent(env: object) -> bool:
    """Tell whether this has the interface of a PettingZoo environment."""
    return hasattr(env, "possible_agents") and callable(getattr(env, "action_space", None))


class OnePlayer(gymnasium.Env[Any, Any]):
    """One player's view of a PettingZoo environment, parallel or turn-based.

    Args:
        others: For each other player, a function from its observation to its action. One
            function alone plays for all of them.
    """

    def __init__(self, game: Any, player: str, others: Mapping[str, Policy] | Policy) -> None:
        players = [str(name) for name in game.possible_agents]
        names = dict(zip(players, game.possible_agents, strict=True))
        if not isinstance(others, Mapping):
            others = {name: others for name in players if name != player}
        for name in (player, *others):
            if name not in names:
                raise unknown("player", name, players)
        if missing := [name for name in players if name != player and name not in others]:
            raise InputError(
                f"The player {missing[0]} needs a policy: --other {missing[0]}=AGENT."
            )
        self.game, self.player = game, names[player]
        self._others = {names[name]: policy for name, policy in others.items()}
        self.observation_space = game.observation_space(self.player)
        self.action_space = game.action_space(self.player)
        self._takes_turns = hasattr(game, "agent_iter")
        self._observations: dict[Any, Any] = {}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        begun = self.game.reset(seed=seed)
        if self._takes_turns:
            observation, *_, info = self._until_its_turn()
            return observation, info
        self._observations, infos = begun
        return self._observations[self.player], infos.get(self.player, {})

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self._takes_turns:
            self.game.step(action)
            return self._until_its_turn()
        actions = {
            name: action if name == self.player else self._others[name](self._observations[name])
            for name in self.game.agents
        }
        self._observations, *outcome = self.game.step(actions)
        reward, terminated, truncated, info = (part[self.player] for part in outcome)
        return self._observations[self.player], reward, terminated, truncated, info

    def close(self) -> None:
        self.game.close()

    def _until_its_turn(self) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Let the others move. The reward is all that the player got since its last turn."""
        while (name := self.game.agent_selection) != self.player:
            observation, _, terminated, truncated, _ = self.game.last()
            self.game.step(None if terminated or truncated else self._others[name](observation))
        observation, reward, terminated, truncated, info = self.game.last()
        return observation, reward, terminated, truncated, info
