from streamproc.links import link_to


def test_every_field_is_filled_and_escaped():
    template = "http://nvr/{camera}/{start}-{end}?ms={start_ms}&at={utc}&day={utc:%Y/%m/%d %H}"
    assert link_to(template, "Tür 1", 1e9 + 0.5, 1e9 + 3.2) == (
        "http://nvr/T%C3%BCr%201/1000000000-1000000004?ms=1000000000500&at=2001-09-09T01:46:40%2B00:00&day=2001/09/09%2001"
    )
