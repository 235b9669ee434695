import av
import pytest
from av.codec.hwaccel import hwdevices_available

from sample.clips import backdrop
from streamproc import DeviceError, Library
from streamproc.media.decoded import Display
from streamproc.media.frame import UPRIGHT
from tests.support import about, difference, run, spans


@pytest.mark.parametrize(
    ("setting", "status", "words"),
    [
        ("decoder: voodoo", 2, "There is no decoder 'voodoo'. This build of PyAV has: "),
        *((f"decoder: {kind}:99", 1, "has no device here") for kind in hwdevices_available()[:1]),
        ("device: gpu.99", 1, "cannot run the networks on 'GPU.99'. The devices here: CPU"),
    ],
)
def test_missing_hardware_is_an_error_before_any_work(tmp_path, picnic, library, monkeypatch, setting, status, words):
    (config := tmp_path / "config.yaml").write_text(setting)
    assert words in run("index", picnic, "--config", config, status=status).stderr
    key, value = setting.split(": ")
    monkeypatch.setenv(f"STREAMPROC_{key.upper()}", value)
    assert words in run("watch", f"door={picnic}", status=status).stderr
    assert library.find() == []


def test_watch_takes_the_hardware_from_its_configuration(library, picnic):
    with pytest.raises(DeviceError):
        library.watch({"door": picnic}, config={"device": "GPU.99"})


def test_the_networks_run_on_a_device_that_openvino_chooses(home, picnic):
    library = Library(device="auto")
    library.index(picnic, people=home / "people", jobs=1)
    assert spans(library.find()) == about(("Grace", 1, 4), ("Eileen", 2.5, 6), ("Grace", 6, 8))


@pytest.mark.parametrize("layout", ["nv12", "p010le"])
def test_pictures_as_hardware_gives_them_keep_their_colours(layout):
    picture = backdrop(1, (128, 96))
    frame = Display(UPRIGHT, 1.0).frame(av.VideoFrame.from_ndarray(picture, format="bgr24").reformat(format=layout), 0)
    assert len(frame.planes) == 3
    assert difference(frame.image(), picture) < 4
