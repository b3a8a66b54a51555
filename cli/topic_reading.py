"""Reads a topic's file for a command. All commands use the same models, so that they agree."""

from pathlib import Path
from typing import TYPE_CHECKING

from howcome.cli.console import BAD_INPUT, err, exit_on, progress_bar
from howcome.cli.session import read_settings

if TYPE_CHECKING:
    from howcome.explainer import AuthoringModels
    from howcome.explainer.formats.files import Reading


def load_models() -> "AuthoringModels | None":
    """Load the models, or warn and go on without them if they cannot be had."""
    from howcome.service.inference.authoring import authoring_models
    from howcome.service.setup.errors import SetupError

    try:
        return authoring_models(read_settings())
    except SetupError as error:
        warning = f"{error} Until then, key points and questions are chosen less well."
        err.print(warning, style="yellow", soft_wrap=True)
        return None


def read_file(file: Path) -> "Reading":
    """Read a file or a folder, and exit with its errors if it has any."""
    from howcome.explainer import TopicError
    from howcome.explainer.formats.files import read_topic

    models = load_models() if file.exists() else None
    with exit_on(TopicError, code=BAD_INPUT), progress_bar("Reading") as progress:
        return read_topic(file, progress, models)
