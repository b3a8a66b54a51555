"""What a fact is for: the term that it explains, or its command or number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from howcome.explainer.language.dictionary import is_plural, lemmas, verb_forms
from howcome.explainer.language.noun_phrases import Subject, is_nominal, is_noun, subject_of
from howcome.explainer.language.sentences import sentences
from howcome.explainer.language.words import (
    OPPOSITES,
    any_of,
    is_negated,
    keywords,
    stem,
    word_class,
    words,
)
from howcome.explainer.questions.statements import CODE, masked, readings, statements
from howcome.explainer.topic import Fact

GAP = "____"
MAX_CODE_CHARACTERS = 45
MENTION_CHARACTERS = 60  # that are kept on either side
MIN_PREDICATE_WORDS = 3
MIN_DESCRIPTION_WORDS = 5
MAX_NUMBERS = 2  # in a statement; more make it a row of data

_VAGUE = frozenset(map(stem, word_class("vague_words")))
_TERM = r"[*\"“\u2018]*(?P<term>[^\W\d_][\w-]*(?: [\w-]+){0,3}?)[*\"”\u2019]*"
_GLOSSARY = re.compile(rf"{_TERM}(?::| [\u2013\u2014-])\** (?=\w+ \w+ \w+)")
_NAMING = re.compile(
    rf"(?<!-)\b(?:called|known as|termed|referred to as) (?:an? |the )?{_TERM}"
    r"(?=$|[,:]| (?:and|in|which|that|is|are|because|if|when)\b)"
)
_EMPHASIS = re.compile(r"\*\*(?P<term>[^\W\d_][\w -]{2,40})\*\*")
_APPOSITION = re.compile(rf"\b(?:an?|the) {_TERM}(?::|, which is) (?:an?|the) ")
_ROLE = re.compile(
    rf"^The (?:\S+ ){{1,3}}(?:of|for|that|which|to) [^,]+ (?:is|are) (?:the |an? ){_TERM}$"
)
_ATTRIBUTE = re.compile(rf"^The {_TERM} of an? (?:[\w-]+ ){{1,2}}is (?:the|an?|its|how) ")
_DEFINING = re.compile(
    r"((is|are|was|were) (an?|the|any|defined)|means|refers? to|consists? of|denotes"
    r"|are(?= (\w+ ){1,2}(that|which) )) "
)
_CODE_ENTRY = re.compile(rf"(?P<code>{CODE.pattern})(?::| [\u2013\u2014-]) \w")
_AGENT = re.compile(
    r"ed (?:in \d+ )?by (?P<name>[A-Z][a-z]+(?: [A-Z][a-z]+){1,2})(?=$|,? [a-z])(?!,? and)"
)
_HOLDER = re.compile(r"^The \w+ of [^,]+ (?:is|was) (?P<name>[A-Z][a-z]+(?: [A-Z][a-z]+){0,2})$")
_ACTING = re.compile(r"(is|are|can be) (used|provided) (to|for) |(\w+ly )?(?P<verb>\w+)")
_NAMED = rf"(?: the| an?)?(?: \w+)?? (?P<code>{CODE.pattern})"
_MEANS = (
    re.compile(rf"\b(?:[Uu]se|[Rr]un|[Cc]all|[Tt]ype|[Ss]et|[Pp]ass){_NAMED}(?: \w+)? to [a-z]"),
    re.compile(
        rf"^(?:To|If|For) .*, .*?\b(?:use|run|call|type|set|pass|issue|raises?|returns){_NAMED}"
    ),
    re.compile(
        r"(?:\b(?:can|may|is|are) (?:\w+ ){0,2}\w+(?:ed|en|nd|ne|et)|\bcan (?!be)\w+) .*?"
        rf"\b(?:using|via|with|by (?:using|running|calling|setting|specifying)|call to"
        rf"|by(?: the)?(?= (?:{any_of('code_nouns')}) )){_NAMED}"
    ),
    re.compile(rf"^The (?:\S+ ){{1,3}}(?:of|for|to) [^,]+ is{_NAMED}(?:$|,)"),
    re.compile(rf"^(?:We|You) (?!can )\w+ [^,]+ (?:using|with){_NAMED}$"),
)
_NOT_A_MEANS = re.compile(
    r"(\bnot|n['\u2019]t|\bnever) |\b(start|begin|end)\w* with $|^Set to|\b[Ii]t is "
)
_PLACEHOLDER = re.compile(r"\b(my|your)[\w-]{4}|\b(foo|bar|example)| \w+\.\w+$| \S+/|^[a-z]\d?$")
_COMMAND = re.compile(r"(?P<lead>[^\n]+)\n```\w*\n(?:\w*[$>] )?(?P<command>[^\n#]+)\n```")
_NUMBER = re.compile(
    r"(?<![^\s(])(?P<currency>[$€£])?(?P<number>[-\u2212]?\d+(?:,\d{3})*(?:\.\d+)?(?::\d\d)?"
    rf"|{any_of('counts')})(?P<unit> ?%| ?°\w?| [^\W\d_]+|(?=[,;]? |$))"
)


class Kind(Enum):
    TERM = auto()  # which the fact defines
    CODE = auto()
    NUMBER = auto()
    AGENT = auto()  # the name of who did what the fact tells of, or holds the role
    SUBJECT = auto()  # which is worth asking for only if it is one of the topic's terms
    CONTRAST = auto()
    MENTION = auto()  # of code, which serves only as a wrong option


@dataclass(frozen=True)
class Gap:
    """Answers of one `form` could all stand in the gap."""

    fact: Fact
    kind: Kind
    form: str
    before: str
    answer: str
    after: str

    @property
    def text(self) -> str:
        return f"{self.before}{GAP}{self.after}".replace("**", "")


def gaps_in(fact: Fact) -> list[Gap]:
    """The most telling first."""
    finders = (_terms, _subjects, _code, _numbers, _agents, _contrasts)
    found = [gap for text in statements(fact.text) for find in finders for gap in find(fact, text)]
    return sorted([*_commands(fact), *found, *_mentions(fact)], key=lambda gap: gap.kind.value)


def code_form(code: str) -> str:
    """What a piece of code looks like: an option, a file, a command, a keyword or a name."""
    shapes = {
        "option": r"--?\w.*",
        "file": r"[~.]?/\S*|\S+/|\.\w+|\S+\.(txt|md|py|c|h|conf|cfg|ya?ml|json|html|csv|sh|in)",
        "keyword": r"[A-Z][A-Z_ ]+",
        "setting": r"[\w.]+ ?= ?\S+",
        "class": r"[A-Z][\w.-]*",
        "identifier": r"[a-z_][\w.:-]*(\(\))?",
        "command": r"[a-z][\w.-]* .+",
        "call": r"\w\w[\w.]*\([\w, =.]+\)",
    }
    if _PLACEHOLDER.search(code):
        return "symbols"
    return next((name for name, shape in shapes.items() if re.fullmatch(shape, code)), "symbols")


def _gap(fact: Fact, kind: Kind, form: str, text: str, span: tuple[int, int]) -> Gap:
    start, end = span
    return Gap(fact, kind, form, text[:start], text[start:end], text[end:])


def _terms(fact: Fact, text: str) -> Iterator[Gap]:
    """Those that head a glossary's entry, are introduced by name, or are set in bold."""
    prose = masked(text)
    if entry := _GLOSSARY.match(prose):
        if _is_term(entry["term"]) and fact.text.startswith(entry[0]):
            yield _gap(fact, Kind.TERM, "entry", text, entry.span("term"))
        return
    for pattern in (_NAMING, _EMPHASIS, _APPOSITION, _ROLE, _ATTRIBUTE):
        for found in pattern.finditer(prose):
            if _is_term(found["term"]):
                yield _gap(fact, Kind.TERM, _term_form(found["term"]), text, found.span("term"))


