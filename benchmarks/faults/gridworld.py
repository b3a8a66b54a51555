"""Small environments and textbook agents, written without any part of howcome."""

import gymnasium
import numpy as np

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]


class Gridworld(gymnasium.Env):
    """`S` is the start and `#` a wall. Entering a mark pays `pays[mark]`, and ends if in `ends`.

    A cliff `C` sends the agent back to the start. With `table=False` it shows no table `P`.
    """

    def __init__(self, rows, pays, ends="G", step=0.0, slip=0.0, table=True):
        self.rows, self.width = rows, len(rows[0])
        self.marks = "".join(rows)
        self.start = self.state = self.marks.index("S")
        self.observation_space = gymnasium.spaces.Discrete(len(self.marks))
        self.action_space = gymnasium.spaces.Discrete(len(MOVES))

        def outcome(state, action):
            row, column = np.add(divmod(state, self.width), MOVES[action % 4])
            inside = 0 <= row < len(rows) and 0 <= column < self.width
            if self.marks[state] in ends:
                return state, 0.0, True
            if not inside or rows[row][column] == "#":
                return state, step, False
            mark = rows[row][column]
            after = self.start if mark == "C" else int(row * self.width + column)
            return after, pays.get(mark, step), mark in ends

        sides = [(0, 1 - slip), (1, slip / 2), (-1, slip / 2)]
        self.dynamics = {
            state: {
                action: [(p, *outcome(state, action + turn)) for turn, p in sides if p]
                for action in range(4)
            }
            for state, mark in enumerate(self.marks)
            if mark not in "#C"
        }
        if table:
            self.P = self.dynamics

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.state = self.start
        return self.state, {}

    def step(self, action):
        self.state, reward, ended = self.draw(self.state, int(action), self.np_random.random())
        return self.state, reward, ended, False, {}

    def draw(self, state, action, luck):
        for entry in self.dynamics[state][action]:
            luck -= entry[0]
            if luck < 0:
                break
        return entry[1:]

    def arrays(self):
        """Expected rewards, and the chances of going on to each state."""
        states = len(self.marks)
        rewards, moves = np.zeros((states, 4)), np.zeros((states, 4, states))
        for state, row in self.dynamics.items():
            for action, outcomes in row.items():
                for chance, after, reward, ended in outcomes:
                    rewards[state, action] += chance * reward
                    moves[state, action, after] += 0 if ended else chance
        return rewards, moves


class Keyed(gymnasium.Wrapper):
    """The goal pays only after a visit to `K`, which the observation does not show."""

    def reset(self, **options):
        self.has_key = False
        return super().reset(**options)

    def step(self, action):
        state, reward, ended, cut, info = super().step(action)
        self.has_key |= self.unwrapped.marks[state] == "K"
        return state, reward if self.has_key or not ended else 0.0, ended, cut, info


def value_iteration(env, discount=0.99):
    rewards, moves = env.arrays()
    q = np.zeros_like(rewards)
    for _ in range(3000):
        q = rewards + discount * moves @ q.max(axis=1)
    return q


def value_of(env, q, discount=0.99):
    """The discounted return of acting greedily on a table, from the start."""
    rewards, moves = env.arrays()
    chosen = np.arange(len(q)), q.argmax(axis=1)
    return np.linalg.solve(np.eye(len(q)) - discount * moves[chosen], rewards[chosen])[env.start]


def learn(env, rng, episodes, discount=0.99, epsilon=0.2, alpha=0.2, sarsa=False, anywhere=False):
    """Q-learning or SARSA from a table of zeros; with `anywhere`, from random starts."""
    q, starts = np.zeros((len(env.marks), 4)), list(env.dynamics) if anywhere else [env.start]

    def choose(state):
        if rng.random() < epsilon:
            return rng.integers(4)
        return int(np.argmax((q[state] == q[state].max()) * rng.random(4)))

    for _ in range(episodes):
        state = starts[rng.integers(len(starts))]
        action = choose(state)
        for _ in range(100):
            after, reward, ended = env.draw(state, action, rng.random())
            following = choose(after)
            later = 0 if ended else q[after, following] if sarsa else q[after].max()
            q[state, action] += alpha * (reward + discount * later - q[state, action])
            if ended:
                break
            state, action = after, following
    return q


def random_map(rng, marks, walls=0.12):
    """`S` at the top left and `G` at the bottom right, with these marks anywhere between."""
    height, width = rng.integers(4, 8, size=2)
    cells = np.where(rng.random(height * width) < walls, "#", ".")
    cells[rng.choice(np.arange(1, len(cells) - 1), len(marks), replace=False)] = list(marks)
    cells[0], cells[-1] = "S", "G"
    return ["".join(row) for row in cells.reshape(height, width)]


def distance(env, mark, source=None):
    """The fewest steps to a mark; infinite if there is no way."""
    seen, layer, steps = set(), {env.start if source is None else source}, 0
    while layer and not any(env.marks[state] == mark for state in layer):
        seen |= layer
        layer = {row[0][1] for state in layer for row in env.dynamics[state].values()} - seen
        steps += 1
    return steps if layer else np.inf
