"""What a site generator or an editor takes out before the text is read as Markdown.

Comments and template tags may start anywhere and span paragraphs, so no rule of the parser could
find them. Lines keep their numbers.
"""

import re
from functools import cache

from howcome.explainer.authoring.outline import Place, Problems
from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.markdown.dialects import Dialect

_VAULT_COMMENT = r"| (?<![\d%]) %% .*? %%"
_PATTERN = r"""
      (?P<code> ^[ \t>]* (?:[-*+]\ |\d+\.\ )? (?P<fence>`{3,}(?=[^`\n]*$)|~{3,})
                .*? (?: ^[ \t>]* (?P=fence)[`~]*[ \t]*$ | \Z )
        | (?<![`\\]) (?P<ticks>`+) (?!`)  # a code span, which ends with its paragraph
          (?: [^\n] | \n (?! [ \t>]* (?: \n | (?:[-*+]|\d+[.)]|\#+)\  | ``` | ~~~ ) ) ){1,1000}?
          (?<!`) (?P=ticks) (?!`)
        | (?<=\n\n) (?:\ {4}|\t) (?![ \t]*(?:[-*+]\ |\d+\.\ |```|~~~)) [^\n]* (?:%%|\{%) [^\n]* )
    | (?P<comment> (?<!\\) <!-- (?:(?!<!--).)*? --> VAULT_COMMENT )
    | (?P<unclosed> (?<!\\) <!-- )
    | (?P<mdx_comment> \{/\* [^{}]*? \*/\} )
    | (?P<liquid_comment> \{%-?\ *comment\ *-?%\}
                          (?:(?!\{%-?\ *comment).)*? \{%-?\ *endcomment\ *-?%\} )
    | (?P<listing> (?:\{%-?|\{\{[<%]) \ * (?P<end>end|/)? highlight \ * (?P<language>\w*)
                   [^{}\n]* \}\}? (?=[ \t]*$) )
    | (?P<figure> \{\{[<%] \ * figure \  [^{}]* \}\} )
    | (?P<tag> \{\{[<%] (?:[^{}]|\{[^{}]*\})* [>%]\}\}
        | \{%-?\ *[a-z] (?:[^{}]|\{\{[^{}]*\}\})* %\}
        | \{\{ \ * (?: (?:site|page)\. | \#\w | [^{}|\n]*\|\ *\w+_url ) [^{}\n]* \}\} )
    | (?P<foreign> (?<!\S) %% (?: \w [^\n%]* (?<!\s) %% | $ ) )
"""
_LINE_END = re.compile(r"[ \t]*(?:\n|\Z)")
_NEIGHBOUR = 80  # the characters before a tag that are looked at


@cache
def _pattern(*, is_vault: bool) -> re.Pattern[str]:
    pattern = _PATTERN.replace("VAULT_COMMENT", _VAULT_COMMENT if is_vault else "")
    return re.compile(pattern, re.VERBOSE | re.DOTALL | re.MULTILINE)


def without_templates(text: str, dialect: Dialect, ledger: Ledger, findings: Problems) -> str:
    """Remove comments (HTML, Obsidian, MDX, Liquid) and the tags of Hugo, Jekyll and mdBook."""
    warned: set[str] = set()

    def warn_once(found: re.Match[str], problem: str) -> None:
        if problem not in warned:
            warned.add(problem)
            findings.warn(Place(text.count("\n", 0, found.start()) + 1), problem)

    def replacement(found: re.Match[str]) -> str:
        markup = found[0]
        if found["unclosed"]:
            warn_once(found, "this '<!--' is never closed, so it is read as text")
            return f"\\{markup}"
        if found["foreign"]:
            warn_once(found, "'%%' marks a comment only in an Obsidian vault; here it is text")
        if found["code"] or found["foreign"] or not _counts(found, dialect):
            return markup
        is_comment = found["comment"] or found["mdx_comment"] or found["liquid_comment"]
        ledger.leave_out(Rule.COMMENTS if is_comment else Rule.MARKUP, markup)
        return _kept(found) + "\n" * markup.count("\n")

    return _pattern(is_vault=dialect.is_vault).sub(replacement, text)


def without_code(text: str) -> str:
    """Remove the code from a Markdown text."""
    return _pattern(is_vault=False).sub(lambda found: "" if found["code"] else found[0], text)


def attribute(name: str, markup: str) -> str:
    """The value in `name="value"`, which HTML also allows without quotes."""
    found = re.search(rf"""(?<![\w.]){name}=(?:"([^"]*)"|'([^']*)'|([^\s"'`<>{{}}]+))""", markup)
    return " ".join((found[1] or found[2] or found[3] or "").split()) if found else ""


def _counts(found: re.Match[str], dialect: Dialect) -> bool:
    """Outside its dialect, a tag within a sentence is something that the sentence speaks of."""
    if found["comment"] or (dialect.is_mdx if found["mdx_comment"] else dialect.is_site):
        return True
    before = found.string[max(0, found.start() - _NEIGHBOUR) : found.start()].rpartition("\n")[2]
    is_alone = not before.strip(" \t>") and _LINE_END.match(found.string, found.end())
    return bool(is_alone) or before.endswith(("](", "]: ", '="'))


def _kept(found: re.Match[str]) -> str:
    if found["listing"]:
        return "```" if found["end"] else f"```{found['language']}"
    if found["figure"]:
        description = attribute("alt", found[0]) or attribute("caption", found[0])
        return f"![{description}](<{attribute('src', found[0])}>)"
    return ""
