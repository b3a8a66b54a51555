"""Every action that the rules can name."""

from functools import partial

from rasa_sdk.interfaces import Action

from howcome.actions.callers import Caller
from howcome.actions.turns import AskDetail, SessionStart, TakeTurn, ValidateDetail
from howcome.explainer import Signal
from howcome.service.assistant import Assistant
from howcome.service.setup.rasa_names import DETAIL_SLOT, FORM, PREFIX
from howcome.service.skills import lessons, offers, questions, reminders, review, small_talk
from howcome.service.skills.arbitration import unless_asking, unless_named, unless_question
from howcome.service.skills.skill import Skill
from howcome.service.skills.why import asking, follow_ups, showing, waiting, what_if
from howcome.service.skills.why.requests import unless_about_an_agent

# In a question's form, each of these may be a question on the topic after all.
_ARBITRATED: dict[str, Skill] = {
    # Most signals go straight to the explainer.
    **{signal.value: partial(lessons.respond, signal=signal) for signal in Signal},
    "teach": questions.teach,
    "stop": review.stop,
    "was_right": review.overrule,
    "review": review.begin,
    "remind": reminders.start,
    "stop_reminders": reminders.stop,
    "agents": showing.list_agents,
    "show": showing.show,
    "search_progress": waiting.report_progress,
    "cancel_search": waiting.cancel,
    "start_over": offers.offer_start_over,
    "forget": offers.offer_forget,
    "greet": small_talk.greet,
    "thanks": small_talk.thank,
    "goodbye": small_talk.say_goodbye,
    "help": small_talk.give_help,
}

_TYPED: dict[str, Skill] = {
    **{name: unless_question(skill) for name, skill in _ARBITRATED.items()},
    "question": asking.answer_question,
    "answer": unless_asking(partial(lessons.respond, signal=Signal.ANSWER)),
    "out_of_scope": unless_asking(questions.off_topic),
    "why": asking.answer_why,
}

_ALL: dict[str, Skill] = {
    **{name: unless_named(skill) for name, skill in _TYPED.items()},
    # Agents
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
    "search_ended": waiting.deliver,
    # Offers and slash commands
    "accept": offers.accept,
    "decline": offers.decline,
    "command": small_talk.refuse_command,
    "reminder_due": reminders.remind,
}

SKILLS = {name: review.in_review(unless_about_an_agent(skill)) for name, skill in _ALL.items()}


def all_actions(assistant: Assistant, caller: Caller) -> list[Action]:
    return [
        SessionStart("action_session_start", assistant, caller),
        ValidateDetail(f"validate_{FORM}", assistant, caller, asking.add_detail),
        AskDetail(f"action_ask_{DETAIL_SLOT}", assistant, caller),
        *(
            TakeTurn(f"action_{PREFIX}{name}", assistant, caller, skill)
            for name, skill in SKILLS.items()
        ),
    ]
