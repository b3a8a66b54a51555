"""The headings by which a chapter announces its quiz, answer key, glossary and summary."""

import re

_NUMBER = r"(?:(?:chapter|section|unit|lesson|module|part) \w+|[A-Z]?[\d.]+)\W* "
_QUESTIONS = (
    r"(?:chapter|self|review|revision|practice|study|discussion|comprehension|check|test|exam"
    r"|critical thinking|multiple.choice|free.response|short.answer|personal application"
    r"|conceptual|(?:interactive link)|(?:visual|art) connection)"
)


def _heading(names: str) -> re.Pattern[str]:
    """Match one of the names, with a number before or after it, or a subtitle."""
    return re.compile(rf"(?i)(?:{_NUMBER})?(?:{names})(?: [\d.]+)?(?:[.:!?]|: .*| \(.*\))?")


QUESTIONS = _heading(rf"(?:{_QUESTIONS}[ -]){{1,3}}questions|questions for (?:review|discussion)")
QUIZ = _heading(
    rf"{QUESTIONS.pattern.removeprefix('(?i)')}|(?:\S+ ){{0,3}}quiz|exercises|self.(?:test|check)"
    r"|(?:test|check) your(?:self| understanding| knowledge)|knowledge check|multiple.choice"
    r"|short.answer|free.response|critical thinking|problems"
    r"|practice (?:problems|test|exam)|true(?: or |/)false|fill in the (?:blank|gap)s?"
)
ANSWER_KEY = _heading(
    r"(?:\S+ )?answer (?:key|sheet)|(?:quiz |show |correct )?(?:answers|solutions)(?: to .*)?"
)
GLOSSARY = _heading(
    r"(?:\S+ )?glossary(?: of .*)?|key (?:terms|words)|(?:key )?vocabulary|terminology|definitions"
)
SUMMARY = _heading(
    r"(?:chapter |section )?(?:summary|review)|recap|key (?:points|takeaways)"
    r"|(?:chapter |learning )?objectives"
)


def is_apparatus(heading: str) -> bool:
    """Tell whether a section serves the chapter before it, and adds no matter of its own."""
    return any(kind.fullmatch(heading) for kind in (QUIZ, ANSWER_KEY, GLOSSARY, SUMMARY))
