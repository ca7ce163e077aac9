"""What only the static site does: it starts Python once, and stands in for the browser's navigation."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import Page, expect

from tests.browser.checks import NARROW, appears, assert_accessible
from tests.browser.exercises import COUNT, assert_passed, check, open_track, reach_for
from tests.browser.learner import course_of
from tests.browser.site.tabs import SLOWLY
from tests.course.answers import right_reply
from tests.site.hosting import PREFIX

LESSON = "/lessons/replaying-merges"
CHIPS = "#tokens [data-token-id]"
TEXT = "textarea[name=text]"
NOTICE = ".site-notice"
ANSWER_ALL = """async ([address, bodies]) => {
  const send = (body) => fetch(address, { method: "POST", body: new URLSearchParams(body) });
  return (await Promise.all(bodies.map(send))).pop().text();
}"""
REFUSE_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"])
  Object.defineProperty(window, name, { get() { throw new DOMException("Refused", "SecurityError") } })"""


def hold_python(page):
    """Gives the function that lets Python's files through."""
    held = []
    page.context.route("**/python/*/worker.js", lambda route: held.append(route))
    return lambda: (held.pop().continue_(), page.context.unroute("**/python/*/worker.js"))


def test_a_returning_reader_reads_and_acts_before_python_which_starts_once(page, new_visit, server):
    page.request.post("/progress", form={"code": "ML-1VRN-G200-0Z0G"})
    page.request.post("/display", form={"theme": "dark"})
    with new_visit(storage_state=page.context.storage_state(), locale="fr-CA") as tab:
        server.requests.clear()
        release = hold_python(tab)
        Page.goto(tab, f"{server.url}/")
        expect(tab.locator("html[lang=fr][data-theme=dark] h1")).to_be_visible()
        tab.locator(f".map a[href$='{LESSON}']").click()
        expect(tab.locator(CHIPS).first).to_be_visible()
        expect(tab.locator("#badge")).to_be_hidden()
        expect(tab.locator(NOTICE)).to_contain_text("démarre")
        assert_accessible(tab)
        tab.locator("#q-longest [name=answer]").first.check()
        tab.locator("#q-longest button").click()
        tab.fill(f"#lab {TEXT}", "zq")
        release()
        expect(tab.locator(CHIPS)).to_have_text(["z", "q"], timeout=SLOWLY)
        appears(tab.locator("#q-longest .explanation"))
        expect(tab.locator("#badge")).to_have_text(re.compile(r"^4 sur"))
        expect(tab.locator("#badge")).to_be_visible()
        expect(tab.locator(f"#lab {TEXT}")).to_be_focused()
        expect(tab.locator(NOTICE)).to_be_empty()
        tab.go_back()
        expect(tab.locator(".map > .passed")).to_have_count(4)
        tab.go_forward()
        expect(tab.locator(CHIPS)).to_have_text(["z", "q"])
        assert len(tab.workers) == sum("/worker.js " in request for request in server.requests) == 1


def test_a_link_has_its_state_after_the_hash_and_opens_for_a_friend(page, new_page, server):
    page.goto("/lab?merges=0&panel=link")
    page.fill(TEXT, "é #&")
    expect(page.locator(CHIPS)).to_have_count(5)
    link = page.get_by_role("link", name="Link to this state")
    expect(link).to_have_attribute("href", re.compile(rf"^{PREFIX}/lab/#\?.*text=%C3%A9"))
    friend = new_page()
    release = hold_python(friend)
    Page.goto(friend, link.evaluate("link => link.href"))
    # Before Python: the link's fields, but not the tokens of another text.
    expect(friend.locator(TEXT)).to_have_value("é #&")
    expect(friend.locator(CHIPS).first).to_be_hidden()
    for _ in range(2):
        friend.get_by_label("One merge more").click()
    friend.locator(TEXT).press("End")
    friend.keyboard.type("z")
    release()
    expect(friend.locator(CHIPS)).to_have_count(6, timeout=SLOWLY)
    expect(friend.locator(".latest-name")).to_have_text("Merge 2")
    friend.keyboard.type("q")
    expect(friend.locator(TEXT)).to_have_value("é #&zq")


def test_a_quiz_answered_all_at_once_gives_the_code_that_a_server_gives(page, tmp_path, client):
    """As when every answer is given before Python has started."""
    course = course_of(tmp_path)
    lesson = course.lesson("replaying-merges")
    page.goto(LESSON)
    answers = [{"question": each.name, "answer": right_reply(course, lesson, each)} for each in lesson.quiz]
    bodies = [urlencode(answer, doseq=True) for answer in answers]
    assert len(bodies) > 1
    last = page.evaluate(ANSWER_ALL, [PREFIX + LESSON, bodies])
    served = [client.post(LESSON, data=answer).text for answer in answers][-1]
    [code] = {re.search(r"data-progress-code[^>]*>([^<]+)", html)[1] for html in (last, served)}
    assert course.read_code(code).passed == {course.outline(lesson.slug).number}


def test_a_page_is_left_with_its_listeners_and_anchors_work(page):
    for _ in range(2):
        page.goto("/present/replaying-merges")
        page.goto("/lab?merges=9")
    page.get_by_label("One merge fewer").click()
    expect(page.locator(".latest-name")).to_have_text("Merge 8")
    page.locator(TEXT).blur()
    page.keyboard.press("b")
    expect(page.locator("html[data-blank]")).to_have_count(0)
    page.goto("/glossary")
    term = page.locator(".glossary > [id]").last.get_attribute("id")
    page.goto("/about")
    page.goto(f"/glossary#{term}")
    expect(page.locator(":target")).to_be_in_viewport()


