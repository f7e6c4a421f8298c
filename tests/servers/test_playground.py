import numpy as np
import pytest
import soundfile
import yaml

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


def test_a_miss_is_copied_as_an_example_that_mends_it(page, client, coffee, write):
    page.goto(client.url)
    card = type_in(page, "Hit me: one twelve ounce caffe latte")
    expect(card.locator(".verdict")).to_contain_text("Rejected")
    card.get_by_label("What it means").select_option("order")
    card.get_by_role("button", name="Copy").click()
    expect(card.get_by_role("button")).to_have_text("Copied")
    copied = yaml.safe_load(page.evaluate("navigator.clipboard.readText()"))["intents"]["order"]
    assert copied["examples"] == ["Hit me: one [twelve ounce](size) [caffe latte](drink=latte)"]
    app = yaml.safe_load((coffee / "app.yaml").read_text())
    app["intents"]["order"] = copied
    mended = purport.load(write(yaml.safe_dump(app)), strategy="grammar")
    assert mended.parse("hit me one twelve ounce caffe latte").slots["drink"] == "latte"


def test_the_page_asks_for_the_token_and_shows_markup_as_text(page, serve, coffee):
    page.goto(serve(coffee, token="s3cret").url)
    page.get_by_label("Token").fill("s3cret")
    page.get_by_role("button", name="Use token").click()
    expect(page.locator("#name")).to_have_text("coffee")
    assert type_in(page, "<b>a latte</b>").locator("b").count() == 0
