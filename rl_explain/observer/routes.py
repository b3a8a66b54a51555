"""Ways that a person names by their length or by a place on them, along likeliest outcomes."""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from howcome.rl_explain.model import State
from howcome.rl_explain.model.board import MAX_CELLS, SOLID, Cell
from howcome.rl_explain.model.dynamics import Step, replay, step
from howcome.rl_explain.model.features import overwrite
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.paths import hazard
from howcome.rl_explain.worlds.grid import name_cell

_MOST_STATES = 3_000

Plan = tuple[str, ...]


def to_the_end(world: World, state: State, avoiding: Collection[Cell] = ()) -> Plan:
    """The fewest steps that end the episode well; none if no such way is found."""
    ways = _ways(world, state, lambda reached: not _is_in(world, reached, avoiding))
    ends = (plan for plan, last in ways if last.likeliest.ends and not hazard(last.likeliest))
    return next(ends, ())


def to_cells(world: World, state: State, cells: Collection[Cell]) -> Plan:
    ways = _ways(world, state) if cells else ()
    return next((plan for plan, last in ways if _is_in(world, last.likeliest.state, cells)), ())


def through(world: World, state: State, cells: Collection[Cell]) -> Plan:
    """The shortest way to the end if it passes one of these cells, or else the way to one."""
    if not (nearest := to_cells(world, state, cells)):
        return ()
    shortest = to_the_end(world, state)
    steps = replay(replace(world.model, start=state), shortest)
    return shortest if any(_is_in(world, each.state, cells) for each in steps) else nearest


def state_at(world: World, cell: Cell) -> State | None:
    """The start, but with the agent in this cell. None if it cannot be there, or go on."""
    model, place = world.model, name_cell(cell)
    if len(world.place) == len(cell):
        if not all(n < len(each.values) for n, each in zip(cell, world.place, strict=True)):
            return None
        state = overwrite(model.start, world.place, cell)
        arrival = model.arrival(state)
        is_known = world.origin is None or state in world.origin.keys
        return state if is_known and not (arrival and arrival.ends) else None
    if cell in (plain := _walked_to(world)):
        return plain[cell]
    # More than the agent's place may depend on it, such as a snake's body: so walk there.
    reached = (last.likeliest for _, last in _ways(world, model.start) if world.place)
    states = (each.state for each in reached if not each.ends)
    return next((each for each in (model.start, *states) if world.locate(each) == place), None)


def states_by_cell(world: World) -> dict[Cell, State]:
    """The start, with the agent in each cell that it can be in while all else stays as it is."""
    board = world.board(world.model.start)
    if board is None or not world.place or len(board.cells) > MAX_CELLS:
        return {}
    if len(world.place) != 2:
        return _walked_to(world)
    free = (cell for cell, mark in board.cells.items() if mark != SOLID)
    return {cell: state for cell in free if (state := state_at(world, cell))}


def _walked_to(world: World) -> dict[Cell, State]:
    def ground(state: State) -> tuple[str, ...]:
        return board.ground if (board := world.board(state)) else ()

    start = world.model.start
    usual, found = ground(start), dict[Cell, State]()
    ways = _ways(world, start, lambda state: ground(state) == usual) if usual else ()
    for state in (start, *(last.likeliest.state for _, last in ways if not last.likeliest.ends)):
        board = world.board(state)
        for cell in board.movers.values() if board and world.place else ():
            found.setdefault(cell, state)
    return found


def state_after(world: World, action: str) -> State | None:
    """The first state that an action leads to, on the shortest way to taking it."""
    reached = (
        last.likeliest for plan, last in _ways(world, world.model.start) if plan[-1] == action
    )
    return next((each.state for each in reached if not each.ends), None)


def _ways(
    world: World, start: State, is_open: Callable[[State], bool] = lambda _: True
) -> Iterator[tuple[Plan, Step]]:
    """Plans that break no rule, the shortest first, each with its last step."""
    seen = {start}
    frontier: deque[tuple[State, Plan]] = deque([(start, ())])
    while frontier and len(seen) < _MOST_STATES:
        state, plan = frontier.popleft()
        for name, action in world.model.named.items():
            if not all(need.condition.holds(state) for need in action.preconditions):
                continue
            taken = step(world.model, state, action)
            if not taken.transitions or not is_open(after := taken.likeliest.state):
                continue
            yield (*plan, name), taken
            if after not in seen and not taken.likeliest.ends:
                seen.add(after)
                frontier.append((after, (*plan, name)))


def _is_in(world: World, state: State, cells: Collection[Cell]) -> bool:
    board = world.board(state) if cells else None
    return board is not None and any(cell in cells for cell in board.movers.values())
