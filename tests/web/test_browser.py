"""The page in Chromium, against `streamproc serve`."""

import re
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from sample.clips import Visit, encode, frames
from sample.portraits import grace
from streamproc.events import Event, QueueHealth
from streamproc.geometry import Box
from streamproc.library import cameras
from streamproc.library.database import open_library
from tests.programs import free_port, wait_for
from tests.support import both, save_photo
from tests.web.serving import ODD_NAME, serving


def playing(page, first, last):
    """Waits until the picture moves, at a time in this range."""
    page.locator("video").wait_for()
    state = "video => video.paused || !video.videoWidth ? -1 : video.currentTime"
    wait_for(lambda: first < page.locator("video").evaluate(state) < last, "the video to play")


def done(page, message):
    expect(page.locator("#toast")).to_contain_text(message)
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def test_from_nobody_enrolled_to_forgetting(page, library, picnic, tmp_path):
    with serving() as server:
        page.goto(server.link)
        assert "token" not in page.url
        expect(page.get_by_text("No faces yet")).to_be_visible()

        # Name the most seen group.
        library.index(picnic, jobs=1)
        page.reload()
        expect(page.get_by_label("Add a name")).to_have_count(2)
        page.get_by_label("Add a name").first.fill(ODD_NAME)
        page.keyboard.press("Enter")
        done(page, ODD_NAME)
        expect(page.get_by_label("Add a name")).to_be_focused()
        assert [round(found.start) for found in library.find(ODD_NAME)] == [1, 6]

        # Play a moment.
        page.get_by_role("link", name=ODD_NAME).click()
        expect(page.locator("h1")).to_have_text(ODD_NAME)
        page.locator(".card a").last.click()
        playing(page, 0.9, 9)
        expect(page.locator(".lane")).to_have_count(2)
        page.locator("video").evaluate("video => { video.pause(); video.currentTime = 0; video.playbackRate = 0.1 }")
        page.locator(".lane", has_text=ODD_NAME).locator(".track a").last.press("Enter")
        playing(page, 5.8, 6.9)
        expect(page.locator(".chosen")).to_contain_text(re.compile(r"0:0[56] to"))
        bar = page.locator(".lane", has_text=ODD_NAME).locator(".track a").first
        bar.click(position={"x": 0.8 * bar.bounding_box()["width"], "y": 5})
        wait_for(lambda: page.locator("video").evaluate("video => video.currentTime") < 5, "the video to go back")
        assert page.locator("video").evaluate("video => video.currentTime") > 3
        assert page.locator("b").count() == 0

        # Make a mistake, and correct it.
        page.locator(".lane.unknown .track a").click()
        expect(page.locator(".chosen")).to_contain_text("Unknown")
        page.get_by_label("This is…").fill(ODD_NAME)
        page.keyboard.press("Enter")
        expect(page.locator(".lane")).to_have_count(1)
        page.get_by_role("button", name="Undo").click()
        done(page, "Undone")
        page.locator(".lane > a", has_text=ODD_NAME).click()
        page.get_by_role("checkbox").first.check()
        page.get_by_role("button", name=f"Not {ODD_NAME}").click()
        done(page, ODD_NAME)
        assert 6 not in [round(found.start) for found in library.find(ODD_NAME)]
        page.keyboard.press("z")
        done(page, "Undone")
        expect(page.locator(".card")).to_have_count(2)

        # Search by photo.
        page.goto(f"{server.address}/search/photo")
        page.locator("[type=file]").set_input_files(save_photo(tmp_path / "two.png", both()))
        page.get_by_label("Face 2").click()
        expect(page.locator(".card strong")).to_contain_text(["Unknown"])
        page.get_by_label("Face 1").click()
        expect(page.locator(".card strong")).to_contain_text([ODD_NAME, ODD_NAME])

        # Forget.
        page.goto(server.address)
        page.get_by_role("link", name=ODD_NAME).click()
        page.get_by_role("button", name="Edit").click()
        page.get_by_label("Another name").fill("Nobody")
        page.keyboard.press("Enter")
        expect(page.locator("#edit").get_by_role("alert")).to_contain_text("Nobody")
        page.locator("#edit").get_by_label("Close").click()
        page.get_by_role("button", name="Edit").click()
        expect(page.locator("#edit .problem")).to_be_hidden()
        page.get_by_role("button", name="Forget…").click()
        expect(page.get_by_role("dialog", name=f"Forget {ODD_NAME}?")).to_contain_text("2 tracks")
        assert library.people()
        page.get_by_role("button", name="Erase for good").click()
        expect(page.get_by_role("dialog", name=f"Forgot {ODD_NAME}")).to_contain_text(picnic.name)
        page.get_by_role("button", name="Done").click()
        expect(page.get_by_label("Add a name")).to_have_count(1)
        assert (library.people(), len(library.find())) == ([], 1)


def test_what_is_typed_during_a_refresh_stays_with_its_face(page, indexed):
    for found in indexed.find():
        indexed.split([found.id])
    with serving() as server:
        page.goto(server.link)
        first, other, *_ = (f'[action="/api/groups/{group.id}/name"] input' for group in indexed.groups())
        held = []
        page.route("**/api/groups/*/name", lambda route: held.append(route))
        page.locator(first).fill("Ada")
        with page.expect_request("**/name"):
            page.keyboard.press("Enter")
        page.locator(other).press_sequentially("Bo")
        held[0].continue_()
        done(page, "Ada")
        page.keyboard.type("b")
        expect(page.locator(other)).to_have_value("Bob")

        page.locator(other).fill("")
        page.keyboard.press("Control+z")
        done(page, "Undone")
        assert "Ada" not in indexed.names()


