"""How learners fare in a topic: where they get stuck, what they fail, and what they miss."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass
from importlib.resources import files

import jinja2

from howcome.explainer import Lesson, Topic
from howcome.explainer.retrieval.passages import source_of
from howcome.service.reports.spreadsheets import inert_csv
from howcome.service.state.observations import Kind
from howcome.service.state.person_store import PersonStore
from howcome.store.observations import Count


@dataclass(frozen=True)
class BlockProgress:
    """Counts of learners."""

    title: str
    reached: int
    stopped: int


@dataclass(frozen=True)
class StuckFact:
    """`told`, `lost` and `set_aside` count learners."""

    id: str
    block: str
    text: str
    told: int
    lost: int
    times_lost: int
    set_aside: int


@dataclass(frozen=True)
class FailedQuestion:
    """Counts of replies. One who `passed` did not know, or did not try."""

    id: str
    block: str
    prompt: str
    answer: str
    right: int
    wrong: int
    passed: int
    self_graded: int = 0

    @property
    def asked(self) -> int:
        return self.right + self.self_graded + self.wrong + self.passed


@dataclass(frozen=True)
class UncoveredQuestion:
    text: str
    people: int
    times: int


@dataclass(frozen=True)
class DisputedFact:
    """One that `people` said is wrong."""

    id: str
    source: str
    text: str
    people: int


@dataclass(frozen=True)
class OverruledAnswer:
    """An answer that was marked wrong, and that `people` said was right."""

    id: str
    block: str
    prompt: str
    key: str
    answer: str
    people: int


@dataclass(frozen=True)
class Report:
    """The lists of problems have the worst first."""

    title: str
    learners: int
    finished: int
    blocks: Sequence[BlockProgress]
    stuck: Sequence[StuckFact]
    failed: Sequence[FailedQuestion]
    uncovered: Sequence[UncoveredQuestion]
    disputed: Sequence[DisputedFact] = ()
    overruled: Sequence[OverruledAnswer] = ()
    right: int = 0  # answers that howcome graded as right
    self_graded: int = 0  # and those that were right only by the learner's word


def report_on(topic: Topic, person_store: PersonStore) -> Report:
    """Gather where a topic's learners were lost, and what they missed."""
    learners = person_store.learners(topic.id)
    # What someone has ticked, or said that they know, they have not been told.
    told = [
        partner.knowledge_of(topic.id).within(topic).facts.keys() - set(lesson.presumed)
        for partner, lesson in learners
    ]
    lessons = [lesson for _, lesson in learners]
    versions = {None, *(question.version for question in topic.question_by_id.values())}
    counts = [it for it in person_store.observations.counts(topic.id) if it.version in versions]
    uncovered = (
        UncoveredQuestion(count.subject, count.people, count.times)
        for count in counts
        if count.kind == Kind.UNCOVERED
    )
    return Report(
        title=topic.title,
        learners=len(lessons),
        finished=sum(lesson.finished or lesson.finished_before for lesson in lessons),
        blocks=_blocks(topic, told, lessons),
        stuck=_stuck(topic, told, lessons, counts),
        failed=_failed(topic, counts),
        uncovered=sorted(
            uncovered, key=lambda question: (-question.people, -question.times, question.text)
        ),
        disputed=_disputed(topic, counts),
        overruled=_overruled(topic, counts),
        right=sum(it.times for it in counts if it.kind == Kind.RIGHT),
        self_graded=sum(
            it.times for it in counts if it.kind in (Kind.SELF_GRADED, Kind.OVERRULED)
        ),
    )


def as_html(report: Report) -> str:
    """Render a topic's report as one page."""
    template = (files("howcome") / "data" / "topic-report.html").read_text("utf-8")
    return jinja2.Environment(autoescape=True).from_string(template).render(report=report)


