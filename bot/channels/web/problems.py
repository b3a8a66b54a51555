"""Refusals: each is a status and one sentence, which holds nothing that the caller sent."""

from typing import Any

import structlog
from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from howcome.service.phrases import say
from howcome.store.errors import StoreError

MAX_BODY_BYTES = 2**20
RETRY_SECONDS = 1

_MEANINGS = {
    400: "The body cannot be read.",
    401: "The token is missing, unknown or expired.",
    403: "The host's name, the page's origin or the invitation is not accepted.",
    404: "The visitor has no such thing.",
    409: "The button belongs to an earlier turn, or the visitor was deleted meanwhile.",
    422: "A field is missing, too long or of the wrong type.",
    429: "Past a limit. Retry-After says when to try again.",
    503: "Busy, or a part is down. Send the same request after Retry-After: it counts once.",
}

logger = structlog.get_logger(__name__)


class Problem(BaseModel):
    detail: str = Field(description="What is wrong, in words for a person.")


def refusals(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """For the OpenAPI description. A refusal is JSON, whatever its route gives otherwise."""
    content = {"application/json": {"schema": Problem.model_json_schema()}}
    return {status: {"content": content, "description": _MEANINGS[status]} for status in statuses}


def body_refusals() -> dict[int | str, dict[str, Any]]:
    """Describe, for the API's schema, how a request's body may be refused."""
    too_large = {"description": f"The body has more than {MAX_BODY_BYTES:,} bytes."}
    return refusals(400, 422) | {413: too_large}


def try_again(status: int, detail: str, seconds: int = RETRY_SECONDS) -> HTTPException:
    """Make a refusal that says when to try again."""
    return HTTPException(status, detail, {"Retry-After": str(seconds)})


def explain_errors(app: FastAPI) -> None:
    """Have the application answer each kind of error with its cause."""

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        return JSONResponse({"detail": f"{place}: {problem['msg']}."}, 422)

    @app.exception_handler(405)
    async def wrong_method(request: Request, error: HTTPException) -> JSONResponse:
        """Starlette names the methods of only the first route with this path."""
        described = ", ".join(app.openapi()["paths"].get(request.url.path, ())).upper()
        headers = {"Allow": described} if described else error.headers
        return JSONResponse({"detail": error.detail}, 405, headers)

    @app.exception_handler(StoreError)
    async def no_store(request: Request, error: StoreError) -> JSONResponse:
        logger.error(str(error))  # it names the database, so it stays here
        detail = say("unsure_change" if request.method in ("PATCH", "DELETE") else "no_store")
        return JSONResponse({"detail": detail}, 503, {"Retry-After": str(RETRY_SECONDS)})