def test_an_upload_is_trained_and_exported_and_its_page_outlives_a_reload(page):
    page.goto("/train?corpus=files&size=20")
    content = "Привет, мир! Это простой текст.\n".encode("cp1251") * 40
    page.set_input_files(
        "#training [name=files]", {"name": "мир.txt", "mimeType": "text/plain", "buffer": content}
    )
    page.get_by_role("button", name="Start training").last.click()
    page.get_by_role("link", name="Judge it and download it").click(timeout=SLOWLY)
    page.wait_for_url("*/open*#/train/*")
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download tokenizer.json").click()
    assert download.value.suggested_filename.endswith(".json")
    assert len(json.loads(download.value.path().read_bytes())["model"]["merges"]) == 20


def test_a_long_training_leaves_the_lab_free_and_is_cancelled(page):
    page.goto("/train?corpus=verne-fr&algorithm=unigram&size=5000")
    page.get_by_role("button", name="Start training").first.click()
    appears(page.get_by_role("button", name="Cancel the training"))
    page.goto("/lab?text=ab&merges=0")
    expect(page.locator(CHIPS)).to_have_text(["a", "b"])
    page.goto("/train")
    page.locator("#own-work").get_by_role("button", name="Cancel the training").click()
    expect(page.locator("#own-work")).to_contain_text("This training was cancelled.")


def test_a_teachers_plan_is_listed_and_projected(page):
    page.goto("/plans")
    page.locator("a[href$='/plans/monday/slides']").click()
    appears(page.locator("#slide[data-number='1']"))
    page.keyboard.press("PageDown")
    appears(page.locator("#slide[data-number='2']"))


def test_a_clicker_pressed_while_a_reloaded_slide_waits_for_python_is_honoured(new_visit, server):
    with new_visit() as tab:
        release = hold_python(tab)
        Page.goto(tab, f"{server.url}/present/replaying-merges/#?slide=3")
        expect(tab.locator(NOTICE)).to_contain_text("starting")
        for _ in range(2):
            tab.keyboard.press("Shift+PageDown")
        release()
        tab.locator("#slide[data-number='5']").wait_for(timeout=SLOWLY)


def test_a_vocabulary_is_fetched_when_it_is_first_used(page, server):
    page.goto("/lab?model=gpt2&text=Hello world&panel=ids&merges=all")
    expect(page.locator("#lab-ids")).to_have_text("15496 995")
    assert not any("o200k" in request for request in server.requests)


def test_an_exercise_passes_and_its_code_reaches_neither_storage_nor_the_network(page, server, faults):
    open_track(page)
    assert_passed(check(page, "count", COUNT))
    for code in reach_for([f"{server.url}/version.txt"]):
        printed = check(page, "bytes", code).locator(".printed").inner_text()
        assert set(printed.strip().splitlines()) == {"origin null open []"}
    assert_passed(check(page, "count"))
    page.evaluate(f"fetch('{PREFIX}/version.txt?way-of-the-page')")
    assert re.findall(r"\?(way-\S+)", "".join(server.requests)) == ["way-of-the-page"]
    faults.clear()  # Each way out was refused with an error.
    page.goto("/about")
    expect(page.locator("iframe")).to_have_count(0)
    open_track(page)
    expect(page.locator("#exercise-count")).to_have_attribute("data-passed", "")


def test_in_another_sites_frame_with_storage_refused(browser, server):
    (server.root / "school.html").write_text(
        f'<iframe src="{server.url}{LESSON}/" width="1200" height="700"></iframe>'
    )
    with browser.new_context(locale="en-GB") as context:
        context.add_init_script(REFUSE_STORAGE)
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{server.port}/school.html")
        frame = page.frame_locator("iframe")
        frame.locator("#q-cut [value='3']").check()
        frame.locator("#q-cut button").click()
        frame.locator("#q-cut .right").wait_for(timeout=SLOWLY)
        expect(frame.locator("[data-not-stored]")).to_be_visible()
        frame.locator(".masthead").get_by_role("link", name="Lab", exact=True).click()
        frame.locator(f"main:not(.lesson) {TEXT}").fill("zq")
        expect(frame.locator(CHIPS)).to_have_text(["z", "q"])


def test_when_python_cannot_be_fetched_the_page_says_so_and_catches_up(new_visit, server):
    with new_visit(viewport=NARROW) as tab:
        tab.context.route("**/python/*/worker.js", lambda route: route.abort())
        Page.goto(tab, f"{server.url}/lab/")
        tab.fill(TEXT, "zq")
        expect(tab.locator("[data-connection]")).to_contain_text("could not start")
        tab.context.unroute("**/python/*/worker.js")
        expect(tab.locator(CHIPS)).to_have_text(["z", "q"], timeout=SLOWLY)
        expect(tab.locator("[data-connection]")).to_be_hidden()


@pytest.mark.parametrize(("locale", "language"), [("zh-TW", "zh-Hant"), ("zh", "zh-Hans"), ("de", "en")])
def test_the_browsers_language_is_chosen_as_a_server_chooses_it(new_visit, server, client, locale, language):
    assert f'<html lang="{language}"' in client.get("/about", headers={"accept-language": locale}).text
    with new_visit(locale=locale) as tab:
        tab.context.route("**/python/**", lambda route: route.abort())
        Page.goto(tab, f"{server.url}/about/")
        expect(tab.locator(f"html[lang={language}] h1")).to_be_visible()


def test_without_javascript_a_lesson_is_read_in_any_language_and_no_form_is_sent(browser, server):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(server.url + LESSON)
        page.locator(".masthead").get_by_role("link", name="Français").click()
        expect(page.locator(f"html[lang=fr] {CHIPS}").first).to_be_visible()
        with page.expect_console_message(lambda line: "form-action" in line.text):
            page.locator("#q-cut button").click(no_wait_after=True)
