"""Is a planted fault named first, and does a healthy agent go without a diagnosis?

    python benchmarks/faults/score.py [tuning|held_out] [--verbose]

An answer is confident and wrong if its first diagnosis is not the planted fault, or if the
value that it gives the agent is off by more than 0.5 and more than 5%.
"""

import sys
from collections import Counter

import numpy as np
from cases import FAULTY, HEALTHY, draw

from howcome.rl_explain import explain, load_gym

SEEDS = {"tuning": range(5), "held_out": range(100, 108)}
OFF = 0.5


def judge(case):
    world = load_gym(case.env, np.random.default_rng(0))
    answer = explain(world, agent=case.agent)
    first = answer.diagnoses[0].kind if answer.diagnoses else None
    value = case.value
    is_off = value is not None and abs(answer.agent.value - value) > max(OFF, 0.05 * abs(value))
    if is_off or first not in (None, case.fault):
        return "wrong", answer
    return ("right" if first == case.fault else "silent"), answer


def main(half, verbose):
    print("| recipe | fault | cases | right | no diagnosis | wrong |\n" + "| --- " * 6 + "|")
    for title, recipes in (("all faulty", FAULTY), ("all healthy", HEALTHY)):
        totals = Counter()
        for recipe in recipes:
            counts = Counter()
            for seed in SEEDS[half]:
                outcome, answer = judge(case := draw(recipe, seed))
                counts[outcome] += 1
                if verbose and outcome != "right":
                    shape = getattr(case.agent, "shape", None)
                    print(seed, outcome, case.env.unwrapped.rows, shape, case.value, answer.text)
            report(recipe.__name__.replace("_", " "), case.fault or "none", counts)
            totals += counts
        report(title, "", totals)


def report(title, fault, counts):
    cells = title, fault, counts.total(), counts["right"], counts["silent"], counts["wrong"]
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main("tuning" if "tuning" in sys.argv else "held_out", "--verbose" in sys.argv)
