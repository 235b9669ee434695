import pytest

from streamproc.errors import UsageError
from streamproc.evaluation.pairs import read_pairs

TABLE = """fold,first,second,same
1,Zoë/Zoë_0001.jpg,Zoë/Zoë_0002.jpg,1
1,Zoë/Zoë_0001.jpg,Bo/Bo_0001.jpg,0
2,Bo/Bo_0001.jpg,Bo/Bo_0002.jpg,1
2,Bo/Bo_0002.jpg,Zoë/Zoë_0002.jpg,0
"""
LFW = "2\t1\nZoë\t1\t2\nZoë\t1\tBo\t1\nBo\t1\t2\nBo\t2\tZoë\t2\n"
WITHOUT_FOLDS = "".join(line.partition(",")[2] for line in TABLE.splitlines(keepends=True))
EXPECTED = [
    ("Zoë_0001", "Zoë_0002", True, "1"),
    ("Zoë_0001", "Bo_0001", False, "1"),
    ("Bo_0001", "Bo_0002", True, "2"),
    ("Bo_0002", "Zoë_0002", False, "2"),
]

SAME_LISTS = {
    "table": TABLE.encode(),
    "lfw": LFW.encode(),
    "mark and CRLF": TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel's Unicode text": TABLE.replace(",", "\t").encode("utf-16"),
    "semicolons and backslashes": ("sep=;\n" + TABLE.replace(",", ";").replace("/", "\\")).encode(),
    "words": TABLE.replace(",1\n", ",TRUE\n").replace(",0\n", ", no \n").encode(),
    "title and empty rows": ("My pairs,,,\n,,,\n" + TABLE.replace("same", "Is same") + ",,,\n\n").encode(),
    "decimals": TABLE.replace("\n1,", "\n1.0,", 1).replace(",0\n", ",0.0\n").encode(),
    "formatted numbers": TABLE.replace(",", ";").replace("\n1;", "\n1,00;", 1).replace(";1\n", ";1,00E+00\n").encode(),
    "decomposed accents": TABLE.replace("ë", "e\N{COMBINING DIAERESIS}").encode(),
    "no folds": WITHOUT_FOLDS.encode(),
    "no header": WITHOUT_FOLDS.partition("\n")[2].encode(),
    "lfw with spaces": LFW.replace("\t", "  ").replace("\n", "\r\n").encode("utf-8-sig"),
    "lfw from a spreadsheet": LFW.replace("\t", ";").replace("1;2\n", "1;2;\n").encode(),
    "lfw with one count": LFW.replace("2\t1\n", "2\n", 1).encode(),
}
BAD_LISTS = {
    "line 3: 'maybe' does not say": TABLE.replace(",0\n", ",maybe\n").encode(),
    "line 4: there is no file .*Bo_0003.jpg": TABLE.replace("Bo_0002", "Bo_0003").encode(),
    "line 4: the fold is missing": TABLE.replace("\n2,", "\n,").encode(),
    "line 2: the fold is missing": TABLE.replace("\n1,", "\nNaN,").encode(),
    "line 5: the fold is missing": TABLE.replace("2,Bo/Bo_0002", "#N/A,Bo/Bo_0002").encode(),
    "line 2: this is not UTF-8": TABLE.encode("cp1252"),
    "line 2: no header above it has a column 'same'": TABLE.replace("same", "answer").encode(),
    "line 1: it promises 4 pairs, but 3 follow": LFW.replace("Bo\t1\t2\n", "").encode(),
    "line 2: this is not a pair": LFW.replace("Zoë\t1\t2", "Zoë\tone\t2").encode(),
    r"4 pair\(s\) of one person and 0 of two": TABLE.replace(",0\n", ",1\n").encode(),
    r"0 pair\(s\)": b"",
}


@pytest.fixture
def read(tmp_path):
    for name in ("Zoë", "Bo"):
        (tmp_path / name).mkdir()
        for number in (1, 2):
            (tmp_path / name / f"{name}_000{number}.jpg").touch()

    def read(content):
        (tmp_path / "list").write_bytes(content)
        return read_pairs(tmp_path / "list", tmp_path)

    return read


@pytest.mark.parametrize("content", SAME_LISTS.values(), ids=SAME_LISTS)
def test_a_list_reads_the_same_however_it_was_saved(read, content):
    assert [(first.stem, second.stem, *rest) for first, second, *rest in read(content)] == EXPECTED


@pytest.mark.parametrize(("message", "content"), BAD_LISTS.items(), ids=BAD_LISTS)
def test_a_bad_list_gets_a_message_that_names_the_line(read, message, content):
    with pytest.raises(UsageError, match=message):
        read(content)


@pytest.mark.parametrize(("name", "count", "folds"), [("lfw/pairs.txt", 1200, 2), ("cfp/pairs.csv", 3500, 5)])
def test_the_public_lists(data, name, count, folds):
    pairs = read_pairs(data / name, (data / name).parent)
    assert (len(pairs), len({pair.fold for pair in pairs})) == (count, folds)
    assert sum(pair.same for pair in pairs) == count / 2
