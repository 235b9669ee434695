"""People's names: any text in any script, compared without regard to case or Unicode form."""

import unicodedata

from streamproc import settings
from streamproc.errors import UsageError


def clean_name(name: str) -> str:
    """The name as it is stored and shown."""
    cleaned = unicodedata.normalize("NFC", name).strip()
    if not cleaned:
        raise UsageError("A name cannot be empty.")
    if len(cleaned) > settings.MAX_NAME_LENGTH:
        raise UsageError(f"A name can have at most {settings.MAX_NAME_LENGTH} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in cleaned):
        raise UsageError(f"The name {cleaned!r} holds control characters or is not UTF-8. Type it again.")
    return cleaned


def name_key(name: str) -> str:
    """The same for every way of typing one name."""
    return unicodedata.normalize("NFD", " ".join(unicodedata.normalize("NFD", name).casefold().split()))
