"""Are the verdicts right in simulators that are no grids?

    python benchmarks/verdicts/score.py [SEED] [--verbose]

Each problem is written in each style, and half of the cases have the optimal agent. A case is
asked how its agent fares, and why it does not take another action at a random step. The truth
comes from backward induction. An answer is confident and wrong if it calls the worse of two
actions the better one, if its mean return is off by a quarter and by four standard errors
or if it finds fault with an optimal agent.
"""

import sys
from collections import Counter
from itertools import product

import numpy as np
from problems import PROBLEMS
from styles import STYLES, NextDayOfAFile

from howcome.rl_explain import configure_world, explain, load_gym

TIE = 1e-9
SIGNS = {"agent_suboptimal": 1, "equally_good": 0, "explained": -1, "unexplained": -1}
LABELS = ("right", "undecided", "wrong", "blamed")


class Case:
    def __init__(self, problem, style, is_optimal, seed):
        self.problem, self.style, self.is_optimal, self.seed = problem, style, is_optimal, seed
        self.policy = problem.best if is_optimal else problem.rule
        world = load_gym(style(type(problem)()), np.random.default_rng(seed))
        self.world = configure_world(world, seed=seed)

    def act(self, observation):
        step, *state = map(int, observation)
        return self.policy(min(step, self.problem.horizon - 1), tuple(state))

    def states(self):
        """The states of the episode that is asked about."""
        simulator = self.world.simulator
        with simulator.lent() as env:  # It seeds the generators that `reset` leaves alone.
            observation, _ = env.reset(seed=self.seed)
            for _ in range(self.problem.horizon):
                yield tuple(map(int, observation[1:]))
                observation, *_ = env.step(self.act(observation))

    def gain(self, step, action):
        state = list(self.states())[step]
        own = self.policy(step, state)
        values = [self.problem.action_value(self.policy, step, state, a) for a in (action, own)]
        return values[0] - values[1]

    def judge_tour(self):
        answer = explain(self.world, agent=self.act)
        start, measured = self.problem.start, answer.measured.agent
        value = self.problem.action_value(self.policy, 0, start, self.policy(0, start))
        low, high = measured.interval
        is_off = abs(measured.return_ - value) > max(high - low, 0.25 * abs(value), TIE)
        faults = {diagnosis.kind for diagnosis in answer.diagnoses}
        if self.style is NextDayOfAFile:
            is_off = is_off or "state_leak" not in faults
            faults.discard("state_leak")
        gains = [(-m.loss, self.gain(m.step - 1, int(m.plan))) for m in answer.moments]
        finds_fault = faults or answer.faults.loss or any(told > 0 for told, _ in gains)
        if self.is_optimal and finds_fault:
            return "blamed", answer
        is_wrong = is_off or any(told * true <= 0 for told, true in gains)
        return ("wrong" if is_wrong else "right"), answer

    def judge_question(self, generator):
        step = int(generator.integers(self.problem.horizon))
        own = self.policy(step, list(self.states())[step])
        action = generator.choice([a for a in range(self.problem.actions) if a != own])
        answer = explain(self.world, str(action), agent=self.act, at=step + 1, depth=1)
        gain = self.gain(step, int(action))
        if answer.verdict not in SIGNS:
            return "undecided", answer
        if self.is_optimal and answer.verdict == "agent_suboptimal":
            return "blamed", answer
        is_right = SIGNS[answer.verdict] == (np.sign(gain) if abs(gain) > TIE else 0)
        return ("right" if is_right else "wrong"), answer


def main(seed, verbose):
    generator, counts = np.random.default_rng(seed), Counter()
    for (row, kind), (column, style) in product(enumerate(PROBLEMS), enumerate(STYLES)):
        case = Case(kind(), style, (row + column + seed) % 2 == 0, int(generator.integers(1_000)))
        for label, answer in (case.judge_tour(), case.judge_question(generator)):
            counts[style.__name__, label] += 1
            counts["all", label] += 1
            if verbose and label != "right":
                print(
                    label, kind.__name__, style.__name__, case.is_optimal, answer.text, flush=True
                )
    print("| style | right | too close | wrong | optimal agent blamed |\n" + "| --- " * 5 + "|")
    for name in [*(style.__name__ for style in STYLES), "all"]:
        print(f"| {name} | {' | '.join(str(counts[name, label]) for label in LABELS)} |")


if __name__ == "__main__":
    main(next(map(int, filter(str.isdigit, sys.argv)), 100), "--verbose" in sys.argv)
