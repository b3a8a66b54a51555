"""Loading or compiling the kernels at start, so that nobody's first turn waits for them."""

from datetime import UTC, datetime

import numpy as np

from howcome.explainer import Feedback, Lesson, Partner, Signal
from howcome.explainer.questions.grading import grade
from howcome.explainer.topic import Question
from howcome.rl_explain.render.pictures.png import draw_png
from howcome.service.catalogue.agents import FIRST_AGENT
from howcome.service.catalogue.catalogue import Catalogue

QUESTION = "who may begin?"


def warm_up(catalogue: Catalogue) -> None:
    if catalogue.model:
        catalogue.model.uses()  # starts the trial of a new model
    rng, now = np.random.default_rng(0), datetime.now(UTC)
    for course in filter(None, map(catalogue.course, catalogue.topics)):
        explainer = course.explainer
        turn = explainer.open(Partner(), None, rng=rng, now=now)
        for signal in (Signal.GO_ON, Signal.NOT_UNDERSTOOD, Signal.QUESTION):
            feedback = Feedback(signal, "what does that mean?")
            turn = explainer.respond(turn.partner, turn.lesson, feedback, rng=rng, now=now)
    for course in catalogue.closest(QUESTION, above=-1)[:1]:  # loads the cross-encoders' weights
        feedback = Feedback(Signal.QUESTION, QUESTION)
        course.explainer.respond(Partner(), Lesson(course.key), feedback, rng=rng, now=now)
    for key, typed in (("5 mg", "5 g"), ("cat", "dog")):  # loads the units and the dictionaries
        grade(Question("", "", "", key), typed)
    catalogue.agent_named_in(FIRST_AGENT)  # loads every world


def warm_up_agents(catalogue: Catalogue) -> None:
    catalogue.agent_named_in(FIRST_AGENT)
    agent = catalogue.agents[FIRST_AGENT]
    draw_png(agent.world, [agent.trace])
