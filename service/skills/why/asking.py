"""Taking a why-question, and asking back until it is clear what is meant."""

from dataclasses import replace

from howcome.explainer.language.questions import is_fragment
from howcome.phrases.english import capitalised
from howcome.rl_explain.phrases import paragraph
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Image, Message
from howcome.service.phrases import say
from howcome.service.skills import questions
from howcome.service.skills.skill import DeclinedError, Outcome, Request
from howcome.service.skills.small_talk import aside
from howcome.service.skills.why import cancelling, facts, inspection, timeline
from howcome.service.skills.why.addressee import (
    agent_named,
    agents_with_its_words,
    has_the_floor,
    names_a_topic,
    taught_agent,
    turned_to,
)
from howcome.service.skills.why.conversation import conversation_with
from howcome.service.skills.why.exchanges import last_told, with_reply
from howcome.service.skills.why.reading import moments
from howcome.service.skills.why.reading.english import normalised, stems
from howcome.service.skills.why.reading.lexicon import times_in
from howcome.service.skills.why.reading.matcher import find, rewritten, without
from howcome.service.skills.why.reading.results import Unclear, Understood
from howcome.service.skills.why.reading.subjects import Subject
from howcome.service.skills.why.reading.syntax import (
    Moment,
    asks_why,
    lone_number,
    names_only_a_moment,
    parse,
)
from howcome.service.skills.why.reading.vocabulary import vocabulary_of
from howcome.service.skills.why.rule_lessons import with_agent
from howcome.service.skills.why.subject_matter import (
    ASKING_NOTHING,
    is_a_question,
    subject_in,
    without_names,
)
from howcome.service.skills.why.telling import tell
from howcome.service.skills.why.waiting import about, inquire
from howcome.service.state.inquiry import Detail, PartialQuery, Plan, Query, Told, Viewpoint

DETAIL_INTENT = "answer"
MAX_OPTIONS = 7


def answer_why(request: Request, *, wants_outcome: bool = False) -> Outcome:
    """Answer a why-question, or ask for what it leaves unclear.

    Someone who `wants_outcome` has asked what would come of their way, and is told that first.
    """
    named = agent_named(request) or (_agent_that_fits(request) if has_the_floor(request) else None)
    agent = named or request.agent
    earlier = request.draft
    # "I expected north" is a question in itself, but here it answers the bot's.
    is_awaited = earlier and agent and earlier.agent == agent.name and earlier.step
    if earlier and is_awaited and (completed := _with_detail(request, earlier)):
        return _pursue(request, completed)
    # A lesson has its own why-questions, and their "it" is no agent.
    if not (named or find("agent", normalised(request.text))):
        if request.teaching and not (taught_agent(request) and _reads_as_why(request, agent)):
            return questions.answer_question(request)
        if agent is None and (outcome := questions.answered(request)):
            return outcome
    partial = question_on(request, agent, request.text)
    if agent and agent.actions and names_only_a_moment(request.text) and not partial.expected:
        return timeline.moment(turned_to(request, agent.name), agent)
    return _pursue(request, partial, wants_outcome=wants_outcome)


def question_on(request: Request, agent: Agent | None, text: str) -> PartialQuery:
    """Join a text with what is in focus. "And at step 5?" keeps the last expectation."""
    if agent is None:
        return PartialQuery(text)
    focus, other = request.person.focus, request.catalogue.agent_named_in(text, agent.name)
    last = focus.last_answer.query if focus.last_answer else None
    last = focus.jobs[-1].query if focus.jobs and not focus.inquiry else last
    # "What does it do at step 5?" expects nothing.
    is_bare = names_only_a_moment(text) and not find("auxiliary", normalised(text))
    is_the_same = last and last.agent == agent.name and is_bare
    expected = last.plan[last.step - 1 :] if last and is_the_same else ()
    viewpoint, plain, step = focus.viewpoint_on(agent.name), normalised(text), None
    for kind, shift in (("previous_step", -1), ("next_step", 1)):
        if find(kind, plain) and not parse(without(plain, kind)).moments:
            text, step = without(plain, kind), max(viewpoint.step + shift, 1)
    if times := times_in(rewritten(normalised(text), "steps"), 0):  # "and for 10 steps?"
        expected = expected[:1] * times if len(set(expected)) == 1 else ()
    return PartialQuery(
        text,
        agent.name,
        step,
        expected,
        start=viewpoint.start if step else "",
        viewpoint=viewpoint,
        called=other.names if other else (),
    )


