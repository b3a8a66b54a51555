"""Questions on an agent's run: what happens at a step, and at which steps it does a thing."""

from dataclasses import replace

from howcome.phrases.english import listed
from howcome.rl_explain.phrases import paragraph, paragraphs
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.why import inspection
from howcome.service.skills.why.conversation import conversation_with
from howcome.service.skills.why.exchanges import last_told
from howcome.service.skills.why.reading import moments
from howcome.service.skills.why.reading.english import normalised
from howcome.service.skills.why.reading.episodes import in_episode
from howcome.service.skills.why.reading.grounding import started_in_the_cell
from howcome.service.skills.why.reading.lexicon import times_in
from howcome.service.skills.why.reading.matcher import find, take, without
from howcome.service.skills.why.reading.subjects import Subject
from howcome.service.skills.why.reading.syntax import names_only_a_moment
from howcome.service.skills.why.reading.vocabulary import vocabulary_of
from howcome.service.skills.why.telling import tell
from howcome.service.state.inquiry import Told, Viewpoint

_MOST_STEPS_TOLD = 8
_MOST_STRETCHES = 10
_LAST_STEPS = 3


def in_focus(request: Request, agent: Agent) -> Agent:
    """Return the agent in the episode that the message names, or from the start in focus."""
    start = request.person.focus.viewpoint_on(agent.name).start
    if conversation_with(agent).has_episodes:
        return in_episode(agent, request.text, start)
    return agent.started_at(start) if find("here", normalised(request.text)) else agent


def with_episode_named(request: Request, agent: Agent) -> Request:
    """Keep the episode that a message names in focus, for the questions that follow."""
    start = in_focus(request, agent).start
    if not (conversation_with(agent).has_episodes and find("episode", normalised(request.text))):
        return request
    if start == request.person.focus.viewpoint_on(agent.name).start:
        return request
    return replace(
        request, person=request.person.with_focus(viewpoint=Viewpoint(agent.name, start))
    )


def moment(request: Request, agent: Agent, subject: Subject = Subject.MOMENT) -> Outcome:
    """Tell the steps that a question names, or the one in focus, and put the last in focus."""
    is_next = subject is Subject.NEXT
    viewed, steps = _steps_asked(request, in_focus(request, agent), is_next=is_next)
    conversation, length = conversation_with(viewed), len(viewed.actions)
    if not steps:
        return tell(request, viewed, Message(f"{say('moment_unknown')} {conversation.route()}"))
    if not 1 <= steps[0] <= length:
        text = say("no_such_step", agent=viewed.world.agent_noun, steps=length)
        return tell(request, viewed, Message(text))
    steps = [step for step in steps if step <= length][:_MOST_STEPS_TOLD]
    word = conversation.values_at if subject is Subject.VALUES else conversation.at_step
    text = "\n".join(dict.fromkeys(map(word, steps)))
    buttons = Button(say("button_why_there"), "why"), Button(say("button_then"), "question")
    person = request.person.with_focus(viewpoint=Viewpoint(agent.name, viewed.start, steps[-1]))
    return tell(replace(request, person=person), viewed, Message(text, buttons), Told.MOMENT)


def ending(request: Request, agent: Agent) -> Outcome:
    """Tell the last steps of the episode in focus, or else how all end and one failure."""
    viewed, measured, overall = in_focus(request, agent), agent.tour.measured, ""
    if not viewed.start:
        overall = inspection.endings(agent).text
        failures = measured.agent.failures if measured else ()
        if not failures:
            return tell(request, agent, Message(overall))
        viewed = agent.started_at(f"seed={failures[0]}")
    last, seed = len(viewed.actions), viewed.run_world.options.seed
    steps = range(max(last - _LAST_STEPS, 0) + 1, last + 1)
    told = "\n".join([say("ends_so", seed=seed), *map(conversation_with(viewed).at_step, steps)])
    slips = paragraph(*(one.text for one in viewed.tour.moments if one.loss < 0))
    person = request.person.with_focus(viewpoint=Viewpoint(agent.name, viewed.start, last))
    message = Message(paragraphs(overall, told, slips))
    return tell(replace(request, person=person), agent, message, Told.MOMENT)


