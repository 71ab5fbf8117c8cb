"""Languages, themes, narrow screens and the keyboard."""

import re

import pytest

from . import story
from .browsing import PAGES, go, outcome, press, text, walk

CHINESE = re.compile("[一-鿿]")
# The text whose contrast with what lies behind it is under WCAG's 4.5 to 1.
FAINT = """() => {
  const parts = colour => colour.match(/[\\d.]+/g).map(Number);
  const light = colour => parts(colour).slice(0, 3).map(v => v / 255)
    .map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
    .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = e => (colour => parts(colour)[3] === 0 ? behind(e.parentElement) : colour)(
    getComputedStyle(e).backgroundColor);
  return [...document.body.querySelectorAll('*')]
    .filter(e => e.checkVisibility() && [...e.childNodes].some(n => n.nodeType === 3 && n.data.trim()))
    .filter(e => Math.abs(Math.log(light(getComputedStyle(e).color) / light(behind(e)))) < Math.log(4.5))
    .map(e => e.textContent);
}"""
# The controls that are under 44 px. A tick box counts with its label, and the chart's days are in its table too.
SMALL = """() => [...document.querySelectorAll('a:not(svg a), button, input, select, textarea, summary')]
  .filter(e => e.checkVisibility())
  .map(e => ['checkbox', 'radio'].includes(e.type) && e.closest('label') || e)
  .filter(e => Math.min(e.getBoundingClientRect().width, e.getBoundingClientRect().height) < 43.9)
  .map(e => e.outerHTML)"""


def unnamed_controls(page):
    """As a screen reader would meet them."""
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    controls = {"button", "link", "textbox", "searchbox", "combobox", "Date", "meter", "image", "navigation"}
    roles = ((node["role"]["value"], node.get("name", {}).get("value")) for node in nodes if not node["ignored"])
    return [role for role, name in roles if role in controls and not name]


@pytest.mark.parametrize(
    ("words", "language", "scheme"), [(story.ENGLISH, "en", "light"), (story.CHINESE, "zh-CN", "dark")]
)
def test_every_page_is_legible_and_labelled_and_fits_375_pixels(owner, visit, words, language, scheme):
    story.tell(owner, words)
    unbroken = "https://example.test/" + "w" * 300
    owner.say(f"{words['facts'][1][:-1]} {unbroken}", "s" * 200)
    owner.call(command=f"git reset --hard {unbroken}", session="s" * 200)
    owner.jobs("add", name="n" * 200, prompt=unbroken, schedule="1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17 * * * *")
    page, seen = visit(viewport={"width": 375, "height": 700}, color_scheme=scheme), set()
    for kind in walk(page):
        seen.add(kind)
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, kind
        assert page.evaluate(FAINT) == [], kind
        assert page.evaluate(SMALL) == [], kind
        assert unnamed_controls(page) == [], kind
        assert page.locator("h1").count() == 1
        assert page.locator("html").get_attribute("lang") == language
        ours = page.locator(
            "main :is(h2:not(:has(.said)), dt, th, .button, .tag, .lead, .filters a)"
        ).all_text_contents()
        assert all(bool(CHINESE.search(each)) == (language != "en") for each in ours), (kind, ours)
    assert seen >= {*PAGES, "/memory/id", "/forget/id", "/turns/id", "/jobs/id", "/inbox?show=decided"}


def test_the_language_is_the_chosen_one_else_the_owners_else_the_browsers(owner, visit):
    page = visit(locale="zh-CN")
    assert page.locator("h1").inner_text() == "今天"
    owner.say("I prefer window seats.")
    go(page, "/memory?q=seats")
    assert page.locator("h1").inner_text() == "Memory"
    press(page, "中文")
    assert page.url.endswith("/memory?q=seats")
    press(page, "置顶")
    assert outcome(page).startswith("已置顶")
    assert "I prefer window seats." in text(page)


def test_the_theme_follows_the_system_until_one_is_chosen(owner, visit):
    def is_dark():
        return int(re.search(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0]) < 128

    page = visit()
    for choice, by_day, by_night in (("Dark", True, True), ("Light", False, False), ("Auto", False, True)):
        press(page, choice)
        go(page, "/jobs")
        for scheme, dark in (("light", by_day), ("dark", by_night)):
            page.emulate_media(color_scheme=scheme)
            assert is_dark() == dark


def test_a_fact_is_found_edited_and_forgotten_by_keyboard_alone(busy, visit):
    def tab_to(name):
        for _ in range(40):
            page.keyboard.press("Tab")
            focused = page.locator(":focus")
            assert focused.evaluate("each => getComputedStyle(each).outlineStyle") != "none"
            if name in focused.aria_snapshot():
                return
        pytest.fail(f"Tab never reaches {name}")

    def enter():
        with page.expect_navigation():
            page.keyboard.press("Enter")
        # Chromium moves the focus to a link's target when it first draws the page, which may be after it has loaded.
        page.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))")

    page = visit()
    tab_to("Memory")
    enter()
    tab_to("Skip to the content")
    enter()
    page.keyboard.press("Tab")
    page.keyboard.type("locker")
    enter()
    tab_to('link "My locker code is 48213')
    enter()
    tab_to('textbox "Edit"')
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.type("My locker code is 90517.")
    tab_to("Save")
    enter()
    page.wait_for_selector("[role=status]:focus")
    assert "90517" in busy.read("SESSION-STATE.md")
    for name in ("Forget…", "Forget for good"):
        tab_to(name)
        enter()
    assert busy.files_holding("90517") == busy.files_holding("48213") == []
