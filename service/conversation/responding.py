"""Reads a message once, and hands it to the skill for its meaning."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from howcome.explainer import Signal
from howcome.service.conversation.meaning import (
    Act,
    AgentRequest,
    OpenLesson,
    TopicCommand,
    TopicReply,
)
from howcome.service.conversation.reading import read
from howcome.service.skills import (
    lessons,
    offers,
    questions,
    remarks,
    reminders,
    review,
    small_talk,
    standing,
)
from howcome.service.skills.skill import Outcome, Request, Skill
from howcome.service.skills.why import asking, cancelling, follow_ups, showing, waiting, what_if
from howcome.service.skills.why.addressee import turned_to
from howcome.service.skills.why.exchanges import with_reply

ACTS: Mapping[str, Skill] = {
    # Most signals go straight to the explainer.
    **{signal.value: partial(lessons.respond, signal=signal) for signal in Signal},
    "teach": questions.teach,
    "question": asking.answer_question,
    "out_of_scope": questions.off_topic,
    "stop": review.stop,
    "was_right": review.overrule,
    "test_result": standing.give_result,
    "whats_changed": standing.tell_changes,
    "review": review.begin,
    "remind": reminders.start,
    "stop_reminders": reminders.stop,
    "reminder_due": reminders.remind,
    # Offers and small talk
    "start_over": offers.offer_start_over,
    "forget": offers.offer_forget,
    "accept": offers.accept,
    "decline": offers.decline,
    "greet": small_talk.greet,
    "thanks": small_talk.thank,
    "wait": small_talk.wait,
    "remark": partial(remarks.acknowledge, phrase="noted", signal=Signal.GO_ON),
    "pleased": partial(remarks.acknowledge, phrase="glad", signal=Signal.UNDERSTOOD),
    "bored": remarks.liven_up,
    "identity": small_talk.introduce,
    "topics": small_talk.list_topics,
    "export": small_talk.export,
    "goodbye": small_talk.say_goodbye,
    "help": small_talk.give_help,
    "command": small_talk.refuse_command,
    # Agents
    "agents": showing.list_agents,
    "show": showing.show,
    "why": asking.answer_why,
    "ask_again": asking.ask_again,
    "what_if": what_if.what_if,
    "rule_understood": follow_ups.understood,
    "rule_known": follow_ups.knew,
    "rule_not_known": follow_ups.did_not_know,
    "teach_rule": follow_ups.teach_rule,
    "say_why_again": follow_ups.say_again,
    "what_else": follow_ups.what_else,
    "how_sure": follow_ups.how_sure,
    "next_step": follow_ups.next_step,
    "search_progress": waiting.report_progress,
    "cancel_search": cancelling.cancel,
    "search_ended": waiting.deliver,
}


def respond(route: str, request: Request) -> Outcome:
    """Take a message that Rasa's rules have sent along a `route`, which names one of the acts."""
    match read(request, follow_ups.route_of(request, route)):
        case Act(name):
            outcome = ACTS[name](request)
        case AgentRequest(name, text, agent, is_named):
            turned = turned_to(request, agent) if is_named else request
            outcome = ACTS[name](replace(turned, text=text))
        case OpenLesson(course):
            outcome = lessons.open_lesson(request, course)
        case TopicCommand(name, course, text):
            outcome = lessons.command(replace(request, text=text), Signal(name), course)
        case TopicReply(reply):
            outcome = reply
    return review.go_on(request, with_reply(request, outcome))
