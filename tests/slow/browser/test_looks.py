"""Every screen, on a phone and on a desktop, at the smallest and the largest table."""

import pytest
from playwright.sync_api import expect

from tests.support.accounts import forfeit, guest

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
    north.page.evaluate("localStorage.clear()")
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
    expect(south.page.locator(".actions")).to_be_in_viewport(ratio=1)
    for each in player, *others:
        each.move("pass")
    check("dialog.showdown")
    expect(south.showdown.locator(".mine")).to_be_in_viewport(ratio=1)
    south.dismiss()
    check(".ending")
    south.link("Replay and review").click()
    check(".replay .review")


@pytest.mark.parametrize("phone", [True, False], ids=["360", "1280"])
def test_the_screens_of_an_account(visitor, server, axe, phone):
    me, other = guest(server, LONG_NAME), guest(server, LONG_NAME.lower())
    for _ in range(5):
        mine = forfeit(guest(server, LONG_NAME.lower()), me, variant="schwimmen")
    other.create(opponents=["human"], invited=[me.id])
    north = visitor(phone=phone).sign_in(me)

    def check(selector):
        expect(north.page.locator(selector).first).to_be_visible()
        fits(north)
        axe(north.page)

    north.open(f"#/game/{mine.id}")
    check("body:has(.ending .change):has(#inbox button)")
    north.page.locator("#inbox button").click()
    check("dialog.inbox")
    north.open("#/")
    check(".front:has(.my-games li):has(.ratings li)")
    north.open("#/account").button("Link a device").click()
    check(".account .code")
    north.open("#/leaderboard/schwimmen")
    check(".leaderboard .mine")
    north.open("#/play").page.get_by_label("Players").select_option("6")
    check("form.sheet")
    north.button("Play now").click()
    check(".searching")
    north.button("Stop looking").click()
    north.until(lambda: me.get("/v1/me/match").status == 404)


@pytest.mark.parametrize("phone", [True, False], ids=["360", "1280"])
def test_a_full_table_can_be_read_and_its_showdown_leads_with_what_matters(visitor, server, phone):
    settings = {"variant": "scat", "rules": {"empty_stock": "reshuffle"}, "deal": {"seed": "full"}}
    player = server.create(opponents=["advanced"] * 15, first_dealer=0, turn_seconds=3600, **settings)
    north = visitor(phone=phone).sit(player)
    north.button("Draw from the stock").click()
    north.page.locator(".hand button").nth(3).click()
    expect(north.button("Discard")).to_be_in_viewport(ratio=1)
    assert north.page.evaluate("scrollY") == 0

    names = north.page.locator(".seat .name bdi, .scores .name bdi")
    sizes = names.evaluate_all("(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))")
    assert min(sizes) >= 12
    cut = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.innerText)"
    assert north.page.locator(".scores .name bdi, .seat .name span, .deed").evaluate_all(cut) == []
    expect(north.page.locator(".deed", has_text="threw").first).to_be_visible()

    with north.page.expect_response("**/moves"):
        north.button("Discard").click()
    while "last_round" not in (game := player.view()):
        if game["legal_moves"]:
            player.move("pass" if "knocker" in game["round"] else "knock").ok
    for hand in ".mine", ".lost":
        expect(north.showdown.locator(hand).first).to_be_in_viewport(ratio=1)
