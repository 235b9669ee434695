"""Following what the user has changed in the people folder, which has the last word on what came from it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from streamproc.library import people
from streamproc.library.database import Database
from streamproc.library.people import Enrolment
from streamproc.media.discovery import MediaFile
from streamproc.names import name_key


class Offer(NamedTuple):
    """A file that is said to show someone."""

    name: str
    file: MediaFile
    fingerprint: str
    folder_key: str | None
    """The key of the name under which the people folder offers it; None if it is enrolled directly."""


def follow_moves(
    db: Database, enrolled: Mapping[str, Enrolment], known: Sequence[Offer], folder_keys: Collection[str | None]
) -> list[str]:
    """Gives a message for each change of name.

    `enrolled` is by fingerprint, and holds each of the `known` offers. `folder_keys` are of all that is there now.
    """
    by_old_folder: dict[str | None, list[Offer]] = defaultdict(list)
    for offer in known:
        by_old_folder[enrolled[offer.fingerprint].folder_key].append(offer)
    by_old_folder.pop(None, None)
    messages = []
    for old_key, offers in by_old_folder.items():
        old, new = enrolled[offers[0].fingerprint].name, offers[0].name
        folder_moved = old_key not in folder_keys and all(offer.name == new for offer in offers)
        renamed = folder_moved and people.is_enrolled(db, old) and not people.is_enrolled(db, new)
        if renamed:
            # The samples that were enrolled directly go along.
            people.rename(db, old, new)
            messages.append(f"{old!r} is now {new!r}, after their folder.")
        for offer in offers:
            earlier = enrolled[offer.fingerprint]
            if (old_key, earlier.path) != (offer.folder_key, offer.file.path):
                people.move_enrolment(db, earlier.id, offer.name, offer.file.path, offer.folder_key)
                if not renamed and name_key(old) != name_key(offer.name):
                    messages.append(f"{offer.file.path} now counts for {offer.name!r}, not {old!r}.")
    return messages


def drop_withdrawn(db: Database, folder: Path, usable: Sequence[Offer], unread: Collection[Path]) -> list[str]:
    """Drop the files that have left the folder of a person who still has others there."""
    contents, keys = {offer.fingerprint for offer in usable}, {offer.folder_key for offer in usable}
    messages = []
    for earlier in people.enrolments(db):
        is_gone = earlier.fingerprint not in contents and not any(map(earlier.path.is_relative_to, unread))
        if is_gone and earlier.folder_key in keys and earlier.path.is_relative_to(folder):
            people.remove_enrolment(db, earlier.id)
            messages.append(f"{earlier.path} was removed or replaced: what it taught is dropped.")
    return messages
