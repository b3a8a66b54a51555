import pytest

from howcome.explainer import TopicError, load_topic

TEA = """@prefix : <urn:tea#> .
@prefix hc: <urn:howcome:vocabulary#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:tea a hc:Topic ; rdfs:label "Tea" ; hc:blocks ( :brew ) .
:brew a hc:Block ; rdfs:label "Brewing" ; hc:facts ( :boil :pour ) .
:boil a hc:Fact ; hc:text "Boil the water." .
:pour a hc:Fact ; hc:text "Pour it." ; hc:requires :boil ; hc:complexity 2 .
:origin a hc:Fact ; hc:text "Tea comes from China." .
"""


@pytest.fixture
def load(tmp_path):
    def write_and_load(text, encoding="utf-8"):
        (tmp_path / "tea.ttl").write_text(text, encoding)
        return load_topic(tmp_path / "tea.ttl")

    return write_and_load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_facts_outside_the_blocks_are_background(load, encoding):
    topic = load(TEA, encoding)

    assert (topic.id, topic.title) == ("tea", "Tea")
    assert [(fact.id, fact.complexity) for fact in topic.facts] == [("boil", 1), ("pour", 2)]
    assert [fact.id for fact in topic.background] == ["origin"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "expected one hc:Topic"),
        (TEA + ":x :y ;; oops .", "line 9"),
        (TEA + ':x :y "open', "never closed|line 9"),
        (TEA + ":boil hc:requires :pour .", "circle"),
        (TEA + ":boil hc:requires :milk .", "'milk'"),
        (TEA + ":boil hc:complexity 7 .", "line 6: complexity"),
        (TEA + ':boil hc:picture [ hc:file "../kettle.png" ] .', "topic's folder"),
        (TEA.replace(":boil :pour", ":boil :pour :boil"), "'boil' appears more than once"),
        (TEA.replace(":boil :pour", ":boil :stir"), "'stir' has no text"),
    ],
)
def test_a_faulty_topic_gets_a_message_with_its_file_and_cause(load, text, cause):
    with pytest.raises(TopicError, match=rf"tea\.ttl: .*({cause})"):
        load(text)


def test_a_missing_file_is_a_topic_error(tmp_path):
    with pytest.raises(TopicError, match="No such file"):
        load_topic(tmp_path / "absent.ttl")
