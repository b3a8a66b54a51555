import subprocess

IS_CALLED = """
import inspect
from rasa.core.actions.action import RemoteAction
print(list(inspect.signature(RemoteAction._validate_action_result).parameters))
print("self._validate_action_result(" in inspect.getsource(RemoteAction.run))
"""


def test_rasa_still_calls_the_method_that_is_patched(rasa_install):
    command = [rasa_install.python, "-c", IS_CALLED]

    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout

    assert printed.splitlines()[-2:] == ["['self', 'result']", "True"]
