"""From the subject of a message about an agent to the act that answers it."""

from howcome.explainer.language.words import ABOUT_TALK, words
from howcome.service.catalogue.agents import Agent
from howcome.service.skills.skill import Request
from howcome.service.skills.why import facts
from howcome.service.skills.why.conversation import conversation_with
from howcome.service.skills.why.exchanges import last_told
from howcome.service.skills.why.follow_ups import route_of
from howcome.service.skills.why.reading.amounts import supposed
from howcome.service.skills.why.reading.english import normalised, stems
from howcome.service.skills.why.reading.matcher import find, rewritten, without
from howcome.service.skills.why.reading.subjects import Subject
from howcome.service.skills.why.reading.syntax import asks_why, parse
from howcome.service.skills.why.subject_matter import (
    CLEAR_ABOVE,
    PLAIN_ABOVE,
    is_a_question,
    subject_in,
)
from howcome.service.skills.why.timeline import actions_named
from howcome.service.state.inquiry import Told

NO_COMMAND = frozenset({"answer", "out_of_scope", "question"})

# Rasa is often wrong about these while the talk is of an agent, and no lesson waits for them.
_DOUBTFUL = frozenset(
    {"teach_rule", "rule_understood", "rule_known", "rule_not_known", "say_why_again", "show"}
    | {"understood", "not_understood", "unsure", "repeat", "more", "example", "simpler"}
    | {"was_right", "disagree", "known", "hint", "progress", "recap", "essentials", "everything"}
    | {"bigger_chunks", "smaller_chunks", "show_all", "time_limit", "just_tell", "basics"}
    | {"remark", "pleased", "bored", "identity", "topics"}
)
_ON_THE_LAST_REPLY = frozenset(
    {Subject.PUZZLED, Subject.BARE_WHY, Subject.REPEAT, Subject.SURENESS, Subject.ANOTHER_REASON}
    | {Subject.ACCEPT, Subject.NOD, Subject.REMARK}
)
_ASKING_FOR_A_LESSON = frozenset({"explain", "teach", "learn", "lesson", "rules", "work", "works"})
_NOT_OF_THE_AGENT = frozenset({Subject.OTHER, Subject.CONCEPT, Subject.UNRELATED})
_OF_ITS_PLAY = frozenset(
    {Subject.FARING, Subject.LENGTH, Subject.OPTIMALITY, Subject.GAP, Subject.FIGURES}
    | {Subject.ROUTE, Subject.MOMENT, Subject.USAGE, Subject.EXTREMES, Subject.TIPPING}
    | {Subject.VALUES, Subject.POLICY}
)
_ACTS = {
    Subject.WHY: "why",
    Subject.PROPOSAL: "why",
    Subject.CHANGE: "what_if",
    Subject.AGENTS: "agents",
}


def act_by_subject(
    request: Request, route: str, agent: Agent, *, is_new: bool
) -> tuple[str, str] | None:
    """Read a message by its likeness to the examples. A command needs much of that to lose.

    An agent that `is_new` has had no reply yet that the message could react to.
    """
    guess = subject_in(request, agent)
    is_open = route in NO_COMMAND or (route in _DOUBTFUL and not request.offer)
    is_asking, is_plain = is_a_question(request.text), guess.score > PLAIN_ABOVE
    if guess.subject in _ON_THE_LAST_REPLY:
        may_react = not is_new and (is_open or route == "why")
        name = _reaction(request, route, agent, guess.subject) if may_react else None
        return (name, request.text) if name else None
    if is_asking or is_plain or (is_open and not is_new):
        return _new_request(request, route, agent, guess.subject)
    return None


def act_against_a_topic_command(
    request: Request, route: str, agent: Agent
) -> tuple[str, str] | None:
    """Find what "explain step 5" or "summarize its route" asks, which is nothing of a lesson."""
    guess, has_lesson = subject_in(request, agent), conversation_with(agent).has_rules
    is_named = request.catalogue.agent_named_in(request.text) is not None
    is_of_the_world = guess.subject in (Subject.RULES, Subject.BEHAVIOUR)
    if route == "teach" and is_named and _ASKING_FOR_A_LESSON.isdisjoint(words(request.text)):
        return "show", request.text  # "Let's try the towers next."
    if route == "teach" and is_of_the_world and has_lesson:
        return None
    if guess.score > CLEAR_ABOVE and guess.subject not in _NOT_OF_THE_AGENT:
        is_new = agent is not request.agent
        if found := act_by_subject(request, "question", agent, is_new=is_new):
            return found
    return ("show", request.text) if route == "teach" and is_named and not has_lesson else None


