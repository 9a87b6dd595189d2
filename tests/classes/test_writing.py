import csv

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from verified import ConceptClass, load
from verified.classes import write_class
from verified.classes.families import FAMILIES

FORMS = ["csv", "tsv", "json", "tex"]
AWKWARD = ["0", "1", "01", "y", "-", "--", "=1+1", "'=a", "# a", "#", "?", "[1,2]", "*", "é", "a;b"]
names = st.sampled_from(AWKWARD) | st.text("a1,;|\"'&%$#_{}\\^~<>-=", min_size=1, max_size=5)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "family", [*(f.example[0] + "+empty" for f in FAMILIES.values()), "parities:1", "powerset:1"]
)
def test_families_come_back(tmp_path, family, form):
    write_class(load(family), tmp_path / f"c.{form}")
    assert load(tmp_path / f"c.{form}").to_json() == load(family).to_json()


@pytest.mark.parametrize("form", FORMS)
@given(
    concepts=st.lists(names, min_size=1, max_size=3, unique=True),
    instances=st.lists(names, min_size=2, max_size=3, unique=True),
)
@example(concepts=["a;b"], instances=["1;", "a"])
def test_any_names_come_back(tmp_path, form, concepts, instances):
    cls = ConceptClass(
        np.eye(len(concepts), len(instances)), concepts=concepts, instances=instances
    )
    write_class(cls, tmp_path / f"c.{form}")
    assert load(tmp_path / f"c.{form}").to_json() == cls.to_json()


def test_names_stay_text(tmp_path):
    cls = ConceptClass(np.eye(2), concepts=["=1+1", r"\input{a}"], instances=["007", "-x_1"])
    write_class(cls, tmp_path / "c.csv")
    assert list(csv.reader((tmp_path / "c.csv").read_text().splitlines()))[:2] == [
        ["concept", "'007", "'-x_1"],
        ["'=1+1", "1", "0"],
    ]
    write_class(cls, tmp_path / "c.tex")
    assert r"\textbackslash{}input\{a\} & 0 & 1" in (tmp_path / "c.tex").read_text()


def test_convert(cli, tmp_path):
    path = tmp_path / "w.csv"
    assert cli("convert", "warmuth", path, "--json").json["concepts"] == 10
    assert cli("convert", path, tmp_path / "dual.tex", "--transpose").status == 0
    assert len(load(tmp_path / "dual.tex")) == 5
    assert cli("convert", "boxes:Z2", tmp_path / "z.json", "--json").json["concepts"] is None


def test_a_refusal_damages_nothing(cli, tmp_path):
    path = tmp_path / "c.csv"
    path.write_text("01\n10\n")
    for source in path, "boxes:Z2", "singletons:100000", "powerset:99":
        assert cli("convert", source, path).status == 2
    assert "End the name in .csv" in cli("convert", path, tmp_path / "c.doc").err
    assert path.read_text() == "01\n10\n"
