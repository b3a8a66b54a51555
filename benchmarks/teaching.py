"""Knowledge against words, for the tutor, a greedy rule and fixed scripts; and calibration.

Every word that the learner reads counts: headings, questions, verdicts and the summary.

    python benchmarks/teaching.py [DOCUMENT...] [--learners 5] [--plot docs/images/teaching.png]
"""

import argparse
import time
from dataclasses import dataclass, field
from functools import partial
from importlib.resources import files
from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np
from matplotlib.figure import Figure

from drivers.activation_learner import ActivationLearner
from drivers.traced_learner import TracedLearner
from howcome.explainer import Explainer, Move, Partner, Step, load_topic
from howcome.explainer.dialogue import prospects
from howcome.explainer.planning.block_mdp import ACTIONS, Control, Settled
from howcome.explainer.questions.grading import options
from howcome.explainer.simulation.conversation import converse
from howcome.explainer.simulation.learners import KINDS, InsightLearner

QUARTO = files("howcome") / "data" / "topics" / "quarto" / "quarto.ttl"
FAMILIES = {"insight": InsightLearner, "tracing": TracedLearner, "activation": ActivationLearner}
SCRIPTS = {
    "once": ((Move.PROVIDE,), False),
    "twice": ((Move.PROVIDE, Move.REPEAT), False),
    "with example": ((Move.PROVIDE, Move.EXAMPLE), False),
    "with quiz": ((Move.PROVIDE,), True),
}
PRICES = (0.6, 1, 1.6)  # of the worth of a fact, for a brief, the default and a thorough lesson
RESPONSIVE = ("quick", "informed", "average", "struggling", "distracted")
MOVE_ON = ACTIONS.index(Control.MOVE_ON)


@dataclass
class Lesson:
    words: int = 0
    teaching_words: int = 0  # before the closing exercises and the summary
    questions: int = 0
    knowledge: float = 0
    believed: list = field(default_factory=list)  # of each fact, beside `true`
    true: list = field(default_factory=list)
    seconds: list = field(default_factory=list)


def greedy(mdp, rng):
    """No search: each action is valued as if the fact were left straight after it."""

    def cost(row, action=MOVE_ON):
        if row <= Settled.PARKED:
            return 0
        chance = mdp.chance[row, action]
        after = cost(mdp.success[row, action]), cost(mdp.failure[row, action])
        return mdp.length[row, action] + chance * after[0] + (1 - chance) * after[1]

    costs = [[cost(row, action) for action in range(len(ACTIONS))] for row in mdp.start]
    return np.where(mdp.chance[mdp.start] > 0, -np.array(costs), -np.inf)


def tutor(explainer, learner, rng, price=1):
    lesson, exercises = Lesson(), {each.id for each in learner.topic.exercises}
    started = time.process_time()
    with patch.object(prospects, "WORTH", price * prospects.WORTH):
        for turn in converse(explainer, Partner(), learner.react, rng):
            lesson.seconds.append(time.process_time() - started)
            lesson.words += learner.hear(turn)
            if not (turn.finished or exercises & turn.lesson.asked.keys()):
                lesson.teaching_words = lesson.words
            started = time.process_time()
    levels = turn.partner.knowledge_of(learner.topic.id).facts
    lesson.questions = len(turn.lesson.asked)
    lesson.believed, lesson.true = list(levels.values()), list(map(learner.recall, levels))
    return lesson


def recite(moves, quizzes, group, learner, rng):
    """A script is spared all framing but the titles of the blocks.

    With no example it repeats. One that `quizzes` asks a block's questions at its end, and gives
    each answer.
    """
    lesson, topic = Lesson(), learner.topic

    def say(steps, *texts):
        words = len(" ".join(texts).split())
        learner.study(steps, words)
        lesson.words += words

    for block in topic.blocks:
        points = [fact for fact in block.facts if fact.key]
        for first in range(0, len(points), group):
            pairs = product(points[first : first + group], moves)
            pairs = [(fact, move if fact.wordings(move) else Move.REPEAT) for fact, move in pairs]
            texts = (fact.wordings(move)[0] for fact, move in pairs)
            say(
                [Step(fact.id, move) for fact, move in pairs], "" if first else block.title, *texts
            )
        for question in topic.questions if quizzes else ():
            if topic.block_of[question.fact] is block:
                step = Step(question.fact, Move.VERIFY)
                say([step], question.prompt, *options(question), question.answer)
    return lesson


class Result:
    """One teacher with the same learners as every other."""

    def __init__(self, teach, topic, family, learners, seed):
        self.by_kind = {kind.name: [] for kind in KINDS}
        for (place, kind), number in product(enumerate(KINDS), range(learners)):
            learner = family(topic, kind, np.random.default_rng([seed, place, number]))
            lesson = teach(learner, np.random.default_rng([seed, number]))
            lesson.knowledge = learner.knowledge()
            self.by_kind[kind.name].append(lesson)
        self.lessons = [lesson for lessons in self.by_kind.values() for lesson in lessons]
        self.words, self.knowledge = mean(self.lessons, "words"), mean(self.lessons, "knowledge")

    def of(self, kinds):
        return [lesson for kind in kinds or self.by_kind for lesson in self.by_kind[kind]]

    def __str__(self):
        return f"{self.knowledge:.3f} in {self.words:,.0f}"


def mean(lessons, name):
    return np.mean([np.mean(getattr(lesson, name)) for lesson in lessons])