def is_about_the_agent_itself(request: Request, agent: Agent) -> bool:
    """Tell whether a why is about a habit, or a what-if about the agent and not its world."""
    conversation = conversation_with(agent)
    subject = subject_in(request, agent).subject
    if subject is Subject.FIGURES and not request.teaching and asks_why(request.text):
        return any("." in word for word in normalised(request.text).split())
    if request.teaching or not conversation.has_episodes:
        return False
    if subject in (Subject.THRESHOLD, Subject.CHANCE, Subject.CONSTANT):
        return not conversation.allows(request, supposed(request.text))
    return subject is Subject.USAGE and asks_why(request.text)


def is_beyond_its_lesson(request: Request, agent: Agent) -> bool:
    """Tell whether a question is on the agent's play, of which its world's rules say nothing."""
    guess = subject_in(request, agent)
    is_of_its_play = guess.subject in _OF_ITS_PLAY and guess.score > CLEAR_ABOVE
    return is_of_its_play and is_a_question(request.text)


def _reaction(request: Request, route: str, agent: Agent, subject: Subject) -> str | None:
    """Name the act for a reaction to the last reply, which depends on what that reply was."""
    told, focus = last_told(request), request.person.focus
    if request.draft or (focus.inquiry and focus.inquiry.asking):
        return None
    is_on_an_answer = told is Told.ANSWER and focus.last_answer
    match subject:
        case Subject.NOD | Subject.ACCEPT | Subject.REMARK:
            if route in NO_COMMAND and focus.inquiry and subject is Subject.NOD:
                return "rule_understood"
            is_idle = route == "understood" and not request.person.unfinished
            return "question" if is_idle or route in NO_COMMAND else None
        case Subject.BARE_WHY if told in (Told.OVERVIEW, Told.MOMENT):
            return "why"
        case Subject.PUZZLED if told is Told.OVERVIEW and conversation_with(agent).has_rules:
            return "not_understood"
        case Subject.PUZZLED | Subject.BARE_WHY if is_on_an_answer:
            return "teach_rule"
        case Subject.REPEAT if is_on_an_answer:
            return "say_why_again"
        case Subject.SURENESS if is_on_an_answer or told is Told.WHAT_IF:
            return route_of(request, "how_sure")
        case Subject.ANOTHER_REASON:
            return "what_else" if focus.last_answer else None
    return "question" if told and route != "rule_known" else None


def _new_request(
    request: Request, route: str, agent: Agent, subject: Subject
) -> tuple[str, str] | None:
    """Name the act for a message that does not lean on the last reply."""
    text, plain = request.text, normalised(request.text)
    if subject is Subject.PROPOSAL and not parse(plain).wanted:
        # With no word of belief, as in "try braking there", it still asks "why not?".
        has_deed = actions_named(request, agent) or find("number", rewritten(plain, "steps"))
        return ("why", f"why not {without(plain, 'negation')}") if has_deed else None
    if facts.outcome_pointed_at(request, agent):
        return "question", text
    if subject in _ACTS:
        return _ACTS[subject], text
    if route == "show" and subject in (Subject.BEHAVIOUR, Subject.ROUTE, Subject.OTHER):
        return None
    is_no_why = subject is Subject.UNRELATED or not (asks_why(text) or parse(plain).wanted)
    if (is_no_why and route == "why") or facts.fact_asked_for(request, agent):
        return "question", text
    is_on_the_agent = route in _DOUBTFUL or (route == "help" and find("the_agent", plain))
    has_content = stems(without(plain, "frame")) - ABOUT_TALK and not find("the_person", plain)
    return ("question", text) if is_on_the_agent and has_content and is_a_question(text) else None
