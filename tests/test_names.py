import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamproc import UsageError
from streamproc.names import clean_name, name_key


@given(st.text(st.characters(categories=["L", "N", "P", "S", "M"]), min_size=1, max_size=30))
def test_both_unicode_forms_are_one_name(name):
    assert name_key(clean_name(unicodedata.normalize("NFD", name))) == name_key(clean_name(name))


def test_case_and_spacing_do_not_matter_but_accents_do():
    assert name_key("ZOË  Weiß") == name_key("zoë weiss") != name_key("zoe weiss")


@pytest.mark.parametrize("name", ["", "  ", "a\nb", "\x1b[31m", "caf\udce9", "x" * 201])
def test_what_cannot_be_a_name_is_refused(name):
    with pytest.raises(UsageError):
        clean_name(name)
