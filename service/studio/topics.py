"""The owner's view of the topics, and what they can do to one."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from operator import methodcaller

from howcome.explainer import Topic, TopicError
from howcome.explainer.authoring.editions import Changes
from howcome.explainer.authoring.edits import Point, PointEdit, QuestionEdit, edited, sections
from howcome.service.catalogue.drafts import Drafts
from howcome.service.catalogue.indexes import Indexes
from howcome.service.isolation.process import Isolated, StoppedError
from howcome.service.setup.errors import SetupError
from howcome.service.setup.settings import Settings
from howcome.service.studio.preparing import Preparer
from howcome.service.studio.uploads import LIMITS


@dataclass(frozen=True)
class Summary:
    """A topic's state. One that `has_changes` differs from what learners are taught."""

    name: str
    title: str
    published: bool
    has_changes: bool
    bundled: bool
    public: bool
    offered: bool


@dataclass(frozen=True)
class PointView:
    """A point beside its `source`, the passage as it was read, and that passage's `place`."""

    name: str
    now: PointEdit
    source: str | None
    place: str
    questions: dict[str, QuestionEdit]


@dataclass(frozen=True)
class SectionView:
    title: str
    points: Sequence[PointView]


class Topics:
    """Raises `LookupError` for an unknown name, and `ValueError` for what it refuses."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._drafts = Drafts(settings.home)
        self._library = self._drafts.published

    def summaries(self) -> list[Summary]:
        """List all topics, the owner's own first."""
        return sorted(map(self.summary, self._drafts.topics()), key=lambda topic: topic.bundled)

    def summary(self, name: str) -> Summary:
        """Give a topic's state."""
        draft, published = self._draft(name), self._library.topics().get(name)
        sharing = self._library.sharing
        return Summary(
            name,
            draft.title,
            published=published is not None,
            has_changes=self._drafts.has(name) and self._differs(draft, published),
            bundled=published is not None and not self._library.is_added(name),
            public=published is not None and sharing.is_public(name),
            offered=sharing.is_offered(name),
        )

    def sections(self, name: str) -> list[SectionView]:
        """List a topic's points and questions, with the edits made."""
        found = sections(self._draft(name), self._drafts.edits(name))
        return [SectionView(block.title, list(map(_view, points))) for block, points in found]

    def changes(self, name: str) -> Changes:
        """Tell what publishing the draft would change for learners."""
        draft, edits = self._draft(name), self._drafts.edits(name)
        try:
            return self._drafts.changes(edited(draft, edits), edits)
        except TopicError:  # it cannot be published as it is
            return Changes()

    def edit_point(self, name: str, point: str, edit: PointEdit) -> None:
        """Change, drop or add a point of the draft."""
        self._check_passage(name, edit.after or point)
        self._drafts.edit(
            self._draft(name), lambda edits: replace(edits, points={**edits.points, point: edit})
        )

    def edit_question(self, name: str, question: str, edit: QuestionEdit) -> None:
        """Change, drop or add a question of the draft."""
        self._check_passage(name, edit.passage)
        options = [option.casefold() for option in (edit.answer, *edit.wrong)]
        if len(set(options)) < len(options) and not edit.dropped:
            raise ValueError("The right answer and the wrong ones must all differ.")
        self._drafts.edit(
            self._draft(name),
            lambda edits: replace(edits, questions={**edits.questions, question: edit}),
        )

    def publish(self, name: str) -> None:
        """Hand the draft to the learners. It is as public as the edition before it."""
        if not self.summary(name).has_changes:
            return
        try:
            with closing(Isolated(partial(Preparer, self._settings), LIMITS)) as process:
                process.run(methodcaller("publish", name))
        except (StoppedError, SetupError) as error:
            raise ValueError(f"Nothing was published: {error}") from None

    def share(self, name: str, *, is_public: bool, is_offered: bool) -> None:
        """Set who sees a topic, and whether the greeting offers it."""
        self.published(name)
        self._library.sharing.share(name, is_public=is_public)
        self._library.sharing.offer(name, is_offered=is_offered)

    def remove(self, name: str) -> None:
        """Delete a topic with its draft. Learners' progress is kept, in case it comes back."""
        self._draft(name)
        self._drafts.discard(name)
        if self._library.is_added(name):
            self._library.remove(name)
            Indexes(self._settings, embed=None).remove(name)

    def published(self, name: str) -> Topic:
        """Give the topic that learners are taught."""
        self._draft(name)
        if (topic := self._library.topics().get(name)) is None:
            raise ValueError("Publish the topic first.")
        return topic

    def _draft(self, name: str) -> Topic:
        if (topic := self._drafts.topics().get(name)) is None:
            raise LookupError("There is no such topic.")
        return topic

    def _check_passage(self, name: str, passage: str) -> None:
        names = (point.name for section in self.sections(name) for point in section.points)
        if passage not in names:
            raise LookupError("The topic no longer has that passage. Load the page again.")

    def _differs(self, draft: Topic, published: Topic | None) -> bool:
        try:
            final = edited(draft, self._drafts.edits(draft.id))
        except TopicError:
            return True
        return published is None or _anywhere(final) != _anywhere(published)


def _anywhere(topic: Topic) -> Topic:
    """A draft and a published topic keep the same pictures in different folders."""
    return topic.with_pictures_at(lambda path: path.relative_to(path.parent))


def _view(point: Point) -> PointView:
    questions = {item.name: item.now for item in point.questions}
    source, place = (point.read.text, point.read.source) if point.read else (None, "")
    return PointView(point.name, point.now, source, place, questions)
