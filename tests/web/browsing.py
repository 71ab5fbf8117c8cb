"""What a person does on the page."""

import re

PAGES = ("/", "/memory", "/turns", "/inbox", "/jobs")


def go(page, address):
    return page.goto(page.root + address)


def press(within, name, role="button"):
    with getattr(within, "page", within).expect_navigation():
        within.get_by_role(role, name=name, exact=role == "button").first.click()


def follow(within, name):
    press(within, name, "link")


def text(page):
    return page.locator("main").inner_text()


def card(page, heading):
    return page.locator("section.card").filter(has=page.get_by_role("heading", name=heading, level=2))


def row(page, holding):
    return page.locator("main li, main article").filter(has_text=holding).first


def outcome(page):
    return page.locator("[role=status], [role=alert]").inner_text()


def assert_refused(within, name):
    """The button needs a terminal. It is disabled, and the server refuses it too."""
    page, button = getattr(within, "page", within), within.get_by_role("button", name=name, exact=True).first
    assert "not started at a terminal" in text(page)
    assert button.is_disabled()
    button.evaluate("button => button.disabled = false")
    press(within, name)
    assert "This page cannot do that" in text(page)


def walk(page, each_kind=2):
    """Follow the links, a few to each kind of page. Yields the kind while it is open."""
    queue, kinds = [page.root + "/"], ["/"]
    for address, kind in zip(queue, kinds, strict=True):
        assert page.goto(address).status == 200, address
        yield kind
        for link in page.evaluate("[...document.querySelectorAll('a')].map(a => a.href.baseVal ?? a.href)"):
            link = re.sub("#.*", "", link if "://" in link else page.served.origin + link)
            assert link.startswith(page.root), link
            path, _, query = link.removeprefix(page.root).partition("?")
            found = re.sub(r"(?<=\w)/\w+", "/id", path) + ("?" + re.sub(r"(day|session)=.*", r"\1", query)) * bool(
                query
            )
            if link not in queue and kinds.count(found) < (1 if query else each_kind) and "&" not in query:
                queue.append(link)
                kinds.append(found)
