"""An episode as its environment draws it, by running its actions again."""

import math
import os
import warnings
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from PIL import Image

from howcome.rl_explain import global_generators
from howcome.rl_explain.answer import Episode
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.watchdog import Hang, watchdog
from howcome.rl_explain.worlds.gym.monitored import Monitored
from howcome.rl_explain.worlds.gym.world import RolloutWorld

_PIXELS = 400


def frames(
    world: RolloutWorld, episode: Episode, steps: Collection[int]
) -> dict[int, Image.Image]:
    """The picture after each of these numbers of steps, and at the end.

    There are none if the environment neither draws nor observes images, or does not repeat.
    """
    if not episode.actions:
        return {}
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")  # pygame would look for a sound card.
    with world.simulator.lock, global_generators.kept():
        return _replay(world, episode, steps)


def _replay(
    world: RolloutWorld, episode: Episode, steps: Collection[int]
) -> dict[int, Image.Image]:
    if not world.simulator.repeats:
        return {}
    env, found = world.simulator.borrow(), {}
    try:
        with watchdog(), suppress(InputError), warnings.catch_warnings(action="ignore"):
            if "rgb_array" in env.unwrapped.metadata.get("render_modes", ()):
                env.change(env.unwrapped, "render_mode", "rgb_array")
            env.start, earned = world.start, 0.0
            env.reset(seed=episode.seed)
            for step in range(episode.steps + 1):
                if step in steps or step == episode.steps:
                    if (picture := _picture(env)) is None:
                        return {}
                    found[step] = picture
                if step < episode.steps:
                    earned += env.step(world.actions.action(episode.actions[step]))[1]
            if math.isclose(earned, sum(episode.rewards), rel_tol=1e-3, abs_tol=1e-6):
                return found
        return {}
    finally:
        world.simulator.give_back(env)


def steps_to_show(episodes: Collection[Episode], count: int) -> list[int]:
    """From the moment at which they part. Half are spent before the shorter one ends."""
    first = min(episode.moment for episode in episodes) - 1
    short, long = (pick(episode.steps for episode in episodes) for pick in (min, max))
    if long - first < count or short - first > (long - first) / 2:
        spread = np.linspace(first, long, count)
    else:
        early = np.linspace(first, short, count - count // 2)
        spread = np.append(early, np.linspace(short, long, count // 2 + 1))
    return sorted({round(step) for step in spread.tolist()})


def _picture(env: Monitored) -> Image.Image | None:
    drawn: Any = None
    if env.unwrapped.render_mode == "rgb_array":
        with suppress(Exception, Hang):  # It may lack pygame, or a display.
            drawn = env.unwrapped.render()
    parts = env.inner.values() if isinstance(env.inner, Mapping) else [env.inner]
    return next(filter(None, map(_as_image, [drawn, *parts])), None)


def _as_image(array: Any) -> Image.Image | None:
    if not (isinstance(array, np.ndarray) and array.ndim in (2, 3) and array.size):
        return None
    if array.ndim == 3 and array.shape[2] not in (1, 3):
        array = array.transpose(1, 2, 0)
    if array.ndim == 3 and array.shape[2] != 3:
        array = array[:, :, -1]
    if array.dtype != np.uint8:
        array = (255 * (array - array.min()) / (np.ptp(array.astype(float)) or 1)).astype(np.uint8)
    image = Image.fromarray(np.ascontiguousarray(array)).convert("RGB")
    scale = _PIXELS / max(image.size)
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    return image.resize(size, Image.Resampling.NEAREST if scale > 1 else Image.Resampling.LANCZOS)
