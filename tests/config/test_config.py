import re

import pytest

from sample.model_copies import ROOT
from streamproc import UsageError
from streamproc.config import load_config
from streamproc.events import Retention
from tests.support import run

CLEAN = "cameras:\n  no:\n    url: rtsp://camera/é\n    user: me\n    password: 0123\n    ignore: [[0, 0, 1, .5]]\n"


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8", **given):
        (tmp_path / "config.yaml").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "config.yaml", **given)

    return load


@pytest.mark.parametrize("name", ["cameras.yaml", "reader.yaml"])
def test_the_examples_load(name, monkeypatch):
    for variable in re.findall(r"\$\{(\w+)\}", (ROOT / "config" / name).read_text()):
        monkeypatch.setenv(variable, "p@ss/w#rd")
    camera, *_ = load_config(ROOT / "config" / name).cameras.values()
    assert "viewer:p%40ss%2Fw%23rd@192.168." in camera.source.urls()[0]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN, "utf-16"),
        (CLEAN, "utf-16-le"),
        (CLEAN.replace(": ", ":\xa0").replace("  ", "\xa0 "), "utf-8"),
        (f"---\n{CLEAN}mqtt:\n", "utf-8"),
    ],
)
def test_values_stay_as_typed_however_the_file_is_saved(load, text, encoding):
    camera = load(text, encoding).cameras["no"]
    assert camera.source.urls() == ["rtsp://me:0123@camera/é"]
    assert camera.ignore == [[(0, 0), (1, 0), (1, 0.5), (0, 0.5)]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("camera: {}", "camera: there is no such key; did you mean cameras?"),
        ("cameras: {door: {url: 'rtsp://h', pasword: hunter2}}", "cameras.door.pasword: there is no such key; did you"),
        ("cameras: {door: {password: hunter2}}", "cameras.door.url: is missing"),
        ("cameras: {door: {url: 'rtsp://h', min_face: hunter2}}", "cameras.door.min_face: should be a valid integer"),
        ("cameras: {door: {url: 'rtsp://h', ignore: [[0, 0, 640, 360]]}}", "door.ignore.1: must be [left, top"),
        ("cameras: {door: {url: 'rtsp://h', link: 'http://me:hunter2@nvr/{start}'}}", "door.link: holds a login"),
        ("cameras: {door: {url: 'rtsp://h', link: 'http://nvr/{time}'}}", "unknown field"),
        ("cameras: {door: 'rtsp://me:${NOT_SET}@h'}", "cameras.door: the environment variable NOT_SET is not set"),
        ("cameras:\n  - rtsp://me:hunter2@h", "cameras: must hold keys"),
        ("cameras: {rtsp://me:hunter2@h}", "cameras.(...)"),
        ("cameras:\n\tdoor: rtsp://me:hunter2@h", "line 2: this is not valid YAML"),
        ("cameras:\n  door: rtsp://a\n  door: rtsp://me:hunter2@b", "line 3: this key is there twice"),
        ("cameras:\n  door:\n    url: rtsp://h\n    password: #hunter2", "line 4: a # begins a comment"),
        ("cameras:\n  door:\n    url: rtsp://h\n    password: !hunter2", "line 4: a ! begins a tag"),
        ("cameras:\n  door:\n    url: rtsp://h\n    password: \u201chunter2\u201d", "line 4: curly quotes"),
        (r'data: "D:\new\archive"', "line 1: between double quotes"),
        ("cameras: {door: {url: 'rtsp://h', password: hunter2}}", "has a password, but no user"),
        ("cameras: {door: {url: 'rtsp://h', certificate: no.pem}}", "certificate: is not a file"),
        ("redis: redis://:hunter2@h/abc", "a database's number"),
        ("retention: {max_size: 20}", "such as 20 GB"),
        ("retention: {unknown_days: 0}", "greater than 0"),
        ("a: &a [*a]", "over the limit"),
        ("[" * 5000, "over the limit"),
        ("#" * 1_000_001, "over the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_told_by_its_key_and_never_quoted(load, text, message):
    with pytest.raises(UsageError) as error:
        load(text)
    assert message in str(error.value)
    assert "hunter2" not in str(error.value)


def test_a_windows_code_page_is_refused_and_a_no_break_space_in_a_value_stays(load):
    with pytest.raises(UsageError, match="Save it as UTF-8"):
        load(CLEAN, "cp1252")
    assert load(CLEAN.replace("0123", "a:\xa0b")).cameras["no"].password.get_secret_value() == "a:\xa0b"


def test_arguments_add_to_the_file_and_outrank_it(load):
    text = "metrics: 9000\ncameras: {a: 'rtsp://a', b: 'rtsp://b'}\nretention: {unknown_days: never, max_size: 2 GB}"
    config = load(text, cameras={"b": "rtsp://me:${X}@c"}, metrics="off", redis=None)
    assert [camera.source.urls() for camera in config.cameras.values()] == [["rtsp://a"], ["rtsp://me:%24%7BX%7D@c"]]
    assert (config.metrics, config.retention.limits()) == ("off", Retention(None, None, 2_000_000_000))
    assert "X" not in repr(config)


def test_any_command_takes_the_library_from_it_and_needs_none_of_its_secrets(tmp_path):
    (tmp_path / "config.yaml").write_text("data: mine\ncameras: {door: 'rtsp://me:${NOT_SET}@h'}")
    assert str(tmp_path / "mine") in run("find", "--config", tmp_path / "config.yaml").stderr
