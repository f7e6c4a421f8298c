import pytest

import purport


@pytest.fixture
def profile(write, tmp_path):
    (tmp_path / "slots" / "home").mkdir(parents=True)
    write("Moon\nBlade Runner 2049\n\n# seen\nMamma Mia!\n", "slots/movies")
    write("[the:] (den | playroom):den\nliving room\n", "slots/home/rooms")
    write("(desk lamp){name:lamp_1} (:){domain:light}\n", "slots/things")
    write("<shade> red\n", "slots/paints")
    return lambda text, **options: purport.load(write(text, "sentences.ini"), **options)


@pytest.mark.parametrize(
    ("template", "text", "slots"),
    [
        ("set (red | dark green){color}", "set dark green", {"color": "dark green"}),
        ("set (red | green) {color} now", "set red now", {"color": "red"}),
        ("\\[please] stop", "stop", {}),
        ('play ("Primer" | "Blue Moon"){name}  # films', "play blue moon", {"name": "Blue Moon"}),
        ("[please] stop [now]", "please stop", {}),
        ("start (desk lamp){name:lamp_1}", "start desk lamp", {"name": "lamp_1"}),
        ("start (the: big desk:table :one){name}", "start the big desk", {"name": "big table one"}),
        ("start (desk lamp):(lamp one){name}", "start desk lamp", {"name": "lamp one"}),
        ("(turn | switch):go on (:){domain:light}", "switch on", {"domain": "light"}),
        ("go [fast]{speed}", "go", {}),
        ("go [fast:1]{speed!int}", "go fast", {"speed": 1}),
        ("go (low:0 | mid:0.5){level!float}", "go mid", {"level": 0.5}),
        ("go (on:true | off:false){state!bool}", "go off", {"state": False}),
        ("go (far){where!upper}", "go far", {"where": "FAR"}),
        ("set (0..100){level} percent", "set seventy five percent", {"level": 75}),
        ("set (-10..1000000,5){level!int}", "set -5", {"level": -5}),
        ("set (1..9 | max:10!int){level}", "set max", {"level": 10}),
        ("set (1..9 bars){level}", "set three bars", {"level": "3 bars"}),
        ("set $rhasspy/number,1,9{level} 75{other}", "set 2 75", {"level": 2, "other": 75}),
        ("play ($movies){movie}", "play blade runner 2049", {"movie": "Blade Runner 2049"}),
        ("play $movies{movie}", "play mamma mia", {"movie": "Mamma Mia!"}),
        ("play $movies", "play moon", {}),
        ("to $home/rooms{room}", "to the playroom", {"room": "den"}),
        ("start $things", "start desk lamp", {"name": "lamp_1", "domain": "light"}),
        ("on $rhasspy/days{day}", "on monday", {"day": "Monday"}),
        ("get (1..9000 [of] $movies){x}", "get twelve of moon", {"x": "12 of Moon"}),
        ("get (1..999 by 1..999){x}", "get 20 by 305", {"x": "20 by 305"}),
        ("get (1..999 [by 1..999]){x}", "get twenty", {"x": 20}),
        ("get (the: $movies 1..9){x!upper}", "get the moon two", {"x": "MOON 2"}),
        ("get ((1..9){n} $movies){x}", "get two moon", {"n": 2, "x": "2 Moon"}),
        ("get (1..9){x!float}", "get two", {"x": 2.0}),
        ("get (1..9):many{x}", "get two", {"x": "many"}),
        ("get (dark red){x!object}", "get dark red", {"x": "dark red"}),
        ("get $movies{x!object!kind,Film}", "get moon", {"x": "Moon", "x.kind": "Film"}),
        ("get (1..9){x!int!object!unit,cm}", "get 3", {"x": 3, "x.unit": "cm"}),
        ("get (ten:10!int!object!unit,cm){x}", "get ten", {"x": 10, "x.unit": "cm"}),
        ("at (1..12 1..9){x!datetime,%H %M}", "at seven five", {"x": "1900-01-01T07:05:00"}),
        ("c = (red){c}\nc = (red){c}\nset <c>\nset <c>", "set red", {"c": "red"}),
        ("c = red\n[Other]\ngo\n[Do]\nc = tan\nset <c>{c}", "set tan", {"c": "tan"}),
        ("c = red |\n  tan:beige\nset <c>{c}", "set tan", {"c": "beige"}),
        ("c = (red\n  | tan\n  )\n  set <c>{c}", "set tan", {"c": "tan"}),
        ("my colour = \\[dark] red\nset <my colour>{c}", "set dark red", {"c": "dark red"}),
        ("shade = dark\nset $paints{c}", "set dark red", {"c": "dark red"}),
        ("((big){size} cup){item}", "big cup", {"size": "big", "item": "big cup"}),
        ("c = red | tan:beige\nset <c>{color}", "set tan", {"color": "beige"}),
        ("set <Other.c>\n[Other]\nc = (<d>){color}\nd = red", "set red", {"color": "red"}),
    ],
)
def test_templates(profile, template, text, slots):
    result = profile(f"# home\n[Do]\n{template}\n").parse(text)
    assert (result.intent, repr(sorted(result.slots.items()))) == (
        "Do",
        repr(sorted(slots.items())),
    )


