"""A learner's own words reach a topic's author only when the learner sends them."""

from dataclasses import replace

from howcome.service.messages import Button
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import aside
from howcome.service.state.observations import OWN_WORDS


def withheld(outcome: Outcome) -> Outcome:
    """Keep the person's words back for a turn, and offer a button that sends them."""
    if outcome.person is None:
        return outcome
    words = next((seen for seen in outcome.observed if seen.kind in OWN_WORDS), None)
    others = tuple(seen for seen in outcome.observed if seen.kind not in OWN_WORDS)
    outcome = replace(outcome, person=outcome.person.with_focus(unsent=words), observed=others)
    if words is None or not outcome.messages:
        return outcome
    *earlier, last = outcome.messages
    # Any intent would do, since `is_given` goes by the title alone.
    buttons = (*last.buttons, Button(say("button_send_words"), "thanks"))
    return replace(outcome, messages=(*earlier, replace(last, buttons=buttons)))


def is_given(request: Request) -> bool:
    """Tell whether the message is that button's title. A mere "yes" may mean something else."""
    is_title = request.text.strip().casefold() == say("button_send_words").casefold()
    return is_title and request.person.focus.unsent is not None


def send(request: Request) -> Outcome:
    """Pass on the words that were kept back."""
    words = request.person.focus.unsent
    request = replace(request, person=request.person.with_focus(unsent=None))
    return replace(aside(request, say("words_sent")), observed=(words,) if words else ())
