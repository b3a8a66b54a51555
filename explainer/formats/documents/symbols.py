"""Text in fonts that show signs in the places of letters."""

import re
import unicodedata

_SYMBOL = dict(
    zip(
        [
            *range(0x41, 0x5B),
            *range(0x61, 0x7B),
            *b'"$-@^',
            *range(0xA2, 0xBD),
            *range(0xC6, 0xD0),
        ],
        "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖαβχδεφγηιϕκλμνοπθρστυϖωξψζ∀∃−≅⊥"  # noqa: RUF001
        "′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…∅∩∪⊃⊇⊄⊂⊆∈∉",  # noqa: RUF001
        strict=True,
    )
) | dict(zip(b"\xd0\xd1\xd5\xd6\xd7\xd8\xd9\xda\xdb\xde\xe5\xf2", "∠∇∏√⋅¬∧∨⇔⇒∑∫", strict=True))  # noqa: RUF001
_WINGDINGS = dict(zip(b"\xdf\xe0\xe7\xe8\xfb\xfc", "←→←→✗✓", strict=True))
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_PRIVATE = re.compile("[\uf020-\uf0ff]")  # where Office keeps the codes of such fonts


def symbol_text(text: str, font: str, sign_font: str = "") -> str:
    """The Unicode for text in a font. An ornament that is not known becomes a bullet."""
    text = text.translate(_LIGATURES)
    if font.lower() == "symbol":
        text = text.translate(_SYMBOL)
    return _PRIVATE.sub(
        lambda sign: _shown(ord(sign[0]) & 0xFF, (sign_font or font).lower()), text
    )


def _shown(code: int, font: str) -> str:
    if "symbol" in font and "opensymbol" not in font:
        return _SYMBOL.get(code, chr(code))
    return _WINGDINGS.get(code, "•")
