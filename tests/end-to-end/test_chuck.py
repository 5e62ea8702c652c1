"""Chuck-a-Luck, over the wire and in the terminal client."""

import asyncio

from harness import EndToEnd
from wire import check_proofs, events, message

BETS = ["ones", "twos", "threes", "fours", "fives", "sixes", "field", "small", "large"]


class Chuck(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()
        self.ada = await self.server.player("Ada")

    async def test_each_seat_is_paid_for_its_own_bets_when_all_are_ready(self):
        table = await self.ada.create("chuck", practice={"dice": [[2, 2, 5]]})
        bob = await self.server.player("Bob")
        await bob.do("join", table=table)
        for bet in ("twos", 8, "sixes"):
            await self.ada.act(table, "bet", bet=bet)
        await self.ada.act(table, "cancel", bet="sixes")
        await bob.act(table, "bet", bet="large")
        self.assertIsNone((await self.ada.act(table, "roll"))["state"]["dice"])
        update = await bob.act(table, "roll")
        self.assertEqual(update["state"]["dice"], [2, 2, 5])
        self.assertEqual(
            [(e["seat"], e["staked"], e["paid"], e["result"]) for e in events(update, "settled")],
            [(0, 2, 5, "won"), (1, 1, 0, "lost")],
        )
        self.assertEqual([seat["credits"] for seat in update["state"]["seats"][:2]], [13, 9])

    async def test_eight_seats_bet_in_the_same_instant_and_none_is_lost(self):
        table = await self.ada.create("chuck")
        players = [self.ada] + [await self.server.player(f"Player {n}") for n in range(7)]
        for player in players:
            await player.do("join", table=table)

        async def bet_on_all_and_roll(player):
            for step, bet in enumerate(BETS):
                await player.send(message("act", table=table, action="bet", bet=bet, step=step))
            await player.send(message("act", table=table, action="roll", entropy="mine", step=9))
            return await player.until(lambda heard: "proof" in heard)

        rolls = await asyncio.gather(*map(bet_on_all_and_roll, players))
        self.assertEqual(rolls, [rolls[0]] * 8)
        self.assertEqual(rolls[0]["seq"], 7 + 8 * 10)
        self.assertEqual([event["staked"] for event in events(rolls[0], "settled")], [9] * 8)
        self.assertEqual(check_proofs(await self.server.log(table)), 1)

    async def test_a_game_of_rounds_against_the_house_ends_after_them(self):
        table = await self.ada.create("chuck", seats=2, bots=["simple"], options={"rounds": 3})
        refusal = await self.ada.ask("act", table=table, action="add_credits", amount=5)
        self.assert_refused(refusal, "illegal_action")
        self.assertEqual((await self.ada.play(table))["state"]["round"], 3)
        self.assertEqual(check_proofs(await self.server.log(table)), 3)

    async def test_the_client_shows_what_each_bet_pays_and_the_house_edge(self):
        client = await self.ends(await self.terminal(self.server.url, "Bob", "play", "chuck"))
        odds = [("2/3/11", "4.63")] * 6 + [("2", "15.74"), ("2", "2.78"), ("2", "2.78")]
        for number, (bet, (pays, edge)) in enumerate(zip(BETS, odds, strict=True), 1):
            self.assertRegex(client.out, rf"\n  {number} {bet} .* {pays} +{edge}%\n")

    async def test_the_client_shows_blank_dice_and_the_reason_when_credits_run_short(self):
        table = await self.ada.create("chuck", practice={"dice": [[6, 6, 5, 1, 1, 1]]})
        await self.ada.do("leave", table=table)
        client = await self.terminal(self.server.url, "Bob", "join", table)
        await self.ends(client, typed="1 2 3 4 8\nroll\n1 2 3 4 5 6\nroll\nadd 1\nroll\n")
        self.assertRegex(
            client.out,
            r"(?s)The dice fall: \[6,6,5\]\.\nBob staked 5, and gets 0 back\."
            r".*\nRefused: [^\n]*credits[^\n]*\n"
            r"  Dice: \[ , , \]\. Bob: 5 credits, on ones twos threes fours fives sixes\."
            r".*Bob staked 6, and gets 11 back\.\n  Dice: \[1,1,1\]\. Bob: 11 credits\.",
        )
