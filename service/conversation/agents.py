"""Readings of a message as a request about an agent.

Rasa gives a whole message one intent, which an aside may decide: "good enough. show me the lake".
So each sentence is read alone, the last one first. What their syntax leaves open is completed
from the last reply, or else read by its likeness to examples.
"""

from collections.abc import Iterator
from dataclasses import replace

from howcome.explainer.language.questions import clauses_of
from howcome.service.catalogue.agents import Agent
from howcome.service.conversation.agent_subjects import (
    NO_COMMAND,
    act_against_a_topic_command,
    act_by_subject,
    is_about_the_agent_itself,
    is_beyond_its_lesson,
)
from howcome.service.conversation.ellipses import completed
from howcome.service.conversation.meaning import LIKELY, Act, AgentRequest, Reading
from howcome.service.skills.skill import Request
from howcome.service.skills.why import inspection
from howcome.service.skills.why.addressee import (
    agent_named,
    has_the_floor,
    names_a_topic,
    taught_agent,
)
from howcome.service.skills.why.exchanges import last_told
from howcome.service.skills.why.follow_ups import elliptical_follow_up, route_of
from howcome.service.skills.why.reading.english import normalised, stems
from howcome.service.skills.why.reading.matcher import find, without
from howcome.service.skills.why.reading.subjects import Subject
from howcome.service.skills.why.reading.syntax import asks_why, parse
from howcome.service.skills.why.subject_matter import is_a_question, subject_in

# Above a mere question's form. It is what remains when Rasa has found no command.
FOR_THE_AGENT = 0.96
FOR_A_NAMED_AGENT = 0.8  # A topic that has the same word wins only with a sure answer.

# These may take the name of an agent as their object.
_ON_A_TOPIC = frozenset({"teach", "quiz", "summarize", "exam", "overview", "search_progress"})
_LEFT_ALONE = frozenset({"agents", "cancel_search", "search_ended", "reminder_due"})


def readings(request: Request, route: str) -> Iterator[Reading]:
    """Score a message that names an agent, or that comes while the talk is of one."""
    is_on_a_topic = request.teaching and not taught_agent(request)
    if not request.is_typed or is_on_a_topic or route in _LEFT_ALONE or names_a_topic(request):
        return
    named, has_floor = agent_named(request), has_the_floor(request)
    agent = named or (request.agent if has_floor or request.teaching else None)
    if agent is None:
        return
    if request.draft and route == "known":  # There is no answer yet that could have been known.
        yield Reading(LIKELY, Act("ask_again"))
    elif not request.teaching and route not in _ON_A_TOPIC and inspection.compared(request):
        yield Reading(LIKELY, Act("question"))
    elif found := _request_in(request, route, agent, named, has_floor=has_floor):
        yield Reading(LIKELY, AgentRequest(*found, agent.name, is_named=named is not None))
    elif request.teaching and not request.question and is_beyond_its_lesson(request, agent):
        yield Reading(LIKELY, AgentRequest("question", request.text, agent.name, is_named=True))
    elif has_floor and route in NO_COMMAND:
        yield Reading(FOR_THE_AGENT, Act("question"))
    elif named and not request.teaching and route in NO_COMMAND:
        yield Reading(FOR_A_NAMED_AGENT, Act("question"))


def sentences(text: str) -> list[str]:
    """Split a text after each word that ends a sentence."""
    marked = (f"{word}\n" if word[-1] in ".!?;:" else f"{word} " for word in text.split())
    return [sentence.strip() for sentence in "".join(marked).splitlines()]


