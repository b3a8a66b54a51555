"""The one client, for any OpenAI-compatible endpoint. The model gets no tools, only a schema."""

import asyncio
import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import openai
from openai.types.chat.chat_completion import Choice
from pydantic import BaseModel, ValidationError

from howcome.service.language_model.dialects import Dialect
from howcome.service.language_model.prompts import Prompt
from howcome.service.setup.errors import SetupError
from howcome.service.setup.settings import Settings

TOKEN_LIMITS = 2_000, 16_000  # the second is for a model that has used up the first on reasoning
MAX_QUOTED = 200  # characters of a server's error

_BAD_REQUEST = openai.BadRequestError, openai.UnprocessableEntityError

Schema = TypeVar("Schema", bound=BaseModel)


class UnavailableError(SetupError):
    """The server is absent, slow or refuses. The message never holds the key."""


class NonsenseError(SetupError):
    """The server answered, but not in the form that was asked for."""


class OutOfTokensError(NonsenseError):
    """The model was cut off before it had answered."""


class Client:
    """Any thread may ask. The requests share one event loop, so a deadline can cancel them."""

    def __init__(self, settings: Settings, retries: int = 0) -> None:
        self.name = str(settings.llm_model)
        self._model = f"The language model at {settings.llm_host}"
        self._key = settings.llm_key
        self._dialect = Dialect()
        self._token_limit = TOKEN_LIMITS[0]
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
                return request.result(seconds)
        finally:
            request.cancel()

    async def _complete(self, prompt: Prompt, schema: type[Schema]) -> Schema:
        limit = self._token_limit
        choice = await self._choice(prompt, schema, limit)
        if choice.finish_reason == "length" and limit < TOKEN_LIMITS[-1] and _is_reasoning(choice):
            # If the server has no room for the higher limit, the cause is still the lower one.
            with suppress(*_BAD_REQUEST):
                choice = await self._choice(prompt, schema, TOKEN_LIMITS[-1])
                limit = self._token_limit = TOKEN_LIMITS[-1]
        if choice.finish_reason == "length" and _is_reasoning(choice):
            raise OutOfTokensError(
                f"{self._model} ran out of tokens before it answered (the limit was {limit:,}). "
                "Have it reason less, or give its server a longer context."
            )
        if choice.finish_reason == "content_filter" or choice.message.refusal:
            cause = self._quoted(choice.message.refusal or "its content filter stopped it")
            raise NonsenseError(f"{self._model} declined to answer: {cause}.")
        return schema.model_validate(_last_object(_answer(choice)))

    async def _choice(self, prompt: Prompt, schema: type[BaseModel], limit: int) -> Choice:
        """Send a request, in ever plainer dialects until the server accepts one."""
        dialect = self._dialect
        while True:
            try:
                completion = await self._completions.create(
                    model=self.name, **dialect.request(prompt.messages(), schema, limit)
                )
            except _BAD_REQUEST as refusal:
                if (plainer := dialect.after(json.dumps(refusal.body))) is None:
                    raise
                dialect = plainer
            else:
                break
        # A gateway may pass on a provider's error with status 200.
        if error := getattr(completion, "error", None):
            raise UnavailableError(f"{self._model} failed: {self._quoted(_message(error))}.")
        self._dialect = dialect
        choice: Choice = completion.choices[0]
        return choice

    def _quoted(self, said: str) -> str:
        said = said.replace(self._key, "[secret]") if self._key else said
        return " ".join(said.split())[:MAX_QUOTED].rstrip(".")

    @contextmanager
    def _explaining(self, seconds: float) -> Iterator[None]:
        """The causes are cut off, since they may quote the key."""
        model = self._model
        try:
            yield
        except TimeoutError:
            raise UnavailableError(f"{model} did not answer within {seconds:.3g} s.") from None
        except openai.APIStatusError as error:
            said = self._quoted(_message(error.body) or error.message)
            problem = f"{model} refused with status {error.status_code}: {said}."
            raise UnavailableError(f"{problem} {_remedy(error)}") from None
        except openai.OpenAIError:
            remedy = "Start its server, or check HOWCOME_LLM_URL."
            raise UnavailableError(f"{model} cannot be reached. {remedy}") from None
        # The SDK does not validate a response, so any part of it may be missing.
        except (ValidationError, ValueError, LookupError, AttributeError, TypeError):
            raise NonsenseError(f"{model} did not answer in the form asked for.") from None


def _answer(choice: Choice) -> str:
    """Return what the model said after its reasoning. Some servers send it in typed parts."""
    content: object = choice.message.content or ""
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part["type"] == "text")
    return str(content).rpartition("</think>")[2].partition("<think>")[0]


def _is_reasoning(choice: Choice) -> bool:
    """Tell whether the model has yet to begin its answer."""
    return not _answer(choice).strip().removeprefix("```json").lstrip().startswith("{")


def _last_object(text: str) -> object:
    """Find the reply of a model that is not held to the schema, and may write around it."""
    found, start = None, text.find("{")
    while start >= 0:
        end = start + 1
        with suppress(ValueError, RecursionError):
            found, end = json.JSONDecoder().raw_decode(text, start)
        start = text.find("{", end)
    return found


def _message(error: object) -> str:
    """Return the words of an error, without the JSON around them."""
    if isinstance(error, list) and error:
        return _message(error[0])
    if isinstance(error, dict):
        return _message(error.get("message") or error.get("error") or error.get("detail"))
    return str(error or "")


def _remedy(error: openai.APIStatusError) -> str:
    if error.status_code in (401, 403):
        return "Check HOWCOME_LLM_KEY."
    if error.status_code == 402 or error.code == "insufficient_quota":
        return "Check the account's credit."
    if error.status_code == 429 or error.status_code >= 500:
        return "Try again later."
    if error.status_code in (404, 405):
        return "Check HOWCOME_LLM_MODEL, and HOWCOME_LLM_URL, which usually ends in /v1."
    return "Check HOWCOME_LLM_MODEL."