def _subjects(fact: Fact, text: str) -> Iterator[Gap]:
    subject = subject_of(text)
    if not subject or not _is_telling(subject.predicate):
        return
    phrase = text[subject.start : subject.end]
    if code := CODE.search(text, subject.start, subject.end):
        named = text[code.end() : subject.end].split()
        is_itself = all(word.removesuffix("s") in word_class("code_nouns") for word in named)
        is_particular = re.search(r"\bnamed `|\bthe my|^is called", subject.predicate)
        if is_itself and not is_particular and "," not in text[: subject.start]:
            yield from _code_gap(fact, text, code.span())
    elif _is_term(phrase) and not _is_one_of_many(subject):
        kind = Kind.TERM if _DEFINING.match(subject.predicate) else Kind.SUBJECT
        form = _term_form(phrase)
        if form == "singular" and "VBP" in verb_forms(subject.predicate.split()[0]):
            form = "plural"  # as "mitochondria" is
        yield _gap(fact, kind, form, text, (subject.start, subject.end))


def _is_one_of_many(subject: Subject) -> bool:
    """As in "Linux is a free system", which is as true of others."""
    is_instance = not subject.article and re.match("is an? ", subject.predicate)
    return bool(is_instance) and len(keywords(subject.predicate)) < MIN_DESCRIPTION_WORDS


