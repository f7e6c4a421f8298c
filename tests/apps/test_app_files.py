import json
import zipfile
from pathlib import Path

import pytest

import purport

APP = """\
lists:
  state: [on, off, no, 007, 1.10, 5, true]
intents:
  set:
    templates:
      - "I'd like {state}"
"""


def test_yaml_words_stay_words(write):
    app = purport.load(write(APP))
    for value in ("on", "off", "no", "007", "1.10", 5, "true"):
        assert app.parse(f"I'd like {value}").slots == {"state": value}


@pytest.mark.parametrize(
    "saved",
    [
        APP.encode("utf-8-sig"),
        APP.replace("\n", "\r\n").encode(),
        APP.replace("\n", "\n\n").encode(),
        APP.replace("I'd like", "I’D LIKE,").encode(),
        f"---\n{APP}---\n".encode(),
    ],
)
def test_files_as_people_save_them(write, saved):
    assert purport.load(write(saved)).parse("i'd like off").slots == {"state": "off"}


GO = "intents:\n  go:\n    templates:\n      - "


@pytest.mark.parametrize(
    ("content", "line", "message"),
    [
        ("", 1, "intents is missing"),
        ("just words", 1, "must be a mapping"),
        ("intents:\n  go:\n\ttemplates: [a]", 3, "invalid YAML"),
        ("lists:\n  a: [b, c\nintents: {}", 2, "invalid YAML"),
        ("```yaml\n" + GO + "a\n```", 1, "Markdown"),
        ("language:\xa0en\n" + GO + "a", 2, "Line 1 holds a no-break space"),
        (GO + "[a] b", 4, "quotes"),
        (GO + "{size}", 4, "must be text"),
        (GO + "a {size}", 4, "'size' is not defined"),
        ("lists: {size: [s]}\n" + GO + "a {sise}", 5, "Did you mean 'size'"),
        (GO + "a (b", 4, "never closed"),
        (GO + "a ] b", 4, "matches no bracket"),
        (GO + "a [] b", 4, "empty brackets"),
        (GO + "a <b>", 4, "<b> is not defined"),
        (GO + "(" * 5000, 4, "nest more than"),
        (GO + "a" + "(b|c)" * 20, 4, "forms"),
        (GO + "a\n  go:\n    templates: [b]", 5, "already given on line 2"),
        ("intents:\n  go:\n    template: [a]", 3, "Did you mean 'templates'"),
        ("intents:\n  go:\n", 2, "is empty"),
        ("intents:\n  go:\n    examples:\n      - a [b] c", 4, "belong under `templates`"),
        ("lists:\n  n: {range: [9, 1]}\n" + GO + "a", 2, "low to high"),
        ("lists:\n  n: {range: [1, many]}\n" + GO + "a", 2, "must be a number"),
        ("lists:\n  n: {type: colour}\n" + GO + "a", 2, "'colour' is unknown"),
        ("lists:\n  n: a, b\n" + GO + "a", 2, "in brackets"),
        ("lists:\n  n: ['...']\n" + GO + "a", 2, "no word to say"),
        ("a: " + "[" * 50 + "]" * 50, 1, "nested more than"),
        ("a: 1\nb: caf\xe9".encode("latin-1"), 2, "UTF-8"),
        ("a: 1\nb: \x07", 2, "control character"),
        ("context:\n  expressions:\n    go:\n      - a $b", 4, "$type:name"),
        ("context:\n  expressions:\n    go:\n      - a $b:c", 4, "'b' is not defined"),
        ("context:\n  expressions:\n    go:\n      - a @b", 4, "@b is not defined"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_fault_is_placed_and_explained(write, content, line, message):
    path = write(content)
    with pytest.raises(purport.PurportError) as caught:
        purport.load(path)
    assert str(caught.value).startswith(f"{path}:{line}:")
    assert message in str(caught.value)


def test_aliases_cannot_blow_up(write):
    lines = ["a0: &a0 [x, x]", *(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]" for n in range(30))]
    with pytest.raises(purport.AppError, match="more than"):
        purport.load(write("\n".join(lines)))


@pytest.mark.parametrize(
    "options", [{"profile": "huge"}, {"strategy": "luck"}, {"threads": 0}, {"lists": ["a"]}]
)
def test_bad_options(coffee, options):
    with pytest.raises(purport.PurportError):
        purport.load(coffee, **options)


def test_rhino_context(write):
    app = purport.load(
        write("""
        context:
          expressions:
            dim:
              - "@polite (please, kindly) [dim, turn down] (the) $room:where to $pv.Percent:level"
            wake:
              - "wake me on the $pv.TwoDigitOrdinal:day in $pv.TwoDigitInteger:hours"
          slots:
            room: [hall, living room]
          macros:
            polite: [can you, would you]
    """)
    )
    assert app.parse("would you turn down living room to 40%").slots == {
        "where": "living room",
        "level": 40,
    }
    assert app.parse("wake me on the 21st in 12").slots == {"day": 21, "hours": 12}
    assert app.candidates("can you the hall to 40%")[0].source != "template"


def test_the_barista_context_covers_its_sentences(data):
    app = purport.load(data / "barista" / "coffee_maker.yaml")
    for line in (data / "barista" / "examples-432.jsonl").read_text().splitlines():
        row = json.loads(line)
        result = app.parse(row["text"])
        assert (result.intent, result.slots) == (row["intent"], row["slots"])
        assert [list(span) for span in result.spans] == row["spans"]


def test_an_edit_is_never_hidden_by_the_cache(write):
    assert purport.load(write(GO + "one")).parse("one").accepted
    assert not purport.load(write(GO + "two")).parse("one").accepted


def test_the_cache_is_used_and_may_be_damaged_or_unwritable(coffee, tmp_path, monkeypatch):
    monkeypatch.setenv("PURPORT_CACHE", str(tmp_path))
    expected = purport.load(coffee).parse("a latte at 70 degrees")
    (entry,) = (tmp_path / "apps").iterdir()
    entry.write_bytes(entry.read_bytes()[:500])
    assert purport.load(coffee).parse("a latte at 70 degrees") == expected
    with monkeypatch.context() as patch:
        patch.delattr("purport.building.assembly.assemble")
        assert purport.load(coffee).parse("a latte at 70 degrees") == expected
    monkeypatch.setenv("PURPORT_CACHE", str(entry))
    assert purport.load(coffee).parse("a latte at 70 degrees") == expected


def test_a_built_file_gives_the_same_results_and_takes_new_lists(coffee, tmp_path):
    app, path = purport.load(coffee), tmp_path / "coffee.purport"
    app.save(path)
    for text in (
        "a small mocha at 61 degrees",
        "have a latte ready at noon",
        "how much is a latte",
    ):
        assert purport.load(path).parse(text) == app.parse(text)
    assert purport.load(path, lists={"drink": ["tea"]}).parse("a tea").slots == {"drink": "tea"}


def test_a_file_of_format_2_opens():
    """It holds every kind of record, but no weights."""
    app = purport.load(Path(__file__).parent / "format-2.purport")
    for text, intent, slots in [
        ("dim the desk lamps", "dim", {"domain": "light", "device": "desk lamp"}),
        ("dim the front door", None, {}),
        ("if you would put the level to minus 2.5", "level", {"level": -2.5}),
        ("set the level", None, {}),
        ("remind me in two and a half minutes", "remind", {"wait": 150}),
        ("remind me on march 3rd 2031 at 7 pm", "remind", {"date": "2031-03-03", "time": "19:00"}),
        ("note buy milk", "remind", {"note": "buy milk"}),
        ("order 250 ml", "order", {"quantity": "250 ml"}),
        ("track a b 1 2", "order", {"code": "AB12"}),
        ("reduce the volume", "quieter", {}),
        ("hush", "quieter", {"amount": 3}),
        ("soften your voice", "quieter", {}),
        ("how loud is it", None, {}),
    ]:
        result = app.parse(text)
        assert (result.intent, result.slots) == (intent, slots), text
    presets = {"alpha": -200.5, "bravo": 5400, "charlie": "01:30", "delta": "D4", "echo": True}
    assert {word: app.parse(f"preset {word}").slots["value"] for word in presets} == presets
    assert app.definition.skip_words == ("if you would",)
    assert app.definition.slot_uses["level"] == {"level": "required"}


def test_bad_built_files(coffee, tmp_path):
    path = tmp_path / "coffee.purport"
    purport.load(coffee).save(path)
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(purport.AppError, match="not a whole"):
        purport.load(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("app.json", '{"format": 999}')
    with pytest.raises(purport.AppError, match="newer"):
        purport.load(path)
    with pytest.raises(purport.AppError, match="must end in"):
        purport.load(coffee).save(tmp_path / "app.yaml")