def read_by_rules(request: Request, agent: Agent, text: str) -> Understood | Unclear:
    """Read a text as a why-question about an agent, with no language model."""
    return _read(request, agent, question_on(request, agent, text))


def answer_question(request: Request) -> Outcome:
    """Outside a lesson, take a question that names no topic as one about the agent in focus."""
    if not request.teaching and (pair := inspection.compared(request)):
        request = turned_to(request, pair[0].name)
        return tell(request, pair[0], inspection.comparison(*pair), Told.COMPARISON)
    named = agent_named(request) or _only_one_with_its_words(request)
    agent = named or request.agent
    if request.teaching or agent is None or names_a_topic(request):
        return questions.answer_question(request)
    subject = subject_in(request, agent).subject
    is_in_talk = named or has_the_floor(request)
    is_general = subject in (Subject.CONCEPT, Subject.UNRELATED) and not named
    if (is_general or not is_in_talk) and (outcome := questions.answered(request)):
        # A word that is looked up in passing does not end the talk about the agent.
        is_in_passing = is_in_talk and subject is Subject.CONCEPT and outcome.person
        return replace(outcome, person=request.person) if is_in_passing else outcome
    before, request = request, turned_to(request, agent.name)
    if last_told(request) is Told.MOMENT and timeline.only_moves_on(request.text):
        return timeline.moment(request, agent)
    if telling := facts.fact_asked_for(request, agent):
        return telling()
    if not is_general and (asks_why(request.text) or _reads_as_why(request, agent)):
        return answer_why(before)
    proposal = replace(before, text=f"why not {request.text}")
    is_a_fragment = subject is Subject.OTHER and not is_a_question(request.text)
    if is_a_fragment and _reads_as_why(proposal, agent):
        return answer_why(proposal)
    if outcome := questions.answered_by_paused_lesson(before):
        return outcome
    found = None if subject is Subject.CONCEPT else facts.from_the_sheet(request, agent)
    if found and subject not in ASKING_NOTHING:
        return tell(request, agent, found)
    if named and (last_told(request) is None or is_a_fragment):
        return conversation_with(agent).show(request)  # as for "is there one with boxes?"
    return _unanswered(before, agent, subject, is_in_talk=bool(is_in_talk))


def _unanswered(request: Request, agent: Agent, subject: Subject, *, is_in_talk: bool) -> Outcome:
    """Reply to a message that no fact answers. Only a question on the agent is put down to it."""
    is_question = is_a_question(request.text)
    if subject in (*ASKING_NOTHING, Subject.ACCEPT) and is_in_talk:
        return tell(request, agent, Message(say("anything_more", agent=agent.title)), told=None)
    if not is_question:
        is_for_it = is_in_talk and subject is not Subject.UNRELATED
        phrase = "not_for_an_agent" if is_for_it else "off_topic"
        return aside(request, say(phrase, agent=agent.title))
    if subject in (Subject.CONCEPT, Subject.UNRELATED) or not is_in_talk:
        return aside(request, say("no_topic_covers"))
    return facts.cannot_tell(turned_to(request, agent.name), agent)


def _only_one_with_its_words(request: Request) -> Agent | None:
    """Where nothing has a tank, "the fuel one" and "when does it refuel?" turn to the taxi."""
    others = agents_with_its_words(request) if has_the_floor(request) else []
    return others[0] if len(others) == 1 else None


def _agent_that_fits(request: Request) -> Agent | None:
    """The one other agent that a question is clear about, if it is not about the one in focus."""
    others = [other for other in agents_with_its_words(request) if _reads_as_why(request, other)]
    return others[0] if len(others) == 1 and not _reads_as_why(request, request.agent) else None


