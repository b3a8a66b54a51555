"""The bundled worlds. Each is a function whose keyword arguments are its settings."""

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from howcome.rl_explain.errors import unknown
from howcome.rl_explain.model.world import World
from howcome.rl_explain.settings import configure
from howcome.rl_explain.worlds.bundled.apple_picking import apple_picking
from howcome.rl_explain.worlds.bundled.frozen_lake import frozen_lake
from howcome.rl_explain.worlds.bundled.fuel_taxi import fuel_taxi
from howcome.rl_explain.worlds.bundled.multi_taxi import multi_taxi
from howcome.rl_explain.worlds.bundled.two_agent_sokoban import two_agent_sokoban
from howcome.rl_explain.worlds.pddl.loading import load_worded

_PDDL_WORLDS = (
    "sokoban",
    "blocks",
    "hanoi",
    "snake",
    "rearrangement",
    "tireworld",
    "exploding-blocks",
)


def _from_pddl(name: str) -> Callable[[], World]:
    return lambda: load_worded(Path(str(files("howcome") / "data" / "worlds" / name)))


_WORLDS: dict[str, Callable[..., World]] = {
    "fuel-taxi": fuel_taxi,
    "frozen-lake": frozen_lake,
    "apple-picking": apple_picking,
    **{name: _from_pddl(name) for name in _PDDL_WORLDS},
    "two-agent-sokoban": two_agent_sokoban,
    "multi-taxi": multi_taxi,
}


def world_names() -> tuple[str, ...]:
    return tuple(_WORLDS)


def load_world(name: str, /, **settings: object) -> World:
    """A bundled world. Nothing is enumerated or solved until a question is asked."""
    if name not in _WORLDS:
        raise unknown("world", name, _WORLDS)
    return configure(_WORLDS[name], name, settings)
