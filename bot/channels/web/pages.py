"""Routes: the chat page, the widget, the studio and the API's page. None needs another host."""

import hashlib
import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2
from fastapi import APIRouter, Request, Response

from howcome.bot.channels.gateway import MAX_CHARACTERS
from howcome.bot.channels.web.markdown import to_html

_SCRIPTS = (
    "elements",
    "api",
    "account",
    "conversation",
    "transcript",
    "composer",
    "knowledge",
    "chat",
)
_STUDIO_SCRIPTS = ("parts", "uploading", "editing", "people", "studio")
_STYLES = ("theme", "frame", "transcript", "math", "composer", "knowledge")
# A browser runs the copy that it has, and fetches any new one for the next page.
_OUTLASTS_AN_OUTAGE = "max-age=0, stale-while-revalidate=604800"
_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'"


def page_routes() -> APIRouter:
    """Make the routes of the pages and their files."""
    router = APIRouter(include_in_schema=False)

    @router.api_route("/", methods=["GET", "HEAD"])
    def chat_page(request: Request) -> Response:
        return _file(request, _read("page.html"), "text/html")

    @router.api_route("/widget.js", methods=["GET", "HEAD"])
    def widget(request: Request) -> Response:
        return _file(request, _widget(), "text/javascript", _OUTLASTS_AN_OUTAGE)

    @router.get("/studio")
    def studio_page(request: Request) -> Response:
        page = _file(request, _read("studio/page.html"), "text/html")
        page.headers["Content-Security-Policy"] += "; frame-ancestors 'none'"
        return page

    @router.get("/studio.js")
    def studio_script(request: Request) -> Response:
        own = (f"studio/{name}.js" for name in _STUDIO_SCRIPTS)
        scripts = map(_read, ("scripts/elements.js", "scripts/api.js", *own))
        return _file(request, "\n".join(['"use strict";', *scripts]), "text/javascript")

    @router.get("/studio.css")
    def studio_style(request: Request) -> Response:
        styles = map(_read, ("styles/theme.css", "styles/math.css", "studio/studio.css"))
        return _file(request, "".join(styles), "text/css")

    @router.get("/icon.svg")
    def icon(request: Request) -> Response:
        return _file(request, _read("icon.svg"), "image/svg+xml")

    @router.get("/docs")
    def api_page(request: Request) -> Response:
        return _file(request, _api_page(request.app.openapi()), "text/html")

    @router.get("/docs.css")
    def api_style(request: Request) -> Response:
        return _file(request, _read("styles/theme.css") + _read("styles/api.css"), "text/css")

    return router


def _file(request: Request, text: str, media_type: str, keeping: str = "no-cache") -> Response:
    """A browser keeps it, but asks each time whether an upgrade has changed it."""
    tag = f'"{hashlib.sha256(text.encode()).hexdigest()[:24]}"'
    headers = {"ETag": tag, "Cache-Control": keeping, "Content-Security-Policy": _POLICY}
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(text, media_type=media_type, headers=headers)


@cache
def _read(name: str) -> str:
    return (files("howcome") / "bot" / "widget" / name).read_text(encoding="utf-8")


def _player(suffix: str) -> str:
    """The widget shares it with the report on an agent."""
    return (files("howcome") / "rl_explain" / "render" / f"player.{suffix}").read_text("utf-8")


@cache
def _widget() -> str:
    """The scripts share one scope, which the page around them does not see."""
    constants = {
        "MARKUP": _read("widget.html"),
        "STYLES": "".join(_read(f"styles/{name}.css") for name in _STYLES) + _player("css"),
        "MAX_CHARACTERS": MAX_CHARACTERS,
    }
    declarations = (f"const {name} = {json.dumps(value)};" for name, value in constants.items())
    scripts = (_player("js"), *(_read(f"scripts/{name}.js") for name in _SCRIPTS))
    return "\n".join(["(() => {", '"use strict";', *declarations, *scripts, "})();\n"])


def _api_page(description: Mapping[str, Any]) -> str:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters["markdown"] = to_html
    return environment.from_string(_read("api.html")).render(description)
