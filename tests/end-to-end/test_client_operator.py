"""The terminal client's side of reports, notices, and what the operator does to a player."""

import json
import re
from datetime import datetime, timedelta, timezone

from bot_programs import WithBots
from harness import SECRET
from window import Window


class ClientAndOperator(WithBots):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve("--admin-secret", SECRET, port=self.reserve_port())
        self.bob = await self.server.player("Bob Smith")

    async def order(self, kind, **fields):
        headers = {"Authorization": f"Bearer {SECRET}"}
        body = json.dumps({"type": kind, **fields})
        status, answer = await self.server.http("/v1/admin", "POST", headers, body)
        self.assertEqual(status, 200, answer)
        return json.loads(answer)

    async def reports(self):
        listed = (await self.order("reports"))["reports"]
        return sorted((one["name"], one.get("reason", "")) for one in listed)

    async def id_at(self, table, seat):
        return (await self.bob.do("watch", table=table))["seats"][seat]["player"]

    async def test_lines_of_text_report_by_name_or_by_tag_at_a_table_and_a_tournament(self):
        table = await self.bob.create("chuck")
        ada = await self.terminal(self.server.url, "Ada", "watch", table)
        await ada.prints("You are watching")
        eve = await self.server.player("Ève")
        await eve.do("watch", table=table)
        await eve.do("chat", table=table, text="you fool")
        await ada.prints("you fool")
        ada.type("report Ada\n")
        tag = (await ada.prints(r"Nobody else here has that name.*\n  (#\w+)  <Ève> you fool"))[1]
        ada.type(f"report {tag}\nreport bob smith Too slow\nquit\n")
        await self.ends(ada)
        self.assertIn("Your report of Bob Smith has gone to the operator", ada.out)
        self.assertEqual(await self.reports(), [("Bob Smith", "Too slow"), ("Ève", "")])

        code = (await eve.do("create_tournament", name="Cup"))["table"]
        ada = await self.terminal(self.server.url, "Ada", "tournament", code)
        ada.type("report Ève Rigged\n")
        await ada.prints("Your report of Ève")
        self.assertIn(("Ève", "Rigged"), await self.reports())
        await self.order("rename", player=eve.welcome["player"], name="Eve")
        await ada.prints("Ève is now called Eve")

    async def test_a_notice_is_told_once_and_stays_out_of_what_scripts_read(self):
        await self.order("notice", text="Back at five")
        asked = ("stats", "--json", await self.bob.create("pig"))
        records = await self.ends(await self.terminal(self.server.url, "Ada", *asked))
        json.loads(records.out)
        self.assertIn("The operator says: Back at five", records.err)

        ada = await self.terminal(self.server.url, "Ada", "play", "chuck")
        await ada.prints(r"\ATable ")
        await self.server.stop()
        await self.server.start()
        await ada.prints("Connected again")
        await self.order("withdraw_notice")
        await self.order("notice", text="Back now")
        await ada.prints("The operator says: Back now")
        self.assertEqual((ada.out + ada.err).count("The operator says"), 2, ada)

    async def test_a_player_is_told_of_a_new_name_a_mute_and_a_ban_in_local_time(self):
        flags = ("--server", self.server.url, "--name", "Ada", "play", "chuck")
        ada = await self.spawn("dicehall", *flags, env={"TZ": "IST-5:30"})
        who = await self.id_at((await ada.prints(r"Table (\S+):"))[1], 0)
        await self.order("rename", player=who, name="Eve")
        await ada.prints(r"Your name is now Eve\.")
        await self.order("mute", who=who, reason="Spam")
        ada.type("say hello\nbet 6\n")
        await ada.prints(r'muted you until further notice \(reason: "Spam"\)')
        await ada.prints("Eve bets")

        await self.order("ban", who=who, seconds=7200, reason="More spam")
        await self.complains(ada, "More spam")
        told = re.search(r"banned from this server until (.*) IST", (await self.ends(ada, 1)).err)
        end = datetime.fromisoformat(told[1] + "+05:30") - timedelta(hours=2)
        self.assertLess(abs(end - datetime.now(timezone.utc)), timedelta(minutes=10))

    async def test_closed_sign_ups_turn_a_person_away_and_a_bot_sits_out_a_ban(self):
        bot = await self.bot(self.server.url, "--wait")
        who = await self.id_of(bot)
        await self.order("close_signups", reason="Exam")
        ada = await self.ends(await self.terminal(self.server.url, "Ada", "list"), 1)
        self.assertRegex(ada.err, r'no new players until further notice.*"Exam".*\n.*sign-in')

        await self.order("ban", who=who, seconds=2)
        await self.complains(bot, "Connected again")
        self.assertEqual(bot.out, f"Robo is player {who}\n")

    async def test_the_full_screen_keeps_a_notice_up_and_reports_by_a_form(self):
        await self.order("notice", text="Back at five, " + "or so " * 70 + "we hope")
        table = await self.bob.create("slop")
        ada = await Window(self, "Ada").open(self.server, "join", table)
        await ada.shows(r"^ Operator: Back at five.*\* for more", "Bob Smith")
        await ada.press("!", "Enter", "Too slow", "Down", "Enter")
        await ada.shows("Your report of Bob", "Operator: Back at five")
        self.assertEqual(await self.reports(), [("Bob Smith", "Too slow")])
        await ada.press("*")
        await ada.shows("we hope")
        await ada.press("*")
        await ada.shows("c chat")
        await self.order("notice", text="Back now")
        await ada.shows("Operator: Back now")
        await self.order("withdraw_notice")
        await ada.shows("c chat")
