"""What forgetting needs the networks for: the face in a photo, and that face where it has no track."""

from pathlib import Path

from streamproc import settings
from streamproc.errors import ModelError, StreamprocError, UsageError
from streamproc.library import appearances, company, subjects
from streamproc.library.company import Place
from streamproc.library.database import Database
from streamproc.library.subjects import Request, Subject
from streamproc.media.discovery import MediaFile, discover, is_photo
from streamproc.media.identity import fingerprint
from streamproc.pipeline import bystanders
from streamproc.pipeline.pool import Pool
from streamproc.pipeline.reading import read_tracks
from streamproc.pipeline.subject import samples_of_subject
from streamproc.recognition.features import evidence
from streamproc.settings.forgetting import SEARCHED_TRACKS
from streamproc.vision.crop import Crop
from streamproc.vision.redaction import Erasure
from streamproc.vision.track import Track


def request_of(pool: Pool, photo: Path) -> Request:
    """The photo must have one clear subject, as for enrolling. Nothing of it is stored."""
    if photo.is_dir() or not is_photo(photo):
        raise UsageError(f"{photo} is not a photo. Give one that shows the person's face.")
    (file,), faces = discover([photo]), list[Crop]()
    if isinstance(file, MediaFile):
        problems = read_tracks(pool, [file], lambda _, tracks: faces.extend(samples_of_subject(tracks)))
    else:
        problems = [file]
    if problems:
        raise StreamprocError(f"Cannot use {photo}: {problems[0].cause}. Nothing was erased.")
    return Request(faces=faces, fingerprint=fingerprint(photo))


def to_search(db: Database, subject: Subject, thorough: bool) -> tuple[list[int], int]:
    """The other people's tracks in whose pictures the detector is to look, and how many more it might."""
    beside = company.around(db, company.places_of(db, subject.tracks))
    # In a file every clear face has a track. On a camera, a stranger's expires and that of their host stays.
    further = company.oldest_first(db, cameras_only=not thorough)
    theirs = set(subject.tracks)
    wanted = [track for track in dict.fromkeys([*beside, *further]) if track not in theirs]
    return (wanted, 0) if thorough else (wanted[:SEARCHED_TRACKS], len(wanted[SEARCHED_TRACKS:]))


def untracked(db: Database, pool: Pool, subject: Subject, ids: list[int]) -> list[Place] | None:
    """Where these tracks' pictures show the subject with no track. None if the models are not to be had."""
    places: list[Place] = []

    def keep(track: int, _: Track, faces: list[Crop]) -> None:
        source = appearances.source_of(db, track)
        if source is None or not faces:
            return
        for index in subjects.recognised(subject.faces, evidence("sface", enumerate(faces))):
            face = faces[index]
            # A face with a track is decided by all its crops, not by this glimpse.
            if all(box.iou(face.face.box) <= settings.SAME_FACE_IOU for box in company.boxes(db, source, face.time)):
                places.append(Place(source, Erasure.of(face)))

    try:
        bystanders.search(pool, ids, lambda track: company.stored(db, track), keep)
    except ModelError:
        return None
    return places
