"""Plain questions about an agent and its world: a number, how it fares, what it does at a step."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from howcome.rl_explain.actors.pretrained.agent import is_rule
from howcome.rl_explain.phrases import paragraph
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.why import figures, inspection, timeline
from howcome.service.skills.why.conversation import Fact, conversation_with
from howcome.service.skills.why.exchanges import last_exchange, last_told
from howcome.service.skills.why.fact_sheet import look_up
from howcome.service.skills.why.reading.amounts import says_one
from howcome.service.skills.why.reading.english import normalised
from howcome.service.skills.why.reading.matcher import find
from howcome.service.skills.why.reading.subjects import Subject, first_example
from howcome.service.skills.why.subject_matter import is_a_question, subject_in, without_names
from howcome.service.skills.why.telling import tell
from howcome.service.state.inquiry import Told

Telling = Callable[[], Outcome]
"""Worked out only once it is to be told."""

# For these, a value of the world that accounts for every word is the more exact answer.
_OF_THE_WORLD = frozenset(
    {Subject.REWARDS, Subject.PARAMETERS, Subject.OTHER, Subject.CONCEPT, Subject.UNRELATED}
)
_OF_OUTCOMES = frozenset(
    {Subject.FARING, Subject.LENGTH, Subject.USAGE, Subject.ENDINGS, Subject.CHANGE}
)
_COMPARING = frozenset({Subject.THRESHOLD, Subject.CONSTANT, Subject.CHANCE})
_WORTH_OFFERING = frozenset(
    {Subject.FARING, Subject.LENGTH, Subject.AIM, Subject.ACTIONS, Subject.RULES, Subject.INPUTS}
    | {Subject.ROUTE, Subject.POLICY, Subject.REWARDS, Subject.PARAMETERS, Subject.FAULTS}
    | {Subject.OPTIMALITY, Subject.ENDINGS, Subject.CHANCE, Subject.DISCOUNT, Subject.ORIGIN}
)
NEAR_ABOVE = 0.2
"""The score from which the answer to another question is worth telling as such."""


def fact_asked_for(request: Request, agent: Agent) -> Telling | None:
    """Find the answer to a plain question: a value of the agent's world, or what any agent has."""
    sentence, subject = without_names(request, agent), subject_in(request, agent).subject
    is_plain = subject in _OF_THE_WORLD and not (find("why", sentence) or find("if", sentence))
    if is_plain and (value := conversation_with(agent).value_named(request, sentence)):
        return partial(tell, request, agent, Message(value))
    if outcome := outcome_pointed_at(request, agent):
        return lambda: tell(request, agent, outcome(), told=None)
    if on_its_run := _on_its_run(request, agent, subject):
        return on_its_run
    if more := _on_the_last_reply(request, agent, subject):
        return lambda: tell(request, agent, more(), told=None)
    fact = _fact(request, agent, subject)
    told = Told.COMPARISON if subject in _COMPARING else Told.FACT
    request = timeline.with_episode_named(request, agent)
    return (lambda: tell(request, agent, fact(), told)) if fact else None


def outcome_pointed_at(request: Request, agent: Agent) -> Fact | None:
    """Take "does it still fail then?" as about the what-if or the way that was just answered."""
    told, subject = last_told(request), subject_in(request, agent).subject
    plain = normalised(request.text)
    is_pointing = find("pointing", plain) and is_a_question(request.text)
    has_amount = find("amount", plain) and not says_one(request.text)
    if has_amount or find("if", plain) or find("episode", plain):
        return None
    if told is Told.ANSWER and is_pointing and subject is Subject.FARING:
        return partial(_gap, request, agent)
    is_on_its_outcome = subject is Subject.GAP or (is_pointing and subject in _OF_OUTCOMES)
    if told is Told.COMPARISON and is_on_its_outcome and (exchange := last_exchange(request)):
        measured = exchange.reply.partition("\n")[0].partition(say("copy_of_its_rules"))[0]
        return partial(Message, measured.strip())
    is_a_change = subject is Subject.CHANGE and not find("unchanged", plain)
    is_on_it = subject in (Subject.ROUTE, Subject.GAP) or (is_pointing and subject in _OF_OUTCOMES)
    if told is Told.WHAT_IF and is_on_it and not is_a_change:
        return conversation_with(agent).supposed_outcome(request)
    return None


def from_the_sheet(request: Request, agent: Agent) -> Message | None:
    """Look a question up in the fact sheet. A remark gets what the sheet surely has on it."""
    found = look_up(request, agent)
    is_told = found and (found.is_sure or is_a_question(request.text))
    return Message(found.worded) if found and is_told else None


def cannot_tell(request: Request, agent: Agent) -> Outcome:
    """Say that there is no sure answer. Answer a question that is near, or else offer some."""
    guess = subject_in(request, agent)
    nearest = [subject for subject in guess.nearest if subject in _WORTH_OFFERING]
    titles = [f"{first_example(subject).capitalize()}?" for subject in nearest]
    is_near = guess.score > NEAR_ABOVE and guess.nearest[0] in nearest
    if is_near and (fact := _fact(request, agent, nearest[0])):
        told = fact()
        lead = say("nearest_question", question=titles[0])
        return tell(request, agent, replace(told, text=paragraph(lead, told.text)))
    buttons = tuple(Button(title, "question") for title in titles)
    return tell(request, agent, Message(say("cannot_tell"), buttons))


