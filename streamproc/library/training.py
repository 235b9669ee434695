"""The library's recogniser, trained on what the library holds. The model is kept until that changes."""

from contextlib import suppress
from zipfile import BadZipFile

import numpy as np

from streamproc import settings
from streamproc.choice import Choice, Features
from streamproc.errors import TooLittleDataError
from streamproc.library import corrections, crops, people, reference, state
from streamproc.library.database import Database, for_owner
from streamproc.recognition import methods
from streamproc.recognition.evidence import Evidence
from streamproc.recognition.features import evidence
from streamproc.recognition.gallery import Gallery
from streamproc.recognition.recogniser import Model, Recogniser

_KEY = "trained_on"
_UNREADABLE = FileNotFoundError, BadZipFile, EOFError, ValueError


def load_gallery(db: Database, without: frozenset[int] = frozenset()) -> Gallery:
    """Everyone enrolled, other than the people `without`. Raises `TooLittleDataError`."""
    choice, samples_revision, reference_revision = state.basis(db)
    drop_outdated_model(db)
    if choice.method != "direct" and not people.reference_size(db)[0]:
        raise methods.needs_reference(choice)
    samples = _samples(db, choice.features, without)
    model: Model = {}
    # RB's model, which is slow to make, does not depend on who is enrolled.
    if choice.method == "rb" or (choice.method == "ensemble" and samples):
        enrolled = "" if choice.method == "rb" else f"{samples_revision} {sorted(without)}"
        key = f"{settings.TRAINING_VERSION} {choice} {reference_revision} {enrolled}"
        model = _stored(db, key) or _trained(db, key, samples)
    origins = crops.origins(db) if choice == Choice() else ()
    return Gallery(choice, model, samples, _rejected(db, choice.features), origins)


def load_for_most(db: Database) -> tuple[Gallery, list[str]]:
    """One person with too few samples must not cost the others their names. The lines say who is left out, and why."""
    without: frozenset[int] = frozenset()
    lines: list[str] = []
    while True:
        try:
            return load_gallery(db, without), lines
        except TooLittleDataError as error:
            lines += explained(db, error).split("\n")
            if without.issuperset(error.missing_views):
                return Gallery(state.choice(db), {}, None), lines
            without = without.union(error.missing_views)


def default_recogniser(db: Database) -> Recogniser | None:
    """`direct` on `sface`, whichever names the tracks, and with no regard to rejections. None if nobody is enrolled."""
    return Gallery(Choice(), {}, crops.of_people(db), origins=crops.origins(db)).recogniser()


def explained(db: Database, error: TooLittleDataError) -> str:
    return error.explained({person: people.name_of(db, person) for person in error.missing_views})


def _samples(db: Database, features: Features, without: frozenset[int]) -> Evidence | None:
    if features == "sface" and not without:
        return crops.of_people(db)  # No picture is read.
    owned = [(person, crop) for person, _, crop in crops.samples(db) if person not in without]
    return evidence(features, owned) if owned else None


def _rejected(db: Database, features: Features) -> Evidence | None:
    parts = []
    for person, track_ids in sorted(corrections.rejected_tracks(db).items()):
        if described := crops.of_tracks(db, track_ids, features):
            faces = described.pooled()
            parts.append(Evidence(np.full_like(faces.owners, person), faces.descriptors, faces.yaws, faces.qualities))
    return Evidence._make(map(np.concatenate, zip(*parts, strict=True))) if parts else None


def drop_outdated_model(db: Database) -> None:
    """Delete a model whose reference set has changed. Call it after deleting tracks, since their copies go too."""
    with suppress(*_UNREADABLE), db.model_path.open("rb") as file, np.load(file) as stored:
        if str(state.basis(db).reference_revision) in str(stored[_KEY]).split():
            return
    db.discard_model()


def _stored(db: Database, key: str) -> Model | None:
    try:
        with db.model_path.open("rb") as file, np.load(file) as stored:
            return {name: stored[name] for name in stored if name != _KEY} if stored[_KEY] == key else None
    except _UNREADABLE:
        return None  # Absent, or cut off by a crash: training makes it again.


def _trained(db: Database, key: str, samples: Evidence | None) -> Model:
    choice = state.choice(db)
    model = methods.train(choice, samples, evidence(choice.features, reference.crops_in_use(db)))
    with open(db.model_path, "wb", opener=for_owner) as file:
        np.savez(file, allow_pickle=False, **model, **{_KEY: np.array(key)})
    return model
