"""Logs of the servers: one JSON object a line, on stderr."""

import logging
from collections.abc import Collection

import structlog

PROGRESS = "howcome.progress"  # the logger whose lines are shown to whoever waits for a server

# At INFO these chatter, or write whole URLs, which can hold a token.
_QUIET = "aiohttp alembic httpcore httpx httpx2 openai sanic slack_bolt slack_sdk telegram"


class _Redacting(structlog.stdlib.ProcessorFormatter):
    secrets: Collection[str] = ()

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self.secrets:
            line = line.replace(secret, "[secret]")
        return line


def log_as_json(secrets: Collection[str] = ()) -> None:
    """Libraries quote tokens in their errors, so `secrets` are struck from every line."""
    structlog.configure(
        processors=[structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
    )
    formatter = _Redacting(
        processors=[
            structlog.processors.TimeStamper(fmt="iso", key="time"),
            structlog.stdlib.add_log_level,
            structlog.stdlib.add_logger_name,
            structlog.stdlib.ProcessorFormatter.remove_processors_meta,
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(),
        ]
    )
    formatter.secrets = secrets
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("dbos").addHandler(logging.NullHandler())  # or it adds a plain one
    for name in _QUIET.split():
        logging.getLogger(name).setLevel(logging.WARNING)
