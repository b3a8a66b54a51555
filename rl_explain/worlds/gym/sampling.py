"""Learning the table of an environment that has none, and checking one that it has."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from numpy.random import Generator

from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.worlds.gym.monitored import Monitored
from howcome.rl_explain.worlds.gym.reward_terms import Term
from howcome.rl_explain.worlds.gym.table import Entry, TransitionTable

MAX_SAMPLED_STATES = 20_000
SAMPLES = 200_000

_CERTAIN_AFTER = 20  # tries of every action with one outcome each, after which sampling ends early
_CURIOSITY = 0.97  # how far the pull of a little-tried action reaches
_LONGEST_EPISODE = 1_000
_REPORT_EVERY = 5_000
_STEPS_COMPARED = 400

KeyOf = Callable[[Any], Hashable]
_Outcome = tuple[Hashable, float, bool]


def sample_table(
    env: Monitored,
    key_of: KeyOf,
    actions: range,
    rng: Generator,
    samples: int,
    progress: Callable[[float], None] | None,
    terms: Sequence[Term] = (),
) -> TransitionTable:
    """Act so as to try every action of every state often: an optimist that is paid for novelty.

    An action that the method `action_masks` forbids is not tried. It is entered as one that
    changes nothing and gets the lowest reward.
    """
    seen: dict[Hashable, list[Counter[_Outcome]]] = defaultdict(
        lambda: [Counter() for _ in actions]
    )
    parts: dict[tuple[Hashable, int, float], list[float]] = {}
    optimism = 1 / (1 - _CURIOSITY)
    lure: dict[Hashable, list[float]] = defaultdict(lambda: [optimism] * len(actions))
    state, steps = key_of(env.reset(seed=int(rng.integers(2**31)))[0]), 0
    for taken in range(1, samples + 1):
        if env.has_mask_method and state not in seen and (mask := env.mask()) is not None:
            lure[state] = [optimism if allowed else -math.inf for allowed in mask]
        action = lure[state].index(max(lure[state]))
        observation, reward, ended, cut, info = env.step(actions[action])
        if terms and (state, action, reward) not in parts:
            parts[state, action, reward] = [term.amount(info) for term in terms]
        after, outcomes = key_of(observation), seen[state][action]
        outcomes[after, float(reward), bool(ended)] += 1
        steps += 1
        if ended or cut or steps >= _LONGEST_EPISODE:
            after, steps = key_of(env.reset()[0]), 0
        # An ending leads on to the next start, or the optimist would shun it.
        target = 1 / math.sqrt(outcomes.total()) + _CURIOSITY * max(lure[after])
        lure[state][action] += (target - lure[state][action]) * (1 if len(outcomes) == 1 else 0.3)
        state = after
        if taken % _REPORT_EVERY == 0:
            _check_size(len(lure))
            if _is_certain(seen, lure):
                break
            if progress:
                progress(taken / samples)
    lowest = min(0, *(reward for row in seen.values() for each in row for _, reward, _ in each))
    for state, row in seen.items():
        for outcomes, pull in zip(row, lure[state], strict=True):
            if pull == -math.inf:
                outcomes[state, lowest, False] = _CERTAIN_AFTER
    rows = {state: [_entries(each) for each in row] for state, row in seen.items()}
    return TransitionTable(
        rows, {state: [each.total() for each in row] for state, row in seen.items()}, parts
    )


def follows(
    env: Monitored, key_of: KeyOf, actions: range, table: TransitionTable, rng: Generator
) -> bool:
    """Whether random steps keep to the table. A wrapper may act behind its back."""
    state = key_of(env.reset(seed=int(rng.integers(2**31)))[0])
    for action in rng.integers(len(actions), size=_STEPS_COMPARED):
        if env.has_mask_method and (mask := env.mask()) is not None and not mask[action]:
            continue
        observation, reward, ended, cut, _ = env.step(actions[action])
        entries = table.rows[state][action] if state in table.rows else ()
        state = key_of(observation)
        happened = (each for each in entries if (each.after, each.ends) == (state, ended))
        if not any(math.isclose(each.reward, float(reward), rel_tol=1e-6) for each in happened):
            return False
        if ended or cut:
            state = key_of(env.reset()[0])
    return True


def _check_size(states: int) -> None:
    if states > MAX_SAMPLED_STATES:
        raise TooManyStatesError(f"Sampling has met {states:,} states.")


def _is_certain(
    seen: dict[Hashable, list[Counter[_Outcome]]], lure: dict[Hashable, list[float]]
) -> bool:
    return all(
        pull == -math.inf or (len(each) == 1 and each.total() >= _CERTAIN_AFTER)
        for state, row in seen.items()
        for each, pull in zip(row, lure[state], strict=True)
    )


def _entries(outcomes: Counter[_Outcome]) -> list[Entry]:
    return [Entry(count / outcomes.total(), *outcome) for outcome, count in outcomes.most_common()]
