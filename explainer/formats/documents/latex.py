"""The pieces of LaTeX that Office's equations and MathML both become."""

import re
import unicodedata
from collections.abc import Iterable

_COMMANDS = dict(
    zip(
        "∑∏∫∬∮⋃⋂∞∂∇±∓×÷·⋅≤≥≠≈≡∼∝→←↔⇒⇔∈∉⊂⊆∪∩∀∃¬∧∨…⋯∅⟨⟩‖⌊⌋⌈⌉λΛ\\",  # noqa: RUF001
        """sum prod int iint oint bigcup bigcap infty partial nabla pm mp times div cdot cdot leq
        geq neq approx equiv sim propto to leftarrow leftrightarrow Rightarrow Leftrightarrow in
        notin subset subseteq cup cap forall exists neg land lor ldots cdots emptyset langle rangle
        Vert lfloor rfloor lceil rceil lambda Lambda backslash""".split(),  # noqa: SIM905
        strict=True,
    )
)
_GREEK = "αβγδεζηθικμνξπρστυφχψωΓΔΘΞΠΣΦΨΩ"
_COMMANDS |= {
    letter: str.title(name) if letter.isupper() else name
    for letter in _GREEK
    for name in [unicodedata.name(letter).split()[-1].lower()]
}
_SPELLED = str.maketrans(
    {symbol: f"\\{name} " for symbol, name in _COMMANDS.items()}
    | {sign: f"\\{sign}" for sign in "{}%#$&_"}
    | {"\N{MINUS SIGN}": "-", "\N{PRIME}": "'"}
    | dict.fromkeys("\u2061\u2062\u2063\u2064\u200b", "")  # operators that are not shown
)
_FUNCTION = re.compile(r"(arc)?(sin|cos|tan)h?|cot|sec|csc|exp|log|ln|lim|min|max|sup|inf|det|gcd")
_ACCENTS = {
    sign: name
    for name, signs in {
        "hat": "^\u02c6\u0302",
        "tilde": "~\u02dc\u0303",
        "overline": "\xaf\u203e\u0304\u0305",
        "underline": "_\u0332",
        "vec": "\u2192\u20d7",
        "dot": "\u02d9\u0307",
        "ddot": "\xa8\u0308",
        "overbrace": "\u23de",
        "underbrace": "\u23df",
    }.items()
    for sign in signs
}


def symbols(text: str) -> str:
    """Write the letters and signs of a formula in LaTeX."""
    # PowerPoint writes each variable as a letter of Unicode's italic alphabet.
    letters = (unicodedata.normalize("NFKC", c) if _is_italic(c) else c for c in text)
    text = "".join(letters)
    return f"\\{text} " if _FUNCTION.fullmatch(text) else text.translate(_SPELLED)


def words(text: str) -> str:
    """Write ordinary text so that it can stand within a formula."""
    return (
        command("text", re.sub(r"[{}%#$&_]", r"\\\g<0>", text.replace("\\", ""))) if text else ""
    )


def command(name: str, *arguments: str) -> str:
    """Write a LaTeX command with its arguments in braces."""
    return f"\\{name}" + "".join(f"{{{argument.strip()}}}" for argument in arguments)


def root(radicand: str, degree: str = "") -> str:
    """Write a root, which is a square root unless it has a degree."""
    return command(f"sqrt[{degree.strip()}]" if degree.strip() else "sqrt", radicand)


def scripted(base: str, below: str = "", above: str = "") -> str:
    """Write a base with its subscript and superscript."""
    base, below, above = base.strip(), below.strip(), above.strip()
    if not base or base.endswith("}"):
        base = f"{{{base}}}"
    return base + (f"_{{{below}}}" if below else "") + (f"^{{{above}}}" if above else "")


def accented(base: str, sign: str) -> str:
    """The base with a sign over or under it, or nothing if that sign is no accent."""
    return command(_ACCENTS[sign], base) if sign in _ACCENTS else ""


def delimited(content: str, opening: str, closing: str) -> str:
    """Put brackets around the content that grow with its height."""
    return f"\\left{symbols(opening) or '.'}{content}\\right{symbols(closing) or '.'}"


def matrix(rows: Iterable[Iterable[str]]) -> str:
    """Write rows of cells as a matrix without brackets."""
    return r"\begin{matrix}" + r" \\ ".join(map(" & ".join, rows)) + r"\end{matrix}"


def _is_italic(letter: str) -> bool:
    return unicodedata.name(letter, "").startswith(("MATHEMATICAL ITALIC", "PLANCK CONSTANT"))
