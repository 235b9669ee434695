import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamproc.choice import Choice
from streamproc.cli.evaluation_output import print_tables
from streamproc.errors import TooLittleDataError
from streamproc.evaluation.comparison import candidates, compare, rounds
from streamproc.recognition import methods
from streamproc.recognition.decision import Decision
from streamproc.recognition.direct import DirectRecogniser

DIRECT, RB, ENSEMBLE = Choice("direct"), Choice("rb"), Choice("ensemble")


@given(st.lists(st.integers(1, 7), min_size=2, max_size=8))
def test_a_file_is_tested_once_with_its_person_enrolled_and_once_without(counts):
    people = np.repeat(np.arange(len(counts)) * 3, counts)
    tested = {False: np.zeros(len(people)), True: np.zeros(len(people))}
    for held_out, as_strangers in rounds(people):
        assert (np.isin(people[held_out], people[~held_out]) != as_strangers).all()
        tested[as_strangers] += held_out
    assert (tested[True] == 1).all()
    assert (tested[False] == np.repeat(np.array(counts) > 1, counts)).all()


def test_the_librarys_recogniser_comes_first_and_once_however_the_rest_are_narrowed():
    current = Choice("rb", "lbp", views="paper")
    assert candidates(current, current, "direct", "sface") == [current, DIRECT]
    assert [choice.similarity for choice in candidates(current, current, "rb", "lbp")] == [
        "pca-cosine",
        "chi-square",
        "pose-chi-square",
    ]


class Rash(DirectRecogniser):
    def decide(self, crops):
        return {owner: Decision("named", *rest) for owner, (_, *rest) in super().decide(crops).items()}


@pytest.fixture
def compared(shot, monkeypatch):
    """Compares an `rb` that names every face, `direct`, and an ensemble that cannot be trained."""

    def train(choice, samples, reference):
        if choice == ENSEMBLE:
            raise TooLittleDataError("Too few views.", {1: [-30]})
        return {}

    monkeypatch.setattr(methods, "train", train)
    monkeypatch.setattr(
        methods, "recogniser", lambda choice, _, samples: (Rash if choice == RB else DirectRecogniser)(samples)
    )

    def compared(shots):
        return compare([RB, DIRECT, ENSEMBLE], shots, [(0, shot(99).crops[0])], {1: "Ada"}, lambda _: None)

    return compared


def test_the_recogniser_that_names_strangers_loses(compared, shot, capsys):
    report = compared([shot(person) for person in (1, 2, 3)] + [shot(person, crops=2) for person in (1, 2, 3) * 2])
    assert [(one.recogniser, one.named_right, one.cost) for one in report.standings] == [(DIRECT, 1, 0), (RB, 1, 10)]
    assert report.conclusive
    assert report.command == "streamproc recogniser --method direct --features sface"
    print_tables(report)
    printed = capsys.readouterr().out
    assert "direct on sface serves these people best" in printed
    assert "Ada needs more at: -30°" in printed


def test_few_files_settle_nothing(compared, shot, capsys):
    report = compared([shot(1), shot(1), shot(2), shot(2)])
    assert (report.best, report.conclusive) == (DIRECT, False)
    print_tables(report)
    assert "4 files of 2 people are too few to tell it from rb" in capsys.readouterr().out


def test_a_file_is_never_tested_against_itself(compared, shot):
    unalike = [shot(1 + number % 2, looks_like=10 + number, crops=3) for number in range(6)]
    assert compared(unalike).standings[0].named_right == 0
