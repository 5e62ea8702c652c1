"""`dicehall bot`, which plays on a server for a program that reads and writes lines."""

import json
import shlex
import signal
import sys
from pathlib import Path

from bot_programs import WithBots
from harness import eventually
from mock_server import TABLE, MockServer, NewerServer, serving

HOUSE_AT_ONCE = ("--house-seconds", 0)


def is_running(pid):
    try:
        return "\nState:\tZ" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


class WelcomingBots(MockServer):
    def hello(self, request):
        yield next(super().hello(request)) | {"bot": True}


class WithANewGame(WelcomingBots, NewerServer):
    pass


class WithOneRoll(WelcomingBots):
    def position(self, seq, status="playing"):
        position = super().position(seq, status)
        for turn in position["waiting"]:
            turn["actions"] = ["roll"]
        return position


class ProgramBot(WithBots):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve(port=self.reserve_port())
        self.url = self.server.url

    async def invite(self, bot, game="slop", **fields):
        host = await self.server.player("Host")
        house = {"slop": "simple", "pig": "hold20"}[game]
        table = await host.create(
            game, players=[await self.id_of(bot), None], bots=[house], **fields
        )
        return host, table

    async def test_two_get_ratings_and_open_every_seal_while_the_server_is_killed(self):
        await self.assert_rated_across_kills(self.server)

    async def test_it_waits_for_a_server_and_then_plays_the_house_asking_only_real_choices(self):
        await self.server.stop()
        bot = await self.bot(self.url, *HOUSE_AT_ONCE, "--house", "never", "--games", 2)
        await self.complains(bot, "Waiting for one")
        await self.server.start()
        await self.ends(bot)
        self.assertRegex(bot.out, r"\ARobo is player p\w+\n(\S+ unrated (won|lost)\n){2}2 games: ")

        header, *updates = map(json.loads, await self.server.log(bot.out.split()[4]))
        seat = [occupant.get("strategy") for occupant in header["seats"]].index(None)
        self.assertEqual(header["seats"][1 - seat]["strategy"], "never")
        common = {
            "game": "slop",
            "table": header["table"],
            "options": header["options"],
            "seat": seat,
        }
        choice = {
            "actions": ["toggle", "keep"],
            "moves": [{"action": "toggle"}, {"action": "keep"}],
        }
        lines, events = [], []
        for update in updates:
            events += update["events"]
            seen = common | {"state": update["state"], "events": events}
            if update["status"] == "over":
                lines.append({"type": "end", "outcome": update["outcome"]} | seen)
            elif (update["state"]["phase"], update["state"]["turn"]) == ("decide", seat):
                lines.append({"type": "decide"} | seen | choice)
                events = []
        self.assertEqual(self.told()[: len(lines)], lines)
        self.assertEqual(len({line["table"] for line in self.told("end")}), 2)

    async def test_a_program_for_another_game_is_not_entered_in_slop(self):
        for answer in (
            "{'action': 'hold' if question['state']['pot'] else 'roll'}",
            "{'action': 'hold'}",
        ):
            async with serving(WelcomingBots()) as mock:
                bot = await self.ends(
                    await self.bot(mock.url, answer=answer, names_its_game=False), 2
                )
                self.assertEqual(mock.requests, [])
            self.assertIn("queues for SLOP, so the program was tried on that", bot.err)
            self.assertIn("name that with --game", bot.err)
        teacher = await self.terminal(self.url, "Teacher", "tournament")
        code = (await teacher.prints(r"Sign-up code: (\S+)\n"))[1]
        bot = await self.ends(await self.bot(self.url, "--game", "pig", "--tournament", code), 2)
        self.assertIn("it is of slop, but --game is pig", bot.err)

    async def test_one_for_slop_needs_no_flag_and_its_trial_is_like_a_real_question(self):
        bot = await self.bot(self.url, *HOUSE_AT_ONCE, "--games", 1, names_its_game=False)
        self.assertIn("Queueing for SLOP", (await self.ends(bot)).err)
        trial, end, real, *_ = self.told()
        self.assertEqual((end["table"], end["outcome"]["reason"]), ("trial", "cancelled"))
        self.assertEqual((list(trial), list(trial["state"])), (list(real), list(real["state"])))
        self.assertEqual((trial["options"], trial["moves"]), (real["options"], real["moves"]))

    async def test_it_goes_online_once_its_program_has_started_and_starts_it_once(self):
        command = "echo starting >&2; until [ -e go-1 ]; do sleep 0.01; done; cat >/dev/null"
        async with serving(WelcomingBots()) as mock:
            flags = (
                "--program",
                command,
                "--wait",
                "--answer-seconds",
                0.001,
                "--start-seconds",
                0,
            )
            bot = await self.terminal(mock.url, "Robo", "bot", *flags)
            await self.complains(bot, "starting")
            self.assertEqual(mock.requests, [])
            self.release(1)
            await self.id_of(bot)
            self.assertEqual(bot.err.count("starting"), 1)

    async def test_the_arena_measures_it_at_many_tables_of_pig(self):
        pig = "{'action': 'hold' if question['state']['pot'] >= 20 else 'roll'}"
        bot = await self.bot(self.url, "--wait", "--games", 6, answer=pig)
        flags = ("--player", await self.id_of(bot), "--game", "pig", "--house", "hold20")
        arena = await self.terminal(self.url, "Ada", "arena", *flags, "--games", 6, "--json")
        [result] = json.loads((await self.ends(arena)).out)["results"]
        self.assertEqual((result["timeouts"], result["games_left"], arena.err), (0, 0, ""))
        self.assertEqual((await self.ends(bot)).out.count(" unrated won\n"), result["wins"])

    async def test_the_arena_is_loud_about_a_bot_that_leaves_every_game_and_fails(self):
        bot = await self.bot(self.url, "--wait", answer="{'action': 'fly'}")
        flags = ("--player", await self.id_of(bot), "--house", "simple", "--games", 3)
        arena = await self.ends(await self.terminal(self.url, "Ada", "arena", *flags), 1)
        self.assertRegex(arena.out, r"your bot +simple +3 +0 +3 (?s:.*)games left 3\n")
        self.assertIn("YOUR BOT LEFT 3 of 3 games", arena.err)

    async def test_the_arena_is_loud_when_the_clock_plays(self):
        late = await self.server.player("Late")
        flags = ("--player", late.welcome["player"], "--house", "simple", "--games", 1, "--json")
        arena = await self.terminal(self.url, "Ada", "arena", *flags, "--turn-seconds", 1)
        table = (await late.until(lambda heard: heard["type"] == "invited"))["table"]
        await late.do("join", table=table)
        await late.until(lambda heard: (heard.get("cause") or {}).get("timeout"))
        await late.play(table)
        await self.ends(arena)

        causes = [json.loads(line)["cause"] for line in (await self.server.log(table))[1:]]
        moves = [cause for cause in causes if cause and cause["seat"] == 0]
        timeouts = sum("timeout" in cause for cause in moves)
        [result] = json.loads(arena.out)["results"]
        counts = [result[key] for key in ("moves", "timeouts", "games_with_timeouts")]
        self.assertEqual(counts, [len(moves), timeouts, 1])
        self.assertIn(f"THE CLOCK PLAYED {timeouts} of your bot's {len(moves)} moves", arena.err)

    async def test_two_enter_a_tournament(self):
        teacher = await self.terminal(self.url, "Teacher", "tournament", "--entrants", 2)
        code = (await teacher.prints(r"Sign-up code: (\S+)\n"))[1]
        for name in ("One", "Two"):
            await self.bot(self.url, "--tournament", code.lower(), name=name)
        self.assertRegex((await self.ends(teacher)).out, r"1 +1 +1 +0 +0 +0 +(One|Two)\n")

    async def test_with_a_game_named_it_declines_the_others(self):
        bot = await self.bot(self.url, "--wait", "--game", "pig", "--games", 1)
        host, table = await self.invite(bot)
        self.assertEqual((await host.update(table, 1))["outcome"]["reason"], "cancelled")
        _, table = await self.invite(bot, "pig", options={"target": 10})
        self.assertIn(f"{table} unrated", (await self.ends(bot)).out)

    async def test_each_kind_of_fault_loses_that_game_and_the_first_is_shown(self):
        for answer, kind, shown in (
            ("{'action': 'roll'}", "illegal", "the actions now are: toggle, keep"),
            ("last | {'step': 7}", "illegal", "`keep` has no argument .step."),
            ("last | {'table': 'K7QM-2XWD'}", "illegal", "no argument .table."),
            ("'keep'", "unreadable", "which is unreadable"),
            ("sys.exit(3)", "exited", "exited with status 3"),
        ):
            with self.subTest(answer):
                bot = await self.bot(self.url, *HOUSE_AT_ONCE, "--games", 2, answer=answer)
                await self.ends(bot)
                self.assertEqual(bot.out.count(f" unrated lost, fault: {kind}\n"), 2, bot)
                self.assertIn(f"2 games: 2 lost. Faults: 2 {kind}.\n", bot.out)
                self.assertRegex(bot.err, shown + r'.*\nIt was sent: {"type":"decide".*\]}\n')
                self.assertEqual(bot.err.count("It was sent"), 1)
        self.assertEqual(
            [line["outcome"]["reason"] for line in self.told("end")], ["forfeited"] * 6
        )

    async def test_a_program_that_never_answers_loses_one_game_and_stops_the_bot(self):
        flags = (*HOUSE_AT_ONCE, "--answer-seconds", 0.05, "--start-seconds", 3)
        program = ("--game", "slop", "--program", "cat >/dev/null")
        bot = await self.ends(await self.terminal(self.url, "Robo", "bot", *program, *flags), 1)
        self.assertIn("1 game: 1 lost. Faults: 1 silent.", bot.out)

    async def test_it_stops_rather_than_throw_its_rating_away(self):
        bot = await self.bot(self.url, "--house", "none", answer="{'action': 'fly'}")
        for _ in range(3):  # A newcomer's rating stays near enough for a quick match.
            rival = await self.server.player("Rival")
            await rival.do("queue", bots=True)
            await rival.play((await rival.until(lambda heard: heard["type"] == "joined"))["table"])
        await self.ends(bot, 1)
        self.assertEqual(bot.out.count(" rated lost, fault: illegal, rating: "), 3)
        self.assertIn("faulted in 3 games in a row", bot.err)

    async def test_it_plays_chuck_where_it_sits_and_a_refusal_is_a_fault(self):
        first = await self.bot(self.url, "--wait")
        await self.id_of(first)
        first.signal(signal.SIGTERM)
        await self.ends(first)
        [token] = (self.folder / "state").rglob("*.token")
        seated = await self.server.player(token=token.read_text().strip())
        table = await seated.create("chuck", options={"rounds": 2})
        bet = "{'action': 'bet', 'bet': 'small'} if number % 2 else {'action': 'roll'}"
        bot = await self.ends(await self.bot(self.url, "--wait", "--games", 1, answer=bet))
        self.assertRegex(bot.out, f"{table} unrated (won|lost|drawn)\n")
        self.assertEqual([line["state"]["round"] for line in self.told("decide")], [0, 0, 1, 1])

        table = await seated.create("chuck")
        bet = "{'action': 'bet', 'bet': 'the moon'}"
        bot = await self.ends(await self.bot(self.url, "--wait", "--games", 1, answer=bet))
        self.assertIn(f"{table} unrated lost, fault: illegal", bot.out)
        self.assertRegex(bot.err, "the moon(?s:.*)The server said: ")

    async def test_a_signal_ends_it_and_its_thinking_program_and_it_comes_back_to_its_seat(self):
        bot = await self.bot(self.url, *HOUSE_AT_ONCE, answer="number == 3 and hold(1) or last")
        pid = (await self.complains(bot, r"holding 1 (\d+)\n"))[1]
        twin = await self.ends(await self.bot(self.url), 2)
        self.assertIn("is running for this server already", twin.err)
        bot.signal(signal.SIGINT)
        self.assertIn("No game was finished.\nSeats kept: 1.", (await self.ends(bot)).out)
        await eventually(lambda: not is_running(pid), "the program to end")

        again = await self.ends(await self.bot(self.url, "--wait", "--games", 1))
        self.assertEqual(await self.id_of(again), await self.id_of(bot))
        self.assertRegex(again.err, "By the server's log: All .* nobody could have chosen one")

    async def test_it_is_never_the_users_own_player(self):
        await self.ends(await self.terminal(self.url, "ada", "list"))
        refused = await self.ends(await self.bot(self.url, name="ada"), 2)
        self.assertIn("ada is a person on this device", refused.err)
        flags = ("--server", self.url, "bot", "--program", "cat >/dev/null", "--wait")
        unnamed = await self.spawn("dicehall", *flags, env={"USER": "ada"})
        await unnamed.prints("ada-bot is player")

    async def test_a_program_that_cannot_start_stops_the_bot_before_it_goes_online(self):
        python = shlex.quote(sys.executable)
        for command, cause in (
            ("pyhton3 mine.py", "pyhton3(?s:.*)status 127"),
            (f"{python} -S no_such.py", "no_such.py(?s:.*)status 2"),
            (f"{python} -S -c 'import time; time.sleep(0.3); import nompy'", "nompy"),
            ("true", "cannot start.*status 0"),
        ):
            with self.subTest(command):
                async with serving(WelcomingBots()) as mock:
                    bot = await self.terminal(mock.url, "Robo", "bot", "--program", command)
                    await eventually(lambda b=bot: b.status or mock.requests, "its first deed")
                    self.assertEqual(mock.requests, [])
                self.assertRegex((await self.ends(bot, 2)).err, cause)

    async def test_a_failed_proof_is_loud_and_fails_the_run(self):
        for cheat, status in ((None, 0), ("changed die", 1)):
            async with serving(WithOneRoll(cheat)) as mock:
                bot = await self.ends(await self.bot(mock.url, "--wait", "--games", 1), status)
            self.assertEqual(f"{TABLE}: !!! PROOF FAILED" in bot.err, bool(cheat))
            self.assertEqual("PROOFS FAILED: 1." in bot.out, bool(cheat))

    async def test_it_plays_a_game_that_it_has_never_heard_of_by_its_choices(self):
        answer = "{'action': 'redraw', 'keep': [question['choices'][0]['values'][2]['value']]}"
        async with serving(WithANewGame()) as mock:
            await self.ends(await self.bot(mock.url, "--wait", "--games", 1, answer=answer))
        self.assertEqual(
            self.told("decide")[0]["choices"], mock.position(0)["waiting"][0]["choices"]
        )
        self.assertEqual(
            [(act["action"], act["keep"]) for act in mock.asked("act")], [("redraw", [2])]
        )

    async def test_bad_flags_are_named(self):
        for flags, cause in (
            (("--program", " "), "--program is needed"),
            (("--game", "chess"), "no game"),
            (("--game", "chuck"), "no queue"),
            (("--house", "wizard"), "no strategy"),
            (("--wait", "--house", "simple"), "--house is for the queue"),
            (("--tournament", "soon"), "not a sign-up code"),
            (("--tournament", TABLE), "--tournament: "),
            (("--answer-seconds", 0), "more than 0"),
        ):
            with self.subTest(cause):
                self.assertIn(cause, (await self.ends(await self.bot(self.url, *flags), 2)).err)