def as_csv(report: Report) -> str:
    """One table, in which `count` stands for the problem and `out_of` for the occasions."""
    rows: list[Sequence[object]] = [("problem", "block", "id", "text", "count", "out_of")]
    for fact in report.stuck:
        for problem, count in (("lost", fact.lost), ("set aside", fact.set_aside)):
            if count:
                rows.append((problem, fact.block, fact.id, fact.text, count, fact.told))
    for failure in report.failed:
        for problem, count in (("failed", failure.wrong), ("no answer", failure.passed)):
            if count:
                rows.append(
                    (problem, failure.block, failure.id, failure.prompt, count, failure.asked)
                )
    for appeal in report.overruled:
        rows.append(
            ("overruled", appeal.block, appeal.id, appeal.answer, appeal.people, report.learners)
        )
    for question in report.uncovered:
        rows.append(("not covered", "", "", question.text, question.people, report.learners))
    for doubt in report.disputed:
        rows.append(
            ("disputed", doubt.source, doubt.id, doubt.text, doubt.people, report.learners)
        )
    for block in filter(lambda block: block.stopped, report.blocks):
        rows.append(("stopped", block.title, "", "", block.stopped, block.reached))
    return inert_csv(rows)


def _blocks(
    topic: Topic, told: Sequence[Set[str]], lessons: Sequence[Lesson]
) -> list[BlockProgress]:
    reached: Counter[str] = Counter()
    for names in told:
        reached.update({topic.block_of[name].id for name in names})
    stopped = Counter(
        lesson.block or next(reversed(lesson.done), "")
        for lesson in lessons
        if not (lesson.finished or lesson.finished_before)
    )
    return [
        BlockProgress(block.title, reached[block.id], stopped[block.id]) for block in topic.blocks
    ]


def _stuck(
    topic: Topic,
    told: Sequence[Set[str]],
    lessons: Sequence[Lesson],
    counts: Sequence[Count],
) -> list[StuckFact]:
    hearers = Counter(name for names in told for name in names)
    parked = Counter(name for lesson in lessons for name in lesson.parked)
    lost = {count.subject: count for count in counts if count.kind == Kind.LOST}
    stuck = []
    for fact in topic.facts:
        if fact.id in lost or fact.id in parked:
            count = lost.get(fact.id, Count(Kind.LOST, fact.id, times=0, people=0))
            block = topic.block_of[fact.id].title
            heard = max(hearers[fact.id], count.people)  # starting over clears what was told
            stuck.append(
                StuckFact(
                    fact.id, block, fact.text, heard, count.people, count.times, parked[fact.id]
                )
            )
    return sorted(stuck, key=lambda fact: (-fact.lost, -fact.set_aside, -fact.times_lost))


def _failed(topic: Topic, counts: Sequence[Count]) -> list[FailedQuestion]:
    replies: dict[str, Counter[str]] = defaultdict(Counter)
    for count in counts:
        if count.kind == Kind.OVERRULED:
            overruled = replies[count.subject.partition("\n")[0]]
            overruled.update({Kind.WRONG: -count.times, Kind.SELF_GRADED: count.times})
        else:
            replies[count.subject][count.kind] += count.times
    failed = []
    for name, question in topic.question_by_id.items():
        right, wrong, passed, own = (
            replies[name][kind] for kind in (Kind.RIGHT, Kind.WRONG, Kind.PASSED, Kind.SELF_GRADED)
        )
        if wrong or passed:
            block = topic.block_of[question.fact].title
            failed.append(
                FailedQuestion(
                    name, block, question.prompt, question.answer, right, wrong, passed, own
                )
            )
    return sorted(failed, key=lambda question: (-question.wrong, -question.passed))


def _overruled(topic: Topic, counts: Sequence[Count]) -> list[OverruledAnswer]:
    """The answer is empty for those who have not sent theirs."""
    people: Counter[tuple[str, str]] = Counter()
    for count in counts:
        name, _, answer = count.subject.partition("\n")
        if count.kind == Kind.OVERRULED:
            people[name, ""] += count.people
        if count.kind == Kind.APPEAL:
            people[name, answer] += count.people
            people[name, ""] -= count.people
    overruled = []
    for (name, answer), number in people.items():
        if number > 0 and (question := topic.question_by_id.get(name)):
            block = topic.block_of[question.fact].title
            overruled.append(
                OverruledAnswer(name, block, question.prompt, question.answer, answer, number)
            )
    return sorted(overruled, key=lambda claim: (-claim.people, claim.id, claim.answer))


def _disputed(topic: Topic, counts: Sequence[Count]) -> list[DisputedFact]:
    people = {count.subject: count.people for count in counts if count.kind == Kind.DISPUTED}
    facts = (fact for fact in topic.fact_by_id.values() if fact.id in people)
    disputed = (DisputedFact(it.id, source_of(it, topic), it.text, people[it.id]) for it in facts)
    return sorted(disputed, key=lambda fact: -fact.people)
