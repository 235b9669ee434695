from streamproc.library import cameras


def test_an_outage_ends_at_the_first_picture_even_if_it_was_noted_later(footage):
    with footage.open() as db, db.writing():
        door = cameras.register(db, "door", None, 10)
        cameras.note_spell(db, door, "down", 100, 105.2, "refuses the connection")
        cameras.note_spell(db, door, "up", 105, 110, None)
        assert [(outage.start, outage.end) for outage in cameras.outages(db, 0, 109)] == [(100, 105)]
