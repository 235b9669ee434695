"""Where the networks' files come from: the user's folder, or one download from their makers."""

import ctypes
import hashlib
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import platformdirs

from streamproc import settings
from streamproc.choice import DetectorName
from streamproc.errors import ModelError


class ModelFile(NamedTuple):
    name: str
    repository: str
    """On the Hugging Face hub; empty for a file that has an `address` of its own."""
    sha256: str
    address: str = ""

    @property
    def url(self) -> str:
        hub = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
        return self.address or f"{hub.rstrip('/')}/{self.repository}/resolve/main/{self.name}"

    def is_in(self, folder: Path) -> bool:
        path = folder / self.name
        return (
            os.access(path, os.R_OK) and path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256
        )


YUNET = ModelFile(
    "face_detection_yunet_2023mar_int8bq.onnx",
    "opencv/face_detection_yunet",
    "49f000ec501fef24739071fc7e68267d32209045b6822c0c72dce1da25726f10",
)
SFACE = ModelFile(
    "face_recognition_sface_2021dec_int8bq.onnx",
    "opencv/face_recognition_sface",
    "fb143eea07838aa532d1c95df5f69899974ea0140e1fba05e94204be13ed74ee",
)
# MediaPipe's build pins this version of the file to this hash, in third_party/external_files.bzl.
BLAZEFACE = ModelFile(
    "face_detection_short_range.tflite",
    "",
    "bbff11cebd1eb27a1e004cae0b0e63ec8c551cbf34a4451148b4908b8db3eca8",
    "https://storage.googleapis.com/mediapipe-assets/face_detection_short_range.tflite?generation=1677044301978921",
)
MODEL_FILES = (YUNET, SFACE)
"""Those of the default detector."""
MEDIAPIPE_LINUX_LIBRARIES = ("libEGL.so.1", "libGLESv2.so.2", "libGL.so.1", "libgthread-2.0.so.0")


def model_folder(chosen: Path | None, detector: DetectorName = "yunet") -> Path:
    """A folder that holds the detector's model and SFace, checked. Downloads only if the user chose no folder."""
    if detector == "mediapipe":
        _require_mediapipe()
    needed = (BLAZEFACE, SFACE) if detector == "mediapipe" else MODEL_FILES
    folder = chosen or platformdirs.user_cache_path("streamproc") / "models"
    missing = [model for model in needed if not model.is_in(folder)]
    if missing and chosen:
        raise ModelError(_remedy("A model file is missing or damaged, or you may not read it.", missing, folder))
    for model in missing:
        try:
            _download(model, folder)
        except (OSError, ValueError) as error:
            raise ModelError(_remedy(f"The models could not be downloaded: {error}", missing, folder)) from None
    return folder


def _require_mediapipe() -> None:
    """Fail once, with the remedy, rather than in every job. MediaPipe is not imported."""
    if not find_spec("mediapipe"):
        raise ModelError(
            "The mediapipe detector needs the MediaPipe package, which is not installed.\n"
            'Read docs/mediapipe.md, then run in streamproc\'s folder: pip install ".[mediapipe]"'
        )
    try:
        for library in MEDIAPIPE_LINUX_LIBRARIES if sys.platform == "linux" else ():
            ctypes.CDLL(library)
    except OSError as error:
        raise ModelError(
            f"MediaPipe needs a system library: {error}\n"
            "On Debian and Ubuntu, run: sudo apt-get install libegl1 libgles2 libgl1 libglib2.0-0"
        ) from None


def _download(model: ModelFile, folder: Path) -> None:
    import pooch

    downloader = pooch.HTTPDownloader(timeout=settings.DOWNLOAD_TIMEOUT_S)
    pooch.retrieve(model.url, f"sha256:{model.sha256}", model.name, folder, downloader=downloader)


def _remedy(cause: str, missing: list[ModelFile], folder: Path) -> str:
    files = "".join(f"\n  {model.name}\n    from {model.url}" for model in missing)
    return f"{cause}\nPut these in {folder}, or in a folder that --models or STREAMPROC_MODELS names:{files}"
