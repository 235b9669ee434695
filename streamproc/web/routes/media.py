"""Pictures and video. Each is asked for by an id of the library's, never by a path."""

from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse

from streamproc.api.library import Library
from streamproc.browsing_types import NotFoundError
from streamproc.errors import MediaError
from streamproc.settings import web as settings
from streamproc.web.context import PathId, Served

router = APIRouter(tags=["Pictures and video"])
_VIDEO: dict[int | str, dict[str, Any]] = {200: {"content": {"video/mp4": {}}}}


class Jpeg(Response):
    media_type = "image/jpeg"


@router.get("/appearances/{appearance}/face", response_class=Jpeg)
def face(library: Served, appearance: PathId) -> Response:
    """Its best crop."""
    return Jpeg(library.face_picture(appearance))


@router.get("/appearances/{appearance}/frame", response_class=Jpeg)
def frame(library: Served, appearance: PathId) -> Response:
    """Its key frame."""
    return Jpeg(library.frame_picture(appearance))


@router.get("/crops/{crop}", response_class=Jpeg)
def crop(library: Served, crop: PathId) -> Response:
    """A person's portrait, or one of their views."""
    return Jpeg(library.crop_picture(crop))


@router.get("/cameras/picture", response_class=Jpeg)
def camera_picture(library: Served, name: str) -> Response:
    """A camera's latest picture."""
    return Jpeg(library.camera_picture(name))


def _file(library: Library, source: int) -> Path:
    found = library.source(source)
    if found.kind == "camera":
        raise NotFoundError(f"Source {source} is a camera, and its video is not kept. Ask for an appearance's frame.")
    return found.path


@router.get("/sources/{source}/video", response_class=FileResponse, responses=_VIDEO)
def video(library: Served, source: PathId) -> Response:
    """The indexed file itself, if browsers can play it and it has not changed. Takes range requests."""
    path = _file(library, source)
    if not (media_type := library.browser_type(path)):
        raise MediaError("browsers cannot play it; ask for a clip")
    return FileResponse(path, media_type=media_type)


@router.get("/sources/{source}/clip", response_class=FileResponse, responses=_VIDEO)
def clip(
    library: Served,
    source: PathId,
    start: Annotated[float, Query(allow_inf_nan=False, description="Seconds from the start of the file.")] = 0,
    end: Annotated[float | None, Query(allow_inf_nan=False, description="Default: a few seconds on.")] = None,
) -> Response:
    """A short H.264 clip of a video in any format, made on demand. Takes range requests."""
    made = library.clip(_file(library, source), start, start + settings.CLIP_S if end is None else end)
    return FileResponse(made, media_type="video/mp4")
