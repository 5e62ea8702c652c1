"""A Dicehall bot that plays SLOP. Make it yours by changing `choose`."""

import argparse
import asyncio
import contextlib
import hashlib
import itertools
import json
import os
import re
import secrets
import sys
from pathlib import Path
from typing import Any, NoReturn

import websockets

Json = dict[str, Any]
CHAIN_LENGTH = 256


def choose(actions: list[str], state: Json, options: Json, seat: int) -> str:
    """Returns one of `actions`. This leaves the paths whichever way helps the next seat less."""
    if "roll" in actions:
        return "roll"
    rival = state["positions"][(seat + 1) % len(state["positions"])]
    paths = options["board"]["snakes"] + options["board"]["ladders"]

    def gain(reverse: bool) -> int:
        ends = [path[::-1] if reverse else path for path in paths]
        return sum(end - start for start, end in ends if 0 < start - rival <= 6 * options["dice"])

    return "toggle" if gain(not state["reversed"]) < gain(state["reversed"]) else "keep"


def seal_of(share: str) -> str:
    return hashlib.sha256(share.encode()).hexdigest()


def chain_from(seed: str) -> list[str]:
    """Each share is the hash of the one before, and they are sent from the end."""
    chain = [f"{seed}"]
    while len(chain) < CHAIN_LENGTH:
        chain.append(seal_of(chain[-1]))
    return chain


def save(file: Path, text: str, durably: bool = False) -> None:
    """Replaces a private file whole, and `durably` so that a power cut leaves it."""
    partial = Path(f"{file}.partial")
    try:
        partial.touch(mode=0o600)
        with partial.open("w") as stream:
            stream.write(text)
            stream.flush()
            if durably:
                os.fsync(stream.fileno())
        partial.replace(file)
        if durably and os.name == "posix":  # Windows cannot sync a folder.
            os.fsync(folder := os.open(file.parent, os.O_RDONLY))
            os.close(folder)
    except OSError as error:
        sys.exit(f"cannot write {file.resolve()}: {error.strerror}")


def give_up(token_file: Path, problem: str) -> NoReturn:
    """The file may be the only way back to a player and a rating, so it is never replaced."""
    sys.exit(f"{token_file.resolve()} {problem}. To start as a new player, move that file away.")


def load_token(file: Path) -> str | None:
    try:
        return file.read_text(errors="replace").strip() or give_up(file, "is empty")
    except FileNotFoundError:
        return None
    except OSError as error:
        give_up(file, f"cannot be read: {error.strerror}")


async def play(socket: Any, args: argparse.Namespace) -> None:
    """Plays at any number of tables until the connection ends."""
    token_file = Path(re.sub(r"\W+", "-", f"{args.name} {args.server}") + ".token")
    seeds_file = token_file.with_suffix(".shares")
    seeds: dict[str, str] = {}
    with contextlib.suppress(OSError, ValueError):  # Without them, play goes on with new chains.
        seeds = json.loads(seeds_file.read_text())
    ids = itertools.count()
    unanswered: dict[int | None, Json] = {}
    tables: dict[str, Json] = {}

    async def send(**request: Any) -> None:
        unanswered[number := next(ids)] = request
        await socket.send(json.dumps(request | {"id": number}))

    def stamp(table: str, seal: str) -> Json:
        """Our part in fair dice: a roll's share opens our `seal`, and is the next seal too."""
        chain = chain_from(seeds.get(table, ""))
        if seal in chain[1:]:
            share = chain[chain.index(seal) - 1]
        else:
            seeds[table] = secrets.token_hex(32)
            save(seeds_file, json.dumps(seeds))
            share = chain_from(seeds[table])[-1]
        return {"entropy": share, "seal": share}

    async def queue_if_idle() -> None:
        if not (args.wait or args.tournament or tables):
            await send(type="queue", game="slop", house="simple")

    newcomer = {"name": args.name, "password": os.environ.get("DICEHALL_PASSWORD")}
    token = load_token(token_file)
    await send(type="hello", bot=True, **({"token": token} if token else newcomer))
    async for text in socket:
        message = json.loads(text)
        request = unanswered.pop(message.get("re"), {})
        match message:
            case {"type": "welcome"}:
                if not token:
                    save(token_file, message["token"], durably=True)
                seeds = {table: seeds.get(table, "") for table in message["tables"]}
                print(f"{message['name']} is player {message['player']}", flush=True)
                for table in message["tables"] + message["invitations"]:
                    await send(type="join", table=table)
                if args.tournament:
                    await send(type="enter", table=args.tournament)
                if not message["tables"]:
                    await queue_if_idle()
            case {"type": "invited"}:
                await send(type="join", table=message["table"])
            case {"type": kind, "table": table} if kind == "joined" or (
                kind == "update" and table in tables
            ):
                game = tables[table] = tables.get(table, {}) | message
                seat, cause = game["seat"], message.get("cause") or {}
                if cause.get("seat") == seat:
                    unanswered.pop(cause.get("id"), None)
                    game["seals"][seat] = cause.get("seal", game["seals"][seat])
                for turn in game["waiting"]:
                    if turn["seat"] == seat:
                        action = choose(turn["actions"], game["state"], game["options"], seat)
                        fair = stamp(table, game["seals"][seat]) if action == "roll" else {}
                        await send(
                            type="act", table=table, action=action, step=turn["step"], **fair
                        )
                if game["status"] == "over":
                    winner = game["state"].get("winner")
                    result = "ended" if winner is None else "won" if winner == seat else "lost"
                    print(table, "rated" if game["rated"] else "unrated", result, flush=True)
                    del tables[table]
                    seeds.pop(table, None)
                    await queue_if_idle()
            case {"type": "error", "code": "rate_limited" | "unavailable"} if request:
                await asyncio.sleep(message.get("retry_after_ms", 1000) / 1000)
                await send(**request)
            case {"type": "error", "code": "bad_token"}:
                give_up(token_file, "is unknown to this server, which may be on the wrong store")
            case {"type": "error"} if request.get("type") == "hello":
                sys.exit(message["message"])
            case {"type": "error"}:
                print(f"{request.get('type')} was refused: {message['message']}", flush=True)


def socket_url(server: str) -> str:
    """Takes the address of the hall's page too, such as https://example.org/dice/."""
    if server.startswith("ws") and not server.endswith("/"):
        return server
    return re.sub("^http", "ws", server).removesuffix("/").removesuffix("/v1/ws") + "/v1/ws"


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="ws://127.0.0.1:7070/v1/ws")
    parser.add_argument("--name", default="Python bot")
    parser.add_argument("--wait", action="store_true", help="only accept invitations")
    parser.add_argument("--tournament", metavar="CODE", help="enter a tournament")
    parser.add_argument("--ping-seconds", type=float, default=20, help="how often to ping")
    args = parser.parse_args()
    patience = dict.fromkeys(["ping_interval", "ping_timeout"], args.ping_seconds)
    url = socket_url(args.server)
    while True:
        try:
            async with websockets.connect(url, close_timeout=1, **patience) as socket:
                await play(socket, args)
        except (OSError, EOFError, asyncio.TimeoutError, websockets.WebSocketException) as error:
            print(f"reconnecting: {error}", flush=True)
        await asyncio.sleep(1)


if __name__ == "__main__":
    asyncio.run(main())
