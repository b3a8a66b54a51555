"""The prose of a fact as plain sentences, and their words."""

import re
from functools import lru_cache

from howcome.explainer.language.dictionary import lemmas
from howcome.explainer.language.sentences import sentences
from howcome.explainer.language.words import FUNCTION_WORDS, NEGATIONS, stem, word_class

MAX_COMMAND_CHARACTERS = 60  # of a listing of one line that is read as part of its sentence

CODE = re.compile(r"`[^`\n]+`")
TOKEN = re.compile(r"`[^`\n]+`|\$[^\s$][^$]*\$(?<!\s\$)|\w+(?:[-'\u2019/]\w+)*|\S")
CLOSED_WORDS = FUNCTION_WORDS.union(
    NEGATIONS, *map(word_class, ("prepositions", "conjunctions", "quantifiers", "adverbs"))
)

_LISTING = re.compile(r"^ *(```+|~~~+|\$\$)[^\n]*\n(.*?)\n *\1 *$\n? *", re.DOTALL | re.MULTILINE)
_PROMPT = re.compile(r"^\s*(?:\w*[$>]|>>>|#) ")
_MARKER = re.compile(r"^\s*(?:[-*+]|\d+[.)]) ")
_LINK = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|\[([^\[\]]*)\]\([^()]*\)")
# A PDF sets a placeholder within code in another font, and often puts quotes around code.
_AROUND_CODE = re.compile(r"(?<=[(=,])`([\w.]+)`(?=[),])|\u2018(`[^`]+`)\u2019")
_CITATION = re.compile(
    r" ?\((?:[^()]*[A-Za-z.],? )?(?:1[5-9]|20)\d\d[a-z]?(?:[,;/][^()]*)?\)"
    r"|(?<![\w\[\]]) ?\[\d[\d, ]*\]"
    r"| ?\((?:see |as shown in )?(?:Fig(?:ure|\.)|Table|Exhibit|Chapter|Section|\[link\])[^()]*\)"
)


@lru_cache(maxsize=2**13)
def plain_sentences(text: str) -> tuple[str, ...]:
    """Split a fact into sentences, and leave out tables, listings, citations and addresses.

    A short listing of one line stays, as code within the sentence that leads up to it.
    """
    text = _AROUND_CODE.sub(lambda found: found[1] or found[2], text)
    lines = _LISTING.sub(_inline, text).replace("\n\0", " ").replace("\0", "").splitlines()
    prose = [_MARKER.sub("", line) for line in lines if not line.lstrip().startswith("|")]
    cleaned = (_CITATION.sub("", _LINK.sub(r"\1", line)).strip() for line in prose)
    return tuple(sentence for line in cleaned for sentence in sentences(line))


def _inline(listing: re.Match[str]) -> str:
    """A null character marks a line that goes on from the one before."""
    command = _PROMPT.sub("", listing[2]).strip()
    is_short = len(command) <= MAX_COMMAND_CHARACTERS and not re.search("[\n`]", command)
    if listing[1] == "$$" or not (command and is_short):
        return ""
    goes_on = re.match(r"[a-z(]", listing.string[listing.end() : listing.end() + 1])
    return f"\0`{command}`" + (" " if goes_on else "\n")


@lru_cache(maxsize=2**14)
def stems(text: str) -> frozenset[str]:
    """Find the stems of the words that carry meaning, also within a name such as `readLines`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()
    found = re.findall(r"\d+(?:[.,:]\d+)*|[^\W\d_]{2,}", spaced)
    return frozenset(stem(word) for word in found if word not in CLOSED_WORDS)


def masked(text: str) -> str:
    """Blot out the code in a text, and leave all else in its place."""
    return CODE.sub(lambda code: "¤" * len(code[0]), text)


@lru_cache(maxsize=2**16)
def tag(token: str) -> str:
    """Tell what kind of word a token can be, from the dictionary alone.

    A function word or a mark stands for itself. Otherwise the tag lists the parts of speech with
    the ending, as "NOUN/VERB-s" does for "states", or is CODE, NUMBER or UNKNOWN.
    """
    word = token.lower()
    if len(token) > 1 and token[0] in "`$":
        return "CODE"
    if (word in CLOSED_WORDS and not (token.isupper() and token[1:])) or not word[0].isalnum():
        return word
    if not any(map(str.isalpha, word)):
        return "NUMBER"
    if word.endswith(("'s", "\u2019s")):
        return "OWNER"
    last = word.rpartition("-")[2]
    parts = lemmas(last)
    ending = re.search(r"(ing|ed|ly|(?<![sui])s)$", last)
    return ("/".join(sorted(parts)) or "UNKNOWN") + (f"-{ending[0]}" if ending else "")


def is_nominal(token: str) -> bool:
    """Tell whether a token may stand in a noun phrase, after the article."""
    return re.search(r"NOUN|ADJ|OWNER|UNKNOWN(?!-ly)|-ed|-ing", tag(token)) is not None


def uncapitalised(phrase: str) -> str:
    """Lower the capital with which a phrase began its sentence, unless it looks like a name."""
    first, *others = phrase.split()
    is_closed = first.lower() in CLOSED_WORDS
    is_name = (any(map(str.istitle, others)) and not is_closed) or first[1:] != first[1:].lower()
    is_common = is_closed or lemmas(first.partition("-")[0])
    return phrase[0].lower() + phrase[1:] if is_common and not is_name else phrase


def may_be_latin_plural(noun: str) -> bool:
    """Tell whether a noun that the dictionary lacks ends as "mitochondria" does."""
    return tag(noun) == "UNKNOWN" and noun.endswith(("a", "i", "ae"))


def is_verb(token: str) -> bool:
    """Tell whether a token may be a verb."""
    return "VERB" in tag(token) or token.lower() in word_class("auxiliaries")
