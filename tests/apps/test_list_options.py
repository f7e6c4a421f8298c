import pytest

import purport
from purport.formats.list_notation import read_list


@pytest.mark.parametrize(
    "written",
    [
        {"type": "digits", "length": 4},
        {"typ": "digits"},
        {"Type": "Number"},
        {"kind": "date"},
        {"type": "integer", "min": 1, "max": 9},
        {"type": "pin", "length": 4},
        {"min": 0, "max": 100},
        {"from": 1, "to": 9, "step": 2},
        {"range": [1, 9], "setp": 2},
        {"rnage": [1, 9]},
        {"ranges": "1..9"},
        {"range": {"from": 1, "to": 9}, "step": 2},
        {"wildcard": False},
        {"wildcards": "true"},
        {"vaules": ["a", "b"]},
        {"values": ["a", "b"], "sorted": "yes"},
        {"file": "towns.csv"},
        [{"type": "digits"}],
        [{"range": [1, 9]}],
        [{"in": "first class", "otu": "first"}],
        [{"in": ["a", "b"], "out": "c"}],
        [{"value": "latte", "synonyms": ["caffe latte"]}],
    ],
    ids=str,
)
def test_mistyped_options_do_not_become_values(written):
    with pytest.raises(purport.AppError, match="in the list 'a', "):
        read_list("a", written)


@pytest.mark.parametrize(
    "written",
    [
        {"type": "write", "copy": "duplicate"},
        {"type": ["kind"], "size": []},
        {"notes": ["memos"], "values": ["readings"], "volume": []},
        {"range": ["cooker", "stove"], "sink": [], "valves": ["taps"]},
        {"min": "minimum", "max": "maximum"},
        {"low": 1, "high": 3},
        {"min": 1, "medium": 2, "max": 3},
        {"value": ["worth"], "price": ["cost"]},
        {"in": "inside", "out": "outside"},
        {"file": "document", "hour": "time"},
    ],
    ids=str,
)
def test_values_may_be_named_like_options(written):
    assert [entry.value for entry in read_list("a", written).entries] == list(written)


def test_a_call_with_an_unknown_list_is_an_error(templates):
    app = templates("call {name}", lists={"name": ["Ann"]})
    for name, advice in (("names", "Did you mean 'name'"), ("town", "Known: name")):
        with pytest.raises(purport.PurportError, match=f"no list '{name}'. {advice}"):
            app.parse("call Ann", lists={name: ["Bo"]})


def test_a_load_takes_spare_lists_but_no_misspelled_one(write):
    path = write("{lists: {room: [den]}, intents: {go: {templates: ['to {room}']}}}")
    assert (
        purport.load(path, lists={"room": ["hall"], "rooms": [], "town": []})
        .parse("to hall")
        .accepted
    )
    with pytest.raises(purport.AppError, match=r"no list 'Rooms'. Did you mean 'room'"):
        purport.load(path, lists={"Rooms": ["hall"]})
