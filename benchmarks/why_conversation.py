"""Simulated observers with one planted false belief each ask why, through real Rasa.

An observer tells its plan up to the first surprise, or all of it, and answers truthfully: it knows
every rule but the planted one. A "did you know?" counts as a question, and so does an explanation
that the observer has to turn down with "I knew that".

    python benchmarks/why_conversation.py
"""

import tempfile
import time
import uuid
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

from planting import surprised_observers

from howcome.bot.channels.gateway import Gateway
from howcome.bot.runtime.servers import running_servers
from howcome.rl_explain import explain
from howcome.rl_explain.observer.expectation import Plan
from howcome.service.catalogue.agents import Agents
from howcome.service.catalogue.rule_levels import KNOWN, rules_topic, subjects
from howcome.service.jobs.searches import Searches
from howcome.service.messages import Incoming
from howcome.service.setup.settings import Settings
from howcome.service.state.person_store import PersonStore

OBSERVERS_A_WORLD = 8
DRAWS = 200


@dataclass(frozen=True)
class Visit:
    identified: bool
    first_was_right: bool
    questions: int
    seconds: float


class Room:
    def __init__(self, gateway, memory):
        self._gateway = gateway
        self._memory = memory
        self._searches = Searches(memory, patience=1)

    def claims_to_know(self, person, agent, subject):
        partner = self._memory.recall(person)[0].partner
        return partner.knowledge_of(rules_topic(agent.name)).facts.get(subject, 0) >= KNOWN

    def visit(self, person, agent, subject, plan):
        told = ", then ".join(agent.world.model.named[name].phrase for name in plan)
        self._say(person, f"show me {agent.title}")
        started = time.perf_counter()
        inquiry = self._say(person, f"I expected it to {told}")
        seconds = time.perf_counter() - started
        explanations = self._searches.stored(agent, inquiry.query).explanations if inquiry else ()
        first_was_right = bool(explanations) and subjects(explanations[0]) == (subject,)
        questions = 0
        while explanations:
            if inquiry.asking:
                reply = "No, I didn't" if inquiry.asked[-1] == subject else "Yes, I knew"
            elif subjects(explanations[inquiry.told[-1]]) == (subject,):
                self._say(person, "Got it")
                return Visit(True, first_was_right, questions, seconds)
            else:
                reply = "I knew that"
            questions += 1
            inquiry, before = self._say(person, reply), inquiry
            if inquiry == before:  # the bot has nothing more to offer
                break
        return Visit(False, first_was_right, questions, seconds)

    def _say(self, person, text):
        self._gateway.send(Incoming(person, uuid.uuid4().hex, text))
        return self._memory.recall(person)[0].focus.inquiry


def observers(agent, whole_plan):
    planted = list(surprised_observers(agent.world, size=1, seed=0, draws=DRAWS))
    for each in planted[:OBSERVERS_A_WORLD]:
        plan = each.plan.actions
        yield (
            each.transforms[0].rule.subject,
            plan if whole_plan else plan[: surprise(agent, plan)],
        )


def surprise(agent, plan):
    """The length of a plan up to its first step that is strictly worse than the agent's."""
    return next(
        length
        for length in range(1, len(plan) + 1)
        if explain(agent.world, Plan(plan[:length]), depth=1, budget=60).search.nodes
    )


def measure(room, agents, whole_plan):
    new, paired = [], []
    for agent in agents.values():
        cases = list(observers(agent, whole_plan))
        people = [uuid.uuid4().hex for _ in cases]
        visits = [room.visit(who, agent, *case) for who, case in zip(people, cases, strict=True)]
        new += visits
        # Each observer comes back with the next one's belief, unless it has claimed to know that.
        for later, who in enumerate(people[:-1], 1):
            if not room.claims_to_know(who, agent, cases[later][0]):
                paired.append((visits[later], room.visit(who, agent, *cases[later])))
    columns = [
        "the whole plan" if whole_plan else "up to the surprise",
        len(new),
        f"{mean(each.identified for each in new):.0%}",
        f"{mean(each.first_was_right for each in new):.0%}",
        f"{mean(each.questions for each in new):.2f}",
        f"{mean(again.questions for _, again in paired):.2f} against "
        f"{mean(first.questions for first, _ in paired):.2f} ({len(paired)})",
        f"{median(each.seconds for each in new):.2f} s, {max(each.seconds for each in new):.2f} s",
    ]
    print("|", " | ".join(map(str, columns)), "|")


def main():
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(home=Path(home), patience=30)
        memory = PersonStore(settings)
        with running_servers(settings, nullcontext) as servers:
            room, agents = Room(Gateway(servers, memory), memory), Agents(settings)
            print(
                "| the observer tells | observers | belief identified | first explanation alone "
                "| questions | returning against new (pairs) | answer: median, slowest |"
            )
            print("| --- " * 7 + "|")
            for whole_plan in (True, False):
                measure(room, agents, whole_plan)


if __name__ == "__main__":
    main()