def _reads_as_why(request: Request, agent: Agent | None) -> bool:
    """Whether the text names an expectation, and every word of it can be read as such."""
    if agent is None or not agent.actions or not parse(normalised(request.text)).wanted:
        return False
    return isinstance(read_by_rules(request, agent, request.text), Understood)


def add_detail(request: Request) -> Outcome:
    """Take the message as the detail that was asked for, if it can be one."""
    if request.draft and request.draft.missing is Detail.SEARCH:
        return cancelling.take_choice(request)
    partial = request.draft and _with_detail(request, request.draft)
    if partial is None:
        raise DeclinedError
    return with_reply(request, _pursue(request, partial))


def ask_again(request: Request) -> Outcome:
    """Repeat the bot's question after a message that does not answer it."""
    if request.draft is None:
        return aside(request, say("off_topic"))
    if asks_why(request.text):
        return answer_why(request)
    if is_a_question(request.text) and not is_fragment(request.text):  # The person has moved on.
        return answer_question(replace(request, draft=None))
    asked = request.draft.question or Message(say("off_topic"))
    person = request.person.with_focus(draft=request.draft)
    return Outcome(person, (Message(say("not_a_detail")), asked))


def _with_detail(request: Request, partial: PartialQuery) -> PartialQuery | None:
    """None if the message is no such detail. A new question is none, and starts afresh."""
    catalogue, said = request.catalogue, normalised(request.text)
    if correction := find("correcting", said):
        said = correction.after.strip(" ,")
    if asks_why(said):
        return None
    agent = catalogue.agents.get(partial.agent or "")
    if agent is None:
        named = catalogue.agent_named_in(request.text)
        return replace(partial, agent=named.name) if named else None
    if partial.missing is Detail.STEP or names_only_a_moment(said):
        buttons = dict(enumerate(partial.question.buttons if partial.question else (), 1))
        button = buttons.get(lone_number(said) or 0) if said.endswith(" 1") else None
        said = normalised(button.title) if button else said  # "the second one"
        step = lone_number(said) or _step_in(request, agent.started_at(partial.start), said)
        return replace(partial, step=step) if step else None
    has_names = conversation_with(agent).has_rules  # or else a number may be an action
    if expected := _option(partial, said, by_place=has_names or not said.isdigit()):
        return replace(partial, expected=expected)
    question = parse(said)
    if question.moments or question.until or (question.wanted is None and find("negation", said)):
        return None
    alone = replace(partial, text=said if question.wanted else f"why not {said}", expected=())
    read = _read(request, agent, alone)
    if isinstance(read, Unclear) or read.query.step != partial.step:
        # "To the right" may tell one button from the others.
        fitting = [plan for title, plan in partial.options.items() if stems(said) <= stems(title)]
        return replace(partial, expected=fitting[0]) if stems(said) and len(fitting) == 1 else None
    return replace(partial, expected=read.query.plan[read.query.step - 1 :])


def _step_in(request: Request, agent: Agent, said: str) -> int | None:
    """The step that an answer to "which step?" names."""
    vocabulary = vocabulary_of(agent.view.world, request.catalogue.embed)
    question = vocabulary.parse(said, agent.names)
    steps = moments.steps_at(agent, vocabulary, *question.moments or [Moment(words=question.seen)])
    return next(iter(steps), 1 if question.soon else None)


def _read(request: Request, agent: Agent, partial: PartialQuery) -> Understood | Unclear:
    return conversation_with(agent).read(request, partial)


def _option(partial: PartialQuery, said: str, *, by_place: bool) -> Plan | None:
    """The plan behind a button, named by its title or its place: "the second one"."""
    places = dict(enumerate(partial.options.values(), 1)) if by_place else {}
    return partial.options.get(said) or places.get(lone_number(said) or 0)


