"""Errors whose message is meant for the person who runs howcome."""


class SetupError(RuntimeError):
    """Something that howcome needs is missing or broken. The message says what to do."""
