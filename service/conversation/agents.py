"""Readings of a message as a request about an agent.

Rasa gives a whole message one intent, which an aside may decide: "good enough. show me the lake".
So each clause is read alone, the last one first.
"""

from collections.abc import Iterator
from dataclasses import replace

from howcome.explainer.language.questions import asks
from howcome.explainer.language.words import ABOUT_TALK, without_opening
from howcome.service.catalogue.agents import Agent
from howcome.service.conversation.ellipses import completed
from howcome.service.conversation.meaning import LIKELY, Act, AgentRequest, Reading
from howcome.service.skills.skill import Request
from howcome.service.skills.why import facts, inspection
from howcome.service.skills.why.addressee import (
    agent_named,
    has_the_floor,
    names_a_topic,
    taught_agent,
)
from howcome.service.skills.why.conversation import conversation_with
from howcome.service.skills.why.follow_ups import elliptical_follow_up, route_of
from howcome.service.skills.why.reading.english import normalised, stems
from howcome.service.skills.why.reading.matcher import find, without
from howcome.service.skills.why.reading.syntax import parse

# Above a mere question's form. It is what remains when Rasa has found no command.
FOR_THE_AGENT = 0.96
FOR_A_NAMED_AGENT = 0.8  # A topic that has the same word wins only with a sure answer.

_NO_COMMAND = frozenset({"answer", "out_of_scope", "question"})
_FOR_A_LESSON = frozenset(
    {"progress", "bigger_chunks", "smaller_chunks", "essentials", "everything"}
)
_REACTIONS = frozenset({"teach_rule", "rule_understood", "rule_known", "rule_not_known"})
_REPEATING = frozenset({"repeat", "say_why_again"})
# These take the name of an agent as their object, or are no message of the person's.
_LEFT_ALONE = frozenset(
    {
        "teach",
        "quiz",
        "summarize",
        "exam",
        "overview",
        "agents",
        "cancel_search",
        "search_progress",
    }
    | {"search_ended", "reminder_due"}
)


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
    elif asked := _request_in(request, route, agent, is_named=named is not None):
        yield Reading(LIKELY, asked)
    elif has_floor and (whole := completed(request, agent, "".join(sentences(request.text)[-1:]))):
        yield Reading(LIKELY, whole)
    elif has_floor and _only_sounds_like(route, request.text):
        yield Reading(LIKELY, Act("question"))
    elif has_floor and route in _NO_COMMAND and _is_a_nod(request):
        yield Reading(LIKELY, Act("rule_understood"))
    elif has_floor and route in _NO_COMMAND:
        yield Reading(FOR_THE_AGENT, Act("question"))
    elif named and not request.teaching and route in _NO_COMMAND:
        yield Reading(FOR_A_NAMED_AGENT, Act("question"))


def sentences(text: str) -> list[str]:
    """Split a text after each word that ends a sentence."""
    marked = (f"{word}\n" if word[-1] in ".!?;:" else f"{word} " for word in text.split())
    return [sentence.strip() for sentence in "".join(marked).splitlines()]


def _request_in(
    request: Request, route: str, agent: Agent, *, is_named: bool
) -> AgentRequest | None:
    if not request.teaching and (pair := inspection.compared(request)):
        return AgentRequest("question", request.text, pair[0].name, is_named)
    said = sentences(request.text)
    for at, sentence in reversed(list(enumerate(said))):
        plain = normalised(sentence)
        if find("what_if", plain):
            added = (later for later in said[at + 1 :] if _adds(normalised(later)))
            return AgentRequest("what_if", " ".join([sentence, *added]), agent.name, is_named)
        if find("why", plain) and without(parse(plain).wanted or "", "function").strip(" ,"):
            return AgentRequest("why", request.text, agent.name, is_named)
        # An aside may end in a mere comma. What comes before a condition is none.
        lead, _, last = sentence.rpartition(", ")
        is_apart = lead and not any(
            find(kind, normalised(lead)) for kind in ("why", "if", "belief")
        )
        for clause in [sentence, last, lead] if is_apart else [sentence]:
            if name := _act(replace(request, text=clause), route, agent, is_named=is_named):
                return AgentRequest(name, clause, agent.name, is_named)
        if find("why", plain):
            is_lost = len(said) > 1 and is_named
            return AgentRequest("why", request.text, agent.name, is_named) if is_lost else None
    is_elsewhere = is_named and request.teaching and agent is not taught_agent(request)
    if is_elsewhere and asks(request.text):
        return AgentRequest("question", request.text, agent.name, is_named)
    return None


