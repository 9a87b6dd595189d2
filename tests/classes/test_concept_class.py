import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from verified import ConceptClass, InputError, load


@given(st.integers(0, 4).flatmap(lambda n: st.lists(st.tuples(*[st.booleans()] * n), min_size=1)))
def test_equal_rows_merge_and_keep_their_names(rows):
    cls = ConceptClass(rows)
    distinct = list(dict.fromkeys(rows))
    assert list(map(tuple, cls.matrix.tolist())) == distinct
    assert cls.members == [[x for x, bit in enumerate(row) if bit] for row in distinct]
    for number, row in enumerate(rows, 1):
        assert distinct[cls.concept_index(f"h{number}")] == row


def test_the_merge_notice_names_rows_and_stays_short(caplog):
    ConceptClass([[0], [1], [0]], concepts=["a", "b", "c"])
    assert caplog.messages == ["Merged equal rows, leaving 2 concepts of 3 rows: a = c."]
    ConceptClass(np.tile(np.eye(300), (20, 1)))
    assert len(caplog.messages[1]) < 500


@pytest.mark.parametrize(
    "rows",
    [
        [[0, 1], [1, 1]],
        ((False, True), (1.0, np.int8(1))),
        ["01", "11"],
        iter([range(2), [1, 1]]),
        np.array([[0, 1], [1, 1]], np.uint8),
        np.array([[0, 1], [1, 1]], object),
        pd.DataFrame([[0, True], [1, True]]),
    ],
)
def test_kinds_of_rows(rows):
    assert ConceptClass(rows).to_json() == {
        "instances": ["x1", "x2"],
        "concepts": ["h1", "h2"],
        "members": [[1], [0, 1]],
    }


def test_names_from_a_data_frame():
    cls = ConceptClass(pd.DataFrame({"fur": [1, 0], "fins": [0, 1]}, index=["cat", "cod"]))
    assert (cls.concepts, cls.instances) == (("cat", "cod"), ("fur", "fins"))


def test_a_data_frame_may_keep_its_names_in_a_column():
    frame = pd.DataFrame({"animal": ["cat", "cod"], "fur": [1, 0]})
    for rows in frame, frame.reset_index(names="Unnamed: 0"):
        assert (load(rows).concepts, load(rows).instances) == (("cat", "cod"), ("fur",))
    with pytest.raises(InputError, match="holds 'yes'"):
        ConceptClass(frame.assign(animal=["yes", "no"]))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "empty"),
        (np.zeros((0, 3)), "empty"),
        ([[0, 1], [1]], "Row 2 has 1 cell"),
        ([[0, 2]], "Row 1, column 2 holds 2"),
        ([[0, -1]], "holds -1"),
        ([[0, float("nan")]], "holds nan"),
        ([[0, None]], "holds None"),
        ([[0, "0"]], "column 2 holds '0'"),
        ([[0, [1]]], r"holds \[1\]"),
        (np.zeros((2, 2, 2)), "holds"),
        (np.ma.array([[0, 1]], mask=[[0, 1]]), "holds None"),
        (pd.DataFrame({"p": [1, None]}, ["a", "b"], dtype="Int64"), "Row b, column p"),
        ([0, 1], "Row 1 is not a list"),
        ([{0, 1}], "from_members"),
        ("warmuth", "verified.load"),
    ],
)
def test_bad_rows(rows, message):
    with pytest.raises(InputError, match=message):
        ConceptClass(rows)


def test_from_members():
    cls = ConceptClass.from_members([[2, 0, 2], set(), [0, 2]], instances="abc")
    assert cls.members == [[0, 2], []]
    assert (cls.starts.dtype, cls.positives.dtype) == (np.int64, np.int32)
    for members in [[3]], [[-1]], [[True]], [[1.0]], [[10**30]]:
        with pytest.raises(InputError, match="ind"):
            ConceptClass.from_members(members, instances="abc")
    with pytest.raises(InputError, match="2 names for 1 concept"):
        ConceptClass.from_members([[0]], instances="abc", concepts="ab")
    with pytest.raises(InputError, match="starts"):
        ConceptClass.from_sparse([0, 2], [0], instances="abc")


def test_a_class_cannot_change():
    rows = np.eye(2, dtype=bool)
    cls = ConceptClass(rows)
    rows[:] = False
    assert cls.members == pickle.loads(pickle.dumps(cls)).members == [[0], [1]]
    with pytest.raises(AttributeError):
        cls.concepts = ()
    with pytest.raises(ValueError, match="read-only"):
        cls.positives[0] = 1


def test_forgiving_lookups():
    cls = ConceptClass(np.eye(6), concepts=["Bär", "ab", "AB", "[-1,2]", "frog", "frog"])
    typed = ["ba\u0308r ", "ab", "A B", "[−1, 2]", "Frog#2"]
    assert [cls.concept_index(name) for name in typed] == [0, 1, 2, 3, 5]
    assert cls.instance_index("X3") == 2
    for name, message in ("Ab", "ab or AB"), ("frog", "frog#1 or frog#2"), ("Bar", "mean Bär"):
        with pytest.raises(InputError, match=message):
            cls.concept_index(name)


def test_spaces_do_not_join_numbers():
    cls = load("powerset:12")
    with pytest.raises(InputError, match="no concept"):
        cls.concept_index("{1 2}")


def test_notebook_display():
    assert "&lt;b&gt;" in ConceptClass([[1]], concepts=["<b>"])._repr_html_()
    html = load("singletons:5000")._repr_html_()
    assert "5,000 concepts" in html
    assert html.count("<td") == 20 * 30
