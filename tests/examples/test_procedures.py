"""Scripted conversations with the navigator."""

import io
import json
import subprocess
import sys
from datetime import datetime

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

import purport
from examples.procedures.__main__ import Session
from examples.procedures.dialogue import APP, Move, Navigator, Reply
from examples.procedures.documents import read_library
from examples.procedures.state import State, load_state, save_state
from examples.procedures.voice import Voice

LIBRARY = read_library(APP / "library")
NINE_AM = datetime(2027, 3, 1, 9).timestamp()


@pytest.fixture(scope="module")
def app():
    return purport.load(APP)


class Conversation:
    def __init__(self, app):
        self.app, self.now = app, NINE_AM
        self.navigator = Navigator(LIBRARY, State(), lambda: self.now)
        self.dialogue = app.dialogue()

    def say(self, text):
        turn = self.dialogue.parse(text, **self.navigator.options(self.app))
        return " ".join(reply.text for reply in self.navigator.respond(self.dialogue, turn))

    def follow(self, script):
        """Each line is what is said, ">", and a part of the reply. Nothing there means silence."""
        for line in script.strip().splitlines():
            said, expected = (part.strip() for part in line.split(">"))
            reply = self.say(said)
            assert expected in reply if expected else not reply, f"{said}: {reply}"


@pytest.fixture
def talk(app):
    return Conversation(app)


def test_navigation(talk):
    talk.follow("""
        next > Open a procedure first
        what recipes do you have > Pancakes
        open the pancakes recipe > 2 eggs. 300 ml of milk
        go back > This is the first step
        next > Step 2. Pour in the milk
        say that again > Step 2. Pour in the milk
        preview step five point three > Turn the pancake when its edge lifts. We are still at 2
        where are we > step 2 of 6
        go to step five point three > Step 5.3.
        previous > Step 5.2.
        go to step nine > There is no step 9
        jump to the last step > Serve them
        done > That is the end of Pancakes
        close the recipe > Closed Pancakes
    """)


def test_conditions_values_and_skipped_steps(talk):
    talk.follow("""
        open the bike check > Step 1. Tyres
        yes >
        forty two > asks for no value
        next > Tell me the value
        next > needs a value
        four point five bar > Recorded 4.5
        skip step three > Skipped step 3
        next > applies if the chain is dry
        next > Say yes, no or skip
        no > Step 5. Lights
        go to step four > Is that so?
        yes > Step 4. If the chain is dry
        next > Step 4.1. Wipe
        what did we skip > Skipped: step 3
        what was the value > step 2 is 4.5
    """)


def test_a_finished_procedure_starts_anew_and_its_values_are_kept(talk):
    talk.follow("""
        open the filter change > Step 1.
        go to the last step > Tell me the value
        three bar > Recorded 3
        close the procedure > Closed
        open the filter change > Step 7.
        next > That is the end
        open the filter change > Step 1.
        read the value > has no value
    """)
    assert talk.navigator.state.finished["Filter change"][0].values == {"7": 3}


def test_challenge_and_verify(talk):
    talk.follow("""
        open the bike check > no cuts
        go to step three > each lever
        enter challenge verify mode > Step 3. Brakes?
        checked > chain is dry
        no > Step 5. Lights?
        no > Skipped step 5
        go back to normal mode > is off
        repeat > both shine
    """)
    assert talk.navigator.state.progress["Bike check"].verified == ["3"]


def test_a_correction_replaces_the_last_move_and_undo_takes_it_back(talk):
    talk.follow("""
        open the bread recipe > Step 1.
        go to step six > Step 6.
        no, I said step four > Step 4.
        undo > step 1 of 8
        go to step six > Step 6.
        no, I said next > Step 2.
        go to step fourteen > There is no step 14
        no, I said four > Step 4.
        fifty > Recorded 50
        no, I said fifteen > Recorded 15
        no, I said step twenty > There is no step 20
        read the value > is 15
        set a timer for fifty minutes > timer for 50 minutes
        sorry, I meant fifteen minutes > timer for 15 minutes
    """)
    assert len(talk.navigator.state.alarms) == 1


def test_alarms(talk):
    talk.follow("""
        set a timer for ten minutes > is set
        set an alarm for eight am > alarm for 08:00 is set
        set a timer for an hour and a half > 1 hour 30 minutes
        what timers are running > alarm for 08:00 rings in 23 hours
    """)
    talk.now += 599
    assert not talk.navigator.ring()
    talk.now += 1
    assert talk.navigator.ring() == [Reply("Time is up: the timer for 10 minutes.")]
    talk.follow("""
        stop the alarm > It is off
        cancel the alarms > Cancel them all?
        no > Nothing is changed
        cancel the eight am alarm > Cancelled the alarm for 08:00
        undo > Undone
        cancel all timers > Cancel them all?
        yes > All are cancelled
        undo > Undone
    """)
    assert len(talk.navigator.state.alarms) == 2
    assert not talk.navigator.ring()


