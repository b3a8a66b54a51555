"""Finds the code that a sentence explains: a command, a function, an option or a file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from howcome.explainer.key_points.prose import CODE, masked, stems
from howcome.explainer.key_points.rules import is_general, is_order
from howcome.explainer.language.dictionary import verb_forms
from howcome.explainer.language.words import any_of, stem, word_class

MAX_CHARACTERS = 40
MIN_PURPOSE_WORDS = 2

_NOUN = rf"(?:(?:{any_of('code_nouns')})s?)"
_NAME = re.compile(
    r"(?!\d)[\w.~/$@:+-]*[^\W\d_][\w./:+-]*(?: [a-z][a-z-]+| --?[a-zA-Z][\w-]*){0,3}"
)
_PLACEHOLDER = re.compile(r"\b(?:my|your)[\w-]{3}|\b(?:foo|bar|baz|example)|^\W*\w\d?$|://|\w@\w")
_SUBJECT = re.compile(r"(?:(?:The|An?) (?:[\w-]+ ){0,2})?[\"\u2018\u201c]?")
_PREDICATE = re.compile(
    rf"[\"\u2019\u201d]?(?: \([^()]*\))?(?: {_NOUN})?,?(?::| [\u2013\u2014-]| (?:\w+ly )?"
    r"(?P<verb>(?:can|may) be used"
    r"|(?:is|are) (?:used|an?|the)|will \w+|\w+)) "
)
_LABEL = re.compile(r"`[^`]+`(?: \([^()]*\))?: ")
_MEANS = re.compile(
    rf"\b(?:{any_of('invoking')}|{_NOUN} is|with(?= the $))(?: (?:the|an?)(?: \w+)?)?"
    rf"(?: {_NOUN})?:? [\"\u2018\u201c]?$",
    re.IGNORECASE,
)
_PURPOSE = re.compile(r"^To |\bto [a-z]+ |\b(?:can|may) (?:be )?\w+|^If you ")
_FRAMING = frozenset(map(stem, word_class("framing") | word_class("code_nouns")))


@dataclass(frozen=True)
class Command:
    """`start` and `end` are the place of the code, with its backticks and any arguments.

    Unless it `is_explained`, the sentence only calls it by its kind, as in "the `--text` flag".
    """

    start: int
    end: int
    name: str
    is_subject: bool
    is_explained: bool


def explained_command(sentence: str) -> Command | None:
    """Find the code that is the subject of a sentence, or the means to the end that it names."""
    prose = masked(sentence)
    if (
        "`" not in sentence
        or re.search(r"\b(?:could|for example, using)\b", prose)
        or not (is_general(sentence) or _LABEL.match(sentence))
        or len(stems(prose) - _FRAMING) < MIN_PURPOSE_WORDS
    ):
        return None
    return max(_commands(sentence), key=lambda command: command.is_explained, default=None)


def _commands(sentence: str) -> Iterator[Command]:
    prose = masked(sentence)
    for code in CODE.finditer(sentence):
        before, after = prose[: code.start()], prose[code.end() :]
        name = name_of(code[0])
        is_one_of_several = re.match(r"\W?,? (?:(?:and|or) )?[^\w(]?¤|.*\brespectively", after)
        is_listed_option = name.startswith("-") and not before and after[1:2].islower()
        is_subject = (is_listed_option or _is_subject(before, after)) and not re.search(
            "<-| = ", code[0]
        )
        is_explained = is_subject or _is_means(before, sentence) or _is_offered(before, after)
        is_instance = "..." in code[0] or (name.isalpha() and after.startswith(" directory"))
        is_introduced = is_explained or _is_called_by_kind(before, after)
        if name and is_introduced and not (is_one_of_several or is_instance):
            yield Command(code.start(), code.end(), name, is_subject, is_explained)


def name_of(code: str) -> str:
    """Reduce code to the name that it is known by: "sort()" for `y <- sort(x)`. May be empty."""
    bare = re.sub(r"^[\w.]+ ?(?:<-|=) ?(?=[\w.]+\()", "", code.strip("`"))
    name = _NAME.match(bare)
    if not name or len(name[0]) > MAX_CHARACTERS:
        return ""
    rest = bare[name.end() :]
    is_call = rest.startswith("(") and rest.endswith(")")
    if _PLACEHOLDER.search(name[0] + "()" * is_call):
        return ""
    if is_call:
        return f"{name[0]}()"
    is_whole = rest in ("", "=") or (re.match(r" [\w<\"'./~-]", rest) and "<-" not in rest)
    return name[0] if is_whole else ""


def shape_of(name: str) -> str:
    """Tell what a name looks like. Only names of one shape can stand in for each other."""
    shapes = {
        "option": r"--?\w.*",
        "file": r"\S*/\S*|\.\w+|\S+\.(?:txt|md|py|c|h|conf|cfg|ya?ml|json|html|csv|sh|in)",
        "constant": r"\$?[A-Z][A-Z_ \d]+",
        "command": r".* .*",
    }
    return next((shape for shape, form in shapes.items() if re.fullmatch(form, name)), "name")


def _is_subject(before: str, after: str) -> bool:
    predicate = _PREDICATE.match(after)
    if not (predicate and _SUBJECT.fullmatch(before)):
        return False
    verb = predicate["verb"]
    if verb is None or " " in verb:
        return True
    return "VBZ" in verb_forms(verb) and verb not in word_class("auxiliaries")


def _is_offered(before: str, after: str) -> bool:
    """As in "there is a function `sort` to order a list", or "the function to do so is `sort`"."""
    is_named = re.search(rf"\b{_NOUN},? $", before)
    has_purpose = re.match(r",? (?:to [a-z]+|for \w+ing|which \w+s) ", after)
    return bool(is_named and has_purpose) or bool(
        re.search(rf"\b{_NOUN} (?:to|for) [^,]+ is $", before)
    )


def _is_called_by_kind(before: str, after: str) -> bool:
    is_named = re.search(rf"\b{_NOUN} (?:called|named) $", before)
    has_kind = re.match(rf"(?: \([^()]*\))? {_NOUN}\b(?! of (?!(?:the )?¤))", after)
    return bool(is_named or (has_kind and before.endswith(" the ")))


def _is_means(before: str, sentence: str) -> bool:
    is_denied = re.search(r"(?:\bnot|n['\u2019]t|\bnever|instead of|rather than) ", before)
    has_purpose = _PURPOSE.search(masked(sentence)) or is_order(sentence)
    return bool(_MEANS.search(before) and has_purpose) and not is_denied
