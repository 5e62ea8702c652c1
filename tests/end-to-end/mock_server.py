"""A server that can be told to cheat, and to decorate every text that it sends."""

import contextlib
import json

import websockets
from harness import ROOT
from wire import commit_to, fair_dice

TABLE = "K7QM-2XWD"
SECRET, OTHER_SECRET = bytes(range(32)), bytes(range(1, 33))


def described(path):
    return json.loads((ROOT / path).read_text())


class MockServer:
    """Hosts a game of SLOP that ends with its first roll."""

    def __init__(self, cheat=None, decoration=""):
        self.cheat, self.decoration = cheat, decoration
        self.requests = []

    async def serve(self, socket):
        with contextlib.suppress(websockets.ConnectionClosed):
            async for text in socket:
                request = json.loads(text)
                self.requests.append(request)
                for answer in getattr(self, request["type"])(request):
                    if answer["type"] not in ("update", "ratings") and "id" in request:
                        answer["re"] = request["id"]
                    await socket.send(json.dumps(answer))

    def asked(self, kind):
        return [request for request in self.requests if request["type"] == kind]

    def text(self, plain):
        return plain + self.decoration

    def seats(self):
        return [{"player": name, "name": self.text(name), "bot": False} for name in ("Ada", "Eve")]

    def position(self, seq, status="playing"):
        turn = {"seat": 0, "step": seq, "actions": ["roll", self.text("wave")]}
        state = {"phase": "roll", "turn": 0, "positions": [0, 0], "reversed": False, "winner": None}
        position = {"table": TABLE, "seq": seq, "status": status, "state": state, "at": 1000}
        if status == "playing":
            return position | {"waiting": [turn]}
        return position | {"waiting": [], "outcome": {"winners": [0], "reason": "finished"}}

    def joined(self, game, **fields):
        joined = {"type": "joined", "game": game, "seat": 0, "seats": self.seats(), "away": []}
        joined |= {"practice": False, "rated": False, "analysis": False, "seals": ["", ""]}
        joined |= {"turn_seconds": 900, "creator": "Ada", "private": False}
        return joined | self.position(0) | fields

    def own_tables(self):
        return {"tables": [TABLE], "invitations": [], "tournaments": []}

    def games(self, request):
        slop = described("server/games/slop/game.json")
        yield {"type": "games", "games": [slop], "events": described("protocol/table_events.json")}

    def mine(self, request):
        yield {"type": "mine"} | self.own_tables()

    def history(self, request):
        yield {"type": "history", "games": []}

    def hello(self, request):
        welcome = {"type": "welcome", "player": "Ada", "name": "Ada", "token": "t", "bot": False}
        yield welcome | self.own_tables()

    def list(self, request):
        table = {"table": TABLE, "game": self.text("slop"), "status": self.text("open")}
        table |= {"seats": self.seats(), "turn_seconds": 900, "away": []}
        yield {"type": "tables", "tables": [table]}

    def join(self, request):
        dice = {"commit": commit_to(SECRET), "entropy": ["", ""], "rolls": 0, "dice_series": "a"}
        yield self.joined("slop", options={"board": {"snakes": [], "ladders": []}}, **dice)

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
        cause = {"seat": 0} | {k: v for k, v in request.items() if k not in ("type", "table")}
        update = {"type": "update", "cause": cause, "events": events} | self.position(seq, "over")
        if self.cheat != "no proof":
            update["proof"] = {"secret": secret.hex(), "entropy": entropy}
        yield update

    def stats(self, request):
        seats = [{self.text("rolled"): {self.text("1"): 1}}]
        yield {"type": "stats", "table": TABLE, "seats": seats}


class NewerServer(MockServer):
    """Hosts a game that no client knows. Any move but `leave` ends it, and no ratings follow."""

    def __init__(self, decoration="", rated=False):
        super().__init__(decoration=decoration)
        self.rated = rated

    def games(self, request):
        text = self.text
        keep = {"title": text("Keep"), "type": "array", "maxItems": 2, "uniqueItems": True}
        keep["items"] = {"type": "integer"}
        stake = {"title": "Stake", "type": "integer", "minimum": 1, "maximum": 9}
        suit = {"title": "Suit", "type": "string", "enum": ["cups", "coins", text("wands")]}
        laps = {"title": text("Laps"), "type": "integer", "minimum": 1, "maximum": 5, "default": 2}
        game = {"game": "tarot", "title": text("Tarot"), "summary": text("Cards, somehow.")}
        game |= {"rules": [text("Keep the best.")], "rated": True, "state": {}}
        game["seats"] = {"min": 2, "max": 4, "default": 2}
        game["options"] = {"properties": {"laps": laps, "dice": {"title": "D", "type": "boolean"}}}
        game["strategies"] = [{"strategy": "seer", "description": text("Knows.")}]
        game["actions"] = [
            {"action": "redraw", "title": text("Redraw"), "arguments": {"keep": keep}},
            {"action": "raise", "title": "Raise", "arguments": {"stake": stake, "suit": suit}},
            {"action": "leave", "title": "Leave it"},
        ]
        game["view"] = {"dice": "state.hand", "facts": {"state.omen": text("Omen")}}
        game["view"]["seats"] = {"state.luck.#": text("Luck")}
        game["events"] = [{"type": "drew", "sentences": [{"text": text("{seat} draws.")}]}]
        yield {"type": "games", "games": [game], "events": []}

    def position(self, seq, status="playing"):
        labels = map(self.text, ("sun", "moon", "star"))
        values = [{"value": value, "label": label} for value, label in enumerate(labels)]
        turn = {"seat": 0, "step": seq, "actions": ["redraw", "raise", "leave"]}
        turn["choices"] = [{"action": "redraw", "argument": "keep", "values": values}]
        # By any device's date, this passed long ago.
        turn["deadline"] = 1000 + 900_000
        state = {"hand": [6, 2, 3], "omen": self.text("good"), "luck": [7, 11]}
        position = {"table": TABLE, "seq": seq, "status": status, "state": state, "at": 1000}
        if status == "playing":
            return position | {"waiting": [turn]}
        return position | {"waiting": [], "outcome": {"winners": [1], "reason": "finished"}}

    def join(self, request):
        yield self.joined("tarot", options={}, practice=True, rated=self.rated)

    create = join

    def act(self, request):
        cause = {"seat": 0} | {key: request[key] for key in ("action", "step", "id")}
        update = {"type": "update", "cause": cause, "events": [{"type": "drew", "seat": 0}]}
        status = "playing" if request["action"] == "leave" else "over"
        yield update | self.position(request["step"] + 1, status)

    def leave(self, request):
        yield {"type": "left", "table": TABLE}


@contextlib.asynccontextmanager
async def serving(mock):
    async with websockets.serve(mock.serve, "127.0.0.1", 0, ping_interval=None) as server:
        mock.url = f"ws://127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}"
        yield mock
