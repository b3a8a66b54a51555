"""An answer that is code or a formula: every symbol counts, and no typo is forgiven."""

import re
from itertools import dropwhile, groupby

from howcome.explainer.language.words import (
    FUNCTION_WORDS,
    is_negated,
    without_opening,
    word_class,
    words,
)
from howcome.explainer.questions.answers import formulas
from howcome.explainer.questions.answers.judgement import Judgement, right_if
from howcome.explainer.questions.answers.replies import admits_ignorance, said
from howcome.explainer.questions.answers.spelling import is_near
from howcome.explainer.topic import Question

MAX_PARTS = 12  # between spaces
MAX_OTHER_WORDS = 2  # in a reply that is plainly something else

_MARKED = re.compile(r"(`{1,3})(?:\w*\n)?([^`]+)\1|\$\$?([^$]+)\$\$?")
_SYMBOLS = re.compile(
    r"[+#*=<>^_|&~\\{}\[\]@√π²³≤≥≠\u2212\u00d7]|(^|\s)[-.!$/]+\w|\b\w - \w\b|\w\(|\w/|\d:\d"
    r"|[a-z]\.[a-z]{2}|^[^\w\s?.]+$"
)
_SENTENCE = re.compile(r"[A-Z][a-z]* (\S+ ){3,}\S*[^\s.]\.")
_TIME = re.compile(r"\d\d?:\d\d")
_TOKEN = re.compile(r"(?<!\S)--?[a-zA-Z][\w-]*|\d+:\d+|[\w./]+|\S")
_AROUND = FUNCTION_WORDS - {"a", "or"} | word_class("answering") | word_class("code_nouns")
_PLAIN: dict[int, int | str] = {
    **str.maketrans("\u2212\u00d7\u00b7÷\u2018\u2019“”'₀₁₂₃₄₅₆₇₈₉", '-**/"""""0123456789'),
    **str.maketrans({"²": "^2", "³": "^3", "≤": "<=", "≥": ">=", "≠": "!="}),
}
_SPOKEN = {
    "plus": "+",
    "minus": "-",
    "times": "*",
    "over": "/",
    "equals": "=",
    "squared": "^2",
    "cubed": "^3",
    "sharp": "#",
}


def is_notation(text: str) -> bool:
    """Tell whether a text is code, a formula or another notation."""
    if _MARKED.fullmatch(text.strip()):
        return True
    parts = text.split()
    is_prose = sum(len(part) > 1 and part in FUNCTION_WORDS for part in parts) > 1
    is_prose |= _SENTENCE.fullmatch(text) is not None
    return len(parts) <= MAX_PARTS and not is_prose and _SYMBOLS.search(text) is not None


def judge(question: Question, text: str) -> Judgement | None:
    """Other code is wrong, unless it may be another way to write the answer."""
    right = [question.answer, *question.also_right]
    wrong = [*question.distractors, *question.also_wrong]
    stated = [key for key in right + wrong if _states(text, key, question.prompt)]
    if stated:
        return right_if(max(stated, key=len) in right)
    is_time_in_words = _TIME.fullmatch(question.answer) and ":" not in text
    if is_time_in_words or any(_resembles(text, key) for key in right):
        return Judgement.UNSURE
    is_short = len(said(text)) <= MAX_OTHER_WORDS + len(words(question.answer))
    is_attempt = is_notation(text) or (is_short and FUNCTION_WORDS.isdisjoint(said(text)[:1]))
    is_attempt &= not admits_ignorance(question, text)
    return Judgement.WRONG if is_attempt else None


def is_identical(text: str, key: str) -> bool:
    """Tell whether a text is the key, but for its marks and its spacing at the ends."""
    return bool(text.strip()) and _bare(text) == _bare(key)


def is_same(text: str, key: str) -> bool:
    """But for spacing, quotes and the order of a command's options."""
    ours, theirs = _tokens(text), _tokens(key)
    if _MARKED.fullmatch(key) and not key.isupper():
        return ours == theirs
    return _folded(ours) == _folded(theirs)


def _states(text: str, key: str, prompt: str) -> bool:
    tokens = without_opening(text, "hedges").rstrip(".? ").split()
    unhedged = (
        at for at in range(1, len(tokens)) if not without_opening(" ".join(tokens[at:]), "hedges")
    )
    tokens = " ".join(tokens[: next(unhedged, None)]).rstrip(",").split()
    tokens = list(dropwhile(_is_around, tokens))
    core = " ".join(reversed(list(dropwhile(_AROUND.__contains__, reversed(tokens)))))
    spoken = " ".join(_SPOKEN.get(it, it) for it in core.replace("divided by", "over").split())
    if any(is_same(form, key) for form in (text, core, spoken)):
        return True
    program, _, option = core.partition(" ")
    if key.startswith("`-") and program.isalpha() and not is_negated([program]):
        return is_same(option, key)  # as it is typed after its program
    # "Expand (x+1)^2" is not answered by "(x+1)^2".
    is_echo = "".join(_bare(core).split()) in "".join(_bare(prompt).split())
    return not is_echo and bool(formulas.are_equal(_bare(spoken), _bare(key)))


def _is_around(token: str) -> bool:
    return token.lower().rstrip(":,").removesuffix("'s") in _AROUND


def _resembles(text: str, key: str) -> bool:
    """Whether it is the key with more or less to it, in another case, or with a slip in a name."""
    if (is_equal := formulas.are_equal(_bare(text), _bare(key))) is not None:
        return is_equal
    ours, theirs = set(_folded(_tokens(text))), set(_folded(_tokens(key)))
    extra, lacking = ours - theirs, theirs - ours
    if not (extra and lacking):
        return any(len(token) > 1 for token in extra | lacking) or ours == theirs
    return not is_negated(words(text)) and all(
        any(_may_stand_for(token, other) for other in extra) for token in lacking
    )


def _may_stand_for(meant: str, typed: str) -> bool:
    if meant.startswith("-"):  # as "--force" does for "-f"
        is_one_long = meant.startswith("--") != typed.startswith("--")
        return is_one_long and meant.lstrip("-")[:1] == typed.lstrip("-")[:1]
    return not meant[0].isdigit() and is_near(typed, meant)


def _bare(text: str) -> str:
    unmarked = _MARKED.sub(lambda found: found[2] or found[3], text)
    return re.sub(
        r"^\$ |\b0(?=\d:\d\d)|(\(\)|;|(?<=\w)[:=])$", "", unmarked.translate(_PLAIN).strip()
    )


def _tokens(text: str) -> list[str]:
    tokens: list[str] = []
    runs = groupby(
        _TOKEN.findall(_bare(text)), key=lambda token: token[0] == "-" and len(token) > 1
    )
    for are_options, run in runs:
        tokens += (
            sorted(option for token in run for option in _options(token)) if are_options else run
        )
    return tokens


def _options(token: str) -> list[str]:
    """Short ones can be run together, as in "-la"."""
    is_run = token[1:].isalnum() and len(token) in (3, 4)
    return [f"-{letter}" for letter in token[1:]] if is_run else [token]


def _folded(tokens: list[str]) -> list[str]:
    return [token if token.startswith("-") else token.casefold() for token in tokens]
