"""A `.purport` file may be damaged, or made by something else than a build."""

import json
import random
import struct
import zipfile
from pathlib import Path

import pytest

import purport
from purport.acoustic.head import HeadFiles
from purport.acoustic.profiles import PROFILES
from purport.building.app_file import read_app_file, read_parts, write_app_file

STORED = Path(__file__).parent.parent / "apps" / "format-2.purport"
FAST = PROFILES["fast"]
ROUNDS = 200
ODD = [None, True, -1, 0, 1e300, 10**30, float("nan"), "", "x", "\ud800", [], [""], {}, {"x": 1}]
ODD += [["Ref", "x"], ["Close"], ["", 1], ["eval", "1"]]


def stored_text():
    with zipfile.ZipFile(STORED) as archive:
        return archive.read("app.json").decode()


@pytest.fixture
def archive(tmp_path):
    def write_archive(text, method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(tmp_path / "a.purport", "w", method) as file:
            file.writestr("app.json", text)
        return tmp_path / "a.purport"

    return write_archive


def crafted_texts():
    """Each has one odd value, at the end of a random walk."""
    draw, text = random.Random(0), stored_text()
    for _ in range(ROUNDS):
        content = json.loads(text)
        holder, key = content, "app"
        while (inner := holder[key]) and isinstance(inner, list | dict) and draw.random() < 0.9:
            holder = inner
            key = draw.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
        holder[key] = draw.choice(ODD)
        yield json.dumps(content)


def test_a_crafted_definition_is_refused_or_sound(archive):
    opened = 0
    for text in crafted_texts():
        try:
            definition = read_app_file(archive(text))
        except purport.AppError as error:
            assert "not a whole" in str(error)
        else:
            opened += 1
            assert definition.sentences.start in definition.sentences.rules
    assert 0 < opened < ROUNDS / 4


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"en"', "5"),
        ('"format":2', '"format":"2"'),
        ('"format":2', '"format":1'),
        ('"Definition"', '"Grammar"'),
        ("decrease|reduce ... volume", "decrease|( ..."),
        ("soften(object=voice)", "soften(object="),
        ('"required"', '"maybe"'),
        ('["BuiltIn","duration"', '["BuiltIn","colour"'),
        ("-5.0,5.0,0.5", "-5.0,5.0,0"),
        ("-5.0,5.0,0.5", "-5.0,5.0,1e-9"),
        ("-5.0,5.0,0.5", "-5.0,1e11,500"),
        ('["Part",1,2]', '["Part",1,0]'),
        ('["SlotSpan",9,', '["SlotSpan",99,'),
        ('["Ref","list:wait"]', '["Ref","list:wait|x"]'),
        ('\\"requires\\"', '\\"wants\\"'),
        ('{\\"domain\\": [\\"light\\"]}', "5"),
        ('"en"', "[" * 5000 + "]" * 5000),
    ],
    ids=lambda text: text[:20],
)
def test_a_definition_that_no_build_makes_is_refused(archive, old, new):
    assert old in stored_text()
    with pytest.raises(purport.AppError, match="not a whole"):
        purport.load(archive(stored_text().replace(old, new)))


def test_a_changed_byte_is_refused_or_changes_nothing(tmp_path):
    path, definition = tmp_path / "a.purport", read_app_file(STORED)
    write_app_file(definition, {"weights": b"0123"}, path)
    whole = path.read_bytes()
    for at in [*range(50), *range(len(whole) - 180, len(whole))]:
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x81]) + whole[at + 1 :])
        try:
            assert (read_parts(path), read_app_file(path)) == ({"weights": b"0123"}, definition)
        except purport.PurportError as error:
            assert str(path) in str(error)


def test_a_zip_bomb_is_refused_whatever_size_it_declares(archive):
    path = archive(stored_text() + " " * 2**25)
    with pytest.raises(purport.PurportError, match="100 times its size"):
        purport.load(path)
    content = bytearray(path.read_bytes())
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, 100)
    path.write_bytes(content)
    with pytest.raises(purport.AppError, match="not a whole"):
        purport.load(path)
    with pytest.raises(purport.AppError, match="not a whole"):
        purport.load(archive(stored_text(), zipfile.ZIP_BZIP2))


def test_a_file_that_would_not_load_replaces_nothing(tmp_path):
    path = tmp_path / "a.purport"
    path.write_bytes(b"old")
    with pytest.raises(purport.PurportError, match="100 times its size"):
        write_app_file(read_app_file(STORED), {"weights": bytes(2**25)}, path)
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize(
    "parts",
    [
        {"heads/fast/a.safetensors": b"damaged", "heads/fast/a.json": b"{}"},
        *(
            HeadFiles.read(FAST)._replace(calibration=stored).as_parts(FAST, "a")
            for stored in (b"[", b'{"first_pass": [1], "rescored": [1, 2], "contested": [1, 2, 3]}')
        ),
    ],
)
def test_damaged_weights_are_refused(tmp_path, coffee, parts):
    write_app_file(read_app_file(STORED), parts, path := tmp_path / "a.purport")
    with pytest.raises(purport.PurportError):
        app = purport.load(path, profile="fast")
        app.parse("could it be a little softer")
        app.recognize(coffee / "order.flac")
