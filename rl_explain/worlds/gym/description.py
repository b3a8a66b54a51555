"""The few optional lines that give an environment's parts their names."""

from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

import yaml
from pydantic import BaseModel, ValidationError

from howcome.rl_explain.errors import InputError

MAX_BYTES = 100_000


class Description(BaseModel, frozen=True, extra="forbid"):
    """All of it is optional.

    Attributes:
        actions: A name for each, in the environment's order; or by name, the phrase after "to".
        features: The names of the parts of an observation, or of what `decode` gives. As a mapping
            also each one's number of values or their names; a state's number then counts through
            them, the last one fastest.
        goal: What the agent does when it ends well: "reach the goal".
        failure: The same for an episode that is run and ends badly: "crash". With a `goal` too,
            the last reward tells them apart. Without one, lasting to the time limit is success.
        bins: For a table over binned observations, each one's edges between its bins.
        hazard: The name of the cells that end it badly: "hole".
        marks: Letters to draw, by row and column.
        parameters: In an environment that is run, the attributes to change, in words.
        unmodelled: What to admit when an attribute of the environment is set.
    """

    title: str | None = None
    agent: str = "the agent"
    description: str = ""
    aliases: tuple[str, ...] = ()
    actions: tuple[str, ...] | dict[str, str] = ()
    features: tuple[str, ...] | dict[str, int | tuple[str, ...]] = ()
    goal: str = "reach the goal"
    failure: str = ""
    bins: tuple[tuple[float, ...], ...] = ()
    hazard: str = "trap"
    marks: dict[str, tuple[int, int]] = {}
    parameters: dict[str, str] = {}
    unmodelled: dict[str, str] = {}

    @property
    def has_goal(self) -> bool:
        return "goal" in self.model_fields_set


def describe(source: Path | Mapping[str, object] | None, environment: type) -> Description:
    """The user's description, over the one that is bundled for Gymnasium's own classes."""
    bundled = yaml.safe_load((files("howcome") / "data" / "gymnasium.yaml").read_bytes())
    own_class, *bases = (f"{each.__module__}.{each.__name__}" for each in environment.__mro__)
    inherited = {name for name, entry in bundled.items() if entry.pop("inherited", False)}
    names = [own_class, *(each for each in bases if each in inherited)]
    known: dict[str, object] = next((bundled[each] for each in names if each in bundled), {})
    place = source if isinstance(source, Path) else "The description"
    try:
        own = _read(source) if isinstance(source, Path) else source
        return Description.model_validate(
            {**known, **{str(k).lower(): v for k, v in (own or {}).items()}}
        )
    except ValidationError as error:
        first = error.errors()[-1]
        raise InputError(f"{place}: {first['loc'][0]}: {first['msg']}.") from None
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"{place}: {error}") from None


def _read(path: Path) -> Mapping[str, object]:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: the file is over the limit of {MAX_BYTES:,} bytes.")
    # This loader leaves every value as text, so an action may be called "no" or "on".
    content = yaml.load(path.read_bytes(), yaml.BaseLoader)
    if not isinstance(content, dict | None):
        raise InputError(f"{path}: expected lines such as `actions: [left, right]`.")
    return content or {}
