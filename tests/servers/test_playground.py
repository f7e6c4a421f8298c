import re

import numpy as np
import pytest
import soundfile

import purport

browsers = pytest.importorskip("playwright.sync_api")
expect = browsers.expect
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser_flags(order, tmp_path_factory):
    sound = tmp_path_factory.mktemp("microphone") / "order.wav"
    soundfile.write(sound, np.pad(order, 24000), 16000)
    return [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={sound}",
    ]


def type_in(page, text):
    page.get_by_label("Command").fill(text)
    page.keyboard.press("Enter")
    card = page.locator("article").first
    expect(card.locator(".said")).to_have_text(text)
    return card


def test_speech_shows_its_meaning_with_nothing_from_outside(page, client):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(client.url)
    page.get_by_role("button", name="Speak").click()
    card = page.locator("article:not(.rejected)", has_text="large latte with oat milk").first
    expect(card.locator(".commands .slot")).to_have_text(
        ["sizelarge", "drinklatte", "milkoat milk"]
    )
    expect(card.locator(".confidence")).to_contain_text("%")
    assert card.locator(".rivals tr").count() > 0
    page.get_by_role("button", name="Stop").click()
    client.until(lambda: client.http("/health")[1]["clients"] == 0)
    assert all(url.startswith(client.url) for url in requests)


@pytest.fixture
def own(coffee, write):
    """A copy of the coffee app, to be edited."""
    return write("# Mine.\n" + (coffee / "app.yaml").read_text())


def open_page(page, client):
    page.goto(client.url)
    expect(page.get_by_role("heading", name="What can be said")).to_be_visible()


def test_it_opens_with_what_can_be_said(page, client):
    open_page(page, client)
    expect(page.locator("#lists")).to_contain_text("latte (caffe latte) · mocha")
    expect(page.locator("#lists")).to_contain_text("60 to 95")
    sample = page.locator("details", has_text="schedule").locator(".sample").first
    sample.click()
    expect(page.locator("article .commands .intent")).to_have_text("schedule")
    expect(sample).to_be_focused()


def test_a_card_reads_back_and_names_what_has_no_place(page, serve, own):
    own.write_text(own.read_text().replace("  cancel:\n", "  cancel:\n    strict: true\n"))
    open_page(page, serve(own, strategy="auto"))
    expect(type_in(page, "a large latte").locator(".read-back")).to_contain_text("large latte")
    card = type_in(page, "a latte without oat milk")
    expect(card.locator(".unexplained")).to_contain_text("no place for: without")
    card = type_in(page, "get rid of my order")
    expect(card.locator(".verdict")).to_have_text("Rejected: unsure")
    expect(card.locator(".read-back")).to_contain_text("Best guess: “cancel")


def test_a_spoken_command_is_asked_about_and_a_typed_answer_settles_it(page, serve, own):
    own.write_text(own.read_text().replace("  order:\n", "  order:\n    confirm: true\n"))
    open_page(page, serve(own))
    expect(page.get_by_label("Hold a dialogue")).to_be_checked()
    page.get_by_role("button", name="Speak").click()
    expect(page.locator(".prompt").first).to_contain_text("large latte with oat milk")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("article").last).to_contain_text("Waiting:")
    card = type_in(page, "yes")
    expect(card.locator(".verdict")).to_have_text("Yes")
    expect(card.locator(".commands")).to_contain_text("To carry out:ordersizelarge")


def test_without_edit_a_miss_gives_lines_to_paste(page, client, coffee, write):
    open_page(page, client)
    card = type_in(page, "Hit me: one twelve ounce caffe latte")
    expect(card.locator(".verdict")).to_contain_text("Rejected")
    card.get_by_label("What it means").select_option(label="order")
    card.get_by_role("button", name="Copy").click()
    expect(card.locator(".copy")).to_have_text("Copied")
    expect(card.get_by_role("button", name="Save")).to_be_hidden()
    lines = (coffee / "app.yaml").read_text().splitlines(keepends=True)
    below = int(re.search(r"below line (\d+)", card.locator(".place").inner_text())[1])
    lines.insert(below, page.evaluate("navigator.clipboard.readText()"))
    mended = purport.load(write("".join(lines)), strategy="grammar")
    slots = mended.parse("hit me one twelve ounce caffe latte").slots
    assert slots == {"size": "twelve ounce", "drink": "latte"}
    assert client.http("/v1/playground/save", {"kind": "reject", "text": "a latte"})[0] == 403


