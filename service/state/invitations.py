"""Invitations, by which the owner lets people in."""

import hashlib
import re
import secrets
import time
from collections.abc import Iterable

from howcome.store.members import Members

OWNER = "owner"
"""The member whom the link of `howcome serve` signs in."""
VALID_DAYS = 14
MAX_NAME_CHARACTERS = 100

# Telegram passes on up to 64 letters, digits, "_" and "-" from a link.
_CODE = re.compile(r"\bjoin-[0-9a-f]{40}\b")


def member_name(text: str) -> str:
    """Give the form in which a name is stored, or raise `ValueError`."""
    name = " ".join(text.casefold().split())
    if not (name.isprintable() and 0 < len(name) <= MAX_NAME_CHARACTERS):
        raise ValueError(f"a name is 1 to {MAX_NAME_CHARACTERS} printable characters.")
    return name


def keep_spellings(members: Members, names: Iterable[str]) -> None:
    """Remember the names that were typed with capitals, so that they are shown with them."""
    typed = {member_name(text): " ".join(text.split()) for text in names}
    if cased := {name: text for name, text in typed.items() if name not in (text, OWNER)}:
        members.spell(cased)


def invite(members: Members, name: str, days: float = VALID_DAYS) -> str:
    """Make a code that lets one browser or chat account in, once."""
    code = f"join-{secrets.token_hex(20)}"
    members.invite(digest_of(code), member_name(name), time.time() + days * 24 * 3600)
    keep_spellings(members, [name])
    return code


def link_to(address: str, code: str, page: str = "") -> str:
    """Put a code into a link. A browser sends what follows "#" to no server, so no log has it."""
    return f"{address.rstrip('/')}/{page}#invitation={code}"


def code_in(text: str) -> str | None:
    """Find a code in a message, also within its link."""
    found = _CODE.search(text)
    return found[0] if found else None


def digest_of(secret: str) -> str:
    """Give what is stored in place of a code or a token."""
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()
