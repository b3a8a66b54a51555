"""The one place that decides what a message means.

Rasa knows no topic. To it, "can I pass?" is a wish to skip, in a lesson on a game as in any other.
So its reading is scored beside those that the awaited reply, the names and the topic suggest.
"""

from collections.abc import Iterator

from howcome.explainer import Signal
from howcome.explainer.language.questions import (
    asks,
    asks_for_options,
    clauses_of,
    gist,
    is_bare,
    is_fragment,
    is_guess,
    is_request,
)
from howcome.explainer.language.words import phrase_class, without_opening, word_class, words
from howcome.explainer.questions.answers.replies import is_nod, said
from howcome.service.conversation import agents, answers, names
from howcome.service.conversation.meaning import Act, Meaning, Reading, TopicReply
from howcome.service.skills import lessons
from howcome.service.skills.questions import follow_up, try_question
from howcome.service.skills.skill import Request
from howcome.service.skills.why.addressee import has_the_floor

# A question's score, from its form and from how surely the topic answers it.
QUESTION_FORM = 0.45
ANSWER_WEIGHT = 0.5
UNCOVERED = 0.3  # any command that Rasa has found is likelier
REMARK = 0.1
ANECDOTE = 0.6
SURE = 0.6  # Rasa's confidence
MAX_TOPICAL_SHARE = 0.6  # of the words of a remark; with more it is a point said back

# Rasa has found no command in these, so a question's form overrules it however sure it is.
_NO_COMMAND = frozenset({"answer", "out_of_scope"})
_REMARKS = frozenset({"remark", "pleased"})
_COMMANDS = frozenset(
    {*Signal, "teach", "review", "remind", "stop_reminders", "agents", "show", "forget"}
    | {"search_progress", "cancel_search", "greet", "thanks", "wait", "export", "goodbye", "help"}
    | {"test_result", "whats_changed", "identity", "topics", "bored", *_REMARKS}
) - {"question"}
# These are about the topic in hand or the assigned one, so no other topic may answer them.
_ON_OWN_TOPIC = frozenset({"quiz", "test_result", "whats_changed"})
_ON_A_LESSON = frozenset({"relevance", "source", "bad_question"})
_FOLLOW_UPS = {
    "source": Signal.SOURCE,
    "more": Signal.MORE,
    "example": Signal.EXAMPLE,
    "simpler": Signal.SIMPLER,
    "repeat": Signal.SIMPLER,
    "not_understood": Signal.SIMPLER,
}


def read(request: Request, route: str) -> Meaning:
    """Choose the best reading of a message. `route` is the skill that Rasa's rules have picked."""
    route = _in_context(request, route)
    readings = [_as_routed(request, route), *answers.readings(request, route)]
    readings += [*agents.readings(request, route), *_as_anecdote(request, route)]
    if route in _COMMANDS | _NO_COMMAND | {"question", "why", "what_if"}:
        readings += names.readings(request, route)
    else:
        readings += names.agent_readings(request)
    best = max(readings, key=lambda reading: reading.score)
    # The topic is asked last, and only if that could win, since it takes the longest.
    readings = [best, *_as_question(request, route, best), *_as_remark(request, best)]
    readings += _as_follow_up(request, best)
    return max(readings, key=lambda reading: reading.score).meaning


def _in_context(request: Request, route: str) -> str:
    """Some words mean one thing in a lesson, and another after a pause or about an agent."""
    if route in ("back", "greet") and request.person.focus.is_away and request.teaching:
        return "repeat"  # "back", after "brb"
    if route in ("quiz", "help") and request.question and asks_for_options(request.text):
        return "hint"
    lesson = request.person.lesson
    if route == "was_right" and request.confidence < SURE and not (lesson and lesson.attempt):
        return "remark"  # There is no grade to overrule.
    if route == "bad_question" and not request.question and not is_bare(request.text):
        return "question"  # "You never covered the causes."
    *remarks, last = clauses_of(request.text)
    ends_in_a_nod = remarks and is_nod(last) and not asks(request.text)
    if route == "question" and ends_in_a_nod and request.teaching:
        return "answer"  # "Security and survival, ok."
    is_for_a_lesson = route in _ON_A_LESSON or (route == "whats_changed" and not request.assigned)
    return "question" if is_for_a_lesson and has_the_floor(request) else route


