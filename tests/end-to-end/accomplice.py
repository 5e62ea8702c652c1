"""A dishonest server, whose accomplice Eve knows the secret and wants a six."""

import itertools

from mock_server import SECRET, MockServer
from wire import commit_to, fair_dice, seal_of

SEALED = "sealed-by-eve"


class ServerWithAccomplice(MockServer):
    """Ada is deciding. Once she has spoken, Eve rolls in the manner of `cheat`, and wins."""

    def position(self, seq, status="playing"):
        position = super().position(seq, status)
        turn = {"seat": 0, "step": 0, "actions": ["toggle", "keep"]}
        if seq:
            turn = {"seat": 1, "step": seq, "actions": ["roll"]}
        position["waiting"] = [turn] if status == "playing" else []
        if status == "over":
            position["outcome"]["winners"] = [1]
        return position | {"commit": commit_to(SECRET)}

    def join(self, request):
        seals = ["", "" if self.cheat == "no seal" else seal_of(SEALED)]
        for joined in super().join(request):
            yield joined | {"seals": seals}

    def act(self, request):
        seqs = itertools.count(1)

        def update(cause, *events, status="playing", **more):
            position = self.position(next(seqs), status)
            return {"type": "update", "cause": cause, "events": events} | position | more

        def eve(action="roll", **fields):
            return {"seat": 1, "action": action, "step": 0} | fields

        adas = request["entropy"]
        tries = (f"try-{n}" for n in itertools.count())
        picked = next(share for share in tries if fair_dice(SECRET, [adas, share], 1) == [6])
        if self.cheat == "new seal, put first":
            yield update(eve("wave", seal=seal_of(picked)))
        yield update({"seat": 0} | {k: v for k, v in request.items() if k not in ("type", "table")})
        if self.cheat == "new seal":
            yield update(eve("wave", seal=seal_of(picked)))
        if self.cheat == "leaves":
            house = {"player": "house", "name": "House", "bot": True, "strategy": "simple"}
            seated = {"type": "seated", "seat": 1} | house
            yield update(None, {"type": "unseated", "seat": 1}, seated)

        causes = {None: eve(entropy=SEALED), "no entropy": eve(), "leaves": eve()}
        causes["times out"] = eve(timeout=True)
        cause = causes.get(self.cheat, eve(entropy=picked))
        shares = [adas, cause.get("entropy", "")]
        rolled = {"type": "rolled", "seat": 1, "dice": fair_dice(SECRET, shares, 1)}
        proof = {"secret": SECRET.hex(), "entropy": shares}
        yield update(cause, rolled, {"type": "won", "seat": 1}, status="over", proof=proof)