def test_an_example_is_marked_tried_saved_and_undone(page, serve, own):
    original, client = own.read_text(), serve(own, edit=True)
    open_page(page, client)
    card = type_in(page, "gimme a big one of those milky coffees")
    meaning, sentence = card.get_by_label("What it means"), card.get_by_label("Sentence")
    expect(meaning.locator(":checked")).to_have_text("Choose…")
    meaning.select_option(label="cancel")
    for word in ("milky", "coffees"):
        card.get_by_role("button", name=word, exact=True).press("Enter")
    expect(card.get_by_role("button", name="coffees")).to_be_focused()
    card.get_by_label("Slot").select_option(label="drink")
    card.get_by_role("button", name="Mark", exact=True).click()
    card.get_by_label("What “milky coffees” means").select_option(label="the same as latte")
    marked = "gimme a big one of those [milky coffees](drink=latte)"
    expect(sentence).to_have_value(marked)
    sentence.fill(marked := marked.replace("big", "[big](size=large)"))
    meaning.select_option(label="order")
    expect(card.locator(".remarks")).not_to_contain_text("cancel")
    expect(card.get_by_label("Lines to paste")).to_have_value(f"    examples:\n      - {marked}\n")
    expect(card.get_by_role("button", name="Save")).to_be_enabled()
    card.get_by_role("button", name="Try first").click()
    expect(card.locator(".trial .commands .slot")).to_have_text(["sizelarge", "drinklatte"])
    assert own.read_text() == original
    card.get_by_role("button", name="Save").click()
    expect(page.locator("#reload")).to_contain_text("Reloaded")
    assert client.parse("gimme a big one of those milky coffees")["intent"] == "order"
    card.get_by_role("button", name="Undo").click()
    expect(card.get_by_role("button", name="Save")).to_be_focused()
    assert own.read_text() == original


def test_a_value_is_saved_and_a_broken_edit_shows_by_itself(page, serve, own):
    open_page(page, serve(own, edit=True))
    (form := page.locator("#new-value")).get_by_text("Add a value").click()
    form.get_by_label("List").select_option(label="milk")
    form.get_by_label("Words").fill("almond milk")
    form.get_by_role("button", name="Save").click()
    expect(page.locator("#lists")).to_contain_text("soy milk · almond milk")
    expect(form.get_by_role("button", name="Save")).to_be_focused()
    own.write_text(own.read_text().replace("{drink} ready", "{drinks} ready"))
    expect(page.locator("#fault")).to_contain_text("Did you mean 'drink'?")


def test_an_example_that_contradicts_a_reject_gets_a_warning(page, client):
    open_page(page, client)
    card = type_in(page, "how much is a latte")
    card.get_by_label("What it means").select_option(label="order")
    expect(card.locator(".warning")).to_contain_text("contradicts a reject")


def test_an_app_that_takes_no_examples_says_so(page, serve, write):
    open_page(page, serve(write("#JSGF V1.0;\ngrammar g;\npublic <go> = go home;", "g.jsgf")))
    expect(page.locator("#closed")).to_contain_text("takes no examples")
    assert type_in(page, "go away").locator(".builder").count() == 0


def test_long_names_fit_a_phone(page, serve, write):
    name = "switch_on_" * 8
    page.set_viewport_size({"width": 340, "height": 700})
    open_page(page, serve(write(f"intents: {{{name}: {{examples: ['go [left]({name})']}}}}")))
    card = type_in(page, "now go left")
    if not card.get_by_label("Sentence").is_visible():
        card.get_by_text("A miss?").click()
    card.get_by_label("What it means").select_option(label=name)
    expect(card.locator(".marks .slot")).to_contain_text(name)
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert card.get_by_label("Sentence").bounding_box()["width"] > 250


def test_the_page_asks_for_the_token_and_shows_markup_as_text(page, serve, coffee):
    page.goto(serve(coffee, token="s3cret").url)
    for token, message in [("gu€ss", "needs its token"), ("s3cret", "That token is wrong")]:
        expect(page.locator("#link")).to_contain_text(message)
        page.get_by_label("Token").fill(token)
        page.get_by_role("button", name="Use token").click()
    expect(page.locator("#name")).to_have_text("coffee")
    expect(page.get_by_label("Command")).to_be_focused()
    assert type_in(page, "<b>a latte</b>").locator("b").count() == 0


def test_a_blocked_microphone_and_a_lost_server_are_named(page, client):
    refusal = "async () => { throw new DOMException('Permission denied', 'NotAllowedError') }"
    page.add_init_script(f"navigator.mediaDevices.getUserMedia = {refusal}")
    open_page(page, client)
    page.get_by_role("button", name="Speak").press("Enter")
    expect(page.locator("#error")).to_contain_text("The microphone is blocked")
    expect(page.get_by_role("button", name="Speak")).to_be_focused()
    page.context.set_offline(True)
    expect(page.locator("#link")).to_contain_text("The server does not answer")
    page.context.set_offline(False)
    expect(page.locator("#link")).to_be_hidden()


@pytest.mark.parametrize("wider", [{"host": "0.0.0.0"}, {"origins": ("http://localhost:3000",)}])
def test_editing_is_for_this_machine_alone(serve, own, wider):
    with pytest.raises(purport.PurportError, match="this machine alone"):
        serve(own, edit=True, **wider)
