"""The lesson on the rule behind an answer lasts only as long as the talk is of that answer."""

from dataclasses import replace

from howcome.service.catalogue.catalogue import agent_of_course, is_on_some_rules
from howcome.service.state.person import Person


def has_rule_lesson(person: Person) -> bool:
    """Tell whether the lesson in hand is on the rule behind an answer."""
    return is_on_some_rules(person.focus.course or "")


def without_rule_lesson(person: Person) -> Person:
    """End such a lesson. The one that it interrupted is in hand again, and paused."""
    if not has_rule_lesson(person):
        return person
    focus = person.focus
    lessons = {key: lesson for key, lesson in person.lessons.items() if key != focus.course}
    person = person.with_focus(course=focus.waiting_course, waiting_course=None, paused=True)
    return replace(person, lessons=lessons)


def with_agent(person: Person, agent: str) -> Person:
    """Put an agent in focus, which ends such a lesson about any other."""
    is_its_own = agent_of_course(person.focus.course or "") == agent
    return (person if is_its_own else without_rule_lesson(person)).with_focus(agent=agent)
