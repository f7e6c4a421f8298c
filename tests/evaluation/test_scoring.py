import json
from functools import cache
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from purport import PurportError
from purport.evaluation import alignment
from purport.evaluation.scoring import score
from purport.evaluation.words import count_errors

COUNTS = ("words", "correct", "substitutions", "deletions", "insertions")


def counts(*files):
    found = score(*files).as_json()
    return [found[name] for name in COUNTS]


def lines(*rows):
    return "\n".join(map(json.dumps, rows))


def test_the_counts_are_sclites(data):
    folder = data / "formats" / "sclite"
    cases = map(json.loads, (folder / "cases.jsonl").read_text().splitlines())
    plain = [case for case in cases if case["options"] in ("", "-i wsj")]
    assert len(plain) == 4
    for case in plain:
        found = score(folder / case["ref"], folder / case["hyp"]).as_json()
        assert all(found[name] == case[name] for name in ("sentences", *COUNTS)), case["id"]
        assert not found["missing"] + found["unknown"] + found["repeated"]


@cache
def distance(said, heard):
    if not said or not heard:
        return 3 * len(said + heard)
    paired = distance(said[1:], heard[1:]) + 4 * (said[0] != heard[0])
    return min(paired, 3 + distance(said[1:], heard), 3 + distance(said, heard[1:]))


SETS = st.lists(st.lists(st.text("abc", max_size=2), min_size=1, max_size=3), max_size=4)


@given(SETS, SETS)
def test_alternatives_cost_what_their_best_reading_does(ours, theirs):
    def written(sets):
        return " ".join("{" + " / ".join(" ".join(w) or "@" for w in ways) + "}" for ways in sets)

    pairs = product(product(*ours), product(*theirs))
    best = min(distance("".join(said), "".join(heard)) for said, heard in pairs)
    assert count_errors([written(ours)], [written(theirs)])[0] @ [0, 4, 3, 3] == best


def test_the_kernel_gives_the_same_compiled_or_not(monkeypatch):
    said, heard = ["a {b / c {d / @}} e", "", "a b a"], ["a c e e", "a", "{b/@} a b"]
    for few in (0, float("inf")):
        monkeypatch.setattr(alignment, "_FEW_CELLS", few)
        assert count_errors(said, heard).tolist() == [[3, 0, 0, 1], [0, 0, 0, 1], [2, 0, 1, 0]]


def test_trn_as_people_save_it(write):
    reference = write(
        "\ufeff;; note\r\nIt\u2019s a/b café (A_1) \r\n\r\n(a_2)\r\n".encode(), "r.ref"
    )
    hypothesis = write("uh (a_2)\nit's a/b CAFE\u0301(a_1)", "h.hyp")
    assert counts(reference, hypothesis) == [3, 3, 0, 0, 1]


def test_timed_words_go_to_their_segments(write):
    reference = write(
        """
        call a anna 0 2 <o,f> turn { it / that } up
        call a anna 2 4 IGNORE_TIME_SEGMENT_IN_SCORING
        call a anna 4 6 stop
        call b ben 0 1 yes
        """,
        "r.stm",
    )
    words = [(5, "stop"), (0, "turn"), (0.5, "that"), (1.8, "up"), (3, "noise"), (9, "now")]
    hypothesis = write("\n".join(f"call A {at} 0.3 {word} 0.9" for at, word in words), "h.ctm")
    assert counts(reference, hypothesis) == [5, 4, 0, 1, 1]
    assert score(reference, hypothesis).mismatches.missing == ["call b"]


def test_meanings(write):
    latte = {"intent": "order", "slots": {"size": "12", "drink": "latte"}, "text": "A 12 Latte!"}
    references = [{"id": n, **latte} for n in "abcd"] + [{"id": n, "intent": None} for n in "ef"]
    hypotheses = [
        {"id": "a", **latte, "slots": {"size": 12, "drink": "latte"}, "text": "a twelve latte"},
        {"id": "b", **latte, "slots": {"drink": "latte"}, "text": "a latte", "nbest": [latte]},
        {"id": "c", **latte, "accepted": False},
        {"id": "e", "intent": None, "text": "hello"},
        {"id": "f", **latte},
    ]
    found = score(write(lines(*references), "r.jsonl"), write(lines(*hypotheses), "h.jsonl"))
    assert (found.words.words, found.words.deletions, found.words.sentence_error_rate) == (
        12,
        4,
        0.5,
    )
    meaning = found.meaning
    assert (meaning.rejected, meaning.incorrect, meaning.falsely_accepted) == (2, 2, 1)
    assert (meaning.semantic_error_rate, meaning.weighted_error) == (4 / 6, 1)
    assert (meaning.slot_precision, meaning.slot_recall, meaning.slot_f1) == (3 / 5, 3 / 8, 6 / 13)
    assert meaning.oracle_accuracy == 0.5
    assert found.mismatches.missing == ["d"]


def test_a_label_as_typed_is_the_same_intent(write):
    reference, found = (lines({"id": 1, "intent": name}) for name in ("Order ", "order"))
    assert score(write(reference, "r.jsonl"), write(found, "h.jsonl")).meaning.incorrect == 0


def test_a_manifest_against_trn(write):
    reference = write(lines({"id": "x", "text": "Set it to 21°."}), "r.jsonl")
    assert counts(reference, write("SET IT { TO / TWO } TWENTY DEGREES (X)", "h.trn")) == [
        6,
        5,
        0,
        1,
        0,
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("h.trn", "a (1)\nno id", "h.trn:2: this line has no id"),
        ("h.trn", "a { b / c (1)", "h.trn:1: the braces do not match"),
        ("h.trn", "a } b { (1)", "h.trn:1: the braces do not match"),
        ("h.stm", "call a anna zero 2 hi", "h.stm:1: this is no stm line"),
        ("h.ctm", "call a nan 1 hi", "h.ctm:1: this is no ctm line"),
        ("h.ctm", "call a * * <ALT_BEGIN>", "h.ctm:1: these alternatives have no"),
        ("h.jsonl", '{"id": 1, "nbest": 3}', "h.jsonl:1: this is no result"),
        ("h.jsonl", '{"id": 1, "text": []}', "h.jsonl:1: text must be text"),
        ("h.jsonl", '{"id": 1}', "nothing to score"),
    ],
)
def test_faulty_files(write, name, content, message):
    with pytest.raises(PurportError, match=message):
        score(write("a (1)", "r.trn"), write(content, name))
