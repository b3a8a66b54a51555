"""Routes: the owner's studio. They serve its page, and are no part of the public API."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import asdict
from datetime import date
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Path, Query, Request, Response
from pydantic import BaseModel, Field, StringConstraints

from howcome.bot.channels.web.access import AccessControl
from howcome.bot.channels.web.markdown import to_html
from howcome.bot.channels.web.settings import read_openid_settings
from howcome.service.setup.settings import Settings
from howcome.service.state import invitations
from howcome.service.state.turn_store import TurnStore

if TYPE_CHECKING:
    from howcome.service.studio.topics import PointView, Topics
    from howcome.service.studio.uploads import Uploads

MAX_TEXT_CHARACTERS = 10_000
MAX_NAMES = 5000

Text = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT_CHARACTERS)
]
EditName = Annotated[str, Path(pattern=r"^[0-9a-f]{16}$")]

_html = lru_cache(maxsize=20_000)(to_html)  # all points are sent again after each edit


class PointChange(BaseModel):
    text: Text
    key: bool
    dropped: bool = False
    after: str = ""


class QuestionChange(BaseModel):
    passage: str
    prompt: Text
    answer: Text
    wrong: tuple[Text, ...] = Field(default=(), max_length=25)
    dropped: bool = False


class SharingChange(BaseModel):
    public: bool
    offered: bool


class Names(BaseModel):
    names: list[Text] = Field(min_length=1, max_length=MAX_NAMES)


class NewAssignment(Names):
    pass_mark: int = Field(default=80, ge=1, le=100)
    due: date | None = None


class _Studio:
    """The engines take seconds to import, and a gateway may never need them."""

    def __init__(self, settings: Settings, is_stopping: Callable[[], bool]) -> None:
        self._settings = settings
        self._is_stopping = is_stopping

    @cached_property
    def topics(self) -> "Topics":
        from howcome.service.studio.topics import Topics

        return Topics(self._settings)

    @cached_property
    def uploads(self) -> "Uploads":
        from howcome.service.studio.uploads import Uploads

        return Uploads(self._settings, self._is_stopping)


def studio_routes(
    access: AccessControl, settings: Settings, store: TurnStore, is_stopping: Callable[[], bool]
) -> APIRouter:
    """Give the routes, each of which asks for the owner's token."""
    guards = [Depends(access.owner), Depends(_refusals)]
    router = APIRouter(prefix="/studio", dependencies=guards, include_in_schema=False)
    studio = _Studio(settings, is_stopping)
    _add_upload_routes(router, studio)
    _add_topic_routes(router, studio)
    _add_people_routes(router, store)
    _add_result_routes(router, studio, store)
    return router


def _refusals() -> Iterator[None]:
    try:
        yield
    except (KeyError, IndexError):
        raise
    except LookupError as error:
        raise HTTPException(404, str(error)) from None
    except ValueError as error:
        raise HTTPException(400, str(error)) from None


def _add_upload_routes(router: APIRouter, studio: _Studio) -> None:
    @router.post("/uploads")
    def begin_an_upload() -> dict[str, str]:
        return {"id": studio.uploads.begin()}

    @router.put("/uploads/{upload}", status_code=204)
    async def send_a_piece(
        request: Request,
        upload: str,
        path: Annotated[str, Query(max_length=1000)],
        offset: Annotated[int, Query(ge=0)] = 0,
    ) -> None:
        content = await request.body()
        await asyncio.to_thread(lambda: studio.uploads.receive(upload, path, offset, content))

    @router.post("/uploads/{upload}/reading", status_code=204)
    def read_an_upload(upload: str, name: Annotated[str, Query(max_length=100)] = "") -> None:
        studio.uploads.read(upload, name.strip())

    @router.get("/uploads/{upload}")
    def watch_an_upload(upload: str) -> dict[str, object]:
        return asdict(studio.uploads.status(upload))


