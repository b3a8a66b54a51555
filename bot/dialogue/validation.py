"""A patch of Rasa's private API. tests/bot/test_private_apis.py fails when that changes."""

from rasa.core.actions.action import RemoteAction


def skip_validation_of_action_results() -> None:
    """Rasa validates its own schema anew for each action, which takes half of a turn's time."""
    RemoteAction._validate_action_result = lambda _action, _result: True
