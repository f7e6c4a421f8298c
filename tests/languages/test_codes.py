import random
import string

import pytest

import purport

APP = """
    lists:
      part: [AB123, AB124, XK-47, ZT900, M8, B47, "4471"]
      bin: {type: alphanumeric}
      qty: {range: [0, 999]}
    intents:
      pick:
        examples:
          - pick [twelve](qty) of part [AB123](part)
          - I took [three](qty) of [M8](part) from bin [C4](bin)
          - pick part [ZT900](part)
          - pick [twenty](qty)
      locate:
        examples: ["where is part [AB123](part)", "find [M8](part)"]
"""
WAYS = {
    "AB123": ["ab123", "AB-123", "alpha bravo one two three", "a b dash one twenty three"],
    "ZT900": ["zulu tango niner zero zero", "zed t nine hundred", "z tango nine oh oh"],
    "XK47": ["x ray kilo four seven", "X-ray K 47", "x as in xylophone k as in koala forty seven"],
    "B47": ["B as in boy four seven"],
}


@pytest.mark.parametrize(
    "codes",
    [[*WAYS], {"type": "code", "shape": ["AA999", "AA99", "A99"]}, {"type": "alphanumeric"}],
)
def test_a_code_can_be_spelled_in_many_ways(templates, codes):
    app = templates("find {part}", lists={"part": codes})
    for code, ways in WAYS.items():
        assert [app.parse(f"find {way}").slots for way in ways] == [{"part": code}] * len(ways)


@pytest.mark.parametrize("shape", ["AA999", "99-AAA-9", "A9A9", "9999999", "AA-9999"])
def test_every_typed_code_of_a_shape_is_read_with_the_shape_s_hyphens(templates, shape):
    app, chance = (
        templates("find {part}", lists={"part": {"type": "code", "shape": shape}}),
        random.Random(0),
    )
    pools = {"A": string.ascii_uppercase, "9": "00" + string.digits, "-": "-"}
    for _ in range(100):
        code = "".join(chance.choice(pools[mark]) for mark in shape)
        assert app.parse(f"find {code.replace('-', '')}").slots == {"part": code}


@pytest.mark.parametrize("said", ["AB12", "AB1234", "A123", "123AB", "a b twenty three", "ABC12"])
def test_a_code_of_another_shape_is_refused(templates, said):
    app = templates("find {part}", lists={"part": {"type": "code", "shape": "AA999"}})
    assert not app.parse(f"find {said}").accepted


def test_a_shape_says_whether_oh_is_a_letter(templates):
    app = templates("find {part}", lists={"part": {"type": "code", "shape": "AA99"}})
    assert app.parse("find b oh oh seven").slots == {"part": "BO07"}


@pytest.mark.parametrize("shape", [None, "", "AB123", [], "A" * 25, "-A"])
def test_a_shape_that_is_none_is_refused(templates, shape):
    with pytest.raises(purport.AppError, match="A for a letter"):
        templates("find {part}", lists={"part": {"type": "code", "shape": shape}})


@pytest.mark.parametrize(
    "codes", [None, {"type": "alphanumeric"}, {"type": "code", "shape": "AA999"}]
)
def test_a_count_before_a_code_is_no_part_of_it(write, codes):
    app = purport.load(write(APP), codes and {"part": codes})
    assert app.parse("pick 12 AB123").slots == {"qty": 12, "part": "AB123"}


@pytest.mark.parametrize(
    "text", ["pick part 77", "pick five of Q7", "pick part alpha bravo one two", "pick 12 AB129"]
)
def test_a_code_that_the_catalogue_lacks_goes_to_no_other_slot(write, text):
    result = purport.load(write(APP)).parse(text)
    assert (result.accepted, result.guess) == (False, None)


def test_a_built_app_keeps_a_shape(templates, tmp_path):
    templates("find {part}", lists={"part": {"type": "code", "shape": "A-9"}}).save(
        tmp_path / "a.purport"
    )
    assert purport.load(tmp_path / "a.purport").parse("find bravo two").slots == {"part": "B-2"}


def test_a_code_is_not_refused_for_the_sake_of_a_rarer_slot(write):
    app = purport.load(write(APP), {"bin": {"type": "code", "shape": "A9"}})
    assert app.parse("pick 12 AB123").slots == {"qty": 12, "part": "AB123"}
