import os
import re
import shutil
import tempfile

import pytest

from streamproc.library import cameras
from streamproc.library.database import open_library
from streamproc.receipt import ForgetReport
from streamproc.web.receipts import receipt
from tests.support import both, run, save_photo
from tests.web.serving import ODD_NAME

PAGES = "/ /?everything=1 /suggestions /sources /search /search/photo /enroll /review /live /history /docs".split()


def got(client, path, **query):
    answer = client.get(f"/api/{path}", params=query)
    assert answer.status_code == 200, answer.text
    return answer.json()


def posted(client, path, **body):
    answer = client.post(f"/api/{path}", json=body)
    assert answer.status_code == 200, answer.text
    return answer.json()


def test_an_empty_library_has_every_page_and_is_not_made(client, library):
    assert [client.get(page).status_code for page in PAGES] == [200] * len(PAGES)
    assert not library.folder.exists()


def test_odd_names_stay_text_on_every_page(indexed, client, picnic, tmp_path):
    posted(client, "people/rename", name="grace", new_name=ODD_NAME)
    indexed.index(shutil.copy(picnic, tmp_path / os.fsdecode(b"<b>\xff.mp4")), jobs=1)
    first = indexed.find(ODD_NAME)[0].id
    own = [f"/appearances/{first}", client.build_request("GET", "/person", params={"name": ODD_NAME}).url]
    for page in [*PAGES[:-1], *own]:
        answer = client.get(page)
        assert (answer.status_code, "<b>" in answer.text) == (200, False), page
    assert "&lt;b&gt;=1+1 &#34;Zoë&#34;/.." in answer.text
    assert got(client, "appearances", person=ODD_NAME, source="<B>")["total"] == 2


def test_only_the_commands_advise_commands(indexed, client):
    answers = [client.get(f"/api/{path}") for path in ("groups/999", "appearances/999", "people/overview?name=Xu")]
    assert [answer.status_code for answer in answers] == [404] * 3
    named = posted(client, f"appearances/{indexed.find()[0].id}/confirm", name="Zed")
    assert "new name" in named["notes"][0]
    assert not [text for text in (*(answer.text for answer in answers), *named["notes"]) if "`" in text]
    assert "erased. `streamproc people groups` lists" in run("people", "show", "999", status=1).stderr


def test_lists_are_paged(indexed, client):
    everything = got(client, "appearances")
    pages = [got(client, "appearances", limit=3, offset=offset) for offset in (0, 3)]
    assert [page["total"] for page in pages] == [4, 4]
    assert pages[0]["items"] + pages[1]["items"] == everything["items"]
    assert [item["id"] for item in everything["items"]] == [found.id for found in reversed(indexed.find())]
    assert [person["name"] for person in got(client, "people", text="ACE")["items"]] == ["Grace"]
    video, photo = got(client, "sources")["items"]
    assert (video["kind"], video["people"], photo["kind"]) == ("video", ["Grace", "Eileen"], "photo")
    assert [len(lane["appearances"]) for lane in got(client, f"sources/{video['id']}/lanes")["items"]] == [2, 1]
    bars = got(client, "people/overview", name="Eileen")["bars"]
    assert [(bar["period"], bar["appearances"]) for bar in bars[::7]] == [("2005", 1), ("2012", 0), ("2019", 1)]


def test_search_for_people_together(indexed, client):
    (moment,) = got(client, "appearances", person=["Grace", "Eileen"])["items"]
    assert (moment["start"], moment["end"]) == pytest.approx((2.5, 4), abs=0.15)
    assert got(client, "appearances", person=["Grace", "Eileen"], at_once=False)["total"] == 2
    assert got(client, "appearances", person="Eileen", until="2005")["total"] == 1


def test_every_correction_can_be_undone(indexed, client):
    def state():
        return [(found.id, found.person) for found in indexed.find()], indexed.people()

    before, (first, second) = state(), (found.id for found in indexed.find("Grace"))
    group = posted(client, "appearances/split", appearances=[first])["group"]
    other = posted(client, "appearances/split", appearances=[second])["group"]
    assert client.get(f"/groups/{group}").status_code == 200
    posted(client, f"groups/{group}/dismiss", name="Eileen")
    posted(client, f"groups/{other}/merge", into=group)
    assert got(client, "appearances", group=other)["total"] == 2
    posted(client, f"groups/{group}/hide")
    assert (got(client, "groups")["total"], got(client, "groups", hidden=True)["total"]) == (0, 1)
    posted(client, f"groups/{group}/name", name="Amazing Grace")
    posted(client, "people/merge", name="Amazing Grace", into="Grace")
    posted(client, "people/birth-date", name="Eileen", born="2010-01-01")
    posted(client, "people/hide", name="Eileen")
    assert [(person.born and person.born.year, person.appearances) for person in indexed.people()] == [
        (2010, 1),
        (None, 2),
    ]
    changes = got(client, "history")["items"]
    assert client.post("/api/undo", json={"change": changes[1]["id"]}).status_code == 400
    for change in changes:
        posted(client, "undo", change=change["id"])
    assert state() == before


