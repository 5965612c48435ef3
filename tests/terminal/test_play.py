import json
import re
import signal
import subprocess
import sys

import pytest

from tests.support import EXAMPLES

CHEST = EXAMPLES / "the-chest.toml"


def statuses(ran):
    return {each["name"]: each["status"] for each in ran.json["fugitives"]}


def test_piped_faces_play_rounds(headlong):
    ran = headlong("play", "--load", "light", "--json", stdin="15 256\n1,2 3,3,3\nnever read\n")
    assert (ran.json["over"], ran.json["rounds"], statuses(ran)) == (True, 2, {"Party": "away"})


def test_piped_play_stops_with_its_input(headlong):
    ran = headlong("play", "--json", stdin="12 13\n")
    assert (ran.json["over"], ran.json["rounds"], statuses(ran)) == (False, 1, {"Party": "running"})


def test_a_seed_repeats_a_run_however_it_is_played(headlong):
    auto = headlong("play", CHEST, "--auto", "--seed", 7).out.splitlines()[1:]
    assert headlong("play", CHEST, "--seed", 7, stdin="\n" * 99).out.splitlines()[1:] == auto
    assert headlong("play", CHEST, "--auto", "--seed", 8).out.splitlines()[1:] != auto


@pytest.mark.parametrize(
    ("line", "cause"), [("17 25", "no face 7"), ("15", "Too few"), ("splt", "split")]
)
def test_a_bad_line_exits_2_and_changes_nothing(headlong, line, cause):
    ran = headlong("play", stdin=f"12 13\n{line}\n")
    assert ran.code == 2
    assert "line 2" in ran.err
    assert cause in ran.err
    assert headlong("resume", "--json").json["rounds"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["odds", "--load", "hevy"], '"heavy"'),
        (["odds", "--rules", "rot"], '"rout"'),
        (["odds", "--pursuers", "0"], "pursuers"),
        (["odds", CHEST, "--load", "heavy"], "has its own party"),
        (["odds", "missing.toml"], "missing.toml"),
        (["odds", "--exat"], "--exact"),
        (["simulate", "--runs", "0"], "runs"),
        (["resume"], "no saved chase"),
        (["show", "99"], "99"),
    ],
)
def test_bad_arguments(headlong, arguments, cause):
    ran = headlong(*arguments)
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err


def test_a_chase_at_the_keyboard(headlong):
    lines = [
        "drop bron all the chest",
        "split pell, maud",
        "odds",
        "17 123 12",
        "66 123 34",
        "hide",
        "6",
        "why",
        "undo 3",
        "12 333 44",
        "",
    ]
    out = headlong("play", CHEST, stdin="\n".join(lines) + "\n", keyboard=True).out
    for expected in (
        "Bron drops the chest.",
        "Pell and Maud split off from Bron and Ysolde.",
        "Gets away",
        "a d6 has no face 7",
        "Pell and Maud slip into hiding.",
        "[reading]",
        "Took back 3 steps.",
        "Everyone got away, after 1 round (10 seconds).",
        "Bron drops the chest.",
    ):
        assert expected in out


def test_the_referee_steps_in(headlong):
    lines = [
        "fallen orc 1 and orc 2",
        'add pursuer "Dire Wolf" count=2',
        "leave Dire Wolf 1",
        "edit Maud load=overloaded",
        "set pell hidden",
        "break orcs",
        "set bron caught",
    ]
    ran = headlong("play", CHEST, "--json", stdin="\n".join(lines))
    assert list(statuses(ran).values()) == ["caught", "running", "hidden", "running"]
    assert ran.json["fugitives"][3]["load"] == "overloaded"


def test_names_are_taken_and_printed_as_typed(headlong, file):
    names = "".join(
        f'[[fugitives]]\nname = "{n}"\n' for n in ("Rosalind", "Rosa", "[bold]Bob :cat:")
    )
    path = file(names + '[[pursuers]]\nname = "Orc"')
    assert statuses(headlong("play", path, "--json", stdin="fallen rosa"))["Rosalind"] == "running"
    assert "could be Rosalind or Rosa" in headlong("play", path, stdin="fallen ros").err
    for arguments in (["play", path, "--auto"], ["odds", path], ["list"]):
        assert "[bold]Bob :cat:" in headlong(*arguments).out
    assert r"\[bold\]Bob" in headlong("show").out


