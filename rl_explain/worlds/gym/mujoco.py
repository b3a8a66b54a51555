"""The numbers that live inside a MuJoCo model: gravity, masses and friction."""

from typing import Any

import numpy as np

from howcome.rl_explain.phrases import say

_ARRAYS = {
    "gravity": ("opt.gravity",),
    "mass": ("body_mass", "body_inertia", "body_subtreemass"),
    "friction": ("geom_friction",),
}


def physics(base: Any) -> dict[str, float]:
    """Give gravity, the total mass and the highest sliding friction; nothing for other engines."""
    model = getattr(base, "model", None)
    if type(model).__name__ != "MjModel" or model is None:
        return {}
    found = {
        "gravity": float(model.opt.gravity[2]),
        "mass": float(model.body_mass.sum()),
        "friction": float(model.geom_friction[:, 0].max(initial=0)),
    }
    return {name: value for name, value in found.items() if value and not hasattr(base, name)}


def physics_noun(name: str) -> str:
    """Name one of those numbers in a sentence."""
    return say(f"parameter.mujoco.{name}")


def physics_assignments(base: Any, name: str, value: float) -> dict[str, Any] | None:
    """Give the model's arrays, all scaled alike. No mass or friction can be 0 or less."""
    factor = value / physics(base)[name]
    if factor <= 0 and name != "gravity":
        return None
    assignments = {}
    for path in _ARRAYS[name]:
        array = base.model
        for part in path.split("."):
            array = getattr(array, part)
        assignments[f"model.{path}"] = factor * np.array(array)
    return assignments