def test_a_list_that_shares_its_tag_can_be_replaced_and_stored(profile, tmp_path):
    profile("[Do]\nget (1..9000 of $movies){x}").save(tmp_path / "a.purport")
    app = purport.load(tmp_path / "a.purport", lists={"movies": ["Primer"]})
    assert app.parse("get nine hundred of primer").slots == {"x": "900 of Primer"}


def test_slots_are_lists_that_a_caller_can_define_or_replace(profile):
    lists = {"movies": ["Primer"], "rooms": ["attic"]}
    app = profile("[Play]\nplay $movies{movie} in $rooms{room}", lists=lists, strategy="grammar")
    assert app.parse("play primer in attic").slots == {"movie": "Primer", "room": "attic"}
    assert not app.parse("play moon in attic").accepted


def test_an_edited_slot_file_takes_effect(profile, write):
    for movie in ("Primer", "Moon"):
        write(movie, "slots/movies")
        assert profile("[Play]\nplay $movies{name}").parse(f"play {movie}").slots == {"name": movie}


def test_the_intents_folder_is_read_too(profile, write, tmp_path):
    assert not profile("[Go]\nhow = now\ngo <how>", strategy="grammar").parse("stop now").accepted
    (tmp_path / "intents").mkdir()
    write("[Stop]\nstop <Go.how>", "intents/more.ini")
    assert profile("[Go]\nhow = now\ngo <how>").parse("stop now").intent == "Stop"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("go", "ini:1: this line is in no intent"),
        ("[Do]", "no sentences"),
        ("[Do]\ngo (far", "ini:2: more must follow"),
        ("[Do]\ngo <far>", "ini:2: the rule <far> is not defined"),
        ("[Do]\ngo $places{to}", "ini:2: the list 'places' is not defined"),
        ("[Do]\ngo $../sentences.ini", "is not defined"),
        ("[Do]\ngo far{to!shell}", "none is run"),
        ("[Do]\ngo far{to!unit}", "needs an argument"),
        ("[Do]\ngo far{to!int}", "cannot convert 'far'"),
        ("[Do]\ngo (9..1){to}", "ini:2: in the list"),
        ("[Do]\ngo (1..9,0 up){to}", "ini:2: in the list"),
        ("[Do]\ngo (1..999 by 1..999){to!datetime,%j}", "Tag smaller parts"),
        ("[Do]\nr = a [<r>]\ngo <r>{to}", "uses itself"),
        pytest.param("[Do]\n" + "(a " * 5000 + ")" * 5000, "too deep", id="deep"),
    ],
)
def test_faults_are_named(profile, text, message):
    with pytest.raises(purport.PurportError, match=message):
        profile(text)
