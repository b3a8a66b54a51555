"""The bot's sentences outside the two engines."""

from howcome.phrases.phrasebook import Phrasebook

say = Phrasebook("data/phrases.yml").say
