"""What holds for every form: a double click is one success, and the owner stays where they were."""

from urllib.parse import urlsplit

from .browsing import follow, go, outcome, press, row

WHAT_IT_POSTS = """button => {
    const form = button.form, body = new URLSearchParams(new FormData(form, button));
    return [form.action, body.toString()];
}"""


def click_twice(page, name):
    """The first post is answered and its page thrown away, as when a second click cancels the first."""
    button = page.get_by_role("button", name=name, exact=True).first
    address, body = button.evaluate(WHAT_IT_POSTS)
    headers = {"Origin": page.served.origin, "Referer": page.url, "Content-Type": "application/x-www-form-urlencoded"}
    assert page.request.post(address, data=body, headers=headers).ok
    press(page, name)
    return page.locator("[role=status]").inner_text()


def test_a_double_click_is_one_success(busy, visit):
    page = visit(terminal=True)
    go(page, "/memory")
    follow(page, "window seats")
    page.get_by_role("textbox").fill("I prefer aisle seats on long flights.")
    assert "Saved." in click_twice(page, "Save")
    assert "aisle seats" in busy.say("Which seats do I prefer on flights?", "new").context
    follow(page, "Forget…")
    assert "Forgotten" in click_twice(page, "Forget for good")
    assert busy.files_holding("aisle seats") == []
    go(page, "/inbox")
    assert "applied" in click_twice(page, "Approve")
    assert busy.read("AGENTS.md").count("--text") == 1


def test_an_action_leaves_the_owner_at_the_same_search_page_and_row(owner, visit):
    for number in range(50):
        owner.say(f"Remember that shelf {number + 100} holds box {number * 7 + 1000}.")
    page = visit(viewport={"width": 390, "height": 700})
    go(page, "/memory?q=shelf&page=2")
    press(row(page, "shelf 104"), "Pin")
    assert urlsplit(page.url).query == "q=shelf&page=2"
    assert "Pinned" in outcome(page)
    for seen in (row(page, "shelf 104"), page.locator("[role=status]")):
        assert 0 <= seen.bounding_box()["y"] < 600
    follow(page, "shelf 104")
    follow(page, "Forget…")
    press(page, "Forget for good")
    assert urlsplit(page.url).query == "q=shelf&page=2"
