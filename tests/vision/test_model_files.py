import hashlib
import os
import shutil
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import platformdirs
import pytest

from streamproc import ModelError
from streamproc.vision import model_files
from streamproc.vision.model_files import BLAZEFACE, MODEL_FILES, SFACE, YUNET, model_folder


@pytest.fixture
def hub(tmp_path, monkeypatch, models):
    """A local server laid out as the hub is. Gives its folder."""
    for model in MODEL_FILES:
        (folder := tmp_path / "hub" / model.repository / "resolve" / "main").mkdir(parents=True)
        shutil.copyfile(models / model.name, folder / model.name)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "hub")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: tmp_path / "cache")
        yield tmp_path / "hub"
        server.shutdown()


def test_the_models_are_downloaded_once(hub):
    folder = model_folder(None)
    shutil.rmtree(hub)
    assert model_folder(None) == folder
    assert all(model.is_in(folder) for model in MODEL_FILES)


def test_a_refusing_hub_gets_a_message_with_both_files_and_the_folder(hub, tmp_path):
    shutil.rmtree(hub)
    with pytest.raises(ModelError) as caught:
        model_folder(None)
    for part in (YUNET.name, SFACE.name, str(tmp_path / "cache"), "STREAMPROC_MODELS"):
        assert part in str(caught.value)


def test_a_download_with_another_hash_is_not_kept(hub, tmp_path):
    next(hub.rglob(SFACE.name)).write_bytes(b"something else")
    with pytest.raises(ModelError, match="SHA256"):
        model_folder(None)
    assert [path.name for path in (tmp_path / "cache" / "models").iterdir()] == [YUNET.name]


def test_a_chosen_folder_is_never_filled_from_the_hub(hub, tmp_path):
    with pytest.raises(ModelError, match="missing or damaged"):
        model_folder(tmp_path / "mine")
    assert not (tmp_path / "mine").exists()


@pytest.fixture
def with_mediapipe(tmp_path, monkeypatch):
    """A package of that name, which nothing may import, and which needs no system library."""
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "mediapipe.py").write_text("raise AssertionError('imported')")
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setattr(model_files, "MEDIAPIPE_LINUX_LIBRARIES", ())


def test_mediapipe_gets_its_own_model_from_its_own_address_and_not_yunet(hub, with_mediapipe, monkeypatch):
    (hub / "makers").mkdir()
    (hub / "makers" / BLAZEFACE.name).write_bytes(b"weights")
    address = f"{os.environ['HF_ENDPOINT']}/makers/{BLAZEFACE.name}?generation=1"
    local = BLAZEFACE._replace(address=address, sha256=hashlib.sha256(b"weights").hexdigest())
    monkeypatch.setattr(model_files, "BLAZEFACE", local)
    assert {path.name for path in model_folder(None, "mediapipe").iterdir()} == {BLAZEFACE.name, SFACE.name}


def test_a_folder_without_mediapipes_model_gets_its_address(with_mediapipe, models, tmp_path):
    shutil.copyfile(models / SFACE.name, tmp_path / SFACE.name)
    with pytest.raises(ModelError, match=r"from https://storage\.googleapis\.com/mediapipe-assets/") as caught:
        model_folder(tmp_path, "mediapipe")
    assert ".onnx" not in str(caught.value)


def test_mediapipe_without_its_package_gets_the_install_command(models, monkeypatch):
    monkeypatch.setitem(sys.modules, "mediapipe", None)
    with pytest.raises(ModelError, match=r'pip install "\.\[mediapipe\]"'):
        model_folder(models, "mediapipe")


@pytest.mark.skipif(sys.platform != "linux", reason="MediaPipe needs system libraries only on Linux")
def test_mediapipe_without_a_system_library_gets_the_install_command(with_mediapipe, models, monkeypatch):
    monkeypatch.setattr(model_files, "MEDIAPIPE_LINUX_LIBRARIES", ("libabsent.so.1",))
    with pytest.raises(ModelError, match=r"(?s)libabsent.*apt-get install"):
        model_folder(models, "mediapipe")
