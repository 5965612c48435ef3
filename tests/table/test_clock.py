"""The junction's clock waits for the referee, and one serves all the questions that are open."""

from dataclasses import dataclass, replace

import pytest

import headlong as hl
from headlong.pages import routes
from headlong.pages.site import Site
from headlong.rules_file import load_rules
from tests.conftest import Clock
from tests.roster.playing import backup_of, restore
from tests.support import EXAMPLES, alone, keys, scenario


@dataclass(frozen=True)
class Ask(hl.Command):
    """It asks one more group the way, beside any who are being asked already."""

    group: str

    code = "ask"

    @classmethod
    def candidates(cls, state):
        return []

    def check(self, state):
        pass

    def carry_out(self, turn):
        state, ways = turn.state, {"left": "Left", "right": "Right"}
        group = state.group(self.group)
        text = f"{group.label}: which way?"
        prompt = hl.ask(state, "way", group, text, options=ways, seconds=10, shared=True)
        if state.asides:
            turn.set(asides=(replace(state.active, prompts=(*state.prompts, prompt)),))
        else:
            turn.interrupt("fork", [prompt])


FORKS = hl.Mechanic(commands=(Ask,), asides=(hl.Phase("fork", lambda *_: None),))


@pytest.fixture
def junction(table):
    table.start(scenario(rules="flight", start=30, reaction=5))
    return table.command(1, hl.Junction())


@pytest.fixture
def fork(table):
    """Ann, Bo and Cy are being asked at once, and Di is not."""
    dash = load_rules(EXAMPLES / "dash.py")
    rules = replace(dash, name="forks", mechanics=(*dash.mechanics, FORKS))
    party = [alone(name) for name in ("Ann", "Bo", "Cy", "Di")]
    table.start(replace(scenario(party), rules=rules))
    return table.command(1, Ask("Ann"), Ask("Bo"), Ask("Cy"))


def left_after(table, seconds, chase=1):
    table.clock.now += seconds
    return table.seconds_left(table.load(chase))


def still_waits(table, chase=1):
    """Whether its timed prompts are as open an hour later."""
    before = table.load(chase).state.prompts
    table.clock.now += 3600
    return before[0].seconds > 0 and table.load(chase).state.prompts == before


def test_a_junction_waits_and_is_answered_with_no_clock(table, junction):
    table.give_time(1, 5)
    assert table.view(1).deadline is None and still_waits(table)
    assert table.choose(1, *keys(junction), "left").state.at_top


def test_a_clock_that_is_started_runs_out(table, junction):
    table.clock.now += 60
    table.start_clock(1)
    assert table.view(1).deadline == hl.Seat(table, "").view().deadline == table.clock.now + 10
    assert left_after(table, 9.5) == 0.5
    table.clock.now += 0.5
    with pytest.raises(hl.Stale):
        table.choose(1, *keys(junction), "left")
    assert "too slow" in table.view(1).prompts[0].text and table.view(1).deadline is None


def test_a_second_start_adds_no_time_but_a_stop_gives_it_all_back(table, junction):
    table.start_clock(1)
    assert left_after(table, 4) == table.seconds_left(table.start_clock(1)) == 6
    table.give_time(1, 30)
    assert left_after(table, 20) == 10
    assert table.stop_clock(1) == junction and still_waits(table)
    assert table.seconds_left(table.start_clock(1, junction.header.revision)) == 10


@pytest.mark.parametrize("late", [hl.Table.stop_clock, hl.Table.load])
def test_a_clock_that_has_run_out_cannot_be_stopped_or_started(table, junction, late):
    table.start_clock(1)
    table.clock.now += 10
    assert "too slow" in late(table, 1).state.prompts[0].text
    with pytest.raises(hl.Refused, match="No question"):
        table.start_clock(1)


def test_a_start_that_was_meant_for_one_junction_does_not_time_the_next(table, junction):
    table.start_clock(1)
    table.choose(1, *keys(junction), "left")
    table.command(1, hl.Junction())
    with pytest.raises(hl.Stale):
        table.start_clock(1, junction.header.revision)
    assert still_waits(table)


def test_the_players_are_shown_the_chase_whose_clock_is_started(table, junction):
    table.start(scenario())
    table.start_clock(1)
    assert hl.Seat(table, "").view().deadline == table.clock.now + 10


def test_one_clock_outlasts_an_answer_and_times_out_all_the_rest(table, fork):
    table.start_clock(1)
    table.clock.now += 4
    table.choose(1, keys(fork)[1], "left")
    assert left_after(table, 1) == 5
    table.clock.now += 5
    after, (ann, _, cy) = table.load(1), fork.state.prompts
    assert after.step.inputs == tuple({"prompt": p.id, "value": hl.TIME_OUT} for p in (ann, cy))
    assert not after.state.asides and after.header.deadline is None


def test_a_new_question_stops_the_clock(table, fork):
    table.start_clock(1)
    assert len(table.command(1, Ask("Di")).state.prompts) == 4 and still_waits(table)


@pytest.mark.parametrize("move", [hl.Table.undo, hl.Table.redo])
def test_undo_and_redo_stop_the_clock(table, fork, move):
    for key in keys(fork)[:2]:
        table.choose(1, key, "left")
    table.undo(1)
    table.start_clock(1)
    move(table, 1)
    assert still_waits(table)


def test_undoing_a_time_out_brings_back_the_question_with_no_clock(table, junction):
    table.start_clock(1)
    assert left_after(table, 10) == 0
    assert table.undo(1).state == junction.state and still_waits(table)


def test_no_clock_runs_in_a_chase_that_is_imported_restored_or_put_back(table, junction, visit):
    table.start_clock(1)
    exported, other = visit("GET", "export", {"id": 1}).body, hl.Table(clock=Clock())
    restore(other, backup_of(table))
    table.delete(1)
    table.put_back(1)
    assert still_waits(table) and still_waits(other)
    assert still_waits(table, table.bring_in(exported).id)


def test_each_page_has_one_countdown_and_only_while_the_clock_runs(table, fork, visit):
    def shown():
        pages = visit("GET", "chase", {"id": 1}).body, visit("GET", "", role="players").body
        assert all(f'id="choice-{key}"' in page for key in keys(fork) for page in pages)
        counts = [page.count(text) for page in pages for text in ("Start the clock", "data-left")]
        return counts, [routes.stamp(Site(table), role) for role in ("referee", "players")]

    form, waiting = {"id": 1, "revision": fork.header.revision}, shown()
    assert waiting[0] == [1, 0, 0, 0]
    assert visit("POST", "start-clock", form, "players").status == 403
    visit("POST", "start-clock", form)
    counts, stamps = shown()
    assert counts == [0, 1, 0, 1] and set(stamps).isdisjoint(waiting[1])
    assert visit("POST", "stop-clock", form, "players").status == 403
    visit("POST", "stop-clock", form)
    assert shown() == waiting
