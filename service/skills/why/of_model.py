"""The conversation about an agent whose world is solved."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from howcome.phrases.english import capitalised, listed, some_of
from howcome.rl_explain import Answer, Verdict
from howcome.rl_explain.exact.wording import suggested_way
from howcome.rl_explain.model import Reward
from howcome.rl_explain.observer import paths
from howcome.rl_explain.observer.parsing import write_state
from howcome.rl_explain.phrases import number, paragraph
from howcome.rl_explain.transforms import chance
from howcome.rl_explain.transforms.transform import Standing
from howcome.service.catalogue.agent_views import AFTER
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Image, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import interrupt
from howcome.service.skills.why import changed_model, model_facts
from howcome.service.skills.why.answers import (
    conclude,
    conclude_from_rules,
)
from howcome.service.skills.why.conversation import Conversation, Entry, Fact, Figure
from howcome.service.skills.why.exchanges import opened
from howcome.service.skills.why.fact_sheet import look_up
from howcome.service.skills.why.reading.changes import Change, read_change
from howcome.service.skills.why.reading.english import stems
from howcome.service.skills.why.reading.grounding import ground
from howcome.service.skills.why.reading.lexicon import Lexicon
from howcome.service.skills.why.reading.matcher import find, rewritten, without
from howcome.service.skills.why.reading.plans import usual_plan
from howcome.service.skills.why.reading.results import Unclear, Understood
from howcome.service.skills.why.reading.subjects import Terms
from howcome.service.skills.why.reading.vocabulary import vocabulary_of
from howcome.service.skills.why.rule_lessons import with_agent
from howcome.service.skills.why.second_reading import read_with_model
from howcome.service.skills.why.telling import tell
from howcome.service.skills.why.tipping import tipping_points
from howcome.service.skills.why.waiting import led_by
from howcome.service.state.inquiry import (
    Inquiry,
    PartialQuery,
    Plan,
    Query,
    Told,
    Viewpoint,
)

_SEARCHED = (Verdict.EXPLAINED, Verdict.PARTLY_EXPLAINED, Verdict.UNEXPLAINED)
_MOST_RULES = 6
_MOST_PLACES = 16
_CERTAIN = 0.995  # it is rounded to 100%


class ModelConversation(Conversation):
    has_rules = True
    has_episodes = False
    figures = "figures_of_model"
    sure_of_answer = "sure_of_choice"
    sure_of_what_if = "sure_of_what_if"
    sure_of_facts = "sure_of_model"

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
        person = opened(person, agent.name, Told.OVERVIEW)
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

    def allows(self, request: Request, clause: str) -> bool:
        return isinstance(read_change(self.agent, f"if {clause}", request.catalogue.embed), Change)

    def supposed_outcome(self, request: Request) -> Fact | None:
        return changed_model.supposed_outcome(request, self.agent)

    def terms(self) -> Terms:
        world = self.agent.world
        board, rules = world.board(world.model.start), self.agent.rulebook.by_subject.values()
        actions = self.agent.actions or tuple(world.model.named)
        return Terms(
            action=tuple(dict.fromkeys(world.model.named[name].phrase for name in actions)),
            feature=tuple(feature.name for feature in model_facts.quantities(self.agent)),
            reward=tuple(dict.fromkeys(term.noun for term in world.model.rewards())),
            thing=tuple(board.legend.values()) if board else (),
            failure=tuple(dict.fromkeys(it.rule.event for it in rules if it.rule.event)),
        )

    def value_named(self, request: Request, sentence: str) -> str:
        return _rewards(request, self.agent, sentence) or _start_value(self.agent, sentence)

    def at_step(self, step: int) -> str:
        return model_facts.at_step(self.agent, step)

    def values_at(self, step: int) -> str:
        return model_facts.action_values(self.agent, step) or super().values_at(step)

    def route(self) -> str:
        return model_facts.route(self.agent)

    def extremes(self, request: Request, viewed: Agent, sentence: str) -> str:
        return model_facts.extremes(viewed, model_facts.quantities(viewed))

    def extreme_episode(self, request: Request, *, is_best: bool) -> Outcome:
        text = paragraph(say("no_episodes"), self.fares().text, self.route())
        return tell(request, self.agent, Message(text))

    def policy(self) -> str:
        if self.agent.actor is not None:
            return self.route()
        if by_place := model_facts.policy_by_place(self.agent):
            return f"{say('policy_of_solver')}\n{by_place}"
        return paragraph(say("policy_of_solver"), self.route())

    def threshold(self, request: Request, sentence: str, actions: tuple[str, ...]) -> str:
        return self.policy()

    def tipping_point(self, request: Request) -> Outcome:
        last = request.person.focus.supposition
        earlier = [last.clause] if last and last.agent == self.agent.name else []
        amounts = (feature.name for feature in model_facts.quantities(self.agent))
        named = [f"it had 1 {name}" for name in amounts if stems(name) <= stems(request.text)]
        clauses = [*named, *earlier, "the chance were 1%"]
        clause = next(
            (it for it in clauses if find("amount", it) and self.allows(request, it)), ""
        )
        text = tipping_points(request, self.agent, clause) if clause else ""
        return tell(request, self.agent, Message(text or say("tips_on_what")))

    def forbidding(self, request: Request, wanted: str) -> Message | None:
        change = read_change(self.agent, f"if it could {wanted}", request.catalogue.embed)
        if not (isinstance(change, Change) and change.transforms and "could" in change.belief):
            return None
        own = vocabulary_of(self.agent.world, request.catalogue.embed).own_stems
        if not stems(wanted) & (own | stems(change.belief)):  # "Teleport" may mean any rule.
            return None
        lift = Button(say("button_what_if", belief=change.belief), "what_if")
        return Message(say("what_if_rule", fact=change.transforms[0].rule.fact), (lift,))

    def inputs(self) -> Message:
        names = [feature.name for feature in self.agent.world.model.features]
        seen = say("sees_the_state", names=some_of(names))
        return Message(paragraph(seen, model_facts.state_count(self.agent)))

    def rewards(self, request: Request) -> str:
        return paragraph(say("rewards_are"), model_facts.rewards([*self._reward_terms()]))

    def parameters(self, request: Request, sentence: str) -> str:
        if found := look_up(request, self.agent):
            return found.worded
        changes = (it.rule.without for it in self.agent.rulebook.by_subject.values())
        return say("changes_are", changes=some_of(list(filter(None, changes)), _MOST_RULES))

    def in_short(self, answer: Answer) -> str:
        return model_facts.in_short(answer)

    def figures_in(self, answer: Answer) -> Iterator[Figure]:
        return model_facts.figures(self.agent, answer)

    def _reward_terms(self) -> Iterator[Reward]:
        return (term for term in self.agent.world.model.rewards() if term.amount)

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
        success = tour.agent.evidence.success if tour.agent.evidence else 0
        if not success or tour.agent.value is None:
            return Message(tour.text)
        phrase = "success" if success > _CERTAIN else "success_and_failure"
        worth = say("value_is", value=number(tour.agent.value))
        return Message(paragraph(say(phrase, chance=success), worth))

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
        for risk, rule in chance.events(model).items():
            if rule.subject == transform.rule.subject:
                text += f" {say('chance_is', event=risk, chance=chance.usual(model, risk))}"
        yield Entry.of(text, "asks_event", event=event) if event else Entry(text)
    yield from _start_entries(agent)
    if model.clock:
        yield Entry.of(say("time_limit_is", steps=len(model.clock.values) - 1), "asks_time_limit")
    elif not (agent.world.origin and agent.world.origin.time_limit):
        yield Entry.of(say("no_time_limit"), "asks_time_limit")


def _start_entries(agent: Agent) -> Iterator[Entry]:
    """Tell what holds at the start: where things are, and how much there is of each amount."""
    world, start = agent.world, agent.world.model.start
    if place := world.locate(start):
        yield Entry(say("starts_at", place=place))
    clauses = model_facts.what_holds(agent, start)
    for subject, group in groupby(sorted(clauses), lambda clause: clause.partition(" is ")[0]):
        text = say("at_the_start", clause=listed(group))
        yield Entry.of(text, "asks_where", feature=subject.removeprefix("the "))
    for feature in world.model.features:
        value = say("start_is", feature=feature.name, value=feature.read(start))
        if feature in model_facts.quantities(agent):
            span = say("range_is", low=feature.values[0], high=feature.values[-1])
            asked = say("asks_feature", feature=feature.name).splitlines()
            yield Entry(
                f"{value} {span}", (*asked, *([feature.rule.fact] if feature.rule else []))
            )
        elif isinstance(feature.read(start), str) and not feature.clauses:
            yield Entry.of(value, "asks_where", feature=feature.name)
    board = world.board(start)
    for mark, noun in board.legend.items() if board else ():
        cells = [cell for cell, there in board.cells.items() if there == mark] if board else []
        places = [say("cell_is", row=row, column=column) for row, column in cells]
        if 0 < len(places) <= _MOST_PLACES:
            form = "count_is" if places[1:] else "only_one_is"
            text = say(form, noun=noun, count=len(places), places="; ".join(places))
            yield Entry.of(text, "asks_count", noun=noun)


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
    meant = [term for term in terms if term.name in named]
    is_plain = len({(term.noun, term.amount) for term in meant}) == len(named)
    return model_facts.rewards(meant) if is_plain else ""


def _start_value(agent: Agent, sentence: str) -> str:
    """For "how much fuel does it have?"."""
    asked = stems(without(sentence, "supposition"))
    if not (asked and sentence.startswith(("how much", "how many"))):
        return ""
    model = agent.world.model
    named = (feature for feature in model.features if stems(feature.name) == asked)
    return " ".join(say("start_is", feature=it.name, value=it.read(model.start)) for it in named)
