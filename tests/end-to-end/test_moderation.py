"""An operator deals with abuse, and finds out what has happened."""

import json

from harness import SECRET, EndToEnd, eventually
from wire import ONE_ROLL_GAME, events


class Moderation(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve("--admin-secret", SECRET)
        self.ada, self.bob = await self.server.player("Ada"), await self.server.player("Bob")
        self.bobs_id = self.bob.welcome["player"]
        self.table = await self.ada.create("slop", options=ONE_ROLL_GAME)
        await self.bob.do("join", table=self.table)

    async def comes_to(self, code, attempt):
        """An order reaches the other nodes of a cluster a moment after it is given."""

        async def has_that_code():
            answer = await attempt()
            return answer.get("code") == code and answer

        return await eventually(has_that_code, f"the answer {code}")

    async def hello(self, **fields):
        return await (await self.server.connect()).ask("hello", **fields)

    async def test_a_report_leads_to_a_renaming_a_mute_and_a_ban(self):
        admin, table, bob = self.server.admin, self.table, self.bobs_id
        await self.bob.do("chat", table=table, text="You are <awful>")
        await self.ada.do("report", table=table, player=bob, reason="Insults")
        listed = (await admin("reports")).out
        self.assertIn(f"About Bob ({bob})", listed)
        self.assertIn(f"Reason: Insults\n  > Bob ({bob}): You are <awful>\n", listed)

        await admin("rename", bob, "Robert")
        self.assertEqual(events(await self.ada.update(table, 2), "renamed")[0]["name"], "Robert")
        (self.folder / "log").write_text("\n".join(await self.server.log(table)))
        await self.command("replay", "log")

        await admin("mute", bob, "--for", "2 hours", "--reason", "Be kind")
        muted = await self.comes_to("muted", lambda: self.bob.ask("chat", table=table, text="Hi"))
        self.assertRegex(muted["message"], "muted you until .* UTC: Be kind")
        await admin("ban", bob, "--for", "7d", "--reason", "Again")
        self.assertEqual(await self.bob.close_code(), 1008)
        banned = await self.comes_to("banned", lambda: self.hello(token=self.bob.token))
        self.assertEqual(banned["reason"], "Again")
        self.assertAlmostEqual((banned["until"] - muted["until"]) / 3_600_000, 166, delta=0.5)
        self.assertRegex((await admin("orders")).out, f"ban +{bob}  until .*  Again\nmute ")

        number = json.loads((await admin("reports", "--json")).out)["number"]
        await admin("dismiss", number)
        self.assertEqual((await admin("reports")).out, "")
        self.assertIn("not the number of a report", (await admin("dismiss", number, status=2)).err)

    async def test_signups_close_and_open_and_a_notice_waits_for_latecomers(self):
        await self.server.admin("close-signups", "--reason", "Class in progress")
        refusal = await self.comes_to("signups_closed", lambda: self.hello(name="Cy"))
        self.assertEqual(refusal["reason"], "Class in progress")
        await self.server.admin("open-signups")
        await self.server.admin("notice", "Back at five", "--for", "10m")

        async def welcome_with_a_notice():
            return (await self.hello(name="Cy")).get("notice")

        for _ in range(3):
            notice = await eventually(welcome_with_a_notice, "a notice")
            self.assertEqual(notice["text"], "Back at five")
        for player in (self.ada, self.bob):
            await player.until(lambda heard: heard["type"] == "notice")
        await self.server.admin("withdraw-notice")
        for player in (self.ada, self.bob):
            await player.until(lambda heard: heard["type"] == "notice_withdrawn")
            self.assertEqual([heard["type"] for heard in player.heard].count("notice"), 1)

    async def test_the_stories_of_a_table_and_of_a_player(self):
        await self.ada.act(self.table, "roll")
        live = await self.bob.create("chuck")
        story = (await self.server.admin("table", self.table.lower())).out
        self.assertRegex(story, r"Seat 0: Ada \(\w+\), 1 actions, 0 timeouts, won\n")
        self.assertRegex(story, rf"Z  opened\n.*Z  seated .*{self.bobs_id}.*\n.*Z  ended ")
        story = (await self.server.admin("player", self.bobs_id)).out
        self.assertIn(f"Last address: 127.0.0.1\nSits at:\n  {live}\n", story)
        self.assertRegex(story, f"Recent games:\n.*table={self.table} .*result=lost")
        await self.server.admin("delete", self.bobs_id)
        self.assertIn("no player", (await self.server.admin("player", self.bobs_id, status=1)).err)
        self.assertNotIn("Bob", (await self.server.admin("table", self.table)).out)


class MistypedOrders(EndToEnd):
    async def test_they_name_the_cause_and_change_nothing(self):
        server = await self.serve("--admin-secret", SECRET)
        ada = (await server.player()).welcome["player"]
        for cause, *arguments in (
            ("a unit", "ban", ada, "--for", "5"),
            ("a unit", "mute", ada, "--for", "1.5h"),
            ("a unit", "mute", ada, "--for", "2 months"),
            ("seconds", "ban", ada, "--for", "9999w"),
            ("reason", "ban", ada, "--reason", "\x1b[2J"),
            ("IP address", "close-signups", ada),
            ("operator", "rename", ada, "The Operator"),
            ("not muted", "unmute", ada),
            ("required", "mute"),
        ):
            self.assertIn(cause, (await server.admin(*arguments, status=2)).err)
        self.assertEqual((await server.admin("orders")).out, "")
