"""The first page asks where the chase is."""

from playwright.sync_api import expect

from tests.tapping import choose_rules, expect_token, tap


def test_a_situation_picks_its_system_and_shows_only_what_matters(server, device):
    page = device(server.referee)
    start, terrain = (page.locator(f"[name='chase.{name}']") for name in ("start", "terrain"))
    expect(page.get_by_label("In a fight")).to_be_checked()
    expect(start).to_be_hidden()
    page.get_by_label("Down a passage").check()
    expect(start).to_have_value("60")
    page.get_by_label("Outdoors").check()
    expect(start).to_be_hidden()
    terrain.select_option("dungeon")
    start.fill("120 yards")
    page.fill("[name='monsters.speed']", "60")
    tap(page, "#begin")
    expect_token(page, "F1", "360 ft ahead")
    page.click(".brand")
    expect(page.get_by_label("Outdoors")).to_be_checked()
    choose_rules(page, "race")
    tap(page, "#begin")
    page.click(".brand")
    expect(page.locator(".why:visible")).to_contain_text("Variable movement")
    page.get_by_label("In a fight").check()
    page.click("#fold-crib summary")
    expect(page.locator("#crib")).to_contain_text("every group rolls 2d6")
