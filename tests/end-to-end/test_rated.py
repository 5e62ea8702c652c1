"""Rated games, reviews and contests through the real programs."""

import asyncio
import csv
import json

from harness import EndToEnd


def invitations(client):
    """A tournament repeats them."""
    return list(dict.fromkeys(m["table"] for m in client.heard if m["type"] == "invited"))


async def accept_invitations(client, count):
    """Yields each table once its game has begun. An invitation may come during the last game."""
    for number in range(count):
        while len(invitations(client)) <= number:
            await client.receive()
        table = invitations(client)[number]
        if (await client.do("join", table=table))["status"] == "open":
            await client.update(table, 2)
        yield table


async def play_each_game(client, count):
    async for table in accept_invitations(client, count):
        await client.play(table)


async def leave_each_game(client, count):
    async for table in accept_invitations(client, count):
        # On its own turn, so that the other has no move on the way.
        while client.views[table]["waiting"][0]["seat"] != client.seats[table]:
            await client.receive()
        await client.do("leave", table=table)


class Rated(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()

    async def run_client(self, name, *arguments, typed=""):
        return await self.ends(await self.terminal(self.server.url, name, *arguments), 0, typed)

    async def test_ratings_and_the_leaderboard_survive_a_kill(self):
        self.server = await self.serve(data="kept", port=self.reserve_port())
        players = await asyncio.gather(
            *(self.run_client(name, "queue", typed="\n" * 20_000) for name in ("Ada", "Bob"))
        )
        self.assertRegex(
            players[0].out, r"(?s)is rated.*Review.*Ada: luck [+-]\d+, decisions -?\d+"
        )
        await self.server.kill()
        await self.server.start()
        rows = json.loads((await self.server.http("/v1/leaderboard"))[1])["players"]
        self.assertEqual([(row["rating"], row["games"]) for row in rows], [(1662, 1), (1338, 1)])
        self.assertRegex((await self.run_client("Cy", "leaderboard")).out, r"1 +1662 +580 +1 ")
        self.assertRegex((await self.run_client("Ada", "history")).out, "against Bob, then rated")

    async def test_the_review_names_a_costly_decision(self):
        arguments = ("play", "slop", "--bots", "perfect", "--seed", "1")
        ada = await self.run_client("Ada", *arguments, typed="\n" * 1000)
        self.assertRegex(ada.out, r"Turn \d+: keeping cost you \d+\.\d points")
        position = r"Ada on \d+, House \(perfect\) on \d+\.\n    Paths: (normal|REVERSED) \(snakes"
        self.assertRegex(ada.out, r"points\.\n    " + position)
        self.assertRegex(ada.out, r"House \(perfect\): luck [+-]\d+, decisions 0\.")

    async def test_a_tournament_scores_every_pairing_and_writes_names_as_text(self):
        arguments = ("tournament", "--entrants", "3", "--csv", "standings.csv")
        teacher = await self.terminal(self.server.url, "Teacher", *arguments)
        code = (await teacher.prints(r"Sign-up code: (\S+)\n"))[1]
        entrants = [await self.server.player(name) for name in ("Ada", '=1+"1"', "Shy")]
        for entrant in entrants:
            await entrant.do("enter", table=code)

        ada, formula, shy = entrants
        await asyncio.gather(
            play_each_game(ada, 2), play_each_game(formula, 2), leave_each_game(shy, 2)
        )
        await self.ends(teacher)
        with open(self.folder / "standings.csv", newline="") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual([row["points"] for row in rows], ["2", "1", "0"])
        self.assertEqual({row["name"] for row in rows[:2]}, {"Ada", '\'=1+"1"'})

    async def test_the_arena_says_so_when_the_bot_does_not_come(self):
        absent = (await self.server.player("Absent")).welcome["player"]
        arguments = ("arena", "--player", absent, "--tables", "1", "--wait-seconds", "1")
        arena = await self.ends(await self.terminal(self.server.url, "Ada", *arguments), 1)
        self.assertIn("did not take its seat", arena.err)