def _pursue(request: Request, partial: PartialQuery, *, wants_outcome: bool = False) -> Outcome:
    agents = request.catalogue.agents
    agent = agents.get(partial.agent or "")
    if agent is None:
        titles = [capitalised(known.title) for known in agents.values()]
        return _ask(request, replace(partial, missing=Detail.AGENT), say("which_agent"), titles)
    if not agent.actions:
        return aside(request, agent.tour.text)
    read = conversation_with(agent).read_thoroughly(request, partial)
    unread = parse(without_names(request, agent)) if isinstance(read, Unclear) else None
    is_on_a_habit = unread and unread.wanted is None and not unread.moments and not request.draft
    if is_on_a_habit and conversation_with(agent).has_episodes:
        text = paragraph(say("habit_unplaced"), conversation_with(agent).policy())
        return tell(turned_to(request, agent.name), agent, Message(text))
    deed = without((unread and unread.wanted) or "", "auxiliary", "deed")
    if deed and (against := conversation_with(agent).forbidding(request, deed)):
        return tell(turned_to(request, agent.name), agent, against, Told.OFFER)
    is_on_a_rule = isinstance(read, Unclear) and find("unable", normalised(request.text))
    if is_on_a_rule and (rule := facts.from_the_sheet(request, agent)):
        return tell(request, agent, rule)  # "Why can't a big disc lie on a small one?"
    if isinstance(read, Understood):
        gloss = paragraph(read.gloss, _outcome_of(request, read.query) if wants_outcome else "")
        return inquire(request, read.query, gloss, is_about_a_step=read.is_about_a_step)
    partial, agent = replace(partial, start=read.start), agent.started_at(read.start)
    if read.detail is Detail.STEP:
        return _ask_for_step(request, replace(partial, step=None), agent, read)
    return _ask_for_expectation(request, replace(partial, step=read.steps[0]), agent, read)


def _outcome_of(request: Request, query: Query) -> str:
    """Set an expected way beside the agent's own. An answer from runs does that by itself."""
    agent = request.catalogue.agents[query.agent_key]
    answer = request.searches.quickly(agent, query) if conversation_with(agent).has_rules else None
    return (
        conversation_with(agent, answer).in_short(answer) if answer and answer.difference else ""
    )


def _ask_for_step(
    request: Request, partial: PartialQuery, agent: Agent, unclear: Unclear
) -> Outcome:
    conversation = conversation_with(agent)
    steps = unclear.steps or conversation.notable_steps()
    titles = [say("button_step", step=step) for step in steps[:MAX_OPTIONS]]
    text = about(agent, capitalised(f"{unclear.note} {say('which_step')}".strip()))
    image = conversation.picture(request)
    partial = replace(partial, missing=Detail.STEP, viewpoint=Viewpoint(agent.name, agent.start))
    return _ask(request, partial, text, titles, image)


def _ask_for_expectation(
    request: Request, partial: PartialQuery, agent: Agent, unclear: Unclear
) -> Outcome:
    in_words = conversation_with(agent).in_words
    step, plans = unclear.steps[0], list(dict.fromkeys(unclear.plans))[:MAX_OPTIONS]
    options = {capitalised(in_words(plan)): plan for plan in plans}
    action = in_words(agent.actions[step - 1 : step])
    text = say("which_action", step=step, agent=agent.world.agent_noun, action=action)
    partial = replace(
        partial,
        missing=Detail.EXPECTATION,
        options={normalised(title): plan for title, plan in options.items()},
        viewpoint=Viewpoint(agent.name, agent.start, step),
    )
    return _ask(request, partial, about(agent, f"{unclear.note} {text}".strip()), list(options))


def _ask(
    request: Request,
    partial: PartialQuery,
    text: str,
    titles: list[str],
    image: Image | None = None,
) -> Outcome:
    buttons = tuple(Button(title, DETAIL_INTENT) for title in titles)
    question = Message(capitalised(text), buttons)
    agent = partial.agent or request.person.focus.agent
    draft = replace(partial, question=question)
    person = with_agent(request.person, agent) if agent else request.person.with_focus(agent=None)
    person = person.with_focus(draft=draft, viewpoint=partial.viewpoint)
    return Outcome(person, (replace(question, image=image),))