def test_export_and_import_keep_every_step_and_overwrite_nothing(headlong, file):
    headlong("play", stdin="12 13\n12 14\n")
    exported = headlong("export").out
    assert "chase 2" in headlong("import", file(exported, "chase.json")).out
    assert json.loads(headlong("export", 2).out) == json.loads(exported)
    assert headlong("resume", 2, "--json", stdin="undo\n").json["rounds"] == 1
    assert [chase["rounds"] for chase in headlong("list", "--json").json["chases"]] == [1, 2]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_a_killed_chase_resumes_with_its_undo(headlong, name):
    command = [sys.executable, "-u", "-m", "headlong", "play"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        process.stdin.write("12 13\n45 36\n")
        process.stdin.flush()
        next(line for line in process.stdout if "nobody comes to blows" in line)
        process.send_signal(getattr(signal, name))
        assert "Traceback" not in process.communicate()[1]
    assert headlong("resume", "--json").json["rounds"] == 2
    assert headlong("resume", "--json", stdin="undo\n").json["rounds"] == 1


def test_odds_and_simulation_on_the_command_line(headlong):
    assert headlong("odds", "--exact", "--json").json["all_away"] == {
        "value": 2 / 3,
        "exact": "2/3",
    }
    assert "Everyone gets away: 3/43" in headlong("odds", CHEST, "--exact").out
    sampled = headlong("simulate", "--runs", 400, "--seed", 1, "--json").json["all_away"]
    assert abs(sampled["value"] - 2 / 3) < 2 * sampled["margin"] < 0.1


def test_odds_of_a_saved_chase(headlong):
    headlong("play", "--load", "heavy", stdin="drop all\n")
    assert headlong("odds", "--chase", 1, "--exact", "--json").json["all_away"]["exact"] == "2/3"


@pytest.mark.parametrize(
    ("rules", "lines", "rounds", "status"),
    [
        ("contest", "7 12", 1, "away"),
        ("contest", "12,7", 1, "caught"),
        ("race", "6 1\n6 1", 2, "caught"),
        ("speed", "\n", 1, "caught"),
        ("combined", "12 33", 1, "away"),
    ],
)
def test_piped_lines_in_other_systems(headlong, rules, lines, rounds, status):
    ran = headlong("play", "--rules", rules, "--seed", 1, "--json", stdin=lines)
    assert (ran.json["rounds"], statuses(ran)) == (rounds, {"Party": status})


def test_a_flight_at_the_keyboard(headlong):
    lines = [
        "23",
        "junction l r",
        "r",
        "trap a pit",
        "caltrops",
        "12",
        "1 20 20",
        "",
        "6",
        "sight in",
        "door",
        "",
        "q",
    ]
    out = headlong(
        "play", EXAMPLES / "crypt.toml", stdin="\n".join(lines) + "\n", keyboard=True
    ).out
    for expected in (
        "caught in 3 rounds at this pace",
        "1) Left   2) Right",
        "run into a pit",
        "Ghoul: save against paralysis?",
        "Ghoul 1 treads on the caltrops",
        "fail to shut a door in time",
        "Right at a junction.",
    ):
        assert expected in out


def test_the_clock_is_started_and_stopped_at_the_keyboard(headlong, file):
    crypt = file("house.junction_seconds = 3600\n" + (EXAMPLES / "crypt.toml").read_text())
    lines = ["23", "clock", "junction l r", "clock", "clock off", "clock stop", "left", "q"]
    out = headlong("play", crypt, stdin="\n".join(lines) + "\n", keyboard=True).out
    told = re.findall(
        "No question|to a junction|to start|is running|or clock stop|taken: left", out
    )
    assert told[:8] == [
        *("No question", "to a junction", "to start", "is running"),
        *("or clock stop", "is running", "to start", "taken: left"),
    ]


def test_rules_shows_marks_and_the_house_rules_in_force(headlong, file):
    path = file(CHEST.read_text() + '[house]\nhope = "morale"')
    out = headlong("rules", "flight", path).out
    assert all(text in out for text in ("[text]", "[reading]", "[ours]", "hope = morale"))


def test_dice_that_follow_a_declaration_can_be_typed(headlong):
    lines = ["23", "gap 120", "drop treasure", "run", "yes", "6", "6", "hazard", "4", "q"]
    ran = headlong("play", EXAMPLES / "crypt.toml", stdin="\n".join(lines) + "\n", keyboard=True)
    assert all(text in ran.out for text in ("path", "are brought up short"))


def test_enter_stops_short_of_dice_that_were_not_asked_for_yet(headlong):
    ran = headlong("play", EXAMPLES / "crypt.toml", stdin="23\ngap 120\n\nq\n", keyboard=True)
    assert "Roll  d6 (The Ghouls: roll to give up" in ran.out
