"""Lessons on textbook sections: their turns, and what simulated learners keep of them.

PUBLIC_DATA=... python benchmarks/lessons.py [tuning | held-out]

Knowledge is the mean chance of knowing the facts that the book tests: those with the defining
sentence of a glossary term, or with the answer to a review question. The reader and the scripts
get as many words as the tutor took with the same learner, and start again if they reach the end.
"""

import sys
import time
from collections import defaultdict
from datetime import UTC, datetime
from itertools import cycle, product
from statistics import fmean

import numpy as np
from key_points.books import psychology, topic_of

from drivers.activation_learner import ActivationLearner
from drivers.traced_learner import TracedLearner
from howcome.explainer import Explainer, Feedback, Move, Partner, Signal, Step
from howcome.explainer.questions.grading import options
from howcome.explainer.simulation.conversation import answer, converse
from howcome.explainer.simulation.learners import KINDS, InsightLearner
from howcome.service.inference.authoring import authoring_models
from howcome.service.setup.settings import Settings

FAMILIES = {"insight": InsightLearner, "tracing": TracedLearner, "activation": ActivationLearner}
SECTION_WORDS = range(1500, 2501)
GROUPS = (1, 2, 3)  # facts that are read in one go
WILLING_RIGHT = 0.7


def turns_taken(explainer, right, opening=None):
    """Count the messages of someone who says "ok", and answers right with the chance given."""
    rng, now = np.random.default_rng(0), datetime.now(UTC)
    turn, turns = explainer.open(Partner(), None, rng=rng, now=now), 1
    while not turn.finished:
        if opening and turns == 1:
            feedback = opening
        elif question := turn.lesson.open_question(explainer.topic):
            feedback = answer(question, right=rng.random() < right)
        else:
            feedback = Feedback(Signal.UNDERSTOOD, "ok")
        turn = explainer.respond(turn.partner, turn.lesson, feedback, rng=rng, now=now)
        turns += 1
    return turns


def tutor(explainer, learner, seconds):
    """Teach a learner, and return the number of words that it took."""
    words, started = 0, time.process_time()
    for turn in converse(explainer, Partner(), learner.react, np.random.default_rng(0)):
        seconds.append(time.process_time() - started)
        words += learner.hear(turn)
        started = time.process_time()
    return words


def in_groups(facts, group):
    for first in range(0, len(facts), group):
        part = facts[first : first + group]
        yield [Step(it.id, Move.PROVIDE) for it in part], " ".join(it.text for it in part)


def with_quiz(topic, group):
    yield from in_groups(topic.key_points, group)
    for question in topic.questions:
        text = " ".join([question.prompt, *options(question), question.answer])
        yield [Step(question.fact, Move.VERIFY)], text


SCRIPTS = {
    "reading": lambda topic, group: in_groups(topic.facts, group),
    "key points": lambda topic, group: in_groups(topic.key_points, group),
    "key points, then their questions": with_quiz,
}


def recite(script, learner, words):
    for steps, text in cycle(script):
        length = len(text.split())
        if length > words:
            return
        learner.study(steps, length)
        words -= length


def tested_facts(section, topic):
    sentences = [*section.defining_sentences.values(), *section.answering_sentences]
    return [fact.id for fact in topic.facts if any(text in fact.text for text in sentences)]


def compare(section, explainer, knowledge, seconds):
    """Add to `knowledge` what each learner keeps from the tutor, and from each script."""
    topic, tested = explainer.topic, tested_facts(section, explainer.topic)
    for (family, learner_of), (place, kind) in product(FAMILIES.items(), enumerate(KINDS)):
        learner = learner_of(topic, kind, np.random.default_rng(place))
        words = tutor(explainer, learner, seconds)
        knowledge[family, "tutor", 0].append(fmean(map(learner.recall, tested)))
        for (name, script), group in product(SCRIPTS.items(), GROUPS):
            learner = learner_of(topic, kind, np.random.default_rng(place))
            recite(script(topic, group), learner, words)
            knowledge[family, name, group].append(fmean(map(learner.recall, tested)))


def report(knowledge):
    print("| family | reading | best script of key points | tutor | tutor less reading |")
    print("| --- " * 5 + "|")
    for family in FAMILIES:
        means = {key[1:]: fmean(values) for key, values in knowledge.items() if key[0] == family}
        reading = max(means["reading", group] for group in GROUPS)
        script = max(mean for (name, _), mean in means.items() if name.startswith("key"))
        taught = means["tutor", 0]
        print(
            f"| {family} | {reading:.2f} | {script:.2f} | {taught:.2f} | {taught - reading:+.2f} |"
        )


def main(half="held-out"):
    models = authoring_models(Settings())
    knowledge, turns, seconds = defaultdict(list), defaultdict(list), []
    for section in psychology(half):
        explainer = Explainer(topic_of(section, models))
        compare(section, explainer, knowledge, seconds)
        if len(section.notes.split()) in SECTION_WORDS:
            scale = 2000 / len(section.notes.split())
            turns["willing"].append(scale * turns_taken(explainer, WILLING_RIGHT))
            turns["knows it"].append(scale * turns_taken(explainer, 1))
            test_me = Feedback(Signal.QUIZ, "test me")
            turns["knows it, test first"].append(scale * turns_taken(explainer, 1, test_me))
    for name, counts in turns.items():
        print(f"Turns for 2,000 words, {name}: mean {fmean(counts):.0f}, most {max(counts):.0f}")
    print(f"That is of {len(turns['willing'])} sections.\n")
    report(knowledge)
    print(f"\nA turn takes {np.percentile(seconds, 95) * 1000:.0f} ms at the 95th percentile.")


if __name__ == "__main__":
    main(*sys.argv[1:])
