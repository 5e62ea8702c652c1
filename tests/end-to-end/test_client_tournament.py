"""Tournaments in lines of text, and `dicehall bot` in one."""

import csv
import json
import signal

from bot_programs import WithBots
from wire import ONE_ROLL_GAME

QUICK = ("--option", "board=" + json.dumps(ONE_ROLL_GAME["board"]))


async def invitation(player, number=0):
    def tables():
        return list(dict.fromkeys(m["table"] for m in player.heard if m["type"] == "invited"))

    while len(tables()) <= number:
        await player.receive()
    return tables()[number]


class Tournaments(WithBots):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve(port=self.reserve_port())

    async def client(self, name, *arguments):
        return await self.terminal(self.server.url, name, *arguments)

    async def hold(self, *flags):
        teacher = await self.client("Teacher", "tournament", "--title", "Cup", *QUICK, *flags)
        self.code = (await teacher.prints(r"Sign-up code: (\S+)\n"))[1]
        return teacher

    async def entrant(self, name):
        player = await self.server.player(name)
        await player.do("enter", table=self.code)
        return player

    async def test_players_in_pipes_are_taken_to_each_game_and_see_the_organisers_result(self):
        teacher = await self.hold("--games", 2, "--house", "simple", "--csv", "cup.csv")
        ada = await self.client("Ada", "join", self.code.lower())
        bob = await self.client("Bob", "watch", self.code)
        for player in (ada, bob):
            player.type("enter\n" + "\n" * 20)
            await player.prints("You have entered Cup")
        await self.ends(teacher, typed="\n")

        # The first seat wins this game, and each has it once against each.
        for program in (teacher, await self.ends(ada), await self.ends(bob)):
            self.assertRegex(program.out, r"After 6 of 6 games\n.*\n( +1 +2 +2 +0 +2 .*\n){3}Tie 1")
        self.assertEqual(ada.out.count("of Cup. Leaving it is a loss."), 4, ada)
        self.assertIn("You are ranked 1 of 3, with 2 points.", ada.out)
        self.assertNotIn("Type `start`", ada.out + bob.out)
        with open(self.folder / "cup.csv", newline="", encoding="utf-8") as file:
            header, *rows = csv.reader(file)
        self.assertEqual(
            ",".join(header),
            "\ufeffrank,name,player,points,won,drawn,lost,absent,timeouts,status,"
            "Head to head,Sonneborn-Berger,byes",
        )
        house = ["1", "House (simple)", "house-1", "2", "2", "0", "2", "0", "0", "in"]
        self.assertIn([*house, "2", "4", "0"], rows)
        served = await self.server.http(f"/v1/tournaments/{self.code}/standings.csv")
        self.assertEqual(served, (200, (self.folder / "cup.csv").read_bytes().decode()))

        later = await self.client("Cy", "tournament", self.code)
        await self.ends(later, typed="cross\ngames ada\nenter\n")
        self.assertIn("share first place", later.out)
        self.assertRegex(later.out, r"\n +2 .* 1 +x +1\n")
        self.assertRegex(later.out, r"\w{4}-\w{4}  against Bob: won\n")
        self.assertIn("Refused: the tournament is over.", later.out)

    async def test_it_outlasts_the_organisers_command_and_a_restart(self):
        teacher = await self.hold()
        self.assertIn(
            f"tournament {self.code}\nPress Enter", (await teacher.prints("start")).string
        )
        teacher.signal(signal.SIGKILL)
        listed = await self.ends(await self.client("Teacher", "list"))
        self.assertRegex(listed.out, f"Your tournament {self.code}  organiser +Cup, 0 entered")
        teacher = await self.client("Teacher", "tournament", self.code, "--csv", "cup.csv")
        await teacher.prints("Nobody has entered")
        await self.server.kill()
        await self.server.start()
        ada, _ = await self.entrant("Ada"), await self.entrant("Bob")
        await teacher.prints(r"2\. Bob\n")
        teacher.type("\n")
        await ada.do("leave", table=await invitation(ada))
        self.assertIn("over: Bob has won.", (await self.ends(teacher)).out)
        self.assertRegex(
            (self.folder / "cup.csv").read_text(), r'\n2,"Ada",\w+,0,0,0,1,1,0,in,0,0,0\n'
        )

    async def test_entries_are_confirmed_and_refusals_say_why(self):
        teacher = await self.hold()
        ada = await self.client("Ada", "tournament", self.code)
        ada.type("enter\nenter\nstart\nwithdraw\nenter\nsay ready\n")
        await ada.prints(
            "(?s)You have entered Cup.*entered already.*only the tournament's organiser can start"
            ".*You have withdrawn.*You have entered Cup"
        )
        await teacher.prints("<Ada> ready")
        teacher.type("standings\n\nremove nobody\nremove ada\n")
        await teacher.prints("(?s)two entrants or more.*No entrant is called.*You have removed Ada")
        await ada.prints("You are no longer in")
        ada.type("enter\n")
        await ada.prints("Refused: the organiser has removed you")
        teacher.type("call-off\n")
        for program in (teacher, ada):
            await program.prints("The tournament was called off")
            await self.ends(program)

    async def test_whoever_waits_is_told_for_whom_and_then_of_the_walkover(self):
        await self.hold("--entrants", 2)
        bob = await self.entrant("Bob")
        ada = await self.client("Ada", "tournament", self.code)
        ada.type("enter\n")
        await ada.prints(r"Waiting for Bob to come within \d+ s")
        late = await self.ends(await self.client("Cy", "join", self.code), typed="enter\nquit\n")
        self.assertIn("too late to enter", late.out)
        await bob.do("leave", table=await invitation(bob))
        await ada.prints("(?s)Bob gives the game up.*Ada has won by walkover.*ranked 1 of 2")

    async def test_someone_at_another_table_is_told_the_opponent_and_the_deadline(self):
        await self.hold("--entrants", 2)
        await self.ends(await self.client("Ada", "tournament", self.code), typed="enter\n")
        ada = await self.client("Ada", "play", "slop")
        await ada.prints("Waiting for players")
        await self.entrant("Bob")
        await ada.prints(r"Cup: you play Bob\. Come within \d+ s or lose: dicehall .*join \S+\n")

    async def test_a_bot_counts_a_walkover_and_ends_with_its_rank(self):
        await self.hold("--entrants", 2, "--wait-seconds", 2)
        await self.entrant("Absent")
        bot = await self.ends(await self.bot(self.server.url, "--tournament", self.code))
        self.assertRegex(bot.out, f"Entered the tournament {self.code}\n.* unrated won\n")
        self.assertIn("Robo has won.\nYou are ranked 1 of 2, with 1 point.\n", bot.out)
        late = await self.bot(self.server.url, "--tournament", self.code, name="Late")
        self.assertIn("--tournament: the tournament is over", (await self.ends(late, 2)).err)

    async def test_the_usual_title_has_nobodys_name(self):
        teacher = await self.client("Teacher", "tournament")
        code = (await teacher.prints(r"Sign-up code: (\S+)\n"))[1]
        report = await (await self.server.player("Bob")).do("tournament", table=code)
        self.assertEqual(report["name"], "SLOP tournament")

    async def test_byes_are_marked_and_a_removed_entrant_has_missed_nothing(self):
        teacher = await self.hold("--swiss", "--rounds", 1, "--csv", "cup.csv")
        for name in ("007", "3/4", "Zoë"):
            player = await self.entrant(name)
        teacher.type("\n")
        await teacher.prints("has started")
        [game] = (await player.do("tournament", table=self.code))["playing"]
        await self.ends(teacher, typed=f"remove {game['players'][0]}\n")
        self.assertRegex(teacher.out, r"\n +1 +1 +1 +0 +0 +0  \S+ \(1 bye\)\n")
        self.assertRegex(teacher.out, r"\n +3 +0 +0 +0 +1 +0  \S+ \(removed\)\n")
        with open(self.folder / "cup.csv", newline="", encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file))
        self.assertCountEqual([row["name"] for row in rows], ["'007", "'3/4", "Zoë"])
        self.assertCountEqual([row["byes"] for row in rows], "100")

    async def test_standings_that_cannot_be_written_fail_the_command(self):
        teacher = await self.hold("--house", "simple,never", "--csv", "/dev/full")
        self.assertIn("/dev/full: cannot write", (await self.ends(teacher, 1, typed="\n")).err)

    async def test_bad_flags_are_named(self):
        for flags, cause in (
            (("--rounds", 3), "--rounds is for --swiss"),
            (("--game", "chuck"), "--option rounds=N is needed"),
            (("--house", "wizard"), "--house "),
            (("--title", "x" * 61), "--title "),
            (("--csv", "no/such/folder"), "cannot write"),
            (("K7QM-2XWD", "--swiss"), "only --csv goes with a code"),
            ((), "give --entrants"),
        ):
            with self.subTest(cause):
                refused = await self.ends(await self.client("Ada", "tournament", *flags), 2)
                self.assertIn(cause, refused.err)