def _as_routed(request: Request, route: str) -> Reading:
    """Rasa's own reading. It counts for nothing where it only says that there is no command."""
    is_default = request.is_typed and route in _NO_COMMAND
    # To Rasa any few words on a subject may be a question, also those that answer one.
    is_formless = request.question and route == "question" and not asks(request.text)
    is_on_topic = route in _REMARKS and answers.topical_share(request) > MAX_TOPICAL_SHARE
    score = 0 if is_default or is_formless or is_on_topic else request.confidence
    return Reading(score, names.with_topic(request, route) or Act(route))


def _as_question(request: Request, route: str, best: Reading) -> Iterator[Reading]:
    text = request.text
    is_asking = (
        asks(text)
        or is_request(text)
        or (without_opening(text, "rephrasing") != text and not request.question)
    )
    if not (request.is_typed and is_asking) or best.score >= QUESTION_FORM + ANSWER_WEIGHT:
        return
    if route not in _NO_COMMAND and (route not in _COMMANDS or _names_nothing(text)):
        return
    if route == "hint" and request.question:
        return
    if route in _ON_OWN_TOPIC and not request.teaching and (request.assigned or request.course):
        return
    if not has_the_floor(request) and (reply := try_question(request)):
        if reply.coverage == "not_covered" and route == "out_of_scope" and _names_another(request):
            return  # "Can we do my German cards?" is no question on German.
        # "Can you help me with my quiz on cells?" asks for the lesson.
        is_for_a_lesson = route == "teach" and not request.teaching
        is_command = route in _COMMANDS and request.confidence > SURE
        if (is_for_a_lesson or is_command) and reply.coverage != "answered":
            return
        score = QUESTION_FORM + ANSWER_WEIGHT * reply.confidence
        yield Reading(UNCOVERED if reply.coverage == "not_covered" else score, TopicReply(reply))


def _as_remark(request: Request, best: Reading) -> Iterator[Reading]:
    """Score what is no command in a lesson: a point said back, or some chat and a nod."""
    if best.score > 0 or not request.teaching:
        return
    clauses = clauses_of(request.text)
    if tuple(words(gist(clauses[-1]))) in phrase_class("going_on"):
        yield Reading(REMARK, Act("go_on"))
        return
    reply = lessons.take_signal(request, Signal.ANSWER)
    nods = any(without_opening(clause, "acknowledgements") != clause for clause in clauses)
    if reply.graded or (reply.moves and not nods):
        yield Reading(REMARK, TopicReply(reply))
    elif nods and not asks(request.text):
        yield Reading(REMARK, Act("understood"))


def _as_anecdote(request: Request, route: str) -> Iterator[Reading]:
    """What people say of their own lives in a lesson is no answer, and no claim on the topic."""
    spoken = said(request.text)
    is_personal = "my" in spoken and {"you", *word_class("answering")}.isdisjoint(spoken)
    is_chat = route in _NO_COMMAND and request.teaching and not asks(request.text)
    if is_chat and is_personal and answers.topical_share(request) <= MAX_TOPICAL_SHARE:
        yield Reading(ANECDOTE, Act("remark"))


def _as_follow_up(request: Request, best: Reading) -> Iterator[Reading]:
    """After an answer outside a lesson, "simpler" and "more" are about that answer."""
    name = best.meaning.name if isinstance(best.meaning, Act) else ""
    signal = None if request.teaching else _FOLLOW_UPS.get(name)
    if signal and (reply := follow_up(request, signal)):
        yield Reading(best.score + REMARK, TopicReply(reply))


def _names_another(request: Request) -> bool:
    """Tell whether a message names a topic that is not being taught."""
    named = request.catalogue.topic_named_in(request.text)
    return named is not None and not (request.teaching and named == request.course)


def _names_nothing(question: str) -> bool:
    """As "why is that?" does, or a word or two with no more than a question mark: "huh?"."""
    return is_bare(question) or (is_fragment(question) and is_guess(question))
