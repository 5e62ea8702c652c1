"""A server that can be told to cheat, and to decorate every text that it sends."""

import contextlib
import json

import websockets
from wire import commit_to, fair_dice

TABLE = "K7QM-2XWD"
SECRET, OTHER_SECRET = bytes(range(32)), bytes(range(1, 33))


class MockServer:
    """Hosts a game of SLOP that ends with its first roll."""

    def __init__(self, cheat=None, decoration=""):
        self.cheat, self.decoration = cheat, decoration

    async def serve(self, socket):
        with contextlib.suppress(websockets.ConnectionClosed):
            async for text in socket:
                request = json.loads(text)
                for answer in getattr(self, request["type"])(request):
                    if answer["type"] != "update" and "id" in request:
                        answer["re"] = request["id"]
                    await socket.send(json.dumps(answer))

    def text(self, plain):
        return plain + self.decoration

    def seats(self):
        return [{"player": name, "name": self.text(name), "bot": False} for name in ("Ada", "Eve")]

    def position(self, seq, status="playing"):
        turn = {"seat": 0, "step": seq, "actions": ["roll", self.text("wave")]}
        state = {"phase": "roll", "turn": 0, "positions": [0, 0], "reversed": False, "winner": None}
        waiting = [turn] if status == "playing" else []
        return {"table": TABLE, "seq": seq, "status": status, "state": state, "waiting": waiting}

    def hello(self, request):
        yield {"type": "welcome", "player": "Ada", "token": "t", "tables": [self.text(TABLE)]}

    def list(self, request):
        table = {"table": self.text(TABLE), "game": self.text("slop"), "status": self.text("open")}
        yield {"type": "tables", "tables": [table | {"seats": self.seats()}]}

    def join(self, request):
        joined = {"type": "joined", "game": "slop", "seat": 0, "seats": self.seats()}
        joined |= {"options": {"board": {"snakes": [], "ladders": []}}, "practice": False}
        yield joined | self.position(0) | {"commit": commit_to(SECRET), "entropy": ["", ""]}

    def watch(self, request):
        yield {"type": "error", "code": "no_such_table", "message": self.text("Not here")}

    def act(self, request):
        if request["action"] != "roll":
            yield {"type": "error", "code": "illegal_action", "message": self.text("No waving")}
            return
        seq = 1
        if self.cheat == "swapped commit":
            swap = {"type": "update", "cause": None, "events": []}
            yield swap | self.position(seq) | {"commit": commit_to(OTHER_SECRET)}
            seq += 1
        if self.cheat == "late commit":
            # An honest roll for the other seat lets it commit anew, with the entropy in hand.
            rolled = {"type": "rolled", "seat": 1, "dice": fair_dice(SECRET, ["", ""], 1)}
            other = {"type": "update", "cause": {"seat": 1, "action": "roll", "step": 0}}
            other |= {"events": [rolled], "proof": {"secret": SECRET.hex(), "entropy": ["", ""]}}
            yield other | self.position(seq) | {"commit": commit_to(OTHER_SECRET)}
            seq += 1
        swapped = self.cheat in ("swapped commit", "late commit", "other secret")
        secret = OTHER_SECRET if swapped else SECRET
        entropy = ["" if self.cheat == "omitted entropy" else request["entropy"], ""]
        if self.cheat == "invented entropy":
            entropy[1] = "chosen-for-its-dice"
        [die] = fair_dice(secret, entropy, 1)
        events = [
            {
                "type": "rolled",
                "seat": 0,
                "dice": [7 - die if self.cheat == "changed die" else die],
            },
            {"type": "traversed", "seat": 0, "symbol": self.text("ladder"), "from": 1, "to": 100},
            {"type": self.text("unheard_of")},
            {"type": "won", "seat": 0},
        ]
        events[1]["direction"] = self.text("up")
        cause = {"seat": 0} | {key: request[key] for key in ("action", "step", "id", "entropy")}
        update = {"type": "update", "cause": cause, "events": events} | self.position(seq, "over")
        if self.cheat != "no proof":
            update["proof"] = {"secret": secret.hex(), "entropy": entropy}
        yield update

    def stats(self, request):
        yield {"type": "stats", "seats": [{self.text("rolled"): {self.text("1"): 1}}]}


@contextlib.asynccontextmanager
async def serving(mock):
    async with websockets.serve(mock.serve, "127.0.0.1", 0, ping_interval=None) as server:
        mock.url = f"ws://127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}"
        yield mock
