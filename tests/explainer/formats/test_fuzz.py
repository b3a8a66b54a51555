"""A damaged topic file is read as a topic that can be written again, or gets a TopicError."""

import io
import json
import socket
import zipfile
from contextlib import suppress

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from drivers.damage import damaged, damaged_bytes, fuzzing, reshaped
from howcome.explainer import TopicError, load_topic, save_topic

LABELS = (
    *(
        "title",
        "blocks",
        "facts",
        "text",
        "id",
        "after",
        "requires",
        "question",
        "answer",
        "wrong",
    ),
    *("picture", "triple", "subject", "comparison", "complexity", "order", "exercises", "tests"),
)
MARKUP = ("## ", "\n- ", "\n  - ", "```", "---\n", "![a](b.png)", "<b>", "&a", "*a", "<<", "| a |")
RDF_WORDS = (
    "@id",
    "@type",
    "@list",
    "@value",
    "@graph",
    "@context",
    "@language",
    "_:b",
    "urn:x#a",
)
MARKDOWN = """---
alias: [chai]
---
# Tea
Summary: How to brew.

## Kit
- A **pot** holds 2 cups. ![A pot](pot.svg)
  - Complexity: 2
  - Like a kettle: It has a spout.
  - Question: How many cups?
    - Answer: 2
    - Wrong: 3

| leaf | minutes |
| --- | --- |
| green | 2 |

### Brewing
After: Kit

Do this:
1. Boil `water`, see [the guide](guide.md).
   - Requires: A pot
> Wait <i>a little</i>.

```sh
brew --strong
```
"""
YAML = """title: Tea
order: free
blocks:
  - title: Kit
    id: kit
    facts:
      - &pot
        text: A pot holds 2 cups.
        id: pot
        complexity: 2
        subject: {name: A pot, pronoun: it}
        picture: {file: pot.svg, drawing: U}
        comparison: {familiar: a kettle, text: It has a spout.}
        question: {text: "How many?", answer: 2, wrong: [3, 4]}
  - title: Brewing
    after: kit
    facts: [Boil water., {text: Pour it., requires: pot, essential: yes}]
exercises:
  - {text: "Is it hot?", answer: yes, tests: pot}
"""
ROWS = [
    ["block", "fact", "complexity", "requires", "question", "answer", "wrong", "picture"],
    ["Kit", "A pot holds 2 cups.", 2, "", "How many?", 2, "3|4", "pot.svg"],
    ["", "", "", "", "Is it round?", "yes", "", ""],
    ["Brewing", "Boil water.", "easy", "A pot", "", "", "", ""],
]
CSV = "\n".join(",".join(map(str, row)) for row in ROWS)
ONTOLOGY = """@prefix : <urn:x#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
<urn:x> a owl:Ontology ; rdfs:label "Trees" .
:oak a skos:Concept ; skos:prefLabel "Eiche"@de, "Oak"@en ; skos:broader :tree .
:tree a owl:Class ; rdfs:comment "A woody plant. It lives long." ; owl:deprecated false .
:elm a owl:Class ; rdfs:subClassOf :tree, [ a owl:Restriction ; owl:unionOf ( :oak :elm ) ] .
:height a owl:DatatypeProperty ; rdfs:domain :tree ; rdfs:label "height", 12 .
"""
RDF_XML = """<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE rdf:RDF [<!ENTITY x "urn:x#">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xml:base="urn:x"
  xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
<rdfs:Class rdf:about="&x;tree" rdfs:label="Tree">
  <rdfs:comment xml:lang="en">A woody plant.</rdfs:comment>
  <rdfs:comment rdf:parseType="Literal"><b>Tall</b></rdfs:comment>
</rdfs:Class>
<rdfs:Class rdf:about="&x;oak">
  <rdfs:subClassOf rdf:resource="&x;tree"/>
  <rdfs:seeAlso rdf:parseType="Collection"><rdf:Description rdf:nodeID="b"/></rdfs:seeAlso>
</rdfs:Class>
</rdf:RDF>
"""
JSON_LD = {
    "@context": {
        "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
        "kind": {"@id": "rdfs:subClassOf", "@type": "@id"},
    },
    "@graph": [
        {"@id": "urn:x#tree", "@type": "rdfs:Class", "rdfs:comment": "A woody plant."},
        {
            "@id": "urn:x#oak",
            "@type": "rdfs:Class",
            "kind": "urn:x#tree",
            "rdfs:label": [{"@value": "Oak", "@language": "en"}, {"@list": ["a", 1]}],
        },
    ],
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")
    (folder / "pot.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", lambda *_: pytest.fail("A reader used the network."))
        yield folder


@pytest.fixture(scope="module")
def samples(folder):
    (folder / "whole.yaml").write_text(YAML)
    save_topic(load_topic(folder / "whole.yaml"), folder / "whole.ttl")
    texts = {
        "notes.md": MARKDOWN,
        "notes.yaml": YAML,
        "notes.csv": CSV,
        "notes.tsv": CSV.replace(",", "\t"),
        "notes.ttl": (folder / "whole.ttl").read_text(),
        "trees.ttl": ONTOLOGY,
        "trees.rdf": RDF_XML,
        "trees.jsonld": json.dumps(JSON_LD),
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
        assert load_topic(folder / name).blocks
    return texts


def read_or_refuse(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    topic = None
    with suppress(TopicError):
        topic = load_topic(path)
    if topic:
        assert all(fact.text.strip() for block in topic.blocks for fact in block.facts)
        for suffix in (".ttl", ".yaml"):
            save_topic(topic, path.with_name(f"again{suffix}"))
            assert len(load_topic(path.with_name(f"again{suffix}")).blocks) == len(topic.blocks)


@pytest.mark.parametrize(
    "name",
    [
        *("notes.md", "notes.yaml", "notes.csv", "notes.tsv", "notes.ttl"),
        *("trees.ttl", "trees.rdf", "trees.jsonld"),
    ],
)
@fuzzing(40)
@given(st.data())
def test_damaged_text(folder, samples, name, data):
    read_or_refuse(folder / name, data.draw(damaged(samples[name], LABELS + MARKUP)))


@fuzzing(60)
@given(reshaped(yaml.safe_load(YAML), LABELS))
def test_yaml_of_another_shape(folder, tree):
    read_or_refuse(folder / "shape.yaml", yaml.safe_dump(tree))


@fuzzing(60)
@given(reshaped(JSON_LD, RDF_WORDS))
def test_json_ld_of_another_shape(folder, tree):
    read_or_refuse(folder / "shape.jsonld", json.dumps(tree))


@pytest.fixture(scope="module")
def workbook():
    book, stream = Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.save(stream)
    return stream.getvalue()


@fuzzing(60)
@given(st.data())
def test_a_damaged_archive(folder, workbook, data):
    read_or_refuse(folder / "notes.xlsx", data.draw(damaged_bytes(workbook)))


@fuzzing(60)
@given(st.data())
def test_a_workbook_with_a_damaged_part(folder, workbook, data):
    whole, stream = zipfile.ZipFile(io.BytesIO(workbook)), io.BytesIO()
    victim = data.draw(st.sampled_from([name for name in whole.namelist() if "theme" not in name]))
    with zipfile.ZipFile(stream, "w") as archive:
        for name in whole.namelist():
            text = whole.read(name).decode()
            archive.writestr(name, data.draw(damaged(text)) if name == victim else text)
    read_or_refuse(folder / "notes.xlsx", stream.getvalue())


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.ttl", r"<urn:\UFFFFFFFF> a <urn:b> .", "Invalid unicode code point"),
        ("a.rdf", "<a>\n<b:c/></a>", "line 2: unbound prefix"),
        ("a.jsonld", "7", "expected an object or a list"),
    ],
)
def test_rare_failures_of_rdflib_name_their_cause(folder, name, text, cause):
    (folder / name).write_text(text)
    with pytest.raises(TopicError, match=cause):
        load_topic(folder / name)


@pytest.mark.parametrize(("field", "value"), [(6, 247), (8, 1), (10, 99)])
def test_an_archive_of_another_version_cipher_or_compression_is_refused(
    folder, workbook, field, value
):
    content = bytearray(workbook)
    content[content.rindex(b"PK\x01\x02") + field] = value  # in the last directory entry
    (folder / "a.xlsx").write_bytes(content)
    with pytest.raises(TopicError, match="not an Excel workbook"):
        load_topic(folder / "a.xlsx")