def _is_telling(predicate: str) -> bool:
    """Whether it says what a thing is or does. Many things "are powerful" or "do not work"."""
    opening = words(predicate)[:4]
    if is_negated(opening[:2]) or len(keywords(predicate)) < MIN_PREDICATE_WORDS:
        return False
    if _DEFINING.match(predicate):
        return opening[1:2] == ["the"] or _VAGUE.isdisjoint(map(stem, opening))
    acting = _ACTING.match(predicate)
    if not (acting and acting["verb"]):
        return acting is not None
    is_weak = acting["verb"] in word_class("auxiliaries") | word_class("weak_verbs")
    is_present = not verb_forms(acting["verb"]).isdisjoint({"VBZ", "VBP"})
    return is_present and not is_weak and _VAGUE.isdisjoint(map(stem, opening[2:3]))


def _is_term(phrase: str) -> bool:
    *modifiers, head = said = phrase.split()
    is_vague = any(stem(word.lower()) in _VAGUE for word in (*modifiers[:1], head))
    is_graded = any(lemmas(word).get("ADJ", word.lower()) != word.lower() for word in modifiers)
    is_plain = all(
        re.fullmatch(r"\.?[^\W\d_][\w+#-]+", word) and is_nominal(word) for word in said
    )
    return is_plain and is_noun(head) and not (is_vague or is_graded)


def _term_form(term: str) -> str:
    *modifiers, head = term.split()
    if head[1:] != head[1:].lower() or (modifiers and head.istitle()):
        return "name" if modifiers else "acronym"
    if "NOUN" not in lemmas(head) and ("ADJ" in lemmas(head) or head.endswith(("ic", "ous"))):
        return "adjective"
    return "plural" if is_plural(head) else "singular"


def _code(fact: Fact, text: str) -> Iterator[Gap]:
    """Code that is named as the means to an end."""
    for pattern in (_CODE_ENTRY.match, *(each.search for each in _MEANS)):
        if (found := pattern(text)) and not _NOT_A_MEANS.search(text[: found.start("code")]):
            yield from _code_gap(fact, text, found.span("code"))


def _agents(fact: Fact, text: str) -> Iterator[Gap]:
    found = _AGENT.search(masked(text)) or _HOLDER.match(masked(text))
    if found and not all(map(lemmas, found["name"].split())):
        yield _gap(fact, Kind.AGENT, "agent", text, found.span("name"))


def _mentions(fact: Fact) -> Iterator[Gap]:
    for found in CODE.finditer(fact.text):
        if len(found[0]) <= MAX_CODE_CHARACTERS:
            start, end = max(found.start() - MENTION_CHARACTERS, 0), found.end()
            before, after = fact.text[start : found.start()], fact.text[end:][:MENTION_CHARACTERS]
            yield Gap(fact, Kind.MENTION, code_form(found[0][1:-1]), before, found[0], after)


def _code_gap(fact: Fact, text: str, span: tuple[int, int]) -> Iterator[Gap]:
    """One of several that are listed is as good as another, so it makes no gap."""
    gap = _gap(fact, Kind.CODE, code_form(text[span[0] + 1 : span[1] - 1]), text, span)
    is_listed = re.match(r",? (and |or )?`|,? or ", gap.after)
    is_clear = gap.form != "symbols" and not re.match(r" to \w+ (it|them)\b", gap.after)
    if len(gap.answer) <= MAX_CODE_CHARACTERS and is_clear and not is_listed:
        yield gap


