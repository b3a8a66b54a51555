"""The one client, for any OpenAI-compatible endpoint. The model gets no tools, only a schema."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import openai
from pydantic import BaseModel, ValidationError

from howcome.service.language_model.prompts import Prompt
from howcome.service.setup.errors import SetupError
from howcome.service.setup.settings import Settings

MAX_TOKENS = 2000  # with room for a model that reasons first
MAX_QUOTED = 200  # characters of a server's error

# Some hosted models refuse a temperature or `max_tokens`, and some servers know no schemas.
_DIALECTS: tuple[dict[str, Any], ...] = (
    {"temperature": 0, "max_tokens": MAX_TOKENS},
    {"max_completion_tokens": MAX_TOKENS},
    {"temperature": 0, "max_tokens": MAX_TOKENS, "response_format": {"type": "json_object"}},
)

Schema = TypeVar("Schema", bound=BaseModel)


class UnavailableError(SetupError):
    """The server is absent, slow or refuses. The message never holds the key."""


class NonsenseError(SetupError):
    """The server answered, but not in the form that was asked for."""


class Client:
    """Any thread may ask. The requests share one event loop, so a deadline can cancel them."""

    def __init__(self, settings: Settings, retries: int = 0) -> None:
        self.name = str(settings.llm_model)
        self._host, self._key = settings.llm_host, settings.llm_key
        self._dialect = 0
        self._sdk = openai.AsyncOpenAI(
            base_url=settings.llm_url,
            # Left empty, these would be filled with the user's OPENAI_* account.
            api_key=settings.llm_key or "none",
            default_headers={"OpenAI-Organization": openai.omit, "OpenAI-Project": openai.omit},  # type: ignore[dict-item]
            max_retries=retries,
            timeout=None,
        )
        self._completions = self._sdk.chat.completions  # a slow import, which no deadline is for
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def ask(self, prompt: Prompt, schema: type[Schema], seconds: float) -> Schema:
        """`seconds` is for the whole exchange, however slowly the server sends."""
        request = asyncio.run_coroutine_threadsafe(self._complete(prompt, schema), self._loop)
        try:
            with self._explaining(seconds):
                return schema.model_validate_json(_json_in(request.result(seconds)))
        finally:
            request.cancel()

    async def _complete(self, prompt: Prompt, schema: type[BaseModel]) -> str:
        form = {"name": schema.__name__, "schema": schema.model_json_schema(), "strict": True}
        request: dict[str, Any] = {
            "model": self.name,
            "messages": prompt.messages(),
            "response_format": {"type": "json_schema", "json_schema": form},
        }
        refusals = []
        for dialect in range(self._dialect, len(_DIALECTS)):
            try:
                completion = await self._completions.create(**request | _DIALECTS[dialect])
            except (openai.BadRequestError, openai.UnprocessableEntityError) as refusal:
                refusals.append(refusal)
            else:
                self._dialect = dialect
                return str(completion.choices[0].message.content)
        raise refusals[0]

    @contextmanager
    def _explaining(self, seconds: float) -> Iterator[None]:
        """The causes are cut off, since they may quote the key."""
        model = f"The language model at {self._host}"
        try:
            yield
        except TimeoutError:
            raise UnavailableError(f"{model} did not answer within {seconds:.3g} s.") from None
        except openai.APIStatusError as error:
            said = error.message.replace(self._key, "[secret]") if self._key else error.message
            problem = f"{model} refused: {' '.join(said.split())[:MAX_QUOTED]}."
            raise UnavailableError(f"{problem} {_remedy(error.status_code)}") from None
        except openai.OpenAIError:
            remedy = "Start its server, or check HOWCOME_LLM_URL."
            raise UnavailableError(f"{model} cannot be reached. {remedy}") from None
        # The SDK does not validate a response, so any part of it may be missing.
        except (ValidationError, ValueError, LookupError, AttributeError, TypeError):
            raise NonsenseError(f"{model} did not answer in the form asked for.") from None


def _json_in(content: str) -> str:
    """A model that is not held to the schema may reason first, or add a code fence."""
    answer = content.rpartition("</think>")[2]
    return answer[answer.index("{") : answer.rindex("}") + 1]


def _remedy(status: int) -> str:
    if status in (401, 403):
        return "Check HOWCOME_LLM_KEY."
    if status == 429 or status >= 500:
        return "Try again later."
    return "Check HOWCOME_LLM_MODEL, and HOWCOME_LLM_URL, which usually ends in /v1."
