"""The parts of a request that some OpenAI-compatible servers refuse, and how to do without."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

# The variants of each part, the best first.
_VARIANTS: Mapping[str, tuple[str, ...]] = {
    "temperature": ("temperature", ""),
    "limit": ("max_tokens", "max_completion_tokens", ""),
    "format": ("json_schema", "json_object", ""),
    "instructions": ("system", ""),
}
# The words by which a refusal shows which part it means.
_NAMES: Mapping[str, tuple[str, ...]] = {
    "temperature": ("temperature",),
    "limit": ("max_tokens", "max_completion_tokens", "max_new_tokens"),
    "format": ("response_format", "schema", "json_object", "json mode", "grammar"),
    "instructions": ("system", "developer instruction"),
}
# What is given up, in turn, for a refusal that names no part.
_GUESSES = ("temperature", "format", "limit")


@dataclass(frozen=True)
class Dialect:
    """A way to put a request. `refused` has the variants that a server did not accept."""

    refused: frozenset[str] = frozenset()

    def request(
        self, messages: Sequence[Mapping[str, str]], schema: type[BaseModel], token_limit: int
    ) -> dict[str, Any]:
        """Build the arguments of a request. The first message holds the instructions."""
        request: dict[str, Any] = {"messages": messages}
        if not self._variant("instructions"):
            system, first, *rest = messages
            joined = {"role": "user", "content": f"{system['content']}\n\n{first['content']}"}
            request["messages"] = [joined, *rest]
        if self._variant("temperature"):
            request["temperature"] = 0
        if name := self._variant("limit"):
            request[name] = token_limit
        if kind := self._variant("format"):
            request["response_format"] = {"type": kind}
        if kind == "json_schema":
            form = {"name": schema.__name__, "schema": schema.model_json_schema(), "strict": True}
            request["response_format"]["json_schema"] = form
        return request

    def after(self, refusal: str) -> "Dialect | None":
        """Give up the part that a refusal names, or else any. None if nothing is left to try."""
        sent = [part for part in _VARIANTS if self._variant(part)]
        named = [part for part in sent if any(name in refusal.lower() for name in _NAMES[part])]
        parts = named or [part for part in _GUESSES if part in sent]
        return Dialect(self.refused | {self._variant(parts[0])}) if parts else None

    def _variant(self, part: str) -> str:
        return next(variant for variant in _VARIANTS[part] if variant not in self.refused)
