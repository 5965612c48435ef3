"""A route on a phone."""

from playwright.sync_api import expect

from tests.browser.test_one_screen import HIDDEN_PARTS, settled, six_characters
from tests.tapping import choose_rules, expect_alert, join, open_file, press, tap, type_dice


def test_chips_build_the_line_and_its_picture_shows_what_was_read(server, device):
    page = device(server.referee)
    page.click("#fold-route summary")
    page.click("[name=route_feet][value='60']")
    page.click("[data-thing='stuck door']")
    page.click("[data-thing='stairs']")
    line = page.locator("[name='chase.route']")
    expect(line).to_have_value("60 stuck door; 60 stairs")
    expect(page.locator("#route-read .thing")).to_have_count(2)
    line.fill("60 statue\n40 pit")
    expect(page.locator("#route-read")).to_contain_text("only a landmark")
    choose_rules(page, "race")
    expect(line).to_be_hidden()
    choose_rules(page, "rout")
    tap(page, "#begin")
    expect(page.locator("#trail-F1")).to_contain_text("statue in 60 ft")


def test_a_door_is_made_up_on_the_way_in_four_taps_and_can_be_moved_and_removed(server, device):
    page = device(server.referee)
    tap(page, "#begin")
    page.click("#top-deed")
    page.click("#lies-ahead")
    page.get_by_role("button", name="30 ft on").click()
    expect_alert(page, "Tap what lies there first")
    page.get_by_label("stuck door").check()
    press(page, "30 ft on")
    page.click("#trail-F1")
    page.fill("[name=far]", "15")
    press(page, "Move the stuck door")
    expect(page.locator("#trail-F1")).to_contain_text("stuck door in 15 ft")
    page.click("#trail-F1")
    press(page, "Remove the stuck door")
    expect(page.locator("#trail-F1")).to_contain_text("nothing is known to lie ahead")


def test_a_line_of_scenery_can_be_put_on_the_route(server, device):
    page = device(server.referee)
    tap(page, "#begin")
    page.click("#top-deed")
    page.click("#fold-ahead > summary")
    page.get_by_role("button", name="Dungeon").click()
    press(page, "30 ft on")
    expect(page.locator("#trail-F1")).to_contain_text("in 30 ft")


def test_the_players_see_only_what_they_have_reached_and_pick_the_way(lan, device):
    route = "10 statue; 10 junction: left; 50 secret vault"
    lan.request("POST", lan.referee + "start", {"chase.route": route})
    referee, phone = device(lan.referee + "chase?id=1"), join(device, lan, "Party")
    type_dice(referee, "1235")
    press(phone, "Right")
    referee.click("#that-way")
    referee.get_by_label("dead end").check()
    press(referee, "60 ft on")
    tap(referee, "#roll")
    expect(phone.locator("#trail-F1")).to_contain_text("statue")
    assert not any(words in phone.content() for words in ("vault", "dead end"))


def test_the_chase_page_does_not_scroll_on_a_route(server, device, file):
    page = device(server.referee)
    more = "start = 90\nroute = '30 stuck door; 40 pit; 30 one-way door; 80 stairs'"
    open_file(page, file(six_characters("flight", more=more)))
    for _ in range(2):
        settled(page)
        parts = ["#story .line", "#picture", "#best button", "#outlook", "#roll"]
        assert page.evaluate(HIDDEN_PARTS, parts) == []
        tap(page, "#roll")
        if page.locator("#aftermath").count():
            break