def only_moves_on(text: str) -> bool:
    """Tell whether a text only names another step: "and at step 9?", "and the day before?"."""
    plain = normalised(text)
    rest = without(plain, "next_step", "previous_step")
    return names_only_a_moment(text) or (rest != plain and not without(rest, "function"))


def usage(request: Request, agent: Agent) -> Outcome:
    """Tell when and how often the agent takes the action that is named, or each one."""
    viewed, names = in_focus(request, agent), actions_named(request, agent)
    conversation = conversation_with(viewed)
    overall = conversation_with(agent).usage(names)
    if not names:
        return tell(request, agent, Message(overall or conversation.route()))
    steps = moments.steps_taking(viewed, names)
    taken = dict.fromkeys([viewed.actions[step - 1] for step in steps] or names[:1])
    action = listed([conversation.in_words((name,)) for name in taken], "or")
    run = say("in_episode", seed=viewed.run_world.options.seed) if overall else say("on_its_run")
    if not steps:
        return tell(
            request, agent, Message(paragraph(say("does_not", run=run, action=action), overall))
        )
    form = "does_at" if steps[1:] else "does_once"
    text = say(form, run=run, action=action, count=len(steps), steps=_stretches(steps))
    person = request.person.with_focus(viewpoint=Viewpoint(agent.name, viewed.start, steps[0]))
    message = Message(paragraph(text, overall))
    return tell(replace(request, person=person), agent, message, Told.MOMENT)


def actions_named(request: Request, agent: Agent) -> tuple[str, ...]:
    """List the actions that the first mention in a message may stand for."""
    vocabulary = vocabulary_of(agent.view.world, request.catalogue.embed)
    sentence = vocabulary.without_names(normalised(request.text), agent.names)
    mentions = vocabulary.actions(without(sentence, "episode"))
    return mentions[-1].names if mentions else ()


def _steps_asked(request: Request, agent: Agent, *, is_next: bool) -> tuple[Agent, list[int]]:
    """Find the steps that a message names. There are none if its moment cannot be found."""
    vocabulary = vocabulary_of(agent.view.world, request.catalogue.embed)
    sentence, viewpoint = normalised(request.text), request.person.focus.viewpoint_on(agent.name)
    is_at_a_step = viewpoint.start == agent.start
    here = viewpoint.step if is_at_a_step else 1
    earlier, rest = take("previous_step", without(sentence, "episode"))
    later, rest = take("next_step", rest)
    question = vocabulary.parse(rest, agent.names)
    if named := question.moments:
        agent, named = started_in_the_cell(agent, vocabulary, named)
        numbered = [one for one in named if one.step is not None]
        steps = moments.steps_at(agent, vocabulary, *(numbered[-1:] or named))
        if not steps:
            return agent, []
        lasts = moments.steps_at(agent, vocabulary, question.until) if question.until else []
        last = next(iter(lasts), steps[0] + times_in(question.seen) - 1)
        return agent, list(range(steps[0], max(last, steps[0]) + 1))
    if question.soon:
        return agent, [1]
    if earlier:
        return agent, [max(here - 1, 1)]
    is_begun = viewpoint.is_set or last_told(request) in (Told.MOMENT, Told.ANSWER)
    return agent, [here + 1 if (is_next or later) and is_begun else here]


def _stretches(steps: list[int]) -> str:
    """Write steps with those in a row joined: "1 to 3 and 7"."""
    lasts = [step for step in steps if step + 1 not in steps]
    told = [
        say("from_to", first=first, last=last) if last > first else str(first)
        for first, last in zip(moments.first_of_each_run(steps), lasts, strict=True)
    ]
    return listed(told[:_MOST_STRETCHES] + [say("others")] * (len(told) > _MOST_STRETCHES))
