"""A picture of a state as labelled boxes, for a world that has no grid."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Box:
    """Measured in the cells of a board, from the top left. `x` and `y` are its middle.

    Attributes:
        notes: What is in it, or true of it.
        is_thing: It is an object that can be moved, and no place.
    """

    label: str
    x: float
    y: float
    width: float
    height: float
    notes: tuple[str, ...] = ()
    is_thing: bool = False


@dataclass(frozen=True)
class Diagram:
    """All diagrams of one world have the same `width` and `height`.

    Attributes:
        text: The same picture in characters.
        links: Pairs of boxes, by their place in `boxes`, with a way from the first to the second.
        mover: The box that the agent is in, and `mark` its letter.
    """

    text: str
    width: float
    height: float
    boxes: tuple[Box, ...]
    caption: str = ""
    links: tuple[tuple[int, int], ...] = ()
    mover: int | None = None
    mark: str = ""

    def __str__(self) -> str:
        return self.text