def _request_in(
    request: Request, route: str, agent: Agent, named: Agent | None, *, has_floor: bool
) -> tuple[str, str] | None:
    """Name the act that a message asks for, with the words that ask for it."""
    if route in _ON_A_TOPIC:
        is_free = not request.teaching and not request.person.focus.jobs
        return act_against_a_topic_command(request, route, agent) if is_free else None
    if found := _by_syntax(request, agent):
        return found
    is_in_its_lesson = request.teaching and agent is taught_agent(request)
    if named and _only_turns_to(request, agent, is_in_its_lesson=is_in_its_lesson):
        return "show", request.text
    is_new = agent is not request.agent
    last = "".join(sentences(request.text)[-1:])
    if has_floor and not is_new and (found := completed(request, agent, last)):
        return found
    if is_in_its_lesson or not (has_floor or named):
        return None
    if found := act_by_subject(request, route, agent, is_new=is_new):
        return found
    if is_new and (has_floor or request.teaching or route not in NO_COMMAND):
        # Whatever else it says, a message that names another agent turns the talk to that one.
        if route == "why" and (asks_why(request.text) or parse(normalised(request.text)).wanted):
            return "why", request.text
        is_asking = is_a_question(request.text) and route != "show"
        return "question" if is_asking else "show", request.text
    return None


def _by_syntax(request: Request, agent: Agent) -> tuple[str, str] | None:
    """Find a what-if, a why-not or a follow-up whose words leave no doubt."""
    said = sentences(request.text)
    for at, sentence in reversed(list(enumerate(said))):
        plain = normalised(sentence)
        if find("what_if", plain):
            added = (later for later in said[at + 1 :] if _adds(normalised(later)))
            act = "question" if is_about_the_agent_itself(request, agent) else "what_if"
            return act, " ".join([sentence, *added])
        if find("why", plain):
            if not without(parse(plain).wanted or "", "function").strip(" ,"):
                return None
            return "question" if is_about_the_agent_itself(request, agent) else "why", request.text
        # An aside may end in a mere comma. What comes before a condition is none.
        lead, _, last = sentence.rpartition(", ")
        is_apart = lead and not any(find(kind, normalised(lead)) for kind in ("if", "belief"))
        for clause in [sentence, last] if is_apart else [sentence]:
            if name := _follow_up(replace(request, text=clause)):
                return name, clause
    return None


def _follow_up(request: Request) -> str | None:
    plain = normalised(request.text)
    for name in ("what_else", "how_sure"):
        if find(name, plain) and not without(plain, name, "frame"):
            return route_of(request, name)
    return elliptical_follow_up(request)


def _only_turns_to(request: Request, agent: Agent, *, is_in_its_lesson: bool) -> bool:
    """Tell whether one clause has only the agent's name, and no other asks anything."""
    clauses = clauses_of(request.text)
    naming = [it for it in clauses if _only_names(replace(request, text=it), agent)]
    if not naming or (is_in_its_lesson and not find("turning", normalised(naming[0]))):
        return False
    is_asking = is_a_question(naming[0]) and not find("turning", normalised(naming[0]))
    if is_asking and agent is request.agent and last_told(request):  # "Can it hold two blocks?"
        return False
    rest = replace(request, text=", ".join(it for it in clauses if it not in naming))
    if not normalised(rest.text):
        return True
    is_general = subject_in(rest, agent).subject in (Subject.BEHAVIOUR, Subject.ACCEPT)
    return is_general or not is_a_question(rest.text)


def _only_names(request: Request, agent: Agent) -> bool:
    """Whether a clause has an agent's name, and beside it only the wish to turn to that agent."""
    plain = normalised(request.text)
    if find("why", plain) or find("negation", plain) or not agent_named(request):
        return False
    if not stems(without(plain, "episode", "turning", "frame")) <= stems(" ".join(agent.names)):
        return False
    # "How good is the taxi?" has no other word of its own either.
    is_asking = find("asking_value", plain) and not find("episode", plain)
    general = Subject.BEHAVIOUR, Subject.OTHER, Subject.NEXT, Subject.PUZZLED, Subject.CONCEPT
    return not is_asking or subject_in(request, agent).subject in general


def _adds(sentence: str) -> bool:
    found = find("adding", sentence)
    return found is not None and not found.before