def test_no_change_is_made_with_an_unknown_argument(indexed, client, home):
    photo = {"photo": (home / "people/Grace/1.jpg").read_bytes()}
    for path in (path for path, methods in client.app.openapi()["paths"].items() if "post" in methods):
        body = {"files": photo, "data": {"dryrun": "true"}} if "photos" in path else {"json": {"dryrun": True}}
        assert "'dryrun' in the" in client.post(re.sub(r"\{\w+\}", "1", path), **body).json()["detail"], path
    answers = [
        client.post("/api/forget", json={"name": "Grace", "dryrun": True}),
        client.post("/api/forget", json={"name": "Grace", "dry_run": None}),
        client.post("/api/forget?dry_run=true", json={"name": "Grace"}),
        client.post("/api/photos/forget?dry_run=true", files=photo),
        client.post("/api/photos/forget", files=photo, data={"dry_run": ""}),
        client.post("/api/undo", data={"change": 1}),
    ]
    assert [(each.status_code, "Nothing was changed" in each.text) for each in answers] == [(422, True)] * 6
    plan = client.post("/api/photos/forget", files=photo, data={"dry_run": "true"}).json()
    assert (plan["dry_run"], plan["name"], plan["problems"]) == (True, "Grace", [])
    assert len(indexed.find("Grace")) == 2


def test_a_receipt_sets_problems_apart_and_advises_no_option():
    report = ForgetReport(
        "", 0, 1, 0, 1, 2, similar_groups=(7,), unconfigured=("Redis",), unsearched=3, problems=("x!",)
    )
    given = receipt(report, dry_run=False)
    remaining = " ".join(given.remaining)
    assert (given.name, given.problems) == (None, ["x!"])
    assert [part in remaining for part in ("Unknown 7", "Redis", "3 tracks", "--", "x!")] == [True] * 3 + [False] * 2


def test_search_keeps_its_form_whatever_the_query(indexed, client):
    assert client.get("/search?path=1&request=1&offset=60").status_code == 200
    swapped = client.get("/search?since=2020-01-01&until=2019-01-01")
    assert swapped.status_code == 400
    assert swapped.text.index("Swap the two") < swapped.text.index('value="2020-01-01"')


def test_the_reference_shows_code_as_code(client):
    text = client.get("/docs").text
    assert "<code>dry_run</code> only tells" in text and "`" not in text


def test_live_links_to_one_camera_which_has_no_video(indexed, client):
    with open_library(indexed.folder) as db, db.writing():
        ids = {name: cameras.register(db, name, None, 10) for name in ("a picnic", "picnic")}
    links = re.findall(r'<h2><a href="(.+?)"', client.get("/live").text)
    assert [client.get(link).headers["location"] for link in links] == [f"/search?source_id={n}" for n in ids.values()]
    for path in ("video", "clip"):
        answer = client.get(f"/api/sources/{ids['picnic']}/{path}")
        assert (answer.status_code, "is a camera" in answer.text) == (404, True)


def test_only_an_indexed_and_unchanged_video_is_served(library, client, picnic, tmp_path):
    video = tmp_path / "picnic.mp4"
    shutil.copy(picnic, video)
    library.index(video, jobs=1)
    part = client.get("/api/sources/1/video", headers={"Range": "bytes=100-199"})
    assert (part.status_code, part.content) == (206, picnic.read_bytes()[100:200])
    video.write_text("something private")
    for path in ("video", "clip"):
        assert client.get(f"/api/sources/1/{path}").status_code == 422
    assert "cannot be played" in client.get("/sources/1").text
    assert client.get("/static/%2e%2e/app.py").status_code == 404


def test_photos_are_searched_enrolled_and_forgotten_and_leave_no_file(indexed, client, tmp_path, monkeypatch):
    photo = save_photo(tmp_path / "both.png", both()).read_bytes()
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))

    def sent(path, **form):
        return client.post(f"/api/photos/{path}", files={"photo": ("../x.png", photo)}, data=form)

    assert len(sent("faces").json()["boxes"]) == 2
    assert "2 faces" in sent("search").json()["detail"]
    assert "no face 3" in sent("search", face=3).json()["detail"]
    assert [item["appearance"]["person"] for item in sent("search", face=2).json()["items"]] == ["Eileen"] * 2
    assert [sent("enroll", face=1, name="Grace").json()["new"] for _ in range(2)] == [True, False]
    assert "enrolled already" in sent("enroll", face=1, name="Eileen").json()["detail"]
    posted(client, "undo", change=sent("enroll", face=2, name="Eileen").json()["change"]["id"])
    assert sent("enroll", face=2, name="Eileen").json()["new"]
    assert sent("forget", face=2).json()["erased"]
    assert [found.person for found in indexed.find()] == ["Grace", "Grace"]
    assert not list(scratch.glob("streamproc-*"))


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        ("appearances?person=Grase", None, 404, "Did you mean 'Grace'"),
        ("appearances?since=soon", None, 400, "Cannot read 'soon'"),
        ("appearances?limit=501", None, 422, "500"),
        (f"appearances/{2**64}", None, 422, "less than"),
        ("appearances/999/face", None, 404, "no such picture"),
        ("appearances?group=999", None, 404, "no group 999"),
        ("appearances?source_id=999", None, 404, "no source 999"),
        ("sources/999", None, 404, "no source 999"),
        ("sources/1/clip?start=nan", None, 422, "finite"),
        ("people/rename", {"name": "Grace", "new_name": " "}, 400, "cannot be empty"),
        ("people/rename", {"name": "Grace"}, 422, "new_name"),
        ("forget", {}, 400, "whom to forget"),
    ],
)
def test_bad_input_gets_a_clear_answer(indexed, client, path, body, status, words):
    answer = client.request("GET" if body is None else "POST", f"/api/{path}", json=body)
    assert (answer.status_code, words in answer.json()["detail"]) == (status, True), answer.text
