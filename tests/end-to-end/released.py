"""What a store from tests/released must still hold, whatever it is served from."""

import gzip
import json

from harness import ROOT, eventually
from wire import check_proofs

STORES = ROOT / "tests/released"
# The stores are as old as their release, and would age away.
AGELESS = ("--keep-days", 0, "--abandon-minutes", 0)


def expected_of(release, kind):
    return json.loads(gzip.decompress((STORES / release / f"{kind}.expected.json.gz").read_bytes()))


async def assert_logs_come_back(test, server):
    """Byte for byte. The stores are copies, so an unfinished game with fair dice is rekeyed."""
    for table, text in test.expected["logs"].items():
        released, log = text.splitlines(), await server.log(table)
        if "commit" in json.loads(released[-1]):
            rekeying = json.loads(log.pop())
            test.assertEqual(rekeying["events"], [{"type": "rekeyed"}])
            test.assertNotIn(rekeying["commit"], text)
            test.assertNotIn("chain", rekeying)
            log[0] = log[0].replace(f'"updates":{len(log)}}}', f'"updates":{len(log) - 1}}}')
        test.assertEqual(log, released)


def as_released(entries, released):
    """Later releases may add fields."""
    return [{key: now[key] for key in then} for now, then in zip(entries, released, strict=True)]


class ReleasedStore:
    """Tests for an EndToEnd whose set-up gives it a `server` and what is `expected` of it."""

    release = "0acb46d"
    unfinished = 7

    async def test_every_player_comes_back_but_the_banned_and_the_deleted(self):
        for player in self.expected["players"]:
            client = await self.server.player(token=player["token"])
            for field in ("player", "name", "tables", "invitations"):
                self.assertEqual(client.welcome[field], player[field])
            games = (await client.do("history"))["games"]
            self.assertEqual(as_released(games, player["history"]), player["history"])
        ranked, released = (await client.do("leaderboard"))["players"], self.expected["leaderboard"]
        self.assertEqual(as_released(ranked, released), released)
        for token, code in (("banned_token", "banned"), ("deleted_token", "bad_token")):
            client = await self.server.connect()
            self.assert_refused(await client.ask("hello", token=self.expected[token]), code)

    async def test_every_log_comes_back_byte_for_byte_and_replays(self):
        await assert_logs_come_back(self, self.server)
        for text in self.expected["logs"].values():
            self.assertIn("OK: ", (await self.command("replay", "-", typed=text)).out)

    async def test_a_player_is_deleted_from_every_log(self):
        def mentions_of(player, logs):
            return "".join(logs).count(f'"player":"{player["player"]}","name":"')

        logs = self.expected["logs"]
        player = max(self.expected["players"], key=lambda one: mentions_of(one, logs.values()))
        await self.server.admin("delete", player["player"])
        after = "".join(["".join(await self.server.log(table)) for table in logs])
        erased = after.count(f'"player":"{player["player"]}","name":"Deleted player"')
        self.assertEqual(erased, mentions_of(player, after))
        self.assertGreaterEqual(erased, mentions_of(player, logs.values()))

    async def test_every_finished_game_tells_how_it_ended(self):
        visitor, reasons = await self.server.player(), set()
        for table, text in self.expected["logs"].items():
            last = json.loads(text.splitlines()[-1])
            if last["status"] != "over":
                continue
            ending = {event["type"]: event for event in last["events"]}
            won = [event["seat"] for event in last["events"] if event["type"] == "won"]
            expected = {"winners": won, "reason": "finished"}
            if "forfeited" in ending:
                expected = {"winners": [1 - ending["forfeited"]["seat"]], "reason": "forfeited"}
            if "closed" in ending:
                expected = {"winners": [], "reason": ending["closed"]["reason"]}
            self.assertEqual((await visitor.do("watch", table=table))["outcome"], expected)
            reasons.add(expected["reason"])
        self.assertGreater(reasons, {"finished", "forfeited"})

    async def test_every_unfinished_game_goes_on_from_where_it_was(self):
        players = [await self.server.player(token=p["token"]) for p in self.expected["players"]]
        unfinished = 0
        for table, text in self.expected["logs"].items():
            released = text.splitlines()
            last = json.loads(released[-1])
            if last["status"] == "over":
                continue
            unfinished += 1
            seated = [p for p in players if table in p.welcome["tables"] + p.welcome["invitations"]]
            for player in seated:
                joined = await player.do("join", table=table)
                self.assertEqual(joined["state"], last.get("state", joined["state"]))
            await self.roll_once(table, seated)
            log = await self.server.log(table)
            self.assertEqual(log[1 : len(released)], released[1:])
            self.assertGreater(check_proofs(log), check_proofs(released))
            self.assertIn("OK: ", (await self.command("replay", "-", typed="\n".join(log))).out)
        self.assertEqual(unfinished, self.unfinished)

    async def roll_once(self, table, seated):
        if seated[-1].views[table]["status"] == "open":
            await seated[-1].do("start", table=table, bots=["simple"])

        async def someone_rolls():
            for player in seated:
                view = await player.do("join", table=table)
                for turn in view["waiting"]:
                    if turn["seat"] == view["seat"]:
                        action = "roll" if "roll" in turn["actions"] else "keep"
                        return "proof" in await player.act(table, action, step=turn["step"])
            return False

        await eventually(someone_rolls, f"a roll at {table}")


class SecondRelease(ReleasedStore):
    release = "79a2697"
    unfinished = 8

    async def test_keys_orders_reports_and_tournaments_come_back(self):
        expected, client = self.expected, await self.server.connect()
        welcome = await client.do("hello", code=expected["recovery_key"])
        self.assertEqual(welcome["player"], expected["players"][0]["player"])
        ranked = (await client.do("leaderboard", game="pig"))["players"]
        self.assertEqual(ranked, expected["pig_leaderboard"])
        for kind in ("orders", "reports"):
            listed = (await self.server.admin(kind, "--json")).out.splitlines()
            self.assertEqual(list(map(json.loads, listed)), expected[kind])
        for code, then in expected["tournaments"].items():
            now = await client.do("tournament", table=code)
            points = {row["player"]: row["points"] for row in now["standings"]}
            self.assertEqual({"status": now["status"], "points": points}, then)
            if then["status"] == "over":
                self.assertEqual(list(points), list(then["points"]))