def _add_topic_routes(router: APIRouter, studio: _Studio) -> None:
    @router.get("/topics")
    def list_the_topics() -> list[dict[str, object]]:
        return list(map(asdict, studio.topics.summaries()))

    @router.get("/topics/{name}")
    def read_a_topic(name: str) -> dict[str, object]:
        return asdict(studio.topics.summary(name))

    @router.get("/topics/{name}/sections")
    def read_the_sections(name: str) -> list[dict[str, object]]:
        return [
            {"title": section.title, "points": list(map(_with_html, section.points))}
            for section in studio.topics.sections(name)
        ]

    @router.get("/topics/{name}/changes")
    def read_the_changes(name: str) -> dict[str, object]:
        return asdict(studio.topics.changes(name))

    @router.put("/topics/{name}/points/{point}", status_code=204)
    def edit_a_point(name: str, point: EditName, change: PointChange) -> None:
        from howcome.explainer.authoring.edits import PointEdit

        studio.topics.edit_point(name, point, PointEdit(**dict(change)))

    @router.put("/topics/{name}/questions/{question}", status_code=204)
    def edit_a_question(name: str, question: EditName, change: QuestionChange) -> None:
        from howcome.explainer.authoring.edits import QuestionEdit

        studio.topics.edit_question(name, question, QuestionEdit(**dict(change)))

    @router.post("/topics/{name}/publication", status_code=204)
    def publish_a_topic(name: str) -> None:
        studio.topics.publish(name)

    @router.put("/topics/{name}/sharing", status_code=204)
    def share_a_topic(name: str, change: SharingChange) -> None:
        studio.topics.share(name, is_public=change.public, is_offered=change.offered)

    @router.delete("/topics/{name}", status_code=204)
    def remove_a_topic(name: str) -> None:
        studio.topics.remove(name)


def _add_people_routes(router: APIRouter, store: TurnStore) -> None:
    @router.get("/people")
    def list_the_people() -> list[dict[str, object]]:
        spellings = store.members.spellings()
        return [
            asdict(member) | {"name": spellings.get(member.name, member.name)}
            for member in store.members.everyone()
            if member.name != invitations.OWNER
        ]

    @router.post("/invitations")
    def invite_people(invited: Names) -> dict[str, str]:
        return {name: invitations.invite(store.members, name) for name in _learners(invited)}

    @router.post("/revocations", status_code=204)
    def revoke_people(revoked: Names) -> None:
        for name in _learners(revoked):
            store.members.revoke(invitations.member_name(name))


def _add_result_routes(router: APIRouter, studio: _Studio, store: TurnStore) -> None:
    openid = read_openid_settings()

    def code_for(person: str) -> str | None:
        can_sign_in = openid is not None and openid.admits(person)
        return None if can_sign_in else invitations.invite(store.members, person)

    @router.post("/topics/{name}/assignments")
    def assign_a_topic(name: str, given: NewAssignment) -> dict[str, str | None]:
        """Returns an invitation's code for each newcomer, or null for one who can sign in."""
        from howcome.service.state.assignments import assign

        topic = studio.topics.published(name)
        uninvited = assign(store, topic, _learners(given), given.pass_mark, given.due)
        return {store.members.spelling_of(person): code_for(person) for person in uninvited}

    @router.post("/topics/{name}/withdrawals", status_code=204)
    def unassign_a_topic(name: str, withdrawn: Names) -> None:
        names = list(map(invitations.member_name, withdrawn.names))
        store.assignments.withdraw(studio.topics.published(name).id, names)

    @router.get("/topics/{name}/results", response_model=None)
    def read_the_results(
        name: str, csv: Literal["people", "questions"] | None = None
    ) -> Response | dict[str, object]:
        from howcome.service.reports.results import people_csv, questions_csv, results_of

        results = results_of(studio.topics.published(name), store)
        if csv is None:
            return asdict(results)
        text = people_csv(results) if csv == "people" else questions_csv(results)
        return Response(text.encode("utf-8-sig"), media_type="text/csv")  # as Excel needs it


def _with_html(point: "PointView") -> dict[str, object]:
    """Add the texts of a point as learners see them."""
    prompts = {name: _html(question.prompt) for name, question in point.questions.items()}
    html = {"text": _html(point.now.text), "source": _html(point.source or ""), "prompts": prompts}
    return asdict(point) | {"html": html}


def _learners(given: Names) -> list[str]:
    """List the names as they were typed, each once."""
    names = {invitations.member_name(name): name for name in given.names}
    if invitations.OWNER in names:
        raise ValueError(f"The name '{invitations.OWNER}' is yours. Choose another.")
    return list(names.values())
