import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import NARROW, SCHOOL_HOST, assert_accessible, assert_no_sideways_scroll

DECK = "/present/replaying-merges"
# In that lesson, slide 3 is the lab, 4 replays “ hour” in four merges, and 5 is a prediction.
LAB, REPLAY, QUESTION = (f"{DECK}?slide={number}" for number in (3, 4, 5))


def expect_slide(page, number, reveal=0):
    expect(page.locator(f"#slide[data-number='{number}'][data-reveal='{reveal}']")).to_be_attached()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_every_key_of_a_keyboard_or_a_clicker_moves_without_loading_a_page(page):
    page.goto(DECK)
    page.evaluate("window.unloaded = false")
    for key, number in [("ArrowRight", 2), ("PageDown", 3), ("PageUp", 2), ("Space", 3), ("ArrowLeft", 2)]:
        press(page, key)
        expect_slide(page, number)
        expect(page).to_have_url(re.compile(f"slide={number}$"))
    press(page, "End", "ArrowRight")
    expect(page.locator("#slide h1")).to_have_text("Summary")
    press(page, "Home", "ArrowLeft")
    expect_slide(page, 1)
    assert page.evaluate("window.unloaded") is False


def test_quick_clicks_play_every_step_then_reveal_the_answer_and_a_reload_keeps_the_place(page):
    page.goto(REPLAY)
    page.evaluate("""() => document.addEventListener("htmx:finally:request", () => {
      const { replayStep } = document.querySelector("[aria-current=step]").dataset;
      document.body.dataset.played = (document.body.dataset.played ?? "") + replayStep;
    })""")
    press(page, "PageDown", "PageDown", "PageDown", "PageUp")
    expect(page.locator("body")).to_have_attribute("data-played", "1232")
    expect(page).to_have_url(re.compile(r"slide=4&step=2$"))
    page.reload()
    expect(page.locator("[aria-current=step]")).to_have_attribute("data-replay-step", "2")
    press(page, "PageDown", "PageDown", "PageDown")
    expect_slide(page, 5)
    expect(page.locator("[data-right]")).to_have_count(0)
    press(page, "PageDown")
    expect(page.locator("[data-right]")).to_contain_text("an earlier merge")
    press(page, "PageDown")
    expect(page.locator(".slide-why")).to_contain_text("a merge is never undone")
    press(page, "PageDown", "Shift+ArrowRight")
    expect_slide(page, 7)


def test_a_click_that_comes_before_the_pages_first_timer_is_played(page):
    # A busy browser serves keys before timers.
    page.add_init_script(
        "{ const later = setTimeout; setTimeout = (task, wait = 1e6, ...rest) => later(task, wait, ...rest) }"
    )
    page.goto(REPLAY)
    press(page, "PageDown")
    expect(page.locator("[aria-current=step]")).to_have_attribute("data-replay-step", "1")


def test_a_field_keeps_its_keys_until_escape(page):
    page.goto(LAB)
    page.fill("textarea[name=text]", "")
    page.keyboard.type("bob of co.")
    press(page, "ArrowLeft", "PageDown", "Home", "x")
    expect(page.locator("textarea[name=text]")).to_have_value("xbob of co.")
    expect(page).to_have_url(re.compile(r"slide=3&text=xbob\+of\+co\.$"))
    press(page, "Tab", "ArrowRight")
    expect(page.locator("[name=number]")).to_have_value("301")
    press(page, "Escape", "ArrowRight")
    expect_slide(page, 4)


def test_the_clicker_still_works_after_the_mouse_has_used_the_slider_or_a_token(page):
    page.goto(LAB)
    page.click("[type=range]")
    press(page, "PageUp")
    expect_slide(page, 2)
    press(page, "PageDown")
    page.click("#tokens button >> nth=0")
    expect(page.locator(".replay-head")).to_be_attached()
    press(page, "Space")
    expect_slide(page, 4)


