from tests.footage import ADA, BEA, CY, DEE, FACES, like


def pairs(library):
    return [(s.group, s.person or s.other_group) for s in library.suggestions()]


def test_a_growing_child_is_suggested_across_neighbouring_dates_only(footage, library):
    two, three = footage.groups(*footage.each(ADA, year=2002), *footage.each(like(ADA, 0.42, BEA), year=2003))
    footage.each(like(ADA, 0.42, CY), year=2015)
    assert pairs(library) == [(three, two)]
    assert round(library.suggestions()[0].days_apart) == 365
    library.dismiss(two, three)
    assert pairs(library) == []


def test_a_group_is_suggested_for_a_person_unless_it_is_ruled_out(footage, library):
    footage.enroll("Ada", ADA)
    group = footage.group(*footage.each(like(ADA, 0.42, BEA), year=2010))
    for rule_out in (lambda: library.set_birth_date("Ada", "2012-01-01"), lambda: library.dismiss(group, "Ada")):
        assert pairs(library) == [(group, "Ada")]
        rule_out()
        assert pairs(library) == []
        library.undo()


def test_the_review_has_the_uncertain_matches_until_they_are_answered(footage, library):
    footage.enroll("Ada", ADA)
    _, _, short, barely, shorter = footage.each(
        ADA, BEA, like(ADA, 0.455, CY), like(ADA, 0.475, DEE), like(ADA, 0.4, FACES[5])
    )
    assert [(m.appearance, m.person, m.named) for m in library.review()] == [
        (short, "Ada", False),
        (barely, "Ada", True),
        (shorter, "Ada", False),
    ]
    assert [m.appearance for m in library.review("Ada", limit=1, offset=1)] == [barely]
    library.reject(short, "Ada")
    library.hide(footage.group(shorter))
    library.confirm(barely, "Ada")
    assert library.review() == []


def test_a_merged_or_named_group_leads_on_to_the_next_year(footage, library):
    ages = ADA, like(ADA, 0.45, BEA), like(ADA + like(ADA, 0.45, BEA), 0.32, CY)
    two, three, four = (footage.group(*footage.each(face, year=2002 + n)) for n, face in enumerate(ages))
    library.merge_groups(three, two)
    assert pairs(library) == [(four, two)]
    library.name_group(two, "Ada")
    assert pairs(library) == [(four, "Ada")]
