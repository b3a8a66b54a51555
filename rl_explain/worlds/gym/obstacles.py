"""Finding preconditions in a table: the states in which an action does nothing."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations

from howcome.rl_explain.model import Feature, Outcome, Precondition, Rule, State
from howcome.rl_explain.model.conditions import Among
from howcome.rl_explain.model.features import project
from howcome.rl_explain.phrases import listed, say
from howcome.rl_explain.worlds.gym.layout import Change, Layout

SIDES: Mapping[tuple[int, ...], str] = {
    (-1, 0): "north",
    (1, 0): "south",
    (0, 1): "east",
    (0, -1): "west",
}

Rows = frozenset[tuple[int, ...]]


def preconditions(
    layout: Layout,
    action: int,
    words: Mapping[str, str],
    blocked: Collection[State],
    working: Collection[State],
    otherwise: Outcome,
) -> Iterator[Precondition]:
    """`words` hold the action's `name` and `action` phrase, and the `agent`."""
    if not blocked:
        return
    side = SIDES.get(project(layout.changes[action], layout.place))
    left = set(blocked)
    for features in _conjunctions(layout, is_move=side is not None):
        allowed = {project(state, features) for state in working}
        rows = frozenset(project(state, features) for state in left) - allowed
        # Where an action mostly fails, one rule says more than a list of partial ones.
        covered = {state for state in left if project(state, features) in rows}
        if not rows or not (side or len(blocked) <= len(working) or covered == left):
            continue
        left -= covered
        for rule, part in _rules(layout, features, rows, layout.changes[action], side, words):
            instance = partial(_one_wall, layout, side) if side and rule.name == "wall" else None
            yield Precondition(rule, ~Among(features, part), otherwise, instance)
    if left:
        yield Precondition(_situations(words), ~Among(layout.features, frozenset(left)), otherwise)


def _conjunctions(layout: Layout, *, is_move: bool) -> list[tuple[Feature, ...]]:
    """One feature or two, the simplest first. Where an action fails says most about a move."""
    singles = [(feature,) for feature in layout.features]
    pairs: list[tuple[Feature, ...]] = list(combinations(layout.features, 2))
    others = [each for each in singles if each[0] not in layout.place]
    return [*others, layout.place, *pairs] if is_move else [*singles, *pairs]


def _rules(
    layout: Layout,
    features: Sequence[Feature],
    rows: Rows,
    moved: Change,
    side: str | None,
    words: Mapping[str, str],
) -> Iterator[tuple[Rule, Rows]]:
    edge = frozenset(row for row in rows if _leaves_range(features, row, moved))
    if side and tuple(features) == layout.place:
        if edge:
            yield _worded("edge", "gym.edge", words, relaxable=False), edge
        if rows - edge:
            yield _worded("wall", "gym.wall", words), rows - edge
        return
    cases = [
        listed(
            [
                say("has_value", feature=f.name, value=f.values[c])
                for f, c in zip(features, row, strict=True)
            ]
        )
        for row in sorted(rows)
    ]
    names = listed([feature.name for feature in features])
    when = (
        say("gym.when", cases=listed(cases, "or"))
        if len(cases) <= 2
        else say("gym.depending", features=names)
    )
    name = "-".join([words["name"], *(feature.name for feature in features)])
    shared = "-".join(feature.name for feature in features) if side else name
    action = say("gym.move") if side else words["action"]
    yield (
        _worded(shared, "gym.needs", {**words, "action": action, "when": when, "features": names}),
        rows,
    )


def _leaves_range(features: Sequence[Feature], row: tuple[int, ...], moved: Change) -> bool:
    after = (code + moved[feature.index] for feature, code in zip(features, row, strict=True))
    return any(not 0 <= code < len(f.values) for f, code in zip(features, after, strict=True))


def _situations(words: Mapping[str, str]) -> Rule:
    return _worded(f"{words['name']}-situation", "gym.situation", words)


def _worded(name: str, template: str, words: Mapping[str, str], *, relaxable: bool = True) -> Rule:
    without = say(f"{template}.without", **words) if relaxable else ""
    return Rule(name, say(f"{template}.fact", **words), without, say(f"{template}.event", **words))


def _one_wall(layout: Layout, side: str, state: State) -> Rule:
    place = ", ".join(f"{feature.name} {feature.read(state)}" for feature in layout.place)
    name = "-".join(["wall", side, "of", *(str(feature.read(state)) for feature in layout.place)])
    wall = say("gym.one_wall", side=side, place=place)
    return Rule(name, say("gym.there_is", thing=wall), say("gym.there_were_no", thing=wall))