def test_forgetting_a_face_says_who_it_is_and_what_could_not_be_cleared(page, indexed, home, tmp_path):
    (tmp_path / "down.yaml").write_text(f"redis: redis://127.0.0.1:{free_port()}\n")
    with serving("--config", tmp_path / "down.yaml") as server:
        page.goto(server.link.replace("/?", "/search/photo?"))
        page.locator("[type=file]").set_input_files(home / "people/Grace/1.jpg")
        page.get_by_role("button", name="Forget this face…").click()
        page.get_by_role("dialog", name="Forget Grace?").get_by_role("button", name="Erase for good").click()
        dialog = page.get_by_role("dialog", name="Forgot Grace, but not everywhere")
        expect(dialog.get_by_role("alert")).to_contain_text("Not erased: what Redis holds")


def test_a_face_is_enrolled_with_a_click_and_an_avi_plays_as_clips(page, library, tmp_path):
    pictures = frames([Visit(grace().head, 2, 4)], 12, rate=10)
    library.index(encode(tmp_path / "old.avi", pictures, rate=10, codec="mpeg4"), jobs=1)
    (tmp_path / "notes.jpg").write_text("not a picture")
    with serving() as server:
        page.goto(server.link)
        page.get_by_role("link", name="Add from photos").click()
        page.wait_for_load_state()
        page.locator("[type=file]").set_input_files([tmp_path / "notes.jpg", save_photo(tmp_path / "2.jpg", both())])
        expect(page.locator(".problem")).to_contain_text("notes.jpg: The file cannot be used: it is not a photo")
        page.get_by_label("Face 1").click()
        page.get_by_label("Their name").fill(" ")
        expect(page.locator("#enroll input:invalid")).to_have_count(1)
        page.get_by_label("Their name").fill("Grace")
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("Grace")

        page.locator(".card a").click()
        playing(page, 0, 8)
        first_clip = page.locator("video").get_attribute("src")
        assert float(first_clip.partition("clip?start=")[2]) == pytest.approx(2, abs=0.2)
        page.locator("video").evaluate("video => video.currentTime = video.duration")
        expect(page.locator("video")).not_to_have_attribute("src", first_clip)

        page.goto(f"{server.address}/enroll?name=Eileen")
        page.locator("[type=file]").set_input_files(tmp_path / "2.jpg")
        page.get_by_label("Face 2").click()
        page.get_by_role("button", name="Add", exact=True).click()
        done(page, "Added 1 new face of Eileen.")
        page.get_by_role("button", name="Undo").click()
        done(page, "Undone")
        assert library.names() == ["Grace"]


def test_review_by_keyboard_and_live_on_a_phone(page, indexed, home):
    def make_uncertain():
        """Until the next correction, which names the footage anew."""
        with open_library(indexed.folder) as db, db.writing():
            db.execute("UPDATE tracks SET threshold = score - 0.001 * id")
        return indexed.review()

    first, second, third, *_ = make_uncertain()
    page.set_viewport_size({"width": 360, "height": 700})
    with serving() as server:
        page.goto(server.link)
        page.goto(f"{server.address}/review")
        page.keyboard.press("y")
        done(page, first.person)
        assert indexed.history()[0].kind == "confirm"
        page.keyboard.press("z")
        done(page, "Undone")
        assert indexed.history() == []
        make_uncertain()
        page.reload()
        page.keyboard.press("s")
        expect(page).to_have_url(f"{server.address}/review?offset=1")
        page.wait_for_load_state()
        page.keyboard.press("n")
        done(page, second.person)
        assert indexed.appearance(second.appearance).person is None
        page.keyboard.press("z")
        done(page, "Undone")

        page.goto(f"{server.address}/live")
        expect(page.get_by_text("No cameras yet")).to_be_visible()
        jpeg, later = (home / "people/Grace/1.jpg").read_bytes(), time.time() + 600
        with open_library(indexed.folder) as db, db.writing():
            door = cameras.register(db, "door", None, 10)
            cameras.note_state(db, door, later, None, 25, 0.1)
            cameras.note_view(db, door, later, (512, 600), {"a": Box(150, 100, 200, 230)}, jpeg)
            cameras.add_event(db, Event("named", later, "door", person="Grace"), second.appearance)
            cameras.note_queue(db, QueueHealth(later, True, workers=2))
        expect(page.locator(".events")).to_contain_text("Grace is here")
        expect(page.locator(".health")).to_contain_text("2 workers")
        expect(page.locator(".cameras .box")).to_be_visible()
        assert page.locator(".cameras img").evaluate("image => image.naturalWidth") == 512

        indexed.rename("Grace", "W" * 200)
        for path in ("", f"person?name={'W' * 200}", f"appearances/{third.appearance}", "search", "review", "live"):
            page.goto(f"{server.address}/{path}")
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, path


def test_a_site_on_another_port_gets_nothing_from_a_browser_that_is_logged_in(page, indexed, tmp_path):
    other = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=other.serve_forever, daemon=True).start()
    shows = "src => Object.assign(new Image(), {src}).decode().then(() => true, () => false)"
    with other, serving() as server:
        face = f"{server.address}/api/appearances/{indexed.find()[0].id}/face"
        page.goto(server.link)
        assert page.evaluate(shows, face)
        page.goto(f"http://127.0.0.1:{other.server_port}")
        assert not page.evaluate(shows, face)
        send = "to => fetch(to, {method: 'POST', mode: 'no-cors', credentials: 'include'}).catch(() => {})"
        page.evaluate(send, f"{server.address}/logout")
        page.goto(server.address)
        expect(page.locator("h1")).to_have_text("People")
        other.shutdown()
