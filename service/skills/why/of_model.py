"""The conversation about an agent whose world is solved."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from howcome.phrases.english import capitalised, some_of
from howcome.rl_explain import Answer, Verdict
from howcome.rl_explain.exact.wording import suggested_way
from howcome.rl_explain.model import Feature
from howcome.rl_explain.observer import paths
from howcome.rl_explain.observer.parsing import write_state
from howcome.rl_explain.phrases import number
from howcome.rl_explain.transforms.transform import Standing
from howcome.service.catalogue.agent_views import AFTER
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Image, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import interrupt
from howcome.service.skills.why import changed_model
from howcome.service.skills.why.answers import (
    conclude,
    conclude_from_rules,
)
from howcome.service.skills.why.conversation import Conversation, Entry, Fact
from howcome.service.skills.why.reading.english import stems
from howcome.service.skills.why.reading.grounding import ground
from howcome.service.skills.why.reading.lexicon import Lexicon
from howcome.service.skills.why.reading.matcher import find, rewritten, without
from howcome.service.skills.why.reading.plans import usual_plan
from howcome.service.skills.why.reading.results import Unclear, Understood
from howcome.service.skills.why.reading.vocabulary import vocabulary_of
from howcome.service.skills.why.rule_lessons import with_agent
from howcome.service.skills.why.second_reading import read_with_model
from howcome.service.skills.why.waiting import led_by
from howcome.service.state.inquiry import (
    Inquiry,
    PartialQuery,
    Plan,
    Query,
    Viewpoint,
)

_SEARCHED = (Verdict.EXPLAINED, Verdict.PARTLY_EXPLAINED, Verdict.UNEXPLAINED)
_MOST_RULES = 6
_CERTAIN = 0.995  # it is rounded to 100%


class ModelConversation(Conversation):
    has_rules = True
    has_episodes = False
    figures = "figures_of_model"
    sure_of_answer = "sure_of_choice"
    sure_of_what_if = "sure_of_what_if"

    def about(self, text: str) -> str:
        agent = self.agent
        place = agent.world.locate(agent.world.model.start) if agent.start else None
        if not place or agent.skipped:
            return super().about(text)
        return say("about_place", agent=agent.title, place=place, text=text)

    def in_words(self, plan: Plan) -> str:
        return paths.opening(self.agent.world, plan)[0]

    def notable_steps(self) -> Sequence[int]:
        return range(1, len(self.agent.actions) + 1)

    def picture(self, request: Request) -> Image:
        return request.pictures.play(self.agent)

    def show(self, request: Request) -> Outcome:
        agent = self.agent
        person = with_agent(request.person, agent.name).with_focus(
            inquiry=None, viewpoint=Viewpoint()
        )
        image = request.pictures.play(agent)
        text = f"{agent.world.description} {agent.tour.text}".strip()
        buttons: tuple[Button, ...] = (Button(say("button_rules", agent=agent.title), "teach"),)
        if usual := suggested_way(agent.world, agent.tour):
            buttons = (Button(say("button_why_not", way=usual), "why"), *buttons)
        return interrupt(replace(request, person=person), Message(text, buttons, image))

    def read(self, request: Request, partial: PartialQuery) -> Understood | Unclear:
        return ground(self.agent, partial, request.catalogue.embed)

    def read_thoroughly(self, request: Request, partial: PartialQuery) -> Understood | Unclear:
        return read_with_model(request.catalogue, self.agent, partial)

    def rephrased(self, request: Request, query: Query) -> Outcome | None:
        return _from_that_step(request, self.agent, query)

    def reconsidered(self, request: Request, query: Query, answer: Answer) -> Outcome | None:
        if answer.verdict not in _SEARCHED or _names_a_rule(answer):
            return None
        return self.rephrased(request, query) or _as_the_usual_way(request, self.agent, query)

    def conclude(self, request: Request, inquiry: Inquiry, answer: Answer) -> Outcome:
        return conclude_from_rules(request, inquiry, answer)

    def what_if(self, request: Request, clause: str, *, is_bare: bool) -> Outcome:
        return changed_model.what_if(request, self.agent, clause, is_bare=is_bare)

    def fact(self, request: Request, sentence: str) -> Fact | None:
        told = _rewards(request, self.agent, sentence) or _start_value(self.agent, sentence)
        return partial(Message, told) if told else None

    def entries(self) -> Iterator[Entry]:
        yield from _rule_entries(self.agent)
        yield from _play_entries(self.agent)

    def goal(self) -> str:
        return ""

    def endings(self) -> str:
        events = (transform.rule.event for transform in self.agent.rulebook.by_subject.values())
        return " ".join([say("usual_goal"), *events])

    def discount(self) -> Message:
        return Message(say("discount_is", value=self.agent.world.model.discount))

    def fares(self) -> Message:
        tour = self.agent.tour
        chance = tour.agent.evidence.success if tour.agent.evidence else 0
        phrase = "success" if chance > _CERTAIN else "success_and_failure"
        return Message(say(phrase, chance=chance) if chance else tour.text)

    def length(self) -> Message:
        return Message(say("run_lasts", steps=len(self.agent.actions)))

    def optimality(self) -> Message:
        tour = self.agent.tour
        if tour.agent.value is None:
            return Message(tour.text)
        value, loss = number(tour.agent.value), tour.faults.loss
        if loss:
            return Message(say("not_optimal", value=value, best=number(loss.best)))
        return Message(say("optimal") if self.agent.actor is None else tour.text)

    def actions(self) -> Message:
        named = self.agent.world.model.named.values()
        phrases = list(dict.fromkeys(action.phrase for action in named))
        return Message(say("actions_are", actions=some_of(phrases)))

    def rules(self) -> Message:
        transforms = self.agent.rulebook.by_subject.values()
        facts = [it.rule.fact for it in transforms if it.standing < Standing.INVENTED]
        lesson = Button(say("button_rules", agent=self.agent.title), "teach")
        text = " ".join(f"{capitalised(fact)}." for fact in facts[:_MOST_RULES])
        return Message(text or self.agent.world.description or say("cannot_tell"), (lesson,))


def _as_the_usual_way(request: Request, agent: Agent, query: Query) -> Outcome | None:
    """Someone who names the one deed that the agent never does may mean a whole way with it."""
    deed, *more = query.plan[query.step - 1 :]
    if more or query.start or deed in agent.actions:
        return None
    usual = Query(query.agent, usual_plan(agent))
    answer = request.searches.quickly(agent, usual) if deed in usual.plan[1:] else None
    if not (answer and _names_a_rule(answer)):
        return None
    lead = say("as_the_usual_way", way=paths.whole(agent.world, usual.plan))
    return led_by(f"{lead} ", conclude(request, Inquiry.opened(usual), answer))


def _from_that_step(request: Request, agent: Agent, query: Query) -> Outcome | None:
    """Someone who asks about a later step need not have expected the steps before it.

    So where no rule is found for the whole way, the question is put again from that step alone.
    """
    if query.step == 1 or query.start:
        return None
    state = write_state(agent.world, agent.run[query.step - 1].state)
    start = f"{state}{AFTER}{query.step - 1}"
    later = Query(query.agent, query.plan[query.step - 1 :], start=start)
    answer = request.searches.quickly(agent.started_at(start), later)
    if not (answer and _names_a_rule(answer)):
        return None
    lead = say("from_that_step", step=query.step)
    return led_by(f"{lead} ", conclude(request, Inquiry.opened(later), answer))


def _names_a_rule(answer: Answer) -> bool:
    beliefs = answer.explanations[0].transforms if answer.verdict is Verdict.EXPLAINED else ()
    return bool(beliefs) and all(belief.standing < Standing.INVENTED for belief in beliefs)


def _rule_entries(agent: Agent) -> Iterator[Entry]:
    model = agent.world.model
    for transform in agent.rulebook.by_subject.values():
        text, event = f"{capitalised(transform.rule.fact)}.", transform.rule.event
        yield Entry.of(text, "asks_event", event=event) if event else Entry(text)
    for feature in model.features:
        start = say("start_is", feature=feature.name, value=feature.read(model.start))
        if feature in agent.world.place or feature.clauses:
            yield from map(Entry, _at_the_start(agent, feature))
        elif isinstance(feature.read(model.start), str):
            yield Entry.of(start, "asks_where", feature=feature.name)
        elif all(type(value) is int for value in feature.values):
            span = say("range_is", low=feature.values[0], high=feature.values[-1])
            yield Entry.of(f"{start} {span}", "asks_feature", feature=feature.name)
    if board := agent.world.board(model.start):
        marks = "".join(board.ground)
        for mark, noun in board.legend.items():
            count = say("count_is", noun=noun, count=marks.count(mark))
            yield Entry.of(count, "asks_count", noun=noun)
    if model.clock:
        yield Entry.of(say("time_limit_is", steps=len(model.clock.values) - 1), "asks_time_limit")


def _at_the_start(agent: Agent, feature: Feature) -> Iterator[str]:
    world, start = agent.world, agent.world.model.start
    if feature.clauses:
        yield say("at_the_start", clause=feature.clauses[start[feature.index]])
    elif place := world.locate(start):
        yield say("starts_at", place=place)


def _play_entries(agent: Agent) -> Iterator[Entry]:
    tour = agent.tour
    if tour.agent.value is not None:
        yield Entry.of(say("value_is", value=number(tour.agent.value)), "asks_value")
    if tour.agent.evidence and tour.agent.evidence.success:
        events = (transform.rule.event for transform in agent.rulebook.by_subject.values())
        risks = (say("asks_risk", event=event) for event in events if event)
        fares = ModelConversation(agent).fares()
        yield Entry(fares.text, (*say("asks_success").splitlines(), *risks))


def _rewards(request: Request, agent: Agent, sentence: str) -> str:
    """Tell the rewards that account for every word of a question."""
    embed = request.catalogue.embed
    if find("amount", sentence) or find("negation", sentence):
        return ""
    if not any(find(kind, sentence) for kind in ("costs", "pays", "pricing")):
        return ""
    terms = list(agent.world.model.rewards())
    lexicon = Lexicon({term.name: [term.name, term.noun] for term in terms}, embed)
    said = without(rewritten(sentence, "rewards"), "costs", "pays", "pricing")
    if without(" ".join(lexicon.unknown(said)), "supposition"):
        return ""
    named = {name for mention in lexicon.mentions(said) for name in mention.names}
    deeds = vocabulary_of(agent.world, embed).actions(said)  # "Refuel" is merely like "fuel".
    if deeds and not any(stems(said) & stems(it.noun) for it in terms if it.name in named):
        return ""
    amounts = {(term.noun, term.amount) for term in terms if term.name in named}
    told = [
        say("reward_pays" if paid > 0 else "reward_costs", noun=noun, value=number(abs(paid)))
        for noun, paid in sorted(amounts)
    ]
    return " ".join(map(capitalised, told)) if len(told) == len(named) else ""


def _start_value(agent: Agent, sentence: str) -> str:
    """For "how much fuel does it have?"."""
    asked = stems(without(sentence, "supposition"))
    if not (asked and sentence.startswith(("how much", "how many"))):
        return ""
    model = agent.world.model
    named = (feature for feature in model.features if stems(feature.name) == asked)
    return " ".join(say("start_is", feature=it.name, value=it.read(model.start)) for it in named)
