"""Routes: "what I think you know", to read, correct, export and delete."""

import threading
from datetime import date
from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Response
from pydantic import BaseModel, ConfigDict, Field, computed_field

from howcome.bot.channels.web.access import AccessControl
from howcome.bot.channels.web.markdown import title_html, to_html
from howcome.bot.channels.web.problems import body_refusals, refusals
from howcome.bot.channels.web.turns import kept_turn
from howcome.service.jobs.forgotten import discard_forgotten_jobs
from howcome.service.setup.settings import Settings
from howcome.service.state.turn_store import TurnStore

if TYPE_CHECKING:
    from howcome.service.reports.knowledge import Knowledge


Standing = Literal["shown", "self_graded", "missed", "untested", "presumed", "to_come"]


class Fact(BaseModel):
    id: str
    text: str
    standing: Standing = Field(description="What has happened. The first three go by an answer.")
    state: Literal["understood", "told", "shaky", "new"] = Field(
        description="What the bot believes. A fact is shaky only if it was missed or not followed."
    )
    basis: Literal["shown", "claimed"] | None = Field(
        description="Whether an understood fact was shown in an answer, or is untested."
    )
    due: bool = Field(description="Whether it is due for review.")

    @computed_field
    def html(self) -> str:
        """The text as HTML that is safe to show."""
        return to_html(self.text)


class _Part(BaseModel):
    id: str
    title: str
    grounded: int = Field(description="How many of its facts count as understood.")
    covered: int = Field(description="How many have come up.")
    total: int = Field(description="Its key points, and any other facts that have come up.")

    @computed_field
    def title_html(self) -> str:
        """The title as HTML that is safe to show."""
        return title_html(self.title)


class Block(_Part):
    facts: list[Fact]


class Topic(_Part):
    blocks: list[Block]
    counts: dict[Standing, int] = Field(description="How many facts have each standing.")
    shown: int = Field(description="How many facts were shown in answers.")
    due: int = Field(description="How many facts are due for review.")
    next_review: date | None = Field(description="When the first is due, in UTC.")


class Overview(BaseModel):
    expertise: float = Field(description="From 0 to 1: how quickly a new topic should go in.")
    attentiveness: float = Field(description="From 0 to 1: how often they give feedback.")
    cooperation: float = Field(description="From 0 to 1: how much their feedback tells.")
    topics: list[Topic] = Field(description="Those begun, and the worlds asked about.")


class Correction(BaseModel):
    model_config = ConfigDict(strict=True)

    topic: str = Field(description="The topic's id.")
    fact: str = Field(description="The fact's id.")
    known: bool = Field(
        description="If true the lesson leaves it out; if false, comes back to it."
    )


class _OnFirstUse:
    """The engines take seconds to import, and a gateway may never need them."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lock = threading.Lock()
        self._knowledge: Knowledge | None = None

    def __call__(self) -> "Knowledge":
        with self._lock:
            if self._knowledge is None:
                from howcome.service.reports import knowledge

                self._knowledge = knowledge.Knowledge(self._settings)
            return self._knowledge


def knowledge_routes(
    access: AccessControl, settings: Settings, turn_store: TurnStore
) -> APIRouter:
    """Make the routes by which a person reads and changes what the bot believes they know."""
    router = APIRouter(prefix="/knowledge", responses=refusals(401, 429))
    knowledge = _OnFirstUse(settings)

    @router.get("")
    def read_the_knowledge(person: Annotated[str, Depends(access.person)]) -> Overview:
        """What the bot believes that the visitor knows, by topic, block and fact."""
        return Overview.model_validate(knowledge().overview(person), from_attributes=True)

    @router.patch("", responses=body_refusals() | refusals(404))
    def correct_a_fact(
        correction: Correction, person: Annotated[str, Depends(access.person)]
    ) -> Overview:
        """Takes the visitor's word for whether they know a fact."""
        topic, fact = correction.topic, correction.fact
        if not knowledge().correct(person, topic, fact, known=correction.known):
            raise HTTPException(404, "That fact is in no topic that you have begun.")
        return read_the_knowledge(person)

    @router.delete("", status_code=204, response_class=Response)
    def forget_the_visitor(person: Annotated[str, Depends(access.person)]) -> None:
        """Deletes all of the visitor's, also messages that still wait. The token stays valid."""
        knowledge().delete(person)
        discard_forgotten_jobs(settings, turn_store)

    @router.get("/export")
    def export_everything(person: Annotated[str, Depends(access.person)]) -> dict[str, object]:
        """What `howcome partner export` prints, and the turns that are kept as `conversation`."""
        turns = [kept_turn(person, exchange) for exchange in turn_store.history(person)]
        return knowledge().export(person) | {"conversation": turns}

    return router
