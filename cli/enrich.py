"""The part of `howcome topic draft` that `--enrich` adds."""

from typing import TYPE_CHECKING

import typer

from howcome.cli.console import BAD_INPUT, FAILURE, err, exit_on, progress_bar
from howcome.cli.session import read_settings

if TYPE_CHECKING:
    from howcome.explainer.authoring.outline import Entry

INTERRUPTED = 130

_RESUME = "The model's replies so far are kept: the same command goes on from there."


class Enrichment:
    """Refuses at once if no model is set. After the call, `summary` is for the JSON."""

    def __init__(self) -> None:
        self._settings = read_settings()
        self.summary: dict[str, object] = {}
        with exit_on(ValueError, code=BAD_INPUT):
            if not self._settings.has_llm:
                raise ValueError(
                    "--enrich needs a language model. Set HOWCOME_LLM_URL and HOWCOME_LLM_MODEL; "
                    "docs/language-model.md tells how."
                )

    def __call__(self, outline: "Entry") -> None:
        from howcome.explainer.authoring.enrichment import MARK, enrich
        from howcome.service.inference.checkpoints import fetch_cross_encoders
        from howcome.service.inference.cross_encoders import LocalCrossEncoders
        from howcome.service.language_model.client import Client
        from howcome.service.language_model.writer import RETRIES, ModelWriter
        from howcome.service.setup.errors import SetupError

        settings = self._settings
        with exit_on(SetupError, code=FAILURE):
            encoders = LocalCrossEncoders(fetch_cross_encoders(settings))
        writer = ModelWriter(Client(settings, RETRIES), settings.cache)
        where = f"{settings.llm_model} at {settings.llm_host}"
        err.print(f"Each key point goes to {where}, with its headings.", soft_wrap=True)
        try:
            with progress_bar("Enriching") as progress:
                tally = enrich(outline, writer, encoders, progress)
        except SetupError as error:
            err.print(f"howcome: {error} {_RESUME}", soft_wrap=True)
            raise typer.Exit(FAILURE) from None
        except KeyboardInterrupt:
            err.print(f"Stopped. {_RESUME}", soft_wrap=True)
            raise typer.Exit(INTERRUPTED) from None
        self.summary = {
            "model": settings.llm_model,
            **vars(tally),
            "unanswered": writer.unanswered,
        }
        kept = f"Kept {tally.kept.total():,} of {tally.proposed.total():,} additions"
        err.print(f"{kept}. Each is marked <!-- {MARK} -->, for you to review.", soft_wrap=True)
        if writer.unanswered:
            err.print(f"Facts with no usable reply: {writer.unanswered:,}.", style="yellow")
