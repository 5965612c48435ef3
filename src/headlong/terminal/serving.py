"""`headlong table`: the server, and what the terminal says of it."""

import json
import os
import re
import sys
import threading
import webbrowser
from importlib.util import find_spec
from pathlib import Path

from headlong.errors import BadInput
from headlong.pages.site import TOKEN_NAME
from headlong.server import guard, network
from headlong.server.app import TableServer
from headlong.server.links import Links, qr_code
from headlong.server.run import serve
from headlong.terminal.opening import open_table, rules_file
from headlong.terminal.options import Setup


def run(
    file: Path | None,
    rules: str | None,
    port: int,
    lan: bool,
    address: str | None,
    public_url: str | None,
    discord: bool,
    browser: bool,
    as_json: bool,
) -> None:
    if address and not (lan and guard.is_our_host(address, lan)):
        raise BadInput("--address goes with --lan, and takes this machine's IP address or name.")
    if rules and not (file or rules_file(rules)):
        raise BadInput(
            "--rules goes with a scenario, or takes FILE.py. The page asks for a system."
        )
    public = "" if public_url is None else guard.public_url(public_url)
    scenario = Setup(rules).scenario(file) if file else None
    token = _discord_token() if discord else ""
    table = open_table(rules)
    listener = network.listen(port, lan)
    bound = listener.getsockname()[1]
    if port not in (0, bound) and public:
        raise BadInput(f"--port: {port} is in use, and your proxy would find whatever has it.")
    if port not in (0, bound):
        print(f"Port {port} is in use, so the table is on {bound}.", file=sys.stderr)
    host = address or (network.lan_address() if lan else "127.0.0.1")
    if host is None:
        print("This machine is on no network, so phones cannot reach it.", file=sys.stderr)
    links = Links(table.store, f"http://{host or '127.0.0.1'}:{bound}", lan, public)
    referee, players = links.url("referee"), links.url("players")
    first_page = f"chase?id={table.start(scenario).header.id}" if scenario else ""

    def ready() -> None:
        if as_json:
            print(json.dumps({"referee": referee, "players": players}))
        else:
            _announce(
                "The referee's page" + (" (keep this link to yourself)" if links.is_open else ""),
                referee,
                lan,
            )
            _announce("The players' screen", players, links.is_open)
            if discord:
                print(f"Invite the Discord bot, and pick its channel, at {referee}share")
            print("Ctrl-C stops the table. Every step is already saved.")
        sys.stdout.flush()
        if browser:
            # On a thread, since a text browser would hold the server up until it was closed.
            threading.Thread(
                target=webbrowser.open, args=[referee + first_page], daemon=True
            ).start()

    bot = None
    if discord:
        from headlong.bot.client import Bot

        bot = Bot(table, token)
    serve(TableServer(table, links, rules_file(rules), bot), listener, ready)


def _discord_token() -> str:
    if not find_spec("discord"):
        raise BadInput(
            "--discord needs discord.py. In Headlong's folder, install it again as you did, but "
            'with that: pipx install --force ".[discord]", or uv tool install --force ".[discord]".'
            " Or else run python3 scripts/run table --discord, which fetches it."
        )
    # It leaves the environment, so that neither a worker nor the browser inherits it.
    token = os.environ.pop(TOKEN_NAME, "").strip().strip("\"'").removeprefix("Bot ")
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise BadInput(
            f"--discord needs your bot's token, and nothing else, in {TOKEN_NAME}. To make a bot, "
            "run headlong table, and in its menu open Players' screen, then Play from Discord."
        )
    return token


def _announce(title: str, url: str, with_code: bool) -> None:
    print(f"{title}: {url}")
    if with_code:
        qr_code(url).terminal(compact=True, border=2)
