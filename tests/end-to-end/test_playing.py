"""Whole games of SLOP, and each request, over real sockets."""

import asyncio
import json
import re

from harness import EndToEnd
from wire import ONE_ROLL_GAME, check_proofs, events, message


def statistics_text(updates, names, totals):
    text = ""
    for seat, name in enumerate(names):
        own = [e for update in updates for e in update["events"] if e.get("seat") == seat]
        rolled = [sum(e["dice"]) for e in own if e["type"] == "rolled"]
        paths = [e["direction"] for e in own if e["type"] == "traversed"]
        counts = ", ".join(f"{total}-{rolled.count(total)}" for total in totals)
        text += f"{name} rolled: {counts}\n"
        text += f"{name} traversed: up-{paths.count('up')}, down-{paths.count('down')}\n"
    return text


class Playing(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()
        self.ada = await self.server.player("Ada")
        self.bob = await self.server.player("Bob")

    async def test_two_terminals_a_bot_and_a_spectator_see_one_provably_fair_game(self):
        url, bot, spectator = self.server.url, self.ada, self.bob
        cy = await self.terminal(url, "Cy", "play", "slop", "--seats", 3, "--dice", 2)
        table = (await cy.prints(r"Table (\S+):"))[1]
        await spectator.do("watch", table=table)
        di = await self.terminal(url, "Di", "join", table)
        await di.prints("You are Di, player 2 of 3")
        await bot.do("join", table=table, since=0)
        await asyncio.gather(cy.prints("Your turn"), di.prints("Ada sits down"))
        enough_enters = "\n" * 10_000
        await asyncio.gather(
            self.ends(cy, typed=enough_enters),
            self.ends(di, typed=enough_enters),
            bot.play(table),
            spectator.play(table),
        )

        log = await self.server.log(table)
        for client in (bot, spectator):
            self.assertEqual(list(client.updates[table].items()), list(enumerate(log))[1:])
        updates = [json.loads(line) for line in log[1:]]
        names = ["Cy", "Di", "Ada"]
        rolls = [(names[e["seat"]], e["dice"]) for u in updates for e in events(u, "rolled")]
        self.assertEqual(check_proofs(log), len(rolls))
        for name, terminal in (("Cy", cy), ("Di", di)):
            told = re.findall(r"^(\w+) rolls (\d) and (\d)\. \((\w+)\)$", terminal.out, re.M)
            self.assertEqual([(who, list(map(int, dice))) for who, *dice, _ in told], rolls)
            self.assertEqual({mark for who, *_, mark in told if who == name}, {"verified"})
            self.assertIn(f"{names[updates[-1]['state']['winner']]} wins!\n", terminal.out)
            self.assertIn("Paths: REVERSED", terminal.out)
            expected = statistics_text(updates, names, range(2, 13))
            counted = re.findall(r"^\w+ (?:rolled|traversed): .*\n", terminal.out, re.M)
            self.assertEqual("".join(counted), expected)

    async def test_slop_starts_when_the_last_seat_is_taken(self):
        created = await self.ada.do("create", game="slop")
        self.assertEqual((created["seat"], created["status"], created["seq"]), (0, "open", 0))
        joined = await self.bob.do("join", table=created["table"].lower())
        self.assertEqual((joined["seat"], joined["status"], joined["seq"]), (1, "playing", 1))
        [seated] = events(await self.ada.update(created["table"], 1), "seated")
        self.assertEqual((seated["name"], seated["player"]), ("Bob", self.bob.welcome["player"]))

    async def test_the_creator_starts_early_with_a_house_bot(self):
        table = await self.ada.create("slop", seats=5, practice={"seed": 1})
        await self.bob.do("join", table=table)
        self.assert_refused(await self.bob.ask("start", table=table), "illegal_action")
        started = await self.ada.do("start", table=table, bots=["simple"])
        self.assertEqual([seat["bot"] for seat in started["seats"]], [False, False, True])
        ends = await asyncio.gather(self.ada.play(table), self.bob.play(table))
        self.assertIn(100, ends[0]["state"]["positions"])
        self.assertEqual(ends[0], ends[1])

    async def test_only_the_seat_whose_turn_it_is_may_act_and_only_as_listed(self):
        table = await self.ada.create("slop")
        await self.bob.do("join", table=table)
        spectator = await self.server.player("Cy")
        self.assertIsNone((await spectator.do("watch", table=table))["seat"])
        self.assert_refused(await spectator.ask("act", table=table, action="roll"), "not_seated")
        self.assert_refused(await self.bob.ask("act", table=table, action="roll"), "not_your_turn")
        refusal = await self.ada.ask("act", table=table, action="keep")
        self.assert_refused(refusal, "illegal_action")
        self.assertIn("roll", refusal["message"])
        self.assertEqual((await self.ada.act(table, "roll"))["seq"], 2)

    async def test_the_house_finishes_the_game_of_a_player_who_leaves(self):
        table = await self.ada.create("slop", practice={"seed": 2})
        await self.bob.do("join", table=table)
        self.assertEqual((await self.ada.do("leave", table=table))["type"], "left")
        self.assertTrue(events(await self.bob.update(table, 2), "seated")[0]["bot"])
        self.assertIn(100, (await self.bob.play(table))["state"]["positions"])
        await self.ada.do("list")
        self.assertEqual(list(self.ada.updates[table]), [1])

    async def test_the_lobby_is_paged_and_hides_private_and_practice_tables(self):
        public = [await client.create("slop") for client in [self.ada, self.bob] * 52]
        chuck = await self.ada.create("chuck")
        await self.ada.create("slop", private=True)
        await self.ada.create("slop", practice={"seed": 1})
        first = await self.bob.do("list", game="slop")
        second = await self.bob.do("list", game="slop", after=first["next"])
        self.assertNotIn("next", second)
        self.assertCountEqual([t["table"] for t in first["tables"] + second["tables"]], public)
        listing = await self.ends(await self.terminal(self.server.url, "Cy", "list"))
        self.assertCountEqual(re.findall(r"^\S+", listing.out, re.M), [*public, chuck])

    async def test_stats_count_rolls_and_paths_even_after_the_game(self):
        table = await self.ada.create(
            "slop", bots=["simple"], options=ONE_ROLL_GAME, practice={"dice": [[4], [1]]}
        )
        self.assertNotIn("proof", await self.ada.act(table, "roll"))
        counted = (await self.bob.do("stats", table=table))["seats"][0]
        self.assertEqual(counted["rolled"], {"1": 0, "2": 0, "3": 0, "4": 1, "5": 0, "6": 0})
        self.assertEqual(counted["traversed"], {"up": 1, "down": 0})

    async def test_a_key_gives_its_own_player_the_same_table_again(self):
        table = await self.ada.create("slop", key="monday")
        self.assertEqual(await self.ada.create("slop", key="monday"), table)
        self.assertNotEqual(await self.bob.create("slop", key="monday"), table)

    async def test_a_repeated_step_is_answered_to_the_sender_alone_and_applied_once(self):
        table = await self.ada.create("slop")
        await self.bob.do("join", table=table)
        roll = message("act", table=table, action="roll", step=0)
        self.assertEqual(await self.ada.exchange(roll), await self.ada.exchange(roll))
        for action, step in (("keep", 0), ("keep", 2)):
            stale = await self.ada.ask("act", table=table, action=action, step=step)
            self.assert_refused(stale, "stale_step")
        await self.ada.act(table, "keep", step=1)
        await self.bob.update(table, 3)
        self.assertEqual([m["seq"] for m in self.bob.heard if m["type"] == "update"], [2, 3])

    async def test_one_of_twenty_players_gets_the_last_seat(self):
        table = await self.ada.create("slop")
        racers = [await self.server.player(f"Racer {n}") for n in range(20)]
        answers = await asyncio.gather(*(racer.ask("join", table=table) for racer in racers))
        outcomes = [answer.get("code", answer["type"]) for answer in answers]
        self.assertCountEqual(outcomes, ["joined"] + ["table_full"] * 19)
        seated = (await self.ada.do("join", table=table))["seats"][1]
        self.assertEqual(seated["name"], f"Racer {outcomes.index('joined')}")
