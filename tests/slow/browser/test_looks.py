"""Every screen, on a phone and on a desktop, at the smallest and the largest table."""

import pytest
from playwright.sync_api import expect

LONG_NAME = "W" * 40


def fits(visitor):
    width = visitor.page.viewport_size["width"]
    assert visitor.page.evaluate("document.documentElement.scrollWidth") <= width
    # The table clips what sticks out, so its parts are measured too.
    parts = visitor.page.locator(".seat, .card, button, .button, .round, dialog, h1, h2")
    boxes = parts.evaluate_all("(all) => all.map((each) => [each.className, each.getBoundingClientRect()])")
    assert [name for name, box in boxes if box["left"] < -1 or box["right"] > width + 1] == []


@pytest.mark.parametrize("phone", [True, False], ids=["360", "1280"])
def test_the_screens_before_a_game(visitor, server, axe, phone):
    host = server.create(name=LONG_NAME, opponents=["human"] + ["basic"] * 14, listed=True)
    north = visitor(phone=phone)

    def check(selector):
        expect(north.page.locator(selector).first).to_be_visible()
        fits(north)
        axe(north.page)

    north.open(f"#/join/{host.invite}")
    check(".guests")
    north.sit(host)
    check(".waiting")
    north.open("#/new/friends")
    check(".setup")
    north.open("#/")
    check(".front:has(.my-games li):has(.lobby li)")
    north.button("How to play").click()
    check("dialog")
    host.post("/leave")


@pytest.mark.parametrize(
    ("phone", "variant", "seats"),
    [(True, "classic", 2), (True, "classic", 16), (False, "classic", 16), (True, "schwimmen", 2)],
)
def test_the_screens_of_a_game(visitor, server, axe, phone, variant, seats):
    swaps = variant == "schwimmen"
    rules = {"lives": 1, "free_ride": False} if swaps else {"points_to_win": 1}
    settings = {
        "variant": variant,
        "rules": rules,
        "turn_seconds": 3600,
        "hints": True,
        "deal": {"seed": "looks"},
    }
    host, player, *others = server.table(seats, name=LONG_NAME, **settings)
    if swaps:
        player.move("pass").ok
    host.move("knock").ok
    south = visitor(phone=phone).sit(player)

    def check(selector):
        expect(south.page.locator(selector).first).to_be_visible()
        fits(south)
        axe(south.page)

    south.button("Hint").click()
    check(".hint")
    expect(south.page.locator(".seat")).to_have_count(seats - 1)
    expect(south.page.locator(".actions")).to_be_in_viewport(ratio=0.9)
    for each in player, *others:
        each.move("pass")
    check("dialog.showdown")
    south.dismiss()
    check(".ending")
    south.link("Replay and review").click()
    check(".replay .review")
