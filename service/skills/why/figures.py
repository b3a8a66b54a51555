"""What the figures of the last replies are: "where does the -6.79 come from?", or just "huh?"."""

from collections.abc import Iterator

from howcome.explainer.language.sentences import sentences
from howcome.rl_explain import Answer
from howcome.rl_explain.phrases import paragraph
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Request
from howcome.service.skills.why.conversation import Figure, conversation_with
from howcome.service.skills.why.exchanges import last_exchange, last_told
from howcome.service.skills.why.reading.english import normalised, stems
from howcome.service.skills.why.reading.matcher import is_a, without
from howcome.service.skills.why.run_facts import in_brief
from howcome.service.skills.why.timeline import in_focus
from howcome.service.state.inquiry import Query, Told

_MOST_EXPLAINED = 2


def explained(request: Request, agent: Agent) -> Message:
    """Explain the figure that a message names. With none, explain those of the last reply."""
    general, exchange = say(conversation_with(agent).figures), last_exchange(request)
    reply = exchange.reply if exchange else ""
    asked, terms = _numbers(request.text), stems(without(normalised(request.text), "frame"))
    definitions = [
        it
        for it in sentences(general)
        if ({*asked} <= {*_numbers(it)} if asked else terms and terms <= stems(it))
    ]
    if definitions:
        return Message(definitions[0])
    if not asked:
        return Message(paragraph(*_of_reply(request, agent, reply)) or general)
    if texts := _explanations(request, agent, asked):
        return Message(paragraph(*texts))
    if said := [it for it in sentences(reply) if {*asked} & {*_numbers(it)}]:
        return Message(say("figure_in", sentence=said[0]))
    return Message(say("figure_unknown", figure=asked[0]))


def last_reply_plainly(request: Request, agent: Agent) -> Message:
    """Put the last reply another way: by what its figures are, or by the rules behind it."""
    exchange, conversation = last_exchange(request), conversation_with(agent)
    if last_told(request) is Told.OVERVIEW and (measured := agent.tour.measured):
        return Message(paragraph(in_brief(say("in_short"), measured.agent), conversation.policy()))
    if last_told(request) is Told.WHAT_IF and conversation.has_episodes:
        outcome = conversation.supposed_outcome(request)
        if outcome:
            return Message(paragraph(say("what_if_by_runs"), outcome().text))
    if texts := _of_reply(request, agent, exchange.reply if exchange else ""):
        return Message(paragraph(*texts))
    if not conversation.has_rules:
        return Message(paragraph(agent.world.description, conversation.policy()))
    lead = say("what_if_plainly" if last_told(request) is Told.WHAT_IF else "rules_plainly")
    rules = Button(say("button_rules", agent=agent.title), "teach")
    return Message(paragraph(lead, conversation.rules().text), (rules,))


def _of_reply(request: Request, agent: Agent, reply: str) -> list[str]:
    """A whole number may be a step or a count, so it is taken for a figure only if it is large."""
    numbers = [it for it in _numbers(reply) if "." in it or "%" in it or abs(float(it)) > 50]
    return _explanations(request, agent, numbers, is_main=True)


def _explanations(
    request: Request, agent: Agent, numbers: list[str], *, is_main: bool = False
) -> list[str]:
    figures, texts = list(_figures(request, agent)), {}
    for written in numbers:
        fitting = [figure for figure in figures if _is_written(figure, written)]
        if fitting and (fitting[0].is_main or not is_main):
            texts[fitting[0].text] = say(
                "figure_is", figure=written, text=_lowered(fitting[0].text)
            )
    return list(texts.values())[:_MOST_EXPLAINED]


def _figures(request: Request, agent: Agent) -> Iterator[Figure]:
    """List the figures of the last answers, the latest first, and those of the overview."""
    focus, agents = request.person.focus, request.catalogue.agents
    queries = [focus.last_answer.query] if focus.last_answer else []
    if (supposition := focus.supposition) and supposition.start:
        varied = Query(supposition.agent, (), start=supposition.start)
        queries.insert(0 if supposition.is_latest else len(queries), varied)
    answers: list[tuple[Agent, Answer | None]] = [
        (agents[query.agent_key], request.searches.stored(agents[query.agent_key], query))
        for query in queries
        if query.agent == agent.name
    ]
    tours = [(viewed, viewed.tour) for viewed in (agent, in_focus(request, agent))]
    is_on_an_answer = last_told(request) in (Told.ANSWER, Told.WHAT_IF)
    for viewed, answer in [*answers, *tours] if is_on_an_answer else [*tours, *answers]:
        if answer:
            yield from conversation_with(viewed, answer).figures_in(answer)


def _lowered(text: str) -> str:
    return text[:1].lower() + text[1:]


def _numbers(text: str) -> list[str]:
    words = normalised(text).split()
    return [word for word in words if is_a("number", word) or is_a("share", word)]


def _is_written(figure: Figure, written: str) -> bool:
    """Tell whether a figure rounds to a number, which may have lost its sign."""
    digits = written.removesuffix("%")
    if written.endswith("%") and not figure.unit:
        return False
    value = figure.value if digits.startswith("-") else abs(figure.value)
    return abs(value - float(digits)) <= 0.501 * 10.0 ** -len(digits.partition(".")[2])
