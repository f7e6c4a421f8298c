import json

import pytest

import purport
from purport import Command

SCRAP = "scrap 12 of AB123"


def command(intent, **slots):
    return Command(intent, {name: [value] for name, value in slots.items()})


def talk(app, *turns, **options):
    """The last reply. The state goes through JSON at each turn."""
    state, reply = None, None
    for text in turns:
        dialogue = app.dialogue(state)
        reply = dialogue.parse(text, **options)
        state = json.loads(json.dumps(dialogue.state))
    return reply


def test_missing_slots_are_asked_for_in_the_order_of_ask(app):
    dialogue = app.dialogue()
    replies = [dialogue.parse(text) for text in ("start a pick", "AB123", "twelve")]
    assert [(r.prompt, r.slot) for r in replies] == [
        ("Which part?", "part"),
        ("How many?", "qty"),
        (None, None),
    ]
    assert [r.commands for r in replies] == [[], [], [command("pick", part="AB123", qty=12)]]


def test_a_slot_that_every_sentence_has_is_asked_for_by_its_name(app):
    assert talk(app, "turn on the light").prompt == "Which room?"
    assert talk(app, "turn on the light", "the hall").commands == [command("light", room="hall")]


@pytest.mark.parametrize(
    "answer", ["5", "five units", "um, five please", "I need five", "four, no, five", "pick five"]
)
def test_an_answer_fills_the_slot(app, answer):
    assert talk(app, "pick AB123", answer).commands == [command("pick", part="AB123", qty=5)]


@pytest.mark.parametrize(
    "answer",
    "not five|five or six|at least five|minus five|five tomorrow|five kilos|three boxes|5000|QQ11"
    "|see you at five|yes|is it five|anything but five|that one".split("|"),
)
def test_an_answer_that_says_more_or_less_than_a_value_does_not_act(app, answer):
    reply = talk(app, "pick AB123", answer)
    assert (reply.commands, bool(reply.expects)) == ([], True)


def test_a_value_goes_to_the_slot_that_its_words_name(app):
    reply = talk(app, "book a flight", "to Boston", "Denver", "no, from Paris", "yes")
    assert reply.commands == [command("fly", origin="Paris", destination="Boston")]


def test_a_correction_that_fits_two_slots_changes_neither(app):
    reply = talk(app, "book a flight from Denver to Boston", "no, Paris", "yes")
    assert reply.commands == []


def test_free_text_is_taken_whole(app):
    reply = talk(app, "take a note", "buy milk, not eggs")
    assert reply.commands == [command("note", message="buy milk, not eggs")]


@pytest.mark.parametrize(
    "answer", ["yes", "Yeah, go ahead.", "that's right", "OK", "Yes. What does it cost?"]
)
def test_yes_carries_out_what_was_confirmed(app, answer):
    assert talk(app, SCRAP).commands == []
    assert talk(app, SCRAP, answer).commands == [command("scrap", qty=12, part="AB123")]


@pytest.mark.parametrize(
    "answer",
    "maybe|pardon|pardon me|yes maybe|I guess|not sure|that's not right|yeah no|yes but not now"
    "|yes tomorrow|yes if Dave agrees|please do not|do it later|is that right|okay wait|no|cancel"
    "|yes, in the garage|correct the number|thanks|sure, make it 15|okay what was that|yes 15"
    "|right, are you sure|yes, what about Tuesday".split("|"),
)
def test_nothing_else_is_yes(app, answer):
    reply = talk(app, SCRAP, answer)
    assert (reply.commands, reply.act == "yes") == ([], False)


@pytest.mark.parametrize("turns", [["no, fifteen"], ["no", "fifteen"], ["15, not 12"]])
def test_a_correction_is_confirmed_again(app, turns):
    assert "scrap 15 of" in talk(app, SCRAP, *turns).prompt.replace("fifteen", "15")
    assert talk(app, SCRAP, *turns, "yes").commands == [command("scrap", qty=15, part="AB123")]


def test_a_value_is_read_back_as_it_was_said(app):
    assert "five minutes" in talk(app, "set a timer", "five minutes").prompt


def test_a_correction_after_the_action_names_what_it_replaces(app):
    turns = ["turn on the hall light", "no, make it the kitchen"]
    assert talk(app, *turns).commands == []
    reply = talk(app, *turns, "yes")
    assert reply.commands == [command("light", room="kitchen")]
    assert reply.replaces == [command("light", room="hall")]


