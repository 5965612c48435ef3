"""A tap does what the person saw, and the result is in view."""

import pytest
from playwright.sync_api import expect

from tests.serving import LAPTOP, PHONE, TV
from tests.support import upload
from tests.tapping import expect_token, join, open_example, open_member, press, step, tap, type_dice


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def faces(page, digits):
    if page.get_attribute("#own-dice", "aria-pressed") != "true":
        page.click("#own-dice")
    for digit in digits:
        page.locator(f'[data-face="{digit}"]:visible').click()


def tap_once_it_changes(page, spot, selector):
    """A finger that was already on its way down when the screen changed."""
    page.evaluate(
        """([[x, y], selector]) => new MutationObserver((_, watcher) => {
          if (!document.querySelector(selector)) return;
          watcher.disconnect();
          document.elementFromPoint(x, y).closest("button")?.click();
          window.tapped = true;
        }).observe(document.body, { subtree: true, childList: true })""",
        [spot, selector],
    )


def test_a_late_tap_at_a_junction_does_not_land_on_be_caught(lan, device):
    flight = {"chase.rules": "flight", "chase.start": 30, "chase.reaction": 5}
    lan.request("POST", lan.referee + "start", flight | {"house.junction_seconds": 4})
    referee, phone = device(lan.referee + "chase?id=1"), join(device, lan, "Party")
    referee.get_by_role("button", name="A junction").click()
    press(referee, "Start the clock")
    x, y = centre(phone.get_by_role("button", name="Right"))
    tap_once_it_changes(phone, (x, y + 30), "[value=caught]")  # Its foot, where the next will be.
    expect(phone.locator("#notice")).to_contain_text("that tap was not counted")
    press(phone, "A random way")
    expect(referee.locator("#story")).to_contain_text("plunges on at random")


@pytest.mark.parametrize(("last", "after"), [("6", "#card-F1 .die"), ("4", "#choices")])
def test_a_double_tap_on_the_last_face_counts_once(server, device, last, after):
    page = device(server.referee)
    tap(page, "#begin")
    faces(page, "123")
    key = page.locator(f'[data-face="{last}"]:visible')
    tap_once_it_changes(page, centre(key), after)
    key.click()
    page.wait_for_function("() => window.tapped")
    assert not any(field.input_value() for field in page.locator("[data-count]").all())
    tap(page, "#undo")
    expect(page.locator("#undo")).to_be_disabled()


def test_half_typed_faces_are_cleared_with_a_word_when_someone_else_rolls(lan, device):
    referee = device(lan.referee, LAPTOP)
    open_example(referee, "split-party")
    bron = join(device, lan, "Bron")
    faces(referee, "1212" + "34")
    tap_once_it_changes(referee, centre(referee.locator('[data-face="5"]')), "#to-roll")
    type_dice(bron, "3456")
    referee.wait_for_function("() => window.tapped")
    assert [field.input_value() for field in referee.locator("[data-count]").all()] == [
        "1 2",
        "1 2",
        "",
    ]
    expect(bron.locator("#awaited")).to_have_text("Waiting on Pell and Maud")
    type_dice(referee, "35")

    faces(bron, "66")
    type_dice(referee, "1212" + "3456" + "35")
    expect(bron.locator("#notice")).to_contain_text("your faces were cleared: Bron and Ysolde")
    expect(bron.locator("[data-count]")).to_have_value("")


def test_space_and_enter_do_nothing_unmeant_and_undo_has_a_redo(server, device):
    page = device(server.referee, LAPTOP)
    open_example(page, "the-chest")
    open_member(page, "F1", "Bron")
    page.locator("#dialog [name='with.label']").first.press_sequentially("the chest\n")
    page.keyboard.press("Escape")
    expect(page.locator("#dialog")).to_have_count(0)
    type_dice(page, "123456")
    type_dice(page, "123456")
    expect_token(page, "F1", "heavy")
    tap(page, "#undo")
    tap(page, "#redo")
    tap(page, "#undo")
    with step(page):
        page.keyboard.press(" ")
    expect(page.locator("h1")).not_to_have_text("Round 1")


def test_a_total_can_be_typed_for_the_reaction(server, device):
    page = device(server.referee)
    open_example(page, "crypt")
    page.click("#own-dice")
    with step(page):
        page.locator(".slot .total").press_sequentially("11\n")
    expect(page.locator("#story")).to_contain_text("total 11")
    expect(page.locator("#story")).to_contain_text("do not follow")


