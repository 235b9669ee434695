"""The API's uploads. Each request brings its photo, and nothing of it stays unless a face is enrolled."""

import base64
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile

from streamproc.errors import MediaError
from streamproc.pipeline.photos import Photo
from streamproc.web import models
from streamproc.web.context import Paged, Served
from streamproc.web.receipts import receipt
from streamproc.web.rendering import render

router = APIRouter(prefix="/photos", tags=["Photos"])
Face = Annotated[int | None, Form(description="From the left, from 1. Needed if the photo has several.")]


@contextmanager
def _scratch_photo() -> Iterator[Path]:
    """In a folder that only this user can read. The content picks the decoder, whatever the suffix."""
    with tempfile.TemporaryDirectory(prefix="streamproc-") as folder:
        yield Path(folder, "photo.jpg")


def _read(request: Request, photo: UploadFile) -> Photo:
    with _scratch_photo() as path:
        with path.open("wb") as file:
            shutil.copyfileobj(photo.file, file)
        read: Photo = request.app.state.photo_reader.read(path)
    return replace(read, path=Path(f"{PurePath(photo.filename or 'photo').name} (uploaded)"))


Uploaded = Annotated[Photo, Depends(_read)]


@router.post("/faces")
def faces(photo: Uploaded) -> models.Faces:
    """Find the faces in a photo."""
    preview = f"data:image/jpeg;base64,{base64.b64encode(photo.picture.jpeg).decode()}"
    return models.Faces(boxes=list(photo.boxes), frame_size=photo.picture.frame_size, preview=preview)


@router.post("/search", response_model=models.Page[models.Likeness])
def search_by_photo(library: Served, photo: Uploaded, window: Paged, face: Face = None) -> object:
    """The appearances that look like the face, the most alike first."""
    return library.search_photo(photo, face, **window._asdict())


@router.post("/results", include_in_schema=False)
def results(request: Request, library: Served, photo: Uploaded, window: Paged, face: Face = None) -> Response:
    """The same search, as a part of the page."""
    found = library.search_photo(photo, face, **window._asdict())
    return render(request, "likenesses.html", found=found, window=window)


@router.post("/enroll")
def enroll(library: Served, photo: Uploaded, name: Annotated[str, Form()], face: Face = None) -> models.Enrolled:
    """Learn a person from the face, and name the footage."""
    before = library.history(1)
    report = library.enroll_face(name, photo, face)
    if report.refused:
        raise MediaError(report.refused[0].cause)
    change = next((latest for latest in library.history(1) if latest not in before), None)
    return models.Enrolled(new=bool(report.enrolled), notes=report.notes, change=change)


@router.post("/forget")
def forget_by_photo(
    request: Request, library: Served, photo: Uploaded, face: Face = None, dry_run: Annotated[bool, Form()] = False
) -> models.Receipt:
    """Erase whoever has this face. This cannot be undone; `dry_run` only tells what would go."""
    with _scratch_photo() as path:
        path.write_bytes(photo.alone(face).best.jpeg)
        return receipt(library.forget(photo=path, dry_run=dry_run, config=request.app.state.config), dry_run)