def test_a_guess_is_asked_about(app):
    app = purport.load(app.files[0], min_confidence=1)
    guess = app.parse("switch the kitchen light on").guess
    assert guess.read_back in talk(app, guess.text).prompt
    assert talk(app, guess.text, "yes").commands == [command("light", room="kitchen")]


def test_repeat_gives_the_question_again(app):
    assert talk(app, "pick AB123", "say that again").prompt == "How many?"


@pytest.mark.parametrize("turns", [["cancel"], ["where is XK47"], ["blah"] * 3, ["no"]])
def test_a_dropped_question_takes_no_yes(app, turns):
    assert talk(app, SCRAP, *turns, "yes").commands == []


def test_a_new_command_interrupts(app):
    located = command("locate", part="XK47")
    assert talk(app, "pick 5", "where is XK47").commands == [located]
    assert talk(app, SCRAP, "okay, where is XK47").commands == [located]
    assert talk(app, SCRAP, "yes, where is XK47").commands[1:] == [located]
    assert talk(app, SCRAP, "stop").commands == [command("stop")]


def test_a_pronoun_takes_the_last_value_that_fits(app):
    before = ["where is AB123", "where is XK47", "turn on the hall light"]
    assert talk(app, *before, "where is it").commands == [command("locate", part="XK47")]
    assert talk(app, *before, "pick 5 of that one").commands == [
        command("pick", qty=5, part="XK47")
    ]
    assert talk(app, "what time is it in Paris", "what time is it").commands == [command("clock")]


def test_a_question_lapses_and_other_talk_does_not_keep_it_open(app):
    dialogue = app.dialogue(timeout=10)
    for now, text in [(0, SCRAP), (8, "nice weather"), (11, "yes")]:
        dialogue.clock = lambda now=now: now
        reply = dialogue.parse(text)
    assert (reply.commands, "lapsed" in reply.prompt) == ([], True)


def test_the_options_of_a_call_hold_for_answers(app):
    assert talk(app, "pick 5", "gear", lists={"part": ["gear"]}).commands[0].slots["part"] == [
        "gear"
    ]
    few = {"accept": lambda meant: meant.slots.get("qty", 0) < 10}
    assert talk(app, "pick AB123", "fifty", **few).commands == []


@pytest.mark.parametrize("state", ["text", {"stage": "asking"}, {"drafts": 1}, {"prompts": ""}])
def test_a_damaged_state_is_refused(app, state):
    with pytest.raises(purport.PurportError, match="start again"):
        app.dialogue(state)


def test_a_built_app_keeps_its_questions(app, tmp_path):
    app.save(tmp_path / "app.purport")
    built = purport.load(tmp_path / "app.purport")
    assert (talk(built, "pick AB123").prompt, talk(built, SCRAP).commands) == ("How many?", [])


def test_a_question_for_an_unknown_slot_is_refused(tmp_path):
    (tmp_path / "app.yaml").write_text("intents: {go: {templates: [go], ask: {way: Where}}}")
    with pytest.raises(purport.AppError, match="the slot 'way'"):
        purport.load(tmp_path)


def test_another_language_asks_for_slots_and_takes_no_unknown_word(write):
    text = (
        "{language: de, lists: {raum: [Bad]}, intents: {an: {templates: ['an [im {raum}]'], %s}}}"
    )
    app = purport.load(write(text % "ask: {raum: Wo}"))
    assert talk(app, "an", "im Bad").commands == [command("an", raum="Bad")]
    assert talk(app, "an", "nicht Bad").prompt == "Wo"
    with pytest.raises(purport.AppError, match="yes and no"):
        purport.load(write(text % "confirm: true")).dialogue()


def test_one_answer_may_give_a_count_and_a_code(app):
    reply = talk(app, "start a pick", "12 QR55", lists={"part": {"type": "alphanumeric"}})
    assert reply.commands == [command("pick", qty=12, part="QR55")]


def test_a_program_can_ask_questions_of_its_own(app):
    dialogue = app.dialogue()
    dialogue.ask("In which city?", command("clock"), "city")
    assert dialogue.parse("pardon").prompt == "In which city?"
    assert dialogue.parse("Paris").commands == [command("clock", city="Paris")]
    for answer, commands in (("yes", [command("stop")]), ("no", [])):
        dialogue.ask("It is jammed. Shall I stop?", command("stop"))
        assert dialogue.parse(answer).commands == commands
    with pytest.raises(purport.PurportError, match="no slot 'town' in 'clock'"):
        dialogue.ask("Where?", command("clock"), "town")
