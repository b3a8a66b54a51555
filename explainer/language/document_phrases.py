"""The sentences that are said around a document's own words."""

from howcome.phrases.phrasebook import Phrasebook

say = Phrasebook("explainer/language/document_phrases.yaml").say