def _on_its_run(request: Request, agent: Agent, subject: Subject) -> Telling | None:
    """Find the answers that move the focus to a step or an episode."""
    conversation = conversation_with(agent)
    if subject in (Subject.MOMENT, Subject.NEXT, Subject.VALUES):
        return partial(timeline.moment, request, agent, subject)
    if subject is Subject.TIPPING:
        return partial(conversation.tipping_point, request)
    if subject is Subject.USAGE:
        return partial(timeline.usage, request, agent)
    if subject in (Subject.WORST, Subject.BEST):
        return partial(conversation.extreme_episode, request, is_best=subject is Subject.BEST)
    if not conversation.has_episodes:
        return None
    is_of_one = find("episode", normalised(request.text))
    if subject is Subject.ENDINGS or (is_of_one and subject is Subject.FAULTS):
        return partial(timeline.ending, request, agent)
    if is_of_one and subject in (Subject.FARING, Subject.LENGTH, Subject.BEHAVIOUR, Subject.OTHER):
        return partial(conversation.show, request)
    return None


def _on_the_last_reply(request: Request, agent: Agent, subject: Subject) -> Fact | None:
    conversation, exchange = conversation_with(agent), last_exchange(request)
    match subject:
        case Subject.FIGURES:
            return partial(figures.explained, request, agent)
        case Subject.PUZZLED | Subject.BARE_WHY:
            return partial(figures.last_reply_plainly, request, agent)
        case Subject.REPEAT if exchange:
            return partial(Message, exchange.reply)
        case Subject.SURENESS:
            return partial(Message, say(conversation.sure_of_facts))
    return None


def _fact(request: Request, agent: Agent, subject: Subject) -> Fact | None:
    conversation, sentence = conversation_with(agent), without_names(request, agent)

    def in_episode() -> Agent:
        return timeline.in_focus(request, agent)

    texts: dict[Subject, Callable[[], str]] = {
        Subject.AIM: partial(_aim, agent),
        Subject.BEHAVIOUR: lambda: paragraph(agent.world.description, agent.tour.text),
        Subject.ROUTE: lambda: conversation_with(in_episode()).route(),
        Subject.EXTREMES: lambda: conversation.extremes(request, in_episode(), sentence),
        Subject.POLICY: conversation.policy,
        Subject.THRESHOLD: lambda: conversation.threshold(
            request, sentence, timeline.actions_named(request, agent)
        ),
        Subject.CHORE: partial(say, "no_chores"),
        Subject.ORIGIN: partial(_origin, agent),
        Subject.REWARDS: partial(conversation.rewards, request),
        Subject.PARAMETERS: partial(conversation.parameters, request, sentence),
        Subject.PICTURE: partial(_legend, agent),
    }
    if subject is Subject.LENGTH and says_one(request.text) and in_episode().start:
        subject = Subject.ROUTE  # "How long does that one take?"
    if subject in texts:
        return lambda: Message(texts[subject]() or say("cannot_tell"))
    facts: dict[Subject, Fact] = {
        Subject.FARING: conversation.fares,
        Subject.LENGTH: conversation.length,
        Subject.OPTIMALITY: conversation.optimality,
        Subject.ACTIONS: conversation.actions,
        Subject.RULES: conversation.rules,
        Subject.GAP: partial(_gap, request, agent),
        Subject.INPUTS: conversation.inputs,
        Subject.FAULTS: partial(inspection.faults, agent),
        Subject.ENDINGS: partial(inspection.endings, agent),
        Subject.CHANCE: conversation.against_random,
        Subject.CONSTANT: lambda: conversation.always(timeline.actions_named(request, agent)),
        Subject.DISCOUNT: conversation.discount,
    }
    return facts.get(subject)


def _gap(request: Request, agent: Agent) -> Message:
    """Set the worth of the agent's choice beside that of the last one that was asked about."""
    last = request.person.focus.last_answer
    asked = request.catalogue.agents.get(last.query.agent_key) if last else None
    if not (last and asked and asked.name == agent.name):
        return Message(say("gap_of_what"))
    answer = request.searches.stored(asked, last.query, last.release)
    if answer is None:
        return Message(say("gap_of_what"))
    return Message(conversation_with(asked, answer).in_short(answer))


def _aim(agent: Agent) -> str:
    if goal := conversation_with(agent).goal():
        return say("aim_is", goal=goal)
    description = agent.world.description
    return say("from_description", sentence=description) if description else say("aim_is_reward")


def _origin(agent: Agent) -> str:
    if agent.actor is None:
        return say("origin_solver")
    return say("origin_code" if is_rule(agent.actor) else "origin_file")


def _legend(agent: Agent) -> str:
    if conversation_with(agent).has_episodes:
        return say("picture_of_runs")
    board = agent.world.board(agent.world.model.start)
    if board is None:
        return say("picture_of_states")
    walls = say("picture_walls") if board.walls else ""
    return paragraph(say("picture_of_board", key=board.key), walls, board.caption)
