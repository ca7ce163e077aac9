import re
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.checks import NARROW, assert_accessible, assert_no_sideways_scroll
from tests.servers import running_server

SETTINGS = "Change the corpus or the settings"


def test_the_page_opens_with_one_button_and_is_walked_by_keyboard(new_page):
    page = new_page(viewport=NARROW)
    page.goto("/train")
    expect(page.locator("#training .button:visible, #training .icon-button:visible")).to_have_text(
        ["Next merge"]
    )
    page.get_by_role("button", name="Next merge", exact=True).focus()
    for done in (1, 2):
        page.keyboard.press("Enter")
        expect(page.locator(".training-count")).to_have_text(f"Merges done: {done} of 7")
    page.get_by_role("button", name="Split a word by hand").click()
    for position in (1, 3):
        cut = page.get_by_role("button", name=f"Cut after position {position}")
        cut.click()
        expect(cut).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Check my cuts").click()
    expect(page.locator(".verdict.right")).to_be_visible()
    page.get_by_text(SETTINGS).click()
    assert_accessible(page)
    assert_no_sideways_scroll(page)


def test_an_encoding_is_changed_without_choosing_the_file_again(new_page):
    page = new_page(viewport=NARROW)
    page.goto("/train")
    page.get_by_text(SETTINGS).click()
    page.select_option("[name=corpus]", "files")
    content = "Привет, мир! Это простой текст.\n".encode("koi8-r") * 40
    page.set_input_files(
        "#training [name=files]", {"name": "mir.txt", "mimeType": "text/plain", "buffer": content}
    )
    page.get_by_text("Encoding and clean-up").click()
    for encoding, label in (("cp1251", "Windows-1251"), ("koi8-r", "KOI8-R")):
        with page.expect_response(lambda reply: encoding in (reply.request.post_data or "")):  # noqa: B023
            page.select_option("[name=encoding]", encoding)
        page.get_by_role("button", name="Start training").last.click()
        expect(page.locator(".training-notes")).to_contain_text(f"Read as {label}")
    page.get_by_role("link", name="Judge it and download it").click()
    expect(page.locator("#judge")).to_contain_text("Привет")
    assert_accessible(page)
    assert_no_sideways_scroll(page)


def test_on_a_phone_another_algorithm_is_one_press_away_and_comes_into_view(new_page):
    page = new_page(viewport=NARROW)
    page.goto("/train?step=2")
    page.get_by_role("button", name="WordPiece").click()
    expect(page.locator(".training-count")).to_have_text("Merges done: 0 of 9")
    expect(page.locator(".training-message")).to_be_in_viewport()
    expect(page.locator("[name=algorithm]")).to_have_value("wordpiece")


def test_the_controls_follow_the_corpus(page):
    page.goto("/train?split=none")
    page.get_by_text(SETTINGS).click()
    page.select_option("[name=corpus]", "verne-fr")
    expect(page.locator("[name=split]")).to_have_value("")
    expect(page.locator("[name=split] [value=none]")).to_have_attribute("disabled", "")


def test_a_translation_is_trained_and_walked_without_scripts(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/train")
    page.get_by_text(SETTINGS).click()
    page.select_option("[name=corpus]", "udhr")
    page.fill("[name=size]", "30")
    page.get_by_role("button", name="Update").last.click()
    page.get_by_role("button", name="Start training").first.click()
    page.get_by_role("button", name="Next merge", exact=True).click()
    expect(page.locator(".training-count")).to_have_text("Merges done: 1 of 30")


@pytest.fixture(scope="module")
def endless(tmp_path_factory):
    """The address of a server whose trainings cannot end before Cancel is pressed."""
    command = (sys.executable, "-m", "tests.browser.endless_server")
    with running_server("--offline", command=command, data_dir=tmp_path_factory.mktemp("endless")) as server:
        yield server.url


def test_a_long_training_is_cancelled_in_place(new_page, endless):
    page = new_page(base_url=endless)
    page.goto("/train?corpus=verne-fr&algorithm=unigram&size=5000")
    page.get_by_role("button", name="Start training").first.click()
    page.get_by_role("button", name="Cancel the training").click()
    expect(page.locator("[data-job]")).to_contain_text("This training was cancelled.")
    expect(page.locator("[name=size]")).to_have_value("5000")


def hold_jobs(page):
    """Until the returned list is emptied, polls fail as they do behind a proxy whose server is away."""
    held = [True]
    page.route(
        re.compile(r"/train/t-\w+\?lang="),
        lambda route: route.fulfill(status=502, body="Bad Gateway") if held else route.continue_(),
    )
    return held


def test_a_training_outlasts_failed_polls(page):
    held = hold_jobs(page)
    page.goto("/train?corpus=udhr&size=30")
    page.get_by_role("button", name="Start training").first.click()
    expect(page.locator("#training [data-job]")).to_contain_text("Trying again")
    expect(page.get_by_role("button", name="Cancel the training")).to_be_visible()
    held.clear()
    expect(page.locator(".training-count")).to_have_text("Merges done: 0 of 30")
    expect(page.locator("#own-work li")).to_contain_text("up to 30 merges")


def test_a_training_is_cancelled_from_the_list_after_leaving(new_page, endless):
    page = new_page(base_url=endless, viewport=NARROW)
    page.goto("/train?corpus=verne-fr&algorithm=unigram&size=5000")
    page.get_by_role("button", name="Start training").first.click()
    expect(page.get_by_role("button", name="Cancel the training")).to_be_visible()
    page.goto("/train")
    page.locator("#own-work").get_by_role("button", name="Cancel the training").click()
    expect(page.locator("#own-work")).to_contain_text("This training was cancelled.")
    assert_accessible(page)
    assert_no_sideways_scroll(page)


def test_start_during_a_run_trains_the_new_settings_and_lists_both(page):
    held = hold_jobs(page)
    page.goto("/train?corpus=udhr&size=30")
    page.get_by_role("button", name="Start training").first.click()
    expect(page.locator("#training .job")).to_contain_text("BPE")
    with page.expect_response(lambda reply: "wordpiece" in (reply.request.post_data or "")):
        page.select_option("[name=algorithm]", "wordpiece")
    expect(page.locator("[name=size]")).to_have_value("30")
    page.get_by_role("button", name="Start training").first.click()
    expect(page.locator("#training .job")).to_contain_text("WordPiece")
    held.clear()
    expect(page.locator(".training-message")).to_contain_text("highest score")
    expect(page.locator("#own-work li")).to_have_count(2)


def test_a_result_is_not_shown_under_settings_that_changed(page):
    held = hold_jobs(page)
    page.goto("/train?corpus=udhr&size=30")
    page.get_by_role("button", name="Start training").first.click()
    expect(page.locator("#training .job")).to_be_visible()
    page.fill("[name=size]", "40")
    held.clear()
    expect(page.locator("#training .job")).to_contain_text("This tokenizer is ready.")
    expect(page.locator("[name=trained]")).to_have_value("")


def test_choosing_a_file_gives_it_a_weight_and_0_takes_it_away(page):
    page.goto("/train?corpus=mix")
    page.set_input_files(
        "#training [name=files]", {"name": "a.txt", "mimeType": "text/plain", "buffer": b"a"}
    )
    expect(page.locator("[name=weight_files]")).to_have_value("1")
    page.fill("[name=weight_files]", "0")
    expect(page.locator("#training [name=files]")).to_have_value("")
