"""Every action that the rules can name."""

from functools import partial

from rasa_sdk.interfaces import Action

from howcome.actions.callers import Caller
from howcome.actions.turns import AskDetail, SessionStart, TakeTurn, ValidateDetail
from howcome.service.assistant import Assistant
from howcome.service.conversation.responding import ACTS, respond
from howcome.service.setup.rasa_names import DETAIL_SLOT, FORM, PREFIX
from howcome.service.skills.skill import Skill
from howcome.service.skills.why import asking

SKILLS: dict[str, Skill] = {route: partial(respond, route) for route in ACTS}


def all_actions(assistant: Assistant, caller: Caller) -> list[Action]:
    """List the actions that the action server offers to Rasa."""
    return [
        SessionStart("action_session_start", assistant, caller),
        ValidateDetail(f"validate_{FORM}", assistant, caller, asking.add_detail),
        AskDetail(f"action_ask_{DETAIL_SLOT}", assistant, caller),
        *(
            TakeTurn(f"action_{PREFIX}{name}", assistant, caller, skill)
            for name, skill in SKILLS.items()
        ),
    ]