class Comparison:
    def __init__(self, topic, family, learners, seed):
        measure = partial(Result, topic=topic, family=family, learners=learners, seed=seed)
        self.scripts = {
            name: max(
                (measure(partial(recite, *script, group)) for group in (1, 2, 3)),
                key=lambda result: result.knowledge,
            )
            for name, script in SCRIPTS.items()
        }
        self.best_name = max(self.scripts, key=lambda name: self.scripts[name].knowledge)
        self.best = self.scripts[self.best_name]
        explainer = Explainer(topic)
        self.tutors = [measure(partial(tutor, explainer, price=price)) for price in PRICES]
        self.default = self.tutors[PRICES.index(1)]
        self.greedy = measure(partial(tutor, Explainer(topic, planner=greedy)))

    def curve(self, kinds=None):
        """The tutor's words as shares of the best script's, and its knowledge above that."""
        script = mean(self.best.of(kinds), "knowledge")
        points = [each.of(kinds) for each in self.tutors]
        shares = [mean(lessons, "words") / self.best.words for lessons in points]
        return shares, [mean(lessons, "knowledge") - script for lessons in points]

    def gain(self, kinds=None):
        """At the best script's length, on a straight line through the tutor's three lessons."""
        return np.polyval(np.polyfit(*self.curve(kinds), 1), 1)

    def saving(self, kinds=None):
        """The share of the script's words that the tutor does without, on the same line."""
        slope, start = np.polyfit(*self.curve(kinds), 1)
        return 1 + start / slope


def report(comparisons):
    print("| topic | family | best script | with quiz | tutor | its closing | greedy | gain |")
    print("| --- " * 8 + "|")
    for (title, family), each in comparisons.items():
        script = f"{each.best} ({each.best_name})"
        closing = round(each.default.words - mean(each.default.lessons, "teaching_words"))
        quiz = each.scripts["with quiz"]
        cells = (title, family, script, quiz, each.default, closing, each.greedy)
        print("|", " | ".join(map(str, cells)), f"| {each.gain():+.2f} |")
    for name, kinds in (("All learners", None), ("Those who say when they are lost", RESPONSIVE)):
        gain = np.mean([each.gain(kinds) for each in comparisons.values()])
        saving = np.median([each.saving(kinds) for each in comparisons.values()])
        print(f"\n{name}: mean gain {gain:+.3f}; median saving {saving:.0%}.\n")

    print("| learner | script | tutor | words, of the script's | questions | believed - true |")
    print("| --- " * 6 + "|")
    for kind in KINDS:
        pairs = [(it.best, it.default.by_kind[kind.name]) for it in comparisons.values()]
        lessons = [lesson for _, taught in pairs for lesson in taught]
        script = np.mean([mean(best.by_kind[kind.name], "knowledge") for best, _ in pairs])
        share = np.mean([mean(taught, "words") / best.words for best, taught in pairs])
        errors = (
            f"{mean(group, 'believed') - mean(group, 'true'):+.2f}"
            for group in (lessons_of(comparisons, family, kind.name) for family in FAMILIES)
            if group
        )
        print(
            f"| {kind.name} | {script:.2f} | {mean(lessons, 'knowledge'):.2f} | {share:.0%}"
            f" | {mean(lessons, 'questions'):.0f} | {', '.join(errors)} |"
        )
    lessons = [lesson for each in comparisons.values() for lesson in each.default.lessons]
    slow = np.percentile([each for lesson in lessons for each in lesson.seconds], 95)
    print(f"\nA turn takes {slow * 1000:.0f} ms of processor time at the 95th percentile.")


def lessons_of(comparisons, family, kind=None):
    results = (each.default for (_, name), each in comparisons.items() if name == family)
    return [it for each in results for it in (each.by_kind[kind] if kind else each.lessons)]


def draw(comparisons, path):
    figure = Figure(figsize=(11, 4.4), layout="constrained")
    gains, calibration = figure.subplots(1, 2)
    for colour, family in zip(("#0072b2", "#009e73", "#d55e00"), FAMILIES, strict=True):
        for each in (it for (_, name), it in comparisons.items() if name == family):
            gains.plot(*each.curve(), "o-", color=colour)
        lessons = lessons_of(comparisons, family)
        believed = np.concatenate([lesson.believed for lesson in lessons])
        true = np.concatenate([lesson.true for lesson in lessons])
        bins = np.array_split(believed.argsort(), 10)
        points = [(believed[each].mean(), true[each].mean()) for each in bins]
        calibration.plot(*zip(*points, strict=True), "o-", color=colour, label=family)
    gains.plot(1, 0, "ks")
    gains.annotate("best script", (1, 0), xytext=(8, -4), textcoords="offset points")
    gains.set(title="The tutor, a line for each topic", xlabel="words, of the best script's")
    gains.set(ylabel="knowledge above the best script's")
    calibration.plot((0.3, 1), (0.3, 1), "k:")
    calibration.set(title="Calibration, by tenths of the facts", xlabel="believed", ylabel="true")
    calibration.legend(title="simulated learners")
    figure.savefig(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", nargs="*", type=Path, help="to teach beside Quarto")
    parser.add_argument("--learners", type=int, default=5, help="of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plot")
    arguments = parser.parse_args()
    topics = map(load_topic, [QUARTO, *arguments.documents])
    comparisons = {
        (topic.title, name): Comparison(topic, family, arguments.learners, arguments.seed)
        for topic in topics
        for name, family in FAMILIES.items()
    }
    report(comparisons)
    if arguments.plot:
        draw(comparisons, arguments.plot)


if __name__ == "__main__":
    main()
