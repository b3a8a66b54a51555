"""What a person says after an answer, or after "did you know ...?"."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps

from howcome.explainer import Signal
from howcome.explainer.partner.levels import with_levels
from howcome.rl_explain import Answer, Verdict
from howcome.service.catalogue import rule_levels
from howcome.service.catalogue.agents import Agent
from howcome.service.catalogue.catalogue import agent_of_course
from howcome.service.messages import Message
from howcome.service.phrases import say
from howcome.service.skills import lessons
from howcome.service.skills.skill import Outcome, Request, Skill
from howcome.service.skills.small_talk import aside
from howcome.service.skills.why.answers import conclude, did_you_know, follow_up, the_choice
from howcome.service.skills.why.conversation import conversation_with
from howcome.service.skills.why.exchanges import last_told
from howcome.service.skills.why.reading.amounts import is_only_an_amount
from howcome.service.skills.why.reading.english import normalised
from howcome.service.skills.why.reading.matcher import find
from howcome.service.skills.why.reading.syntax import names_only_a_moment
from howcome.service.skills.why.waiting import inquire, led_by
from howcome.service.state.inquiry import Inquiry, Query, Told

EXPERTISE_RATE = 0.15

# What these follow-ups mean to a lesson.
_IN_A_LESSON = {"how_sure": "source", "what_else": "go_on", "next_step": "go_on"}


@dataclass(frozen=True)
class Case:
    """The inquiry in hand."""

    inquiry: Inquiry
    agent: Agent
    answer: Answer

    @property
    def subjects(self) -> tuple[str, ...]:
        """The rules last spoken of."""
        if self.inquiry.asking:
            return self.inquiry.asked[-1:]
        told = [self.answer.explanations[index] for index in self.inquiry.told[-1:]]
        return rule_levels.subjects(told[0]) if told else ()


def route_of(request: Request, route: str) -> str:
    """Send a follow-up to the last why-answer, unless the talk has turned elsewhere since."""
    focus = request.person.focus
    is_on_a_topic = focus.course and not focus.paused and not agent_of_course(focus.course)
    answered = {focus.last_answer.query.agent} if focus.last_answer else set()
    if route == "how_sure" and focus.supposition:
        answered.add(focus.supposition.agent)
    has_answer = focus.agent in answered and not (is_on_a_topic or focus.browsing)
    return route if focus.inquiry or has_answer else _IN_A_LESSON.get(route, route)


def elliptical_follow_up(request: Request) -> str | None:
    """Name the act that "and at 1%?" or "and at step 5?" goes on with, if there is one."""
    focus, text = request.person.focus, request.text
    is_on_a_topic = request.teaching and not agent_of_course(focus.course or "")
    if is_on_a_topic or request.draft or not find("going_on", normalised(text)):
        return None
    is_supposing = focus.supposition and focus.supposition.is_latest
    plain = normalised(text)
    is_an_amount = is_supposing and (find("time_limit", plain) or plain.endswith(" times"))
    if names_only_a_moment(text) and not is_an_amount:
        is_looking = last_told(request) is Told.MOMENT
        return ("question" if is_looking else "why") if focus.agent else None
    return "what_if" if focus.supposition and is_only_an_amount(text) else None


def _on_the_case(skill: Callable[[Request, Case], Outcome]) -> Skill:
    @wraps(skill)
    def with_case(request: Request) -> Outcome:
        inquiry = request.person.focus.inquiry or request.person.focus.last_answer
        agent = request.catalogue.agents.get(inquiry.query.agent_key) if inquiry else None
        if inquiry and agent:
            answer = request.searches.stored(agent, inquiry.query, inquiry.release)
            if answer:
                return skill(request, Case(inquiry, agent, answer))
        # The answer has left the cache, or the agent has changed since.
        person = request.person.with_focus(inquiry=None, last_answer=None)
        return aside(replace(request, person=person), say("inquiry_gone"))

    return with_case


@_on_the_case
def understood(request: Request, case: Case) -> Outcome:
    """The next answer takes the rule as known. A lesson that was waiting goes on."""
    request = _noting(request, case, rule_levels.KNOWN)
    if request.person.unfinished:
        return lessons.respond(request, Signal.GO_ON)
    is_a_rule = case.subjects and conversation_with(case.agent).has_rules
    return aside(request, say("rule_noted" if is_a_rule else "no_lesson_ok"))


@_on_the_case
def knew(request: Request, case: Case) -> Outcome:
    """Note that the person knew the rule, and give the next explanation."""
    if not case.subjects:
        return aside(request, say("no_lesson_ok"))
    request = _noting(request, case, rule_levels.KNOWN, expertise=1)
    return conclude(request, case.inquiry, case.answer)


@_on_the_case
def did_not_know(request: Request, case: Case) -> Outcome:
    """Note that the person did not know the rule, and go on with the answer."""
    request = _noting(request, case, rule_levels.ADMITTED_UNKNOWN)
    return conclude(request, case.inquiry, case.answer)


@_on_the_case
def teach_rule(request: Request, case: Case) -> Outcome:
    """A short lesson on the rule in question. With none, on the whole world.

    A world that is run has no rules to teach, nor has a tie, so those are put more plainly.
    """
    conversation = conversation_with(case.agent, case.answer)
    is_agreed = case.answer.verdict in (Verdict.AS_EXPECTED, Verdict.EQUALLY_GOOD)
    if is_agreed or not conversation.has_rules:
        return follow_up(request, case.inquiry, conversation.in_short(case.answer))
    request = _noting(request, case, None, expertise=0)
    return lessons.open_detour(request, request.catalogue.rules_course(case.agent, case.subjects))


@_on_the_case
def what_else(request: Request, case: Case) -> Outcome:
    """Give the next explanation, if there is one."""
    if len(case.answer.explanations) < 2:
        return follow_up(request, case.inquiry, say("no_other_explanation"))
    return conclude(request, case.inquiry, case.answer)


@_on_the_case
def say_again(request: Request, case: Case) -> Outcome:
    """Repeat the last explanation, or the question that is open."""
    inquiry = case.inquiry
    if inquiry.asking:
        return Outcome(request.person, (did_you_know(inquiry, case.answer),))
    told = [case.answer.explanations[index].text for index in inquiry.told[-1:]]
    return follow_up(
        request, inquiry, f"{the_choice(case.answer)} {told[0]}" if told else case.answer.text
    )


def how_sure(request: Request) -> Outcome:
    """Say what the latest what-if rests on, and what the why-answer before it does."""
    focus = request.person.focus
    what_if, last = focus.supposition, focus.inquiry or focus.last_answer
    agent = request.catalogue.agents.get(what_if.agent) if what_if and what_if.is_latest else None
    if agent is None:
        return _how_sure_of_answer(request)
    conversation = conversation_with(agent)
    text = say(conversation.sure_of_what_if)
    if conversation.has_episodes and (outcome := conversation.supposed_outcome(request)):
        return aside(request, f"{text} {outcome().text}")
    if last is None or last.query.agent != agent.name:
        return aside(request, text)
    return led_by(f"{text} {say('as_for_the_answer')} ", _how_sure_of_answer(request))


@_on_the_case
def _how_sure_of_answer(request: Request, case: Case) -> Outcome:
    search, fitting = case.answer.search, len(case.answer.explanations)
    sentences = [say(conversation_with(case.agent, case.answer).sure_of_answer)]
    if search.nodes:
        sentences.append(
            say("sure_tried" if search.complete else "sure_stopped", nodes=search.nodes)
        )
    if case.inquiry.told:
        sentences.append(say("sure_only" if fitting == 1 else "sure_several", count=fitting))
    if case.inquiry.asking:
        question = did_you_know(case.inquiry, case.answer)
        return Outcome(request.person, (Message(" ".join(sentences)), question))
    return follow_up(request, case.inquiry, " ".join(sentences))


@_on_the_case
def next_step(request: Request, case: Case) -> Outcome:
    """The same question, one step further along the agent's trajectory."""
    query, actions = case.inquiry.query, case.agent.actions
    if skipped := case.agent.skipped:
        actions = request.catalogue.agents[query.agent].actions
        query = Query(query.agent, actions[:skipped] + query.plan, skipped + query.step)
    if query.step >= len(actions):
        text = say("no_such_step", agent=case.agent.world.agent_noun, steps=len(actions))
        return follow_up(request, case.inquiry, text)
    plan = (*actions[: query.step], query.plan[query.step - 1])
    return inquire(request, replace(query, plan=plan, step=query.step + 1))


def _noting(
    request: Request, case: Case, level: float | None, expertise: float | None = None
) -> Request:
    """Set the level of the rules in question, and move the expertise towards a value."""
    topic = rule_levels.rules_topic(case.agent.name)
    partner = with_levels(request.person.partner, topic, dict.fromkeys(case.subjects, level))
    knowledge = partner.knowledge_of(topic)
    shift = 0 if expertise is None else EXPERTISE_RATE * (expertise - knowledge.expertise)
    knowledge = replace(knowledge, expertise=knowledge.expertise + shift)
    partner = replace(partner, topics={**partner.topics, topic: knowledge})
    return replace(request, person=replace(request.person, partner=partner))
