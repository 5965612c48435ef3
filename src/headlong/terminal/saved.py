"""Saved chases on the command line."""

import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from rich.prompt import Confirm
from rich.table import Table as Grid

from headlong import limits
from headlong.errors import BadInput
from headlong.readers.files import opened_bytes, placed
from headlong.store import saves
from headlong.store.log import Chase
from headlong.table.after.summary import standing
from headlong.table.keeping import backups, restoring
from headlong.table.keeping.backups import Contents
from headlong.table.keeping.merging import Report
from headlong.table.screens import writeup
from headlong.table.screens.views import summary
from headlong.table.service import Table
from headlong.terminal.opening import open_table, rules_file
from headlong.terminal.output import console, print_json, write_file
from headlong.words import stopped


def find(number: int | None, rules: str | None = None) -> tuple[Table, Chase]:
    if rules and not rules_file(rules):
        raise BadInput("--rules: a saved chase keeps its rules. This takes only their FILE.py.")
    table = open_table(rules)
    return table, table.latest() if number is None else table.store.load(number)


def list_chases(limit: int, deleted: bool, as_json: bool) -> None:
    if not 0 < limit < 10**9:
        raise BadInput("--limit: give a number of chases, from 1.")
    chases = open_table().listing(limit, deleted=deleted)
    if as_json:
        rows = [
            {"chase": header.id, "title": header.title}
            | (summary(state) if state else {"damaged": True})
            for header, state in chases
        ]
        print_json({"chases": rows})
        return
    grid = Grid("No.", "Played", "Rules", "Chase", "Result", box=None, pad_edge=False)
    for header, state in chases:
        when = f"{datetime.fromtimestamp(header.started):%Y-%m-%d %H:%M}"
        rules = state.rules.name if state else ""
        grid.add_row(str(header.id), when, rules, header.title, standing(state))
    none = "None has been deleted." if deleted else "No chases yet. Start one with: headlong play"
    console().print(grid if chases else none)


def show(number: int | None, for_the_referee: bool) -> None:
    table, chase = find(number)
    markdown = writeup.for_the_referee if for_the_referee else writeup.for_the_players
    print(markdown(chase.header, table.store.steps(chase.header)), end="")


def rename(number: int, title: str) -> None:
    open_table().rename(number, title)


def delete(number: int, undo: bool) -> None:
    table = open_table()
    if undo:
        table.put_back(number)
    else:
        table.delete(number)
        title = table.store.header(number).title
        print(f"{stopped(f'Deleted {title}')} To put it back: headlong delete {number} --undo")


def _write(table: Table, file: Path, text: str) -> None:
    if file.exists() and file.samefile(table.store.path):
        raise BadInput(f"{file} is the database itself. Give another name.")
    write_file(file, text)


def export(number: int | None, output: Path | None) -> None:
    table, chase = find(number)
    text = saves.chase_to_json(chase.header, table.store.steps(chase.header))
    if output:
        _write(table, output, text)
    else:
        print(text, end="")


def back_up(file: Path | None) -> None:
    table = open_table()
    backup = backups.back_up(table)
    file = file or Path(backup.filename)
    _write(table, file, backup.text)
    print(f"{backup.report} The file is {file}.")


def restore(file: Path, dry_run: bool) -> None:
    if _is_database(file):
        # It is copied and not loaded, so it may be of any size.
        with placed(str(file)):
            backup = backups.read_database(file)
    else:
        # Only a stream, which may never end, has a limit.
        size = _size(file) or limits.SAVED_BYTES
        with opened_bytes(file, size) as data:
            backup = backups.read_backup(data)
    restore_from(backup, dry_run)


def _size(file: Path) -> int:
    with suppress(OSError):
        return file.stat().st_size if file.is_file() else 0
    return 0


def _is_database(file: Path) -> bool:
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as opened:
                return backups.is_database(opened.read(100))
    return False


def restore_from(backup: Contents, dry_run: bool) -> None:
    """What it will do is shown first. Someone at the keyboard is then asked."""
    table = open_table()
    plan = restoring.plan_restore(table.store, backup)
    print_report(plan.report, "To be added", "Kept as it is here, and not as in the backup")
    if dry_run or (plan.report.added and sys.stdin.isatty() and not _agrees("Restore it?")):
        print("Nothing was changed.")
    else:
        print(restoring.restore(table, backup).summary)


def _agrees(question: str) -> bool:
    with suppress(EOFError):
        return Confirm.ask(question, console=console(), default=True)
    return False


def print_report(report: Report, added: str, differing: str) -> None:
    parts = {added: report.added, differing: report.differing, "Left out": report.left_out}
    for heading, lines in parts.items():
        if lines:
            print(f"{heading}:", *(f"  {line}" for line in lines), sep="\n")
