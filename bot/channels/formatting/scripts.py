"""Powers, indices and accents in plain Unicode."""

import re
import unicodedata

_SIGNS = "0123456789+\N{MINUS SIGN}=()"
# Primes, stars and degrees are raised as they are.
_RAISED = "\N{PRIME}″‴†"
_SUPERSCRIPTS = dict(
    zip(
        f"{_SIGNS}abcdefghijklmnoprstuvwxyzHT⊤∘\N{ASTERISK OPERATOR}{_RAISED}",  # noqa: RUF001
        f"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴴᵀᵀ°*{_RAISED}",
        strict=True,
    )
)
_SUBSCRIPTS = dict(
    zip(f"{_SIGNS}aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_LINE = "\N{COMBINING LOW LINE}"  # MathML's sign for a line above, too
_COMBINING = {
    _LINE: "\N{COMBINING OVERLINE}",
    "\N{MODIFIER LETTER CIRCUMFLEX ACCENT}": "\N{COMBINING CIRCUMFLEX ACCENT}",
    "\N{CARON}": "\N{COMBINING CARON}",
    "\N{GRAVE ACCENT}": "\N{COMBINING GRAVE ACCENT}",
    "\N{RIGHTWARDS ARROW}": "\N{COMBINING RIGHT ARROW ABOVE}",
}
_SPACING = {
    _LINE: "\N{OVERLINE}",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "\N{MODIFIER LETTER CIRCUMFLEX ACCENT}",
    "\N{COMBINING RIGHT ARROW ABOVE}": "\N{RIGHTWARDS ARROW}",
    "\N{COMBINING TILDE}": "\N{SMALL TILDE}",
}

END_OF_SCRIPT = "\N{ZERO WIDTH SPACE}"
"""Follows a script of full size, which a space must part from the next factor: `x_b y`."""
SUPERSCRIPT_SIGNS = "".join(_SUPERSCRIPTS.values())
SCRIPT_SIGNS = SUPERSCRIPT_SIGNS + "".join(_SUBSCRIPTS.values())


def scripted(base: str, below: str, above: str) -> str:
    """With `_` and `^` where Unicode lacks a small sign."""
    index = _small(below, _SUBSCRIPTS) or _marked("_", below)
    power = (not index.startswith("_") and _small(above, _SUPERSCRIPTS)) or _marked("^", above)
    is_marked = index.startswith("_") or power.startswith("^")
    return base + index + power + END_OF_SCRIPT * is_marked


def accented(base: str, accent: str, *, is_below: bool) -> str:
    """An accent over several signs follows their brackets, since `(AB)‾` is not `A̅B̅`."""
    if accent == _LINE and is_below:
        return "".join(sign + _LINE for sign in base)
    if len(base) > 1:
        return f"({base}){_SPACING.get(accent, accent)}"
    # Most spacing accents decompose into a space and their combining form.
    return base + _COMBINING.get(accent, unicodedata.normalize("NFKD", accent).strip())


def _small(text: str, signs: dict[str, str]) -> str:
    return "".join(map(signs.__getitem__, text)) if set(text) <= signs.keys() else ""


def _marked(mark: str, text: str) -> str:
    if not text:
        return ""
    return mark + text if re.fullmatch(r".|[0-9]+", text) else f"{mark}({text})"
