"""Office's equations (OMML, ECMA-376 part 1, section 22.1) as LaTeX."""

from lxml.etree import _Element as Element

from howcome.explainer.formats.documents import latex
from howcome.explainer.formats.documents.blocks import Kind, Span
from howcome.explainer.formats.documents.office.package import name_of

_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"


def equation(element: Element) -> list[Span]:
    """An `oMath` within a line, or an `oMathPara` of formulas that have lines of their own."""
    if name_of(element) == "oMath":
        return [Span(_latex(element).strip(), Kind.FORMULA)]
    formulas = [
        Span(_latex(formula), Kind.DISPLAY_FORMULA) for formula in element.iter(f"{_MATH}oMath")
    ]
    return [span for formula in formulas for span in (formula, Span(" "))]


def _latex(element: Element) -> str:
    def parts(name: str) -> list[str]:
        return [_latex(child) for child in element.iterchildren(_MATH + name)]

    def part(name: str) -> str:
        return "".join(parts(name))

    def setting(name: str, default: str) -> str:
        found = element.find(f"{_MATH}{name_of(element)}Pr/{_MATH}{name}")
        return default if found is None else found.get(f"{_MATH}val", "")

    match name_of(element):
        case "r":
            text = "".join(run.text or "" for run in element.iterchildren("{*}t"))
            is_prose = element.find(f"{_MATH}rPr/{_MATH}nor") is not None
            return latex.words(text) if is_prose else latex.symbols(text)
        case "f" if setting("type", "bar") == "noBar":
            return latex.matrix([parts("num"), parts("den")])
        case "f":
            return latex.command("frac", part("num"), part("den"))
        case "sSub" | "sSup" | "sSubSup":
            return latex.scripted(part("e"), part("sub"), part("sup"))
        case "sPre":
            return latex.scripted("", part("sub"), part("sup")) + part("e")
        case "rad":
            return latex.root(part("e"), part("deg"))
        case "nary":
            operator = latex.symbols(setting("chr", "∫"))
            return f"{latex.scripted(operator, part('sub'), part('sup'))} {part('e')}"
        case "d":
            content = latex.symbols(setting("sepChr", "|")).join(parts("e"))
            return latex.delimited(content, setting("begChr", "("), setting("endChr", ")"))
        case "limLow":
            return latex.scripted(part("e"), below=part("lim"))
        case "limUpp":
            return latex.command("overset", part("lim"), part("e"))
        case "acc" | "groupChr" as name:
            base, sign = part("e"), setting("chr", "^" if name == "acc" else "\u23df")
            return latex.accented(base, sign) or latex.command(
                "overset", latex.symbols(sign), base
            )
        case "bar":
            is_over = setting("pos", "bot") == "top"
            return latex.command("overline" if is_over else "underline", part("e"))
        case "m":
            rows = element.iterchildren(f"{_MATH}mr")
            return latex.matrix(map(_latex, row.iterchildren(f"{_MATH}e")) for row in rows)
        case "eqArr":
            return latex.matrix([row.replace("\\&", "")] for row in parts("e"))
        case "del" | "moveFrom":
            return ""
        case _:
            return "".join(map(_latex, element))