def _commands(fact: Fact) -> Iterator[Gap]:
    """A listing of one line, after the sentence that says what it is for."""
    found = _COMMAND.match(fact.text)
    if not found or "`" in found["command"] or len(found["command"]) > MAX_CODE_CHARACTERS:
        return
    lead = (sentences(found["lead"]) or [""])[-1]
    purpose = [*readings(re.sub(r",? (like this|as follows|like so)\W*$", "", lead))][-1:]
    command, form = found["command"].strip(), code_form(found["command"].strip())
    if purpose and form in ("command", "call") and _says_purpose(purpose[0]):
        yield Gap(fact, Kind.CODE, form, f"{purpose[0]}: ", f"`{command}`", "")


def _says_purpose(lead: str) -> bool:
    """As an order does, or "To ..." or "You can ..."."""
    first = lead.split()[0]
    is_order = "VB" in verb_forms(first) and not subject_of(lead)
    is_offer = re.search(r"\b([Yy]ou|[Ww]e) can\b", lead) is not None
    return (is_order or is_offer or first == "To") and not re.search(r";|\bit\b", lead)


def _numbers(fact: Fact, text: str) -> Iterator[Gap]:
    """Amounts and years, but no number that only labels something, as in "Windows 95"."""
    if not word_class("guessing").isdisjoint(text.split()) or re.fullmatch("To [^,]*", text):
        return
    numbers = list(_NUMBER.finditer(masked(text)))
    for found in numbers if len(numbers) <= MAX_NUMBERS else ():
        number, unit = found["number"], found["unit"].strip()
        previous = ["", *text[: found.start()].split()][-1]
        follows_noun = previous and is_noun(previous) and not verb_forms(previous) - {"VB", "VBP"}
        in_range = re.match(r" (to|or|and|[-±]) \d", text[found.end("number") :])
        is_measured = re.match(r"% (more|less|\w+er)\b", text[found.end("number") :])
        is_label = previous.isalpha() and previous.isupper() and len(previous) > 1
        if (
            is_measured
            or is_label
            or in_range
            or re.search(r"\d,? (to|or|and|[-±]) $", text[: found.start()])
        ):
            continue
        if re.fullmatch(r"(1[1-9]|20)\d\d", number) and not found["currency"]:
            form = "year" if previous.lower() in {"in", "since", *word_class("months")} else ""
        elif ":" in number and previous in ("at", "until", "by", "from"):
            form = "time"
        elif found["currency"] or unit.startswith(("%", "°")):
            form = found["currency"] or unit
        elif number.isalpha():
            is_count = previous in word_class("counting_verbs") and unit and is_plural(unit)
            is_count = is_count and stem(unit) not in _VAGUE
            form = "count" if is_count else ""
        elif unit and not unit.istitle() and is_noun(unit) and (is_plural(unit) or len(unit) < 4):
            form = (
                ""
                if follows_noun
                and (previous.istitle() and (text.index(previous) or "VBZ" in verb_forms(unit)))
                else unit
            )
        else:
            form = "value" if previous == "is" and found.end() == len(text) else ""
        if form and not text.startswith("There "):
            yield _gap(fact, Kind.NUMBER, form, text, found.span("number"))


def _contrasts(fact: Fact, text: str) -> Iterator[Gap]:
    """A word on which the sense turns: an order in time, a comparison, or what a thing is."""
    prose = masked(text)
    for found in re.finditer(r"(?<=\s)(\S+) (?=([a-z]+)\b(?![-/])( than)?)", prose):
        previous, word, following = found.groups()
        if word not in OPPOSITES or OPPOSITES[word] in prose.lower():
            continue
        if word in word_class("prepositions"):
            turns = _orders_events(prose[: found.end()], text[found.end(2) + 1 :])
        else:
            is_verb = "VBZ" in verb_forms(word) and not is_plural(previous) and is_noun(previous)
            is_compared = following == " than" and not re.search(r"than \w+(ed|ary|al)\b", prose)
            is_stated = previous in word_class("copulas") and found.end(2) == len(prose)
            is_simple = subject_of(text) and not re.search(r"[,;]|\b(which|that)\b", prose)
            turns = bool(is_simple) and (is_compared or is_stated or is_verb)
        if turns:
            yield _gap(fact, Kind.CONTRAST, word, text, found.span(2))


def _orders_events(first: str, second: str) -> bool:
    """Whether "before" or "after" between the two states a rule."""
    is_rule = re.search(r"\b(is|are|must be|should be) \S+ed\b", first) and " and " not in first
    return bool(is_rule and (subject_of(second) or re.match(r"you |\w+ing ", second)))
