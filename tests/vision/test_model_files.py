import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import platformdirs
import pytest

from streamproc import ModelError
from streamproc.vision.model_files import MODEL_FILES, SFACE, YUNET, model_folder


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
