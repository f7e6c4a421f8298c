import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import purport
from purport import PurportError
from purport.authoring.additions import ListValue, Reject
from purport.authoring.editing import Editor, change_for
from purport.authoring.yaml_splicing import with_item
from purport.files import keeping_inputs
from purport.formats.marked_text import read_marked
from purport.formats.yaml_file import YamlFile
from purport.grammar.examples import Example

NONE_GIVEN = frozenset()


def example(marked, intent):
    text, spans = read_marked(marked, None)
    return Example(text, intent, spans)


def load(path):
    return purport.load(path, strategy="grammar")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "a:\n  b:\n    - x  # é\n\n# c\nz: 1\n",
            "a:\n  b:\n    - x  # é\n    - new\n\n# c\nz: 1\n",
        ),
        ("a:\r\n    b:\r\n    - x", "a:\r\n    b:\r\n    - x\r\n    - new"),
        ("a:\n  b:\n  - >-\n    x\n\nz: 1\n", "a:\n  b:\n  - >-\n    x\n  - new\n\nz: 1\n"),
        ("a: {b: [😀, y,]}  # c\n", "a: {b: [😀, y, new,]}  # c\n"),
        ("a: {b: []}", "a: {b: [new]}"),
        ("a: {b: }", "a: {b: [new]}"),
        ("a: {c: 1}", "a: {c: 1, b: [new]}"),
        ("a:\n  b: x, y  # c\n", 'a:\n  b: ["x, y", new]  # c\n'),
        ("a:\n  b:  # c\nz: 1\n", "a:\n  b:  # c\n    - new\nz: 1\n"),
        ("a:\n  b: ~\n", "a:\n  b: [new]\n"),
        ("s: &s [1]\na:\n  c: *s\n", "s: &s [1]\na:\n  c: *s\n  b:\n    - new\n"),
        ("---\nz: 1\n...\n", "---\nz: 1\na:\n  b:\n    - new\n...\n"),
    ],
)
def test_an_item_is_added_and_nothing_else_changes(before, after):
    assert with_item(before, ["a", "b"], "new") == after


@pytest.mark.parametrize("text", ["a: &s [x]\nb: *s\n", "b: &s [x]\na: *s\n", "a:\n  k: v\n"])
def test_an_item_that_would_change_more_is_refused(text):
    with pytest.raises(PurportError, match="by hand"):
        with_item(text, ["a"], "new")


@given(
    st.text(st.sampled_from("ab7 .:#,[]{}()'\"\\-?&*!|>%@é\t\n\x85\u2028"), min_size=1),
    st.sampled_from(["k:\n  - x\n", "k: [x]\n", "k: x\n"]),
)
def test_any_text_is_read_back_as_it_was(tmp_path_factory, item, before):
    file = tmp_path_factory.getbasetemp() / "spliced.yaml"
    file.write_text(with_item(with_item(before, ["k"], item), [item], "y"), encoding="utf-8")
    assert YamlFile(file).content == {"k": ["x", item], item: ["y"]}


def test_the_lines_can_be_pasted_as_they_are_into_every_intent(coffee):
    path = coffee.parent / "flights" / "app.yaml"
    for intent in [*YamlFile(path).content["intents"], "new"]:
        change = change_for(path, example("[Boston](origin:city): yes", intent), NONE_GIVEN)
        text, first, replaced = change.lines
        lines = path.read_text().splitlines(keepends=True)
        lines[first - 1 : first - 1 + replaced] = [text]
        assert "".join(lines) == change.after


def test_additions_are_saved_and_undone_to_the_byte(coffee, write):
    original = b"\xef\xbb\xbf# mine\r\n" + (coffee / "app.yaml").read_bytes().replace(
        b"\n", b"\r\n"
    )
    (path := write(original)).chmod(0o640)
    editor = Editor(load)
    additions = [
        example("hit me with an [americano](drink)", "order"),
        Reject(example("brew a mocha (not really)", None)),
        ListValue("size", "huge"),
        ListValue("size", "tiny", "small"),
        ListValue("drink", "chai"),
        ListValue("drink", "cap", "cappuccino"),
    ]
    numbers = [editor.save(change_for(path, one, NONE_GIVEN)) for one in additions]
    app = load(path)
    assert app.parse("hit me with an americano").slots == {"drink": "americano"}
    assert app.parse("brew a mocha not really").reason == "listed under reject"
    assert app.parse("a huge chai").slots == {"size": "huge", "drink": "chai"}
    assert app.parse("a tiny cap").slots == {"size": "small", "drink": "cappuccino"}
    assert path.read_bytes().count(b"\n") == path.read_bytes().count(b"\r\n")
    with pytest.raises(PurportError, match="Undo the later changes first"):
        editor.undo(numbers[0])
    for number in reversed(numbers):
        editor.undo(number)
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (original, 0o640)
    assert list(path.parent.iterdir()) == [path]


def test_a_trial_writes_nothing_and_a_save_keeps_an_edit_made_meanwhile(coffee, tmp_path):
    shutil.copy(coffee / "app.yaml", path := tmp_path / "app.yaml")
    editor, app, original = Editor(load), load(path), path.read_text()
    change = change_for(path, example("scrap it", "cancel"), NONE_GIVEN)
    assert editor.trial(app, change).parse("scrap it").intent == "cancel"
    with pytest.raises(PurportError, match=r"would not build: app.yaml:\d+: .*'drink'"):
        editor.trial(app, change_for(path, example("a [tea](drinks)", "order"), NONE_GIVEN))
    assert path.read_text() == original
    path.write_text(original + "# mine\n")
    with pytest.raises(PurportError, match="has changed"):
        editor.save(change)
    assert path.read_text() == original + "# mine\n"


def test_only_a_list_that_the_file_spells_out_takes_values(coffee):
    for name in ("degrees", "time", "milk"):
        with pytest.raises(PurportError, match="not written in this file"):
            change_for(coffee / "app.yaml", ListValue(name, "warm"), frozenset({"milk"}))


@keeping_inputs()  # as every command does
def test_a_manifest_gains_lines(write):
    first = {"text": "call Ann", "intent": "call", "slots": {"who": "Ann"}}
    path, editor = write(json.dumps(first), "examples.jsonl"), Editor(load)
    for addition in example("ring [Annie](who=Ann)", "call"), Reject(example("call it off", None)):
        editor.save(change_for(path, addition, NONE_GIVEN))
    assert load(path).parse("ring Annie").slots == {"who": "Ann"}
    assert load(path).parse("call it off").reason == "listed under reject"