def _act(request: Request, route: str, agent: Agent, *, is_named: bool) -> str | None:
    """Name the act that one clause asks for, if its words leave no doubt."""
    plain = normalised(request.text)
    if follow_up := elliptical_follow_up(request):
        return follow_up
    for name in ("what_else", "how_sure"):
        if find(name, plain) and not without(plain, name, "frame"):
            return route_of(request, name)
    is_in_its_lesson = request.teaching and agent is taught_agent(request)
    if is_named and _only_names(request, agent):
        is_next = agent is not request.agent and (find("moving_on", plain) or route == "thanks")
        is_bare = route in _NO_COMMAND and not is_in_its_lesson
        is_asked_for = find("turning", plain) or is_next or is_bare or plain.endswith(" about")
        return "show" if is_asked_for else None
    if request.teaching and (is_in_its_lesson or not is_named):
        return None
    if not (asks(request.text) or find("episode", plain) or find("turning", plain)):
        return None
    if route == "show" and plain.startswith("show") and facts.is_about_faring(request, agent):
        return "show"
    if facts.fact_asked_for(request, agent):
        return "question"
    has_episodes = conversation_with(agent).has_episodes
    if has_episodes and not find("negation", plain) and facts.is_about_faring(request, agent):
        return "show"  # "Why does it crash?" names no action to compare with.
    is_doubt = find("doubt", plain) and request.person.focus.last_answer and route in _NO_COMMAND
    return route_of(request, "how_sure") if is_doubt else None


def _only_names(request: Request, agent: Agent) -> bool:
    """Whether a clause has an agent's name, and beside it only the wish to turn to that agent."""
    plain = normalised(request.text)
    if find("why", plain) or find("negation", plain) or not agent_named(request):
        return False
    if find("performance", without(plain, "episode", "turning")):
        return False
    rest = without(plain, "episode", "turning", "frame")
    return stems(rest) <= stems(" ".join(agent.names))


def _is_a_nod(request: Request) -> bool:
    """Tell whether a remark on an answer agrees with it: "yeah, I forgot about the thorns"."""
    text, inquiry = request.text, request.person.focus.inquiry
    agrees = without_opening(text, "acknowledgements") != text and not facts.question_in(text)
    return bool(agrees and inquiry and not inquiry.asking)


def _asks_anew(text: str) -> bool:
    """ "Who built it, again?" has a subject of its own, which "what was that again?" lacks."""
    plain = normalised(text)
    last = plain.removesuffix(" again").strip(" ,").rpartition(" , ")[2]
    subject = stems(without(last, "repeating", "frame"))
    return plain.endswith(" again") and asks(last) and bool(subject)


def _asks_something(text: str) -> bool:
    """ "I see. How slippery is it?" ends in a question of its own, and "what do you mean?" not."""
    last = "".join(sentences(text)[-1:])
    subject = stems(without(normalised(last), "repeating", "frame")) - ABOUT_TALK
    return asks(last) and bool(subject and find("asking_value", normalised(last)))


def _only_sounds_like(route: str, text: str) -> bool:
    """Tell whether a command is really a question on the agent, as "how far does it get?" is."""
    if route in _REACTIONS:
        return _asks_something(text)
    if route in _REPEATING:
        return _asks_anew(text)
    plain = normalised(text)
    may_be_on_it = route in _FOR_A_LESSON or (route == "help" and find("the_agent", plain))
    return bool(may_be_on_it and asks(text)) and not find("the_person", plain)


def _adds(sentence: str) -> bool:
    found = find("adding", sentence)
    return found is not None and not found.before
