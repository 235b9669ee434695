"""The reference set: people who are nobody's concern, against whom the papers' methods measure faces."""

from collections.abc import Mapping, Sequence

from streamproc import settings
from streamproc.errors import UsageError
from streamproc.library import crops, people, state
from streamproc.library.database import Database
from streamproc.names import name_key
from streamproc.recognition.features import evidence
from streamproc.recognition.overlap import shared_people
from streamproc.vision.crop import Crop


def replace(db: Database, crops_by_name: Mapping[str, Sequence[Crop]]) -> None:
    db.execute("DELETE FROM reference_people")
    for name, theirs in crops_by_name.items():
        crops.add(db, "reference_id", db.insert("reference_people", name=name), theirs)
    state.reference_changed(db)


def clear(db: Database) -> None:
    if not people.reference_size(db)[0]:
        return
    with db.writing():
        if (method := state.choice(db).method) != "direct":
            raise UsageError(f"The {method} method is using it. First run `streamproc recogniser --method direct`.")
        replace(db, {})
        db.discard_model()
    db.purge()


def names(db: Database) -> dict[int, str]:
    return dict(db.execute("SELECT id, name FROM reference_people"))


def crops_in_use(db: Database) -> list[tuple[int, Crop]]:
    """Each crop, with its reference person's id."""
    return crops.load(db, "reference_id", "reference_id IS NOT NULL")


def leave_out_enrolled(db: Database) -> list[str]:
    """Erase from the set everyone who is enrolled, by name or by face. Gives a message for each."""
    members, samples = crops.of_reference(db), crops.of_people(db)
    if members is None or samples is None:
        return []
    by_face = shared_people(members, samples)
    enrolled = {name_key(name): name for name in people.sample_counts(db)}
    messages = []
    for person, name in names(db).items():
        if same := people.name_of(db, by_face[person]) if person in by_face else enrolled.get(name_key(name)):
            _remove(db, person)
            messages.append(f"{name!r} is left out of the reference set: they seem to be {same!r}, who is enrolled.")
    return messages


def drop_copies(db: Database, track_ids: Sequence[int]) -> None:
    """Erase from the set what was copied from these tracks."""
    db.executemany("DELETE FROM crops WHERE copied_from = ?", [(track,) for track in track_ids])


def erase_likely(db: Database, name: str, faces: Sequence[Crop]) -> None:
    """Erase whoever may be this person, on less evidence than `leave_out_enrolled` asks for."""
    if members := crops.of_reference(db):
        theirs = evidence("sface", ((0, crop) for crop in faces))
        by_face = shared_people(members, theirs, settings.FORGET_REFERENCE_SIMILARITY)
        for person, other in names(db).items():
            if person in by_face or name_key(other) == name_key(name):
                _remove(db, person)


def _remove(db: Database, person: int) -> None:
    db.execute("DELETE FROM reference_people WHERE id = ?", [person])
    state.reference_changed(db)
