"""Splits prose into sentences."""

import sentencex


def sentences(text: str) -> list[str]:
    return [found.strip() for found in sentencex.segment("en", text) if found.strip()]
