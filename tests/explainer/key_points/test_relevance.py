"""What the regressions on wording and meaning make of a handbook's page."""

import pytest

from howcome.explainer import load_topic
from howcome.explainer.key_points.models import AuthoringModels

RULES = [
    "You must return the van with a full tank, or the depot charges your team for the fuel.",
    "Drivers need a licence that they have held for at least two years.",
    "You should photograph any damage before you drive off, and tell the depot the same day.",
    "You may not carry passengers who do not work for the company.",
    "You must book a van three working days ahead, through the fleet calendar.",
    "If you get a parking fine, you have to pay it yourself within 14 days.",
    "You must not smoke or eat in a van, since the depot charges 40 pounds for each cleaning.",
    "You need your manager's written approval before you take a van abroad or keep it overnight.",
    "You must take a break of 15 minutes after every two hours at the wheel, even when late.",
    "If you lose the keys, you must call the depot at once, and you may not leave the van.",
    "You cannot load more than 900 kilograms, and you must strap down anything that could slide.",
    "You must record the mileage in the logbook at the start and at the end of every journey.",
    "You must report an accident to the fleet manager within one hour, however small it is.",
]
CHATTER = [
    "Welcome aboard, we are so glad to have you with us, and we cannot wait to get started!",
    "We hope that this page helps you to get going, and that you enjoy the ride as we all do.",
    "Have a look at the [fleet wiki](https://example.org/wiki) to learn more about all this.",
    "Got an idea for this page? We would love to hear from you, so drop us a line!",
]


@pytest.fixture(scope="module")
def told(tmp_path_factory, embed, encoders):
    sections = [
        f"## {title}\n\n{chatter}\n\n" + "\n\n".join(RULES[at::4])
        for at, (title, chatter) in enumerate(
            zip(["Vans", "Drivers", "Damage", "Fines"], CHATTER, strict=True)
        )
    ]
    path = tmp_path_factory.mktemp("handbook") / "vans.md"
    path.write_text("# Company vans\n\nKey points: chosen\n\n" + "\n\n".join(sections), "utf-8")
    topic = load_topic(path, AuthoringModels(encoders, encoders.entail, embed))
    return " ".join(fact.text for fact in topic.key_points)


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_is_a_key_point(told, rule):
    assert rule in told


@pytest.mark.parametrize("chatter", CHATTER)
def test_a_welcome_a_pointer_or_an_appeal_is_not_even_where_it_opens_a_section(told, chatter):
    assert chatter not in told
