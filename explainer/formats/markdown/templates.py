"""What a site generator or an editor takes out before the text is read as Markdown.

Comments and template tags may start anywhere and span paragraphs, so no rule of the parser could
find them. Lines keep their numbers.
"""

import re

_PATTERN = re.compile(
    r"""
      (?P<code> ^[ \t>]* (?:[-*+]\ |\d+\.\ )? (?P<fence>`{3,}(?=[^`\n]*$)|~{3,})
                .*? (?: ^[ \t>]* (?P=fence)[`~]*[ \t]*$ | \Z )
        | (?<![`\\]) (?P<ticks>`+) (?!`)  # a code span, which ends with its paragraph
          (?: [^\n] | \n (?! [ \t>]* (?: \n | (?:[-*+]|\d+[.)]|\#+)\  | ``` | ~~~ ) ) ){1,1000}?
          (?<!`) (?P=ticks) (?!`)
        | (?<=\n\n) (?:\ {4}|\t) (?![ \t]*(?:[-*+]\ |\d+\.\ |```|~~~)) [^\n]* (?:%%|\{%) [^\n]* )
    | (?P<comment> <!-- .*? (?:-->|\Z)
        | (?<![\d%]) %% .*? %%
        | \{/\* [^{}]*? \*/\}
        | \{%-?\ *comment\ *-?%\} .*? (?:\{%-?\ *endcomment\ *-?%\}|\Z) )
    | (?P<listing> (?:\{%-?|\{\{[<%]) \ * (?P<end>end|/)? highlight \ * (?P<language>\w*)
                   [^{}\n]* \}\}? (?=[ \t]*$) )
    | (?P<figure> \{\{[<%] \ * figure \  [^{}]* \}\} )
    | (?P<tag> \{\{[<%] (?:[^{}]|\{[^{}]*\})* [>%]\}\}
        | \{%-?\ *[a-z] (?:[^{}]|\{\{[^{}]*\}\})* %\}
        | \{\{ \ * (?: (?:site|page)\. | \#\w | [^{}|\n]*\|\ *\w+_url ) [^{}\n]* \}\} )
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def without_templates(text: str) -> str:
    """Without comments (HTML, Obsidian, MDX, Liquid) and the tags of Hugo, Jekyll and mdBook."""
    return _PATTERN.sub(_replacement, text)


def without_code(text: str) -> str:
    return _PATTERN.sub(lambda found: "" if found["code"] else found[0], text)


def attribute(name: str, markup: str) -> str:
    """The value in `name="value"`."""
    found = re.search(rf"""(?<![\w.]){name}=(?:"([^"]*)"|'([^']*)')""", markup)
    return " ".join((found[1] or found[2] or "").split()) if found else ""


def _replacement(found: re.Match[str]) -> str:
    markup = found[0]
    if found["code"]:
        return markup
    kept = ""
    if found["listing"]:
        kept = "```" if found["end"] else f"```{found['language']}"
    elif found["figure"]:
        description = attribute("alt", markup) or attribute("caption", markup)
        kept = f"![{description}](<{attribute('src', markup)}>)"
    return kept + "\n" * markup.count("\n")
