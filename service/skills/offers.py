"""What the bot asks about before doing it, since a misread message must lose nothing."""

from howcome.explainer import Signal
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills import lessons, review
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import aside
from howcome.service.skills.why.rule_lessons import has_rule_lesson
from howcome.service.state.dialogue_state import Proposal


def offer_start_over(request: Request) -> Outcome:
    """Ask whether to start the lesson in hand again."""
    if request.course is None:
        return aside(request, say("no_lesson"))
    question = say("offer_start_over", topic=request.course.topic.title)
    return _ask(request, Proposal.START_OVER, question, say("button_start_over"))


def offer_forget(request: Request) -> Outcome:
    """Ask whether to delete all that is stored of the person."""
    return _ask(request, Proposal.FORGET, say("offer_forget"), say("button_forget"))


def accept(request: Request) -> Outcome:
    """Do what the bot has just offered."""
    match request.offer:
        case Proposal.FORGET:
            return Outcome(None, (Message(say("forgotten")),))
        case Proposal.START_OVER:
            return lessons.respond(request, Signal.START_OVER)
        case Proposal.RESUME:
            return lessons.respond(request, Signal.GO_ON)
        case Proposal.REVIEW:
            return review.begin(request)
        case Proposal.LESSON if course := request.browsed:
            return lessons.open_lesson(request, course)
        case Proposal.RULES if agent := request.agent:
            return lessons.open_lesson(request, request.catalogue.rules_course(agent))
        case _:  # another terminal has had a turn since the offer, or the agent is gone
            return aside(request, say("declined"))


def decline(request: Request) -> Outcome:
    """Drop what the bot has just offered."""
    if request.offer is Proposal.RESUME and has_rule_lesson(request.person):
        return lessons.stop(request)
    return aside(request, say("declined"))


def _ask(request: Request, offer: Proposal, question: str, yes: str) -> Outcome:
    buttons = Button(yes, "understood"), Button(say("button_no"), "not_understood")
    return Outcome(request.person.with_focus(offer=offer), (Message(question, buttons),))
