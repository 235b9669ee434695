"""What jobs run with: the models and this host's devices, checked once, before any job."""

import os
from pathlib import Path
from typing import NamedTuple

from streamproc.choice import DetectorName
from streamproc.vision.model_files import model_folder

DEFAULT_DEVICE = "CPU"


class Tools(NamedTuple):
    models: Path
    detector: DetectorName = "yunet"
    decoder: str | None = None
    """For video; None is software."""
    device: str = DEFAULT_DEVICE
    """OpenVINO's, for the networks."""


def checked_tools(models: Path | None, detector: DetectorName, decoder: str | None, device: str | None) -> Tools:
    """A device that is not given comes from the environment."""
    decoder = (decoder or os.environ.get("STREAMPROC_DECODER") or "").strip()
    device = (device or os.environ.get("STREAMPROC_DEVICE") or DEFAULT_DEVICE).strip().upper()
    if decoder:
        from streamproc.media.acceleration import check_decoder

        check_decoder(decoder)
    if device != DEFAULT_DEVICE:
        from streamproc.vision.network import check_device

        check_device(device)
    return Tools(model_folder(models, detector), detector, decoder or None, device)
