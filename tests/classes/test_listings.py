"""JSON, formal contexts, set lists and graphs."""

import json
from pathlib import Path

import pytest

from verified import InputError, load
from verified.classes import IntegerBoxes

CLASS = {"instances": ["p", "q"], "concepts": ["a", "b", "c"], "members": [[], [1], [0, 1]]}
CONTEXT = "B\n\n3\n2\n\na\nb\nc\np\nq\n..\n.X\nxX\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("c.json", json.dumps(CLASS)),
        ("c.json", json.dumps({"format": "verified-certificate/1", "class": CLASS, "claims": []})),
        ("c.cxt", CONTEXT),
        ("c.cxt", "\ufeff" + CONTEXT.replace("B\n", "B\nA name").replace("\n", " \r\n")),
        ("c.cxt", CONTEXT.replace("B\n", "B\n2024")),
    ],
)
def test_named_forms(read, name, text):
    assert read(text, name).to_json() == CLASS


def test_a_certificate_about_the_infinite_class(read):
    assert read('{"class": {"family": "boxes:Z2"}}', "c.json") == IntegerBoxes(2)


@pytest.mark.parametrize(
    "text",
    ["{}\n10\n10 −2 10\n", "# sets\n\n∅\n{10}\n{ -2, 10 } # last\n\n", "h1:\nh2: 10\nh3 = {-2;10}"],
)
def test_set_lists(read, text):
    assert read(text, "c.sets").to_json() == {
        "instances": ["-2", "10"],
        "concepts": ["h1", "h2", "h3"],
        "members": [[], [1], [0, 1]],
    }


def test_sets_of_grid_points(read):
    assert read("(0, 1), (2,3)\n{(0,1)}\n", "c.dat").instances == ("(0,1)", "(2,3)")


@pytest.mark.parametrize(
    "text",
    ["1 2\n2 10\n7 7\n", "# a path\n2\t1\n\n1 2\n10,2\n7 7", "u v\n1 2 {}\n2 10 {'w': 1}\n7 7 {}"],
)
def test_closed_neighbourhoods(read, text):
    cls = read(text, "g.edgelist")
    assert cls.concepts == cls.instances == ("1", "2", "7", "10")
    assert cls.members == [[0, 1], [0, 1, 3], [2], [1, 3]]


def test_options_outside_tables(read):
    dual = read(CONTEXT, "c.cxt", transpose=True)
    assert (dual.concepts, dual.members) == (("p", "q"), [[2], [1, 2]])
    assert read(CONTEXT, "c.txt", format="cxt", ignore_columns=["p"]).members == [[], [0]]
    assert len(load("powerset:3", transpose=True)) == 3
    with pytest.raises(InputError, match="for tables only"):
        read(CONTEXT, "c.cxt", one_hot=True)
    with pytest.raises(InputError, match="unknown format"):
        read(CONTEXT, format="arff")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("c.json", '{\n"members": [', "line 2: not JSON"),
        ("c.json", "[" * 100_000, "nested too deeply"),
        ("c.json", "[[0, 1]]", "not a class"),
        ("c.json", '{"family": "other.csv"}', "not a class"),
        ("c.json", json.dumps(CLASS | {"members": [[], [2], [0]]}), "the index 2"),
        ("c.json", json.dumps(CLASS | {"members": [[], [True], [0]]}), "whole numbers"),
        ("c.json", json.dumps(CLASS | {"members": [[], 1, [0]]}), "one list of indices"),
        ("c.json", json.dumps(CLASS | {"concepts": "abc"}), "lists of names"),
        ("c.cxt", "", "starts with B"),
        ("c.cxt", CONTEXT.removesuffix("xX\n"), "need 8 lines"),
        ("c.cxt", CONTEXT.replace(".X", "?X"), r"line 12: '\?X'"),
        ("c.sets", "", "empty"),
        ("c.sets", "1\n\n2\n", "line 2: a blank line could be the empty concept"),
        ("c.sets", "{1}, {2}\n", "one set a line"),
        ("c.dat", "0 1 1\n1 0 0\n", "--format table"),
        ("c.dat", "0 1\n1 0\n", "--format table"),
        ("c.dat", "011\n100\n", "--format table"),
        ("c.dat", "My sets\n1 2\n3\n", "line 1: this could be a title"),
        ("g.edgelist", "", "empty"),
        ("g.edgelist", "1 2\n1 3 0.5\n", "line 2: 3 items"),
        ("g.edgelist", "Graph 1\n1 2\n", "a title or an edge"),
    ],
)
def test_refusals(read, name, text, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(text, name)


def test_paths(tmp_path, caplog):
    (tmp_path / "warmuth").write_text("01\n10\n")
    assert len(load("./warmuth", base=tmp_path)) == len(load(Path("warmuth"), base=tmp_path)) == 2
    assert len(load("warmuth", base=tmp_path)) == 10
    assert "./warmuth" in caplog.text
    for missing in tmp_path / "none.csv", tmp_path / "none.xlsx", tmp_path:
        with pytest.raises(InputError, match="cannot be read"):
            load(missing)