def test_notes_volume_and_help(talk):
    talk.follow("""
        open the filter change > Step 1.
        take a note on step four > Say your note
        go to step two first > Noted on step 4: go to step two first
        no, I said step three > Step 3.
        make a note that the housing is stiff > Noted on step 3: the housing is stiff
        list my notes > step 4, 3
        play the note on step four > go to step two first
        delete that note > on step 3
        play the note on step three > has no note
        undo > Undone
        play the note > the housing is stiff
        speak up > Volume 85
        set the volume to twenty percent > Volume 20
        quieter > Volume 10
        help with timers > set a timer
    """)


def test_talk_for_someone_else_is_ignored(talk):
    talk.follow("""
        open the bread recipe > Step 1.
        can you pass me the salt >
        I think we're out of eggs >
        don't skip this step >
        where are we > step 1 of 8
    """)


MOVES = st.one_of(
    st.builds(Move, st.sampled_from("next previous skip yes no undo close delete_note".split())),
    st.builds(
        Move, st.just("open"), st.fixed_dictionaries({"procedure": st.sampled_from([*LIBRARY])})
    ),
    st.builds(
        Move,
        st.sampled_from("go_to skip preview record_value set_timer record_note".split()),
        st.dictionaries(
            st.sampled_from(["step", "value", "duration"]), st.integers(0, 9), max_size=1
        ),
        st.booleans(),
    ),
)


@settings(max_examples=60)
@given(st.lists(MOVES, max_size=25))
def test_any_moves_get_a_reply_and_leave_plain_data(tmp_path_factory, moves):
    navigator, file = Navigator(LIBRARY, State()), tmp_path_factory.getbasetemp() / "state.json"
    assert all(navigator.make(move) for move in moves)
    save_state(navigator.state, file)
    assert load_state(file) == navigator.state


def test_a_kill_loses_nothing_that_was_confirmed(app, tmp_path):
    command = [sys.executable, "-m", "examples.procedures", "--quiet", "--state", tmp_path]
    pipes = {"cwd": APP.parent.parent, "text": True, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, stdin=subprocess.PIPE, **pipes) as process:
        process.stdin.write("open bread\nstep four\n24.5\ntake a note\nthe flour was cold\n")
        process.stdin.flush()
        assert any(line.startswith("Noted") for line in process.stdout)
        process.kill()
    resumed = subprocess.run(command, input="read the value\nplay the note\n", check=True, **pipes)
    assert resumed.stdout.splitlines() == [
        "Bread, step 4 of 8.",
        "The value of step 4 is 24.5.",
        "On step 4:",
        "the flour was cold",
    ]


def test_a_spoken_note_is_kept_as_audio_until_it_is_deleted(app, coffee, tmp_path, monkeypatch):
    session = Session(APP / "library", tmp_path, is_quiet=True)

    def typed(text):
        monkeypatch.setattr("sys.stdin", io.StringIO(text))
        session.run([], is_live=False)
        session.erase_deleted_notes()

    def spoken_note():
        session._navigator.make(Move("record_note"))
        dialogue, options = app.dialogue(), session._navigator.options(app)
        (turn,) = purport.turns(
            app, [coffee / "order.flac"], options=lambda: options, dialogue=dialogue
        )
        session._answer(dialogue, turn.reply, turn.samples)

    typed("open bread")
    spoken_note()
    (note,) = load_state(tmp_path / "state.json").progress["Bread"].notes
    assert "oat milk" in note.text
    typed("delete the note\nundo")
    assert soundfile.info(tmp_path / note.audio).duration > 1
    typed("delete the note")
    assert not (tmp_path / note.audio).exists()


def test_a_damaged_state_is_reported_and_kept(write):
    file = write(json.dumps({"volume": "loud"}), "state.json")
    with pytest.raises(purport.PurportError, match=r"state\.json: this is no saved state"):
        load_state(file)


def test_markdown_as_people_write_it(write):
    text = (
        "\ufeff---\ntags: [home]\n---\nMum’s **chili**\n===\n\n* beans\n* rice\n\n## Method\n\n"
        "1) Soak the [beans](http://example.org)\n   overnight\n\n"
        "1) If it is over 2.5 kg then halve it\n"
        "\t- Use `two` pots\n\n## Later\n\n1.\xa0Weight: ____ g\n"
    )
    file = write(text.replace("\n", "\r\n").encode(), "chili.md")
    (procedure,) = read_library(file.parent).values()
    assert (procedure.title, procedure.preface) == ("Mum’s chili", "beans. rice. Method.")
    assert (procedure.supplies, procedure.steps[-1].lead) == (["beans.", "rice."], "Later.")
    assert [(s.number, s.text, s.condition, s.wants_value()) for s in procedure.steps] == [
        ("1", "Soak the beans overnight.", None, False),
        ("2", "If it is over 2.5 kg then halve it.", "it is over 2.5 kg", False),
        ("2.1", "Use two pots.", None, False),
        ("3", "Weight: ____ g.", None, True),
    ]
    with pytest.raises(purport.PurportError, match="no steps"):
        read_library(write("# Only prose\n\nHere.", "prose.md"))