BRAWL = "\n".join(
    f'[[{side}]]\nname = "{name}"\ngroup = "{group}"\ncount = {count}\nload = "{load}"\n'
    'armour_class = 13\nhit_points = 30\ndamage = "d6"'
    for side, name, group, count, load in (
        *(("fugitives", name, "rear", 1, "heavy") for name in ("Bron", "Ysolde", "Hesk")),
        *(("fugitives", name, "van", 1, "light") for name in ("Pell", "Maud", "Tam")),
        ("pursuers", "Orc", "orcs", 9, "light"),
        ("pursuers", "Wolf", "wolves", 5, "light"),
    )
)


def test_the_result_and_the_next_choice_are_in_view_after_attacks(lan, device):
    lan.request("POST", lan.referee + "open", upload(BRAWL))
    phone, laptop = (device(lan.referee + "chase?id=1", size) for size in (PHONE, LAPTOP))
    player, tv = device(lan.players), device(lan.players, TV)
    type_dice(laptop, "12" + "34" + "1256" + "346")
    laptop.click("#own-dice")
    press(laptop, "Roll the attacks")
    for page in (phone, laptop, player, tv):
        expect(page.locator("#story")).to_contain_text(" attacks ")
        expect(page.locator("#story .line").last).to_be_in_viewport(ratio=1)
    for page in (phone, laptop):
        expect(page.locator("#roll")).to_be_in_viewport(ratio=1)
        expect(page.locator("#best button").first).to_be_in_viewport(ratio=1)
    assert tv.evaluate("document.documentElement.scrollHeight") <= TV["height"]


def test_a_stalled_request_is_given_up_with_a_notice_that_a_room_can_read(server, device):
    referee = device(server.referee)
    tap(referee, "#begin")
    tv = device(server.players, TV)
    stalled = []
    tv.route(server.players, lambda route: stalled.append(route), times=1)
    tv.evaluate("""new MutationObserver(([{ target }]) => {
      if (!target.hidden) window.noticeSize = parseFloat(getComputedStyle(target).fontSize);
    }).observe(document.getElementById("link-down"), { attributes: true })""")
    type_dice(referee, "1256")
    expect(tv.locator("#cards .die")).to_have_count(4)
    assert (len(stalled), tv.evaluate("noticeSize") > 24) == (1, True)


def test_the_pad_and_a_sweep_fit_a_phone(server, device):
    page = device(server.referee)
    tap(page, "#begin")
    page.click("#own-dice")
    expect(page.locator("[data-erase]")).to_be_in_viewport(ratio=1)
    page.goto(server.referee + "study?vary1=load&vary2=after_cornering")
    expect(page.locator("#results tbody tr")).to_have_count(8)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_browser_too_old_for_the_script_still_follows_the_chase(server, device):
    referee = device(server.referee)
    tap(referee, "#begin")
    tv = device("about:blank", TV)
    tv.route("**/served.js", lambda route: route.abort())
    tv.goto(server.players)
    expect(tv.locator("#link-down")).to_contain_text("too old")
    type_dice(referee, "1256")
    expect(tv.locator("#cards .die")).to_have_count(4)


def test_a_bots_dice_are_pasted_and_each_copy_has_only_what_is_new(server, device):
    page = device(server.referee, permissions=["clipboard-read", "clipboard-write"])
    tap(page, "#begin")
    page.click("#own-dice")
    for faces in ("1, 2", "3, **6**"):
        page.evaluate("(text) => navigator.clipboard.writeText(text)", f"Result: 2d6 ({faces})")
        page.keyboard.press("Control+V")
        if faces == "1, 2":
            expect(page.locator("#dialog")).to_contain_text("Whose roll is that?")
            tap(page, "#placing button >> nth=0")
            expect_token(page, "P1", "rolled 1 and 2")
    expect_token(page, "F1", "rolled 3 and 6")
    with page.expect_response("**/copied"):
        page.keyboard.press("c")
    assert "`3 6`" in page.evaluate("navigator.clipboard.readText()")
    type_dice(page, "1245")
    assert "`3 6`" not in page.input_value("#round") and "`4 5`" in page.input_value("#round")
