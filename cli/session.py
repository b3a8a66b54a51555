"""Who runs a command, and with which settings."""

import getpass
from typing import TYPE_CHECKING

from howcome.cli.console import BAD_INPUT, exit_on

if TYPE_CHECKING:
    from howcome.service.setup.settings import Settings

MAX_NAME_CHARACTERS = 100


def read_settings(seed: int | None = None) -> "Settings":
    from pydantic import ValidationError

    from howcome.service.setup.settings import Settings

    with exit_on(ValueError, code=BAD_INPUT):
        try:
            return Settings() if seed is None else Settings(seed=seed)
        except ValidationError as error:
            problem = error.errors()[0]
            raise ValueError(
                f"HOWCOME_{problem['loc'][0]}".upper() + f": {problem['msg']}"
            ) from None


def terminal_person(name: str | None) -> str:
    """The identity of someone at the terminal; by default, of whoever is logged in."""
    from howcome.service.messages import person_key

    name = getpass.getuser() if name is None else name.strip()
    with exit_on(ValueError, code=BAD_INPUT):
        if not (name.isprintable() and 0 < len(name) <= MAX_NAME_CHARACTERS):
            raise ValueError(f"a name is 1 to {MAX_NAME_CHARACTERS} printable characters.")
    return person_key("terminal", name.casefold())
