import re
from urllib.parse import unquote

from hypothesis import example, given
from hypothesis import strategies as st

from streamproc.config.connections import Mqtt
from streamproc.outputs.notifiers.mqtt.home_assistant import person_entities
from streamproc.outputs.notifiers.mqtt.topics import Topics
from tests.outputs.notifiers.support import AWKWARD

TOPICS = Topics(Mqtt(url="mqtt://127.0.0.1", topic="home/faces"))


@given(st.text(min_size=1))
@example(AWKWARD)
@example("100%25\ufffe")
def test_any_name_is_one_level_that_decodes_to_the_name(name):
    level = TOPICS.person(name).removeprefix("home/faces/person/")
    assert unquote(level) == name
    assert level.isprintable() and not set(level) & set("/+#{} ")
    for topic in person_entities(TOPICS, name):
        assert re.fullmatch(r"homeassistant/sensor/home_faces/[a-zA-Z0-9_-]+/config", topic)


def test_letters_of_any_script_stay_readable():
    assert TOPICS.person("Zoë 李") == "home/faces/person/Zoë%20李"