def test_blank_overview_contrast_and_full_screen(page):
    page.goto(LAB)
    press(page, ".")
    expect(page.locator(".deck-blank")).to_be_visible()
    press(page, "PageDown")
    expect(page.locator(".deck-blank")).to_be_hidden()
    expect_slide(page, 3)
    press(page, "f", "c", "o", "ArrowRight", "ArrowRight")
    expect(page.locator("[data-slide='5']:focus")).to_be_visible()
    press(page, "Enter")
    expect_slide(page, 5)
    expect(page.locator(".deck-overview")).to_be_hidden()
    assert page.evaluate("document.fullscreenElement === document.documentElement")
    page.reload()
    expect(page.locator("body")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_a_move_that_cannot_reach_the_server_leaves_the_slide_and_works_later(page):
    page.goto(QUESTION)
    page.context.set_offline(True)
    press(page, "ArrowLeft")
    expect(page.locator("[data-connection]")).to_be_visible()
    expect_slide(page, 5)
    page.context.set_offline(False)
    press(page, "ArrowLeft")
    expect_slide(page, 4)
    expect(page.locator("[data-connection]")).to_be_hidden()


def test_notes_and_wall_follow_each_other_over_plain_http(new_page, server):
    wall = new_page(base_url=f"http://{SCHOOL_HOST}:{server.port}")
    wall.goto(LAB)
    notes = wall.context.new_page()
    notes.goto(f"{DECK}/notes")
    expect(notes.locator("#notes")).to_contain_text("Start at zero merges")
    expect(notes.frame_locator("#then").locator("#slide")).to_contain_text("learned earliest")
    expect(notes.locator("#clock")).to_have_text(re.compile(r"\d:\d\d"))
    press(notes, "PageDown", "PageDown")
    expect(wall.locator("[aria-current=step]")).to_have_attribute("data-replay-step", "1")
    expect(notes.frame_locator("#now").locator("[data-replay-step='1'][aria-current]")).to_be_visible()
    press(wall, "Shift+ArrowRight")
    expect(notes.locator(".question-answer")).to_contain_text("an earlier merge")
    notes.get_by_role("button", name="Blank screen").click()
    expect(wall.locator(".deck-blank")).to_be_visible()
    wall.goto("/present")
    expect(notes.locator("#alone")).to_be_visible()
    press(notes, "PageDown")
    expect(notes).to_have_url(re.compile("slide=6"))


def test_a_class_can_hear_moves_take_a_click_and_steer(page):
    page.goto(f"{DECK}?slide=2")
    page.evaluate("""() => {
      window.heard = [];
      document.addEventListener("deck:slide", ({ detail }) => heard.push(detail.slide));
      document.addEventListener("deck:next", ({ detail }) => (detail.taken = true), { once: true });
    }""")
    press(page, "PageDown", "PageDown")
    page.evaluate("document.dispatchEvent(new CustomEvent('deck:go', { detail: { slide: 5, reveal: 2 } }))")
    expect_slide(page, 5, reveal=2)
    assert page.evaluate("heard") == [3, 5]


def test_without_javascript_links_move_and_widgets_work(new_page):
    page = new_page(java_script_enabled=False)
    page.goto(REPLAY)
    page.get_by_label("Next step").click()
    expect(page.locator("[aria-current=step]")).to_have_attribute("data-replay-step", "1")
    for label in ("High contrast", "Onward", "Onward", "Blank screen", "Show the slide again"):
        page.get_by_role("link", name=label).click()
    expect(page.locator("html[data-contrast] [data-right]")).to_be_visible()
    page.get_by_role("link", name="Overview and keys").click()
    page.click("[data-slide='2']")
    expect_slide(page, 2)


@pytest.mark.parametrize("path", ["/lab", "/train"])
@pytest.mark.parametrize("javascript", [True, False])
def test_large_mode_enlarges_the_tokens_and_is_remembered(new_page, path, javascript):
    page = new_page(java_script_enabled=javascript)
    page.goto(path)
    token = page.locator("main .token:visible").first
    usual = token.bounding_box()["height"]
    page.get_by_role("button", name="Large, for a projector").click()
    expect(page.locator(".masthead")).to_be_hidden()
    page.reload()
    assert token.bounding_box()["height"] > 1.4 * usual
    assert_no_sideways_scroll(page)
    page.get_by_role("button", name="Normal size").click()
    expect(page.locator(".masthead")).to_be_visible()


@pytest.mark.parametrize(
    "path",
    [
        "/present",
        REPLAY,
        f"{QUESTION}&reveal=1",
        f"{DECK}?overview=1&contrast=1",
        *(f"{DECK}/{page}" for page in ("notes?slide=5", "worksheet", "key")),
    ],
)
def test_pages_are_accessible_and_fit_a_phone(page, path):
    page.goto(path)
    assert_accessible(page)
    page.set_viewport_size(NARROW)
    assert_no_sideways_scroll(page)
