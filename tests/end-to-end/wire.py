"""A client, a bot and a proof checker, written from the protocol and sharing no product code."""

import asyncio
import collections
import hashlib
import hmac
import itertools
import json
import os
import secrets

import websockets

PATIENCE = 120  # Seconds. Only a test that is failing waits this long.

# Options for a SLOP game that the first roll wins, however it falls.
ONE_ROLL_GAME = {"board": {"snakes": [], "ladders": [[foot, 100] for foot in range(1, 7)]}}

os.environ["no_proxy"] = "127.0.0.1"  # Newer versions of websockets follow proxy settings.
_ids = itertools.count(1)


def message(kind, **fields):
    """A request whose id no other has, so that `cause.id` alone tells whose action it was."""
    return {"type": kind, "id": next(_ids), **fields}


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.heard = []
        self.updates = collections.defaultdict(dict)  # table -> seq -> the text as it was sent
        self.views = {}  # table -> the newest `joined` or `update`
        self.seats = {}
        self.on_message = lambda heard: None

    @classmethod
    async def connect(cls, url, headers=None, **options):
        renamed = int(websockets.version.version.split(".")[0]) >= 14
        options["additional_headers" if renamed else "extra_headers"] = headers
        options |= {"ping_interval": None, "max_queue": None, "open_timeout": PATIENCE}
        return cls(await websockets.connect(url, close_timeout=PATIENCE, **options))

    async def drop(self):
        """Vanishes without a closing handshake."""
        self.socket.transport.abort()
        await self.socket.wait_closed()

    async def send(self, request):
        await self.socket.send(json.dumps(request))

    async def receive(self):
        text = await asyncio.wait_for(self.socket.recv(), PATIENCE)
        heard = json.loads(text)
        self.heard.append(heard)
        self.on_message(heard)
        table = heard.get("table")
        if heard["type"] == "joined":
            self.views[table], self.seats[table] = heard, heard["seat"]
        elif heard["type"] == "update":
            first = self.updates[table].setdefault(heard["seq"], text)
            assert first == text, f"an update changed:\n{first}\n{text}"
            if heard["seq"] > self.views.get(table, {"seq": 0})["seq"]:
                self.views[table] = heard
        return heard

    async def until(self, wanted):
        while not wanted(heard := await self.receive()):
            pass
        return heard

    async def update(self, table, seq):
        while seq not in self.updates[table]:
            await self.receive()
        return json.loads(self.updates[table][seq])

    async def close_code(self):
        try:
            while True:
                await self.receive()
        except websockets.ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else None

    async def answer_to(self, request):
        return await self.until(
            lambda heard: request["id"] in (heard.get("re"), (heard.get("cause") or {}).get("id"))
        )

    async def exchange(self, request):
        await self.send(request)
        return await self.answer_to(request)

    async def ask(self, kind, **fields):
        """Returns the answer, which may be an error."""
        return await self.exchange(message(kind, **fields))

    async def do(self, kind, **fields):
        answer = await self.ask(kind, **fields)
        assert answer["type"] != "error", f"{kind} {fields} was refused: {answer}"
        return answer

    async def hello(self, name, token=None):
        self.welcome = await self.do("hello", **({"token": token} if token else {"name": name}))
        self.token = self.welcome["token"]
        return self

    async def create(self, game, **fields):
        return (await self.do("create", game=game, **fields))["table"]

    async def act(self, table, action, **fields):
        return await self.do("act", table=table, action=action, **fields)

    async def make_updates(self, table, count):
        """Sends `count` Chuck-a-Luck actions at once, and returns the last update."""
        requests = [message("act", table=table, action="clear") for _ in range(count)]
        for request in requests:
            await self.send(request)
        return await self.answer_to(requests[-1])

    async def play(self, table):
        """Plays or watches to the end, knowing no rules but what `waiting` says."""
        while (view := self.views[table])["status"] != "over":
            turn = next((t for t in view["waiting"] if t["seat"] == self.seats[table]), None)
            if turn is None:
                await self.receive()
                continue
            action = next((a for a in ("bank", "roll") if a in turn["actions"]), turn["actions"][0])
            listed = [moves for moves in turn.get("moves", []) if moves["action"] == action]
            columns = listed[0].get("arguments", {}) if listed else {}
            move = {name: values[-1] for name, values in columns.items()}
            await self.act(table, action, step=turn["step"], entropy=secrets.token_hex(8), **move)
        return view


def events(update, kind):
    return [event for event in update["events"] if event["type"] == kind]


def commit_to(secret):
    return hashlib.sha256(secret).hexdigest()


def seal_of(share):
    return hashlib.sha256(share.encode()).hexdigest()


def fair_dice(secret, entropy, count, sides=6):
    dice = []
    for block in itertools.count():
        text = f"dicehall/1:{block}:{','.join(entropy)}".encode()
        digest = hmac.digest(secret, text, "sha256")
        dice += [byte % sides + 1 for byte in digest if byte < 256 - 256 % sides]
        if len(dice) >= count:
            return dice[:count]


def check_proofs(log):
    """Checks every roll in a log's lines, and returns how many there were."""
    header, *updates = map(json.loads, log)
    commit, entropy, rolls = header["commit"], {}, 0
    seats = len(header["seats"])
    for update in updates:
        for started in events(update, "started"):
            seats = started["seats"]
        cause = update["cause"] or {}
        if "entropy" in cause:
            entropy[cause["seat"]] = cause["entropy"]
        if rolled := events(update, "rolled"):
            secret, dice = bytes.fromhex(update["proof"]["secret"]), rolled[0]["dice"]
            expected = [entropy.get(seat, "") for seat in range(seats)]
            assert commit_to(secret) == commit, f"not the committed secret: {update}"
            assert update["proof"]["entropy"] == expected, f"not the entropy sent: {update}"
            sides = rolled[0].get("sides", 6)
            assert sides in header.get("sides", [6]), f"not the game's dice: {update}"
            assert fair_dice(secret, expected, len(dice), sides) == dice, f"not the dice: {update}"
            assert update.get("commit") != commit, f"a secret is used twice: {update}"
            rolls += 1
        if rolled or events(update, "rekeyed"):
            commit, entropy = update.get("commit"), {}
        assert update["status"] == "over" or update["commit"] == commit, f"new commit: {update}"
    return rolls