FORKLIFT = """\
---
title: Forklift pre-use check
---
## Before you start
1. Park on level ground.

## Walk-round
- [ ] Forks are not cracked
  - [ ] Pins in place
  - Danger: never stand under them
- Horn sounds

| Check | Pass when |
|---|---|
| Brakes | it stops within 1 m |

> [!WARNING]
> The exhaust is hot.

## Notes
- Report any fault.
"""
LASAGNE = """\
# Weeknight Lasagne
## Ingredients
- [ ] 50 g of butter
- [ ] 500 g of beef mince

## Method
1. Melt the butter in 2 tbsp of oil.

   > **Warning:** do not let it brown.
2. If the sauce is thick, add water. Otherwise simmer it.
3. If the dish is small:
   - Use half.
4. Otherwise use it all.

> **Caution:** use oven gloves.

5. Bake it. Important: on the low shelf.
"""


@pytest.fixture
def own(talk, write):
    write(FORKLIFT, "a.md")
    write("# Fire check\n- Look", "b.md")
    talk.navigator.library = read_library(write(LASAGNE, "c.md").parent)
    return talk


def test_no_item_is_left_out_and_a_caution_comes_before_its_step(own):
    own.follow("""
        open the check > Say which: Forklift pre-use check or Fire check.
        open the forklift checklist > Forklift pre-use check. Before you start. Step 1. Park
        next > Walk-round. Danger: never stand under them. Step 2. Forks are not cracked.
        next > Step 2.1. Pins in place.
        next > Step 3. Horn sounds.
        next > Warning: The exhaust is hot. Step 4. Brakes: Pass when it stops within 1 m.
        next > No step was skipped. Notes. Report any fault.
        open the forklift checklist > Step 1.
        go to step three > Step 3.
        enter challenge verify mode > Step 3. Horn sounds?
        checked > The exhaust is hot. Step 4. Brakes?
        checked > Not read: step 2, 2.1.
    """)


def test_both_branches_and_questions_about_the_document(own):
    own.follow("""
        open the lasagne recipe > Warning: do not let it brown. Step 1. Melt the butter
        what's first > We are still at 1.
        how much butter > 50 g of butter.
        how much oil do I need > 2 tbsp of oil
        what do I need > 50 g of butter. 500 g of beef mince.
        next > applies if the sauce is thick
        no > Step 2. Simmer it.
        next > applies if the dish is small
        no > Step 4. Otherwise use it all.
        go to step two > Is that so?
    """)
    assert own.say("yes") == "Step 2. If the sauce is thick, add water."
    own.follow("""
        next > Is that so?
        yes > Step 3. If the dish is small:
        next > Step 3.1. Use half.
        next > Caution: use oven gloves. Important: on the low shelf. Step 5. Bake it.
        next > No step was skipped.
    """)


OPENINGS = [
    "## ",
    "",
    "\n",
    "1. ",
    "- ",
    "- [ ] ",
    "   - ",
    "     - ",
    "> Caution: ",
    "- Warning: ",
]
OPENINGS += ["\n<p>", "## Tools\n", "## Notes\n- ", "\na | b\n--|--\nc | "]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(OPENINGS), max_size=10))
def test_every_line_of_any_document_is_read(tmp_path_factory, openings):
    file = tmp_path_factory.getbasetemp() / "any.md"
    lines = (f"{opening}word{n}\n" for n, opening in enumerate(openings))
    file.write_text("".join(["1. Start\n", *lines]))
    navigator = Navigator(read_library(file), State())
    replies = navigator.make(Move("open", {"procedure": "any"}))
    while not navigator.state.progress["any"].is_finished:
        replies += navigator.make(Move("next"))
    said = " ".join(reply.text for reply in replies)
    assert [n for n in range(len(openings)) if f"word{n}" not in said] == []


def test_a_missing_slot_is_asked_for(talk):
    talk.follow("""
        set a timer > For how long?
        pardon > For how long?
        ten minutes > The timer for 10 minutes is set.
    """)


def test_the_users_own_titles(talk, write):
    talk.navigator.library = read_library(write("- Drain the oil", "oil-change_2.md"))
    talk.follow("""
        open the bread recipe >
        open oil change two > oil change 2. Step 1. Drain the oil.
    """)


def test_its_own_voice_is_no_command(app, tmp_path):
    played = []

    class Speaker:
        stop = wait = staticmethod(lambda: None)
        play = staticmethod(lambda samples, rate: played.append(samples))

    voice = Voice(Speaker, lambda text: np.ones(16_000 * 60, np.float32), tmp_path)
    voice.say([Reply("Step 2. Pause, and then go to step five.")], volume=50)
    assert voice.is_speaking() and played[0].max() == 0.25

    def is_own(text, is_overlap=True):
        return voice.is_own(purport.Turn(app.parse(text), is_overlap=is_overlap))

    assert is_own("go to step five") and is_own("pause") and is_own("next")
    assert not is_own("be quiet") and not is_own("go to step five", is_overlap=False)
