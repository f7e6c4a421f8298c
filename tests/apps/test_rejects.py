import pytest

import purport

ROOMS = ["kitchen", "bedroom", "office"]


@pytest.mark.parametrize(
    "reject",
    [
        "turn off the {room} lights",
        "turn off the [office](room) lights",
        "[please] <verb> off [the] [garage](place:room) light[s]",
    ],
)
def test_a_reject_with_a_slot_holds_for_every_value(templates, tmp_path, reject):
    sections = {"lists": {"room": ROOMS}, "rules": {"verb": "(turn|switch)"}, "reject": [reject]}
    built = templates("turn (on|off) the {room} lights", **sections)
    built.save(tmp_path / "a.purport")
    for app in (built, purport.load(tmp_path / "a.purport")):
        for room in ROOMS:
            assert not app.parse(f"turn off the {room} lights").accepted
            assert app.parse(f"turn on the {room} lights").slots == {"room": room}
        assert not app.parse("turn off the den lights", lists={"room": ["den"]}).accepted
        assert app.parse("turn on the den lights", lists={"room": ["den"]}).accepted
        assert not app.parse("turn on the garage lights").accepted


def test_a_reject_of_many_wordings_still_wins(templates):
    app = templates(
        "open the (front|back) door", reject=["[now] (open|shut) [the] back door [too]"]
    )
    assert not app.parse("open the back door").accepted
    assert app.parse("open the front door").accepted


def test_models_of_text_get_sentences_and_not_syntax(templates):
    lists = {"room": ROOMS, "empty": []}
    app = templates("go", lists=lists, reject=["leave the {room}", "see {empty}", "Hello!"])
    assert sorted(app.definition.rejects) == ["Hello!", *sorted(f"leave the {r}" for r in ROOMS)]


def test_a_reject_with_an_unknown_list_is_an_error(templates):
    with pytest.raises(purport.AppError, match="the list 'rooms' is not defined"):
        templates("light the {room}", lists={"room": ROOMS}, reject=["leave the {rooms}"])
