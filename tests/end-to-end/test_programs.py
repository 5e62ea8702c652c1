"""Programs that read a line and answer with one, in the arena and in a property file's game."""

import csv
import io
import json
import os
import re
import shlex
import signal
import sys
from itertools import chain
from pathlib import Path

from bot_programs import PROGRAM, told_in
from harness import ROOT, EndToEnd, eventually

SIMPLE = shlex.join([sys.executable, str(ROOT / "bots/programs/simple.py")])
SEEDED = ROOT / "tests/cases/transcripts/seeded.properties"
KEEP = """echo '{"action":"keep"}'"""
# A board whose solution is quick, even under a sanitizer.
BRIEF = ("--options", '{"dice":3,"board":{"snakes":[[50,40]],"ladders":[[20,70]]}}')
PIG = ("--game", "pig")


def each_line(commands):
    """For each that is a question."""
    return f"""while read -r line; do case $line in '{{"type":"decide"'*) {commands};; esac; done"""


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class Programs(EndToEnd):
    def arena(self, command, against, games, *more, status=0):
        flags = [
            "--program",
            f"mine={command}",
            "--strategies",
            f"mine,{against}",
            "--games",
            games,
        ]
        return self.command("arena", *flags, *more, status=status)

    async def result(self, *arguments, status=0):
        """The program's line of the ranking, and what went to standard error."""
        run = await self.arena(*arguments, "--json", status=status)
        [mine] = [entry for entry in json.loads(run.out)["ranking"] if entry["player"] == "mine"]
        return mine, run.err

    def logs(self):
        return {file.name: file.read_text() for file in (self.folder / "logs").iterdir()}


class Arena(Programs):
    async def test_the_python_example_makes_the_decisions_of_the_simple_strategy(self):
        save = ("--seed", 7, "--save", "logs", "--save-games", "all", "--csv")
        program = await self.arena(SIMPLE, "perfect", 40, *save)
        built_in = await self.command(
            "arena", "--strategies", "simple,perfect", "--games", 40, *save
        )
        self.assertEqual(program.out.replace("mine", "simple"), built_in.out)
        logs = self.logs()
        self.assertEqual(len(logs), 80)
        for name in (name for name in logs if name.startswith("mine")):
            self.assertEqual(
                logs[name].replace("mine", "simple"), logs[name.replace("mine", "simple")]
            )

    async def test_it_is_asked_only_real_choices_and_one_process_plays_every_game(self):
        command = "echo started >&2; " + each_line(f'echo "$line" >>asked; {KEEP}')
        run = await self.arena(command, "never", 4, "--threads", 1, *BRIEF)
        self.assertEqual(run.err, "started\n")
        asked = [json.loads(line) for line in (self.folder / "asked").read_text().splitlines()]
        self.assertEqual(
            list(asked[0]),
            ["type", "game", "table", "options", "seat", "state", "actions", "moves", "events"],
        )
        self.assertEqual((asked[0]["type"], asked[0]["options"]["shield"]), ("decide", True))
        self.assertEqual(
            {(q["seat"], *q["actions"]) for q in asked}, {(s, "toggle", "keep") for s in (0, 1)}
        )

    async def test_each_fault_loses_its_game_is_counted_and_is_shown_once(self):
        for kind, command, said in (
            ("illegal", each_line("""echo '{"action":"fly"}'"""), "you may: roll, hold"),
            ("illegal", each_line("""echo '{"action":"hold","pot":99}'"""), "`pot` is not a known"),
            (
                "unreadable",
                each_line(r"printf 'thinking\033[2J\n'"),
                "`thinking.\\[2J`.*standard error",
            ),
            ("unreadable", each_line("echo '{}'"), "`action` is missing"),
            ("unreadable", each_line(r"""printf '{"action":"hold"}\n{}\n'"""), "one line"),
            ("unreadable", "tr -d '\\n' </dev/zero", "over 64 KiB"),
            ("exited", "exit 3", "exited with status 3"),
            ("exited", "no-such-program-here", "(?s)not found.*status 127"),
        ):
            with self.subTest(command):
                flags = (*PIG, "--answer-seconds", 0)
                status = 0 if kind == "illegal" else 1
                mine, err = await self.result(command, "hold20", 2, *flags, status=status)
                self.assertEqual("mine never made a move" in err, status == 1)
                self.assertEqual((mine["score"], mine["faults"][kind]), (0, 2))
                self.assertRegex(err, said)
                self.assertEqual(err.count('It was sent: {"type":"decide","game":"pig"'), 1)
                self.assertIn(f"mine lost 2 of its 2 games by a fault: 2 {kind}.", err)
                self.assertNotIn("\x1b", err)

    async def test_silence_loses_and_is_blamed_on_flushing_only_if_that_is_its_cause(self):
        flags = (*PIG, "--answer-seconds", 0.01, "--start-seconds", 2, "--threads", 1)
        for command, cause, not_the_cause in (
            ("sleep 1000", "did not read its input .* --start-seconds", "flush"),
            ("cat >/dev/null", "did not answer .* --start-seconds", "flush"),
            ("""sed 's/.*/{"action":"hold"}/'""", "flush", "--start-seconds"),
        ):
            mine, err = await self.result(
                f"echo started >&2; {command}", "hold20", 500, *flags, status=1
            )
            self.assertEqual((mine["faults"]["silent"], err.count("started\n")), (500, 1))
            self.assertRegex(err, cause)
            self.assertNotIn(not_the_cause, err)

    async def test_the_time_to_start_is_only_for_a_first_answer(self):
        hold = """echo '{"action":"hold"}'"""
        flags = (*PIG, "--answer-seconds", 0.01, "--start-seconds", 100, "--threads", 1)
        _, err = await self.result(f"read -r _; sleep 0.3; {hold}; sleep 1000", "hold20", 1, *flags)
        self.assertIn("within 0.01 s. If it needs longer, raise --answer-seconds", err)

    async def test_a_hopeless_program_is_not_started_for_ever(self):
        _, err = await self.result(
            "echo started >&2", "hold20", 500, *PIG, "--threads", 1, status=1
        )
        self.assertEqual(err.count("started\n"), 10)

    async def test_one_that_answers_an_end_or_fails_on_it_is_shown_that_line(self):
        hold = """echo '{"action":"hold"}'"""
        for on_an_end, kind in ((f"sleep 0.1; {hold}", "unreadable"), ("exit 3", "exited")):
            cases = f"""*'"end"'*) {on_an_end};; *) {hold};;"""
            command = f"while read -r line; do case $line in {cases} esac; done"
            mine, err = await self.result(command, "hold20", 2, *PIG, "--threads", 1)
            self.assertEqual(mine["faults"][kind], 1)
            self.assertEqual(re.findall(r'It was sent: {"type":"(\w+)', err), ["end"])

    async def test_it_has_time_to_save_what_it_has_learnt_and_a_failure_is_told(self):
        command = each_line(KEEP) + "; sleep 1.5; touch saved; exit 4"
        _, err = await self.result(command, "never", 1, "--answer-seconds", 100, *BRIEF)
        self.assertTrue((self.folder / "saved").exists())
        self.assertIn("After its last line, the program exited with status 4.", err)

    async def test_alone_at_a_table_one_that_quits_bad_games_does_not_come_first(self):
        (self.folder / "program.py").write_text(PROGRAM)
        best = "max(question['moves'], key=lambda move: move.get('points', -1))"
        answer = f"{best} if question['table'] == '1' else {{'action': 'quit'}}"
        command = shlex.join([sys.executable, "-S", "program.py", answer])
        run = await self.arena(command, "random", 4, "--game", "yacht", "--seats", 1, "--json")
        first, mine = json.loads(run.out)["ranking"]
        self.assertGreater(mine["mean_score"], first["mean_score"])
        self.assertEqual((mine["player"], mine["rank"]), ("mine", 2))

    async def test_each_seat_hears_every_event_once_and_the_end_and_may_make_any_listed_move(self):
        (self.folder / "program.py").write_text(PROGRAM)
        answer = "question['moves'][number * 7 % len(question['moves'])]"
        command = shlex.join([sys.executable, "-S", "program.py", answer])
        for game, seats, options in (
            ("slop", 3, '{"dice":9}'),
            ("pig", 2, '{"target":10}'),
            ("yacht", 1, "{}"),
            ("farkle", 4, '{"target":500}'),
            ("liars", 3, '{"dice":2}'),
            ("chuck", 2, '{"rounds":2}'),
        ):
            with self.subTest(game):
                flags = ("--game", game, "--seats", seats, "--options", options, "--threads", 1)
                save = ("--save", game, "--save-games", "all")
                mine, err = await self.result(command, "random", seats, *flags, *save)
                self.assertEqual(sum(mine["faults"].values()), 0, err)
                told = told_in(self.folder)
                (self.folder / "told.jsonl").unlink()
                ends = [line for line in told if line["type"] == "end"]
                self.assertEqual(
                    sorted((end["game"], end["seat"]) for end in ends),
                    [(game, seat) for seat in range(seats)],
                )
                for end in ends:
                    [log] = (self.folder / game).glob(f"mine*-{end['table']}-*")
                    _, *updates = map(json.loads, log.read_text().splitlines())
                    heard = [line["events"] for line in told if line["table"] == end["table"]]
                    self.assertEqual(
                        list(chain(*heard)), list(chain(*(update["events"] for update in updates)))
                    )
                    self.assertEqual(end["outcome"], updates[-1]["outcome"])
                scores = [
                    end["outcome"]["scores"][end["seat"]]
                    for end in ends
                    if "scores" in end["outcome"]
                ]
                self.assertAlmostEqual(mine.get("mean_score", 0), sum(scores) / seats, 4)

    async def test_the_example_learns_pig_from_the_ends_and_not_without_them(self):
        learner = shlex.join([sys.executable, str(ROOT / "bots/programs/learn_pig.py")])
        flags = (*PIG, "--threads", 1, "--answer-seconds", 0)
        taught, _ = await self.result(learner, "hold20", 600, *flags)
        deaf, _ = await self.result(
            f"""grep --line-buffered '"decide"' | {learner}""", "hold20", 100, *flags
        )
        self.assertGreater(taught["score"], 0.48)
        self.assertLess(deaf["score"], 0.2)

    async def test_a_program_that_crashes_once_loses_one_game(self):
        command = "[ -e crashed ] || { touch crashed; kill -SEGV $$; }; " + each_line(KEEP)
        mine, err = await self.result(command, "never", 6, "--threads", 1, *BRIEF)
        self.assertEqual(mine["faults"], {"illegal": 0, "unreadable": 0, "exited": 1, "silent": 0})
        self.assertIn("mine lost game 1 against never: it was killed by signal 11", err)

    async def test_a_program_inherits_what_it_needs_and_no_secret(self):
        hidden = [f"DICEHALL_{name}" for name in ("ADMIN_SECRET", "DATABASE", "NATS", "PASSWORD")]
        hidden += ["PGPASSWORD", "POSTGRES_PASSWORD", "AWS_SECRET_ACCESS_KEY", "GITHUB_TOKEN"]
        env = dict.fromkeys(hidden, "hush-hush") | {"https_proxy": "http://a:hush-hush@localhost"}
        needed = ["HOME", "VIRTUAL_ENV", "JAVA_HOME", "CLASSPATH", "TOKENIZERS_PARALLELISM", "MINE"]
        env |= dict.fromkeys(needed, "/needed")
        program = "mine=env >seen; ls -l /proc/$$/fd/ >>seen; " + each_line(KEEP)
        flags = ("--program", program, "--strategies", "mine,never", "--games", 1, *BRIEF)
        with (self.folder / "hush-hush").open("w") as file:
            arena = await self.spawn(
                "dicehall-server", "arena", *flags, env=env, pass_fds=[file.fileno()]
            )
        await self.ends(arena)
        seen = (self.folder / "seen").read_text()
        self.assertEqual([line for line in seen.splitlines() if "hush-hush" in line], [])
        for variable in (f"PATH={os.environ['PATH']}", *(f"{name}=/needed" for name in needed)):
            self.assertTrue(variable in seen.splitlines(), variable)

    async def test_blank_lines_and_windows_line_ends_are_no_fault(self):
        command = each_line(r"""printf '\r\n {"action": "hold"}\r\n'""")
        mine, err = await self.result(command, "hold20", 2, *PIG)
        self.assertEqual((sum(mine["faults"].values()), err), (0, ""))

    async def test_no_child_is_left_behind_however_the_arena_ends(self):
        command = "trap '' TERM INT HUP; sleep 1000 & echo $$ $! >pids.new; mv pids.new pids; "
        pids = self.folder / "pids"
        for ending in (None, signal.SIGINT, signal.SIGKILL):
            with self.subTest(ending):
                pids.unlink(missing_ok=True)
                rest = "" if ending else each_line("""echo '{"action":"hold"}'""") + "; "
                flags = [
                    "--program",
                    f"mine={command}{rest}wait",
                    "--strategies",
                    "mine,hold20",
                    *PIG,
                ]
                arena = await self.spawn(
                    "dicehall-server",
                    "arena",
                    *flags,
                    "--games",
                    2,
                    "--answer-seconds",
                    0,
                    preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
                )
                await eventually(pids.exists, "the program to start")
                if ending:
                    arena.signal(ending)
                await self.ends(arena, -ending if ending else 0)
                await eventually(
                    lambda: not any(map(is_running, pids.read_text().split())), "their end"
                )

    async def test_a_program_plays_chuck_a_luck_with_arguments_but_may_not_stall(self):
        chuck = ("--game", "chuck", "--options", '{"rounds":5}')
        bet = """echo '{"action":"bet","bet":"field"}'"""
        roll = """echo '{"action":"roll"}'"""
        house = "simple"
        mine, err = await self.result(
            each_line(f"{bet}; read -r line; {roll}"),
            house,
            2,
            *chuck,
            "--save",
            "logs",
            "--save-games",
            1,
        )
        self.assertEqual(sum(mine["faults"].values()), 0, err)
        told = (await self.command("replay", *(self.folder / "logs").iterdir())).out
        self.assertEqual(re.findall(r"^Turn (\d+):$", told, re.M), list("12345"))
        mine, err = await self.result(each_line(bet), house, 1, *chuck)
        self.assertEqual(mine["faults"]["illegal"], 1)
        self.assertIn("1000 moves while no dice fell", err)

    async def test_a_lost_game_is_saved_and_its_replay_shows_where_it_was_lost(self):
        await self.arena(each_line(KEEP), "perfect", 200, "--save", "logs", *BRIEF)
        lost = [
            name for name in self.logs() if re.fullmatch(r"mine-perfect-\d+-mine-lost.jsonl", name)
        ]
        self.assertEqual((len(lost), len(self.logs())), (10, 20))
        told = ""
        for name in lost[:3]:
            told += (await self.command("replay", self.folder / "logs" / name)).out
        self.assertEqual(told.count("perfect wins!"), 3)
        self.assertRegex(told, r"Turn 1:\n\w+ rolls .*\n(.*\n)+Turn 2:\n")
        self.assertIn("perfect gave away 0.0 points", told)

    async def test_a_property_file_gives_the_board_and_many_entrants_get_a_ranking(self):
        (self.folder / "f").write_text(
            "players.count=3\ndice.count=4\nsnakes.count=1\nsnakes.0=50,9\n"
        )
        command = each_line(f'echo "$line" >asked; {KEEP}')
        flags = ("--properties", "f", "--options", '{"shield":false}', "--csv", "--threads", 1)
        run = await self.arena(command, "perfect,simple", 4, *flags)
        self.assertIn("its own seats", run.err)
        options = json.loads((self.folder / "asked").read_text())["options"]
        self.assertEqual(options["board"], {"snakes": [[50, 9]], "ladders": []})
        self.assertEqual((options["dice"], options["shield"]), (4, False))
        rows = list(csv.DictReader(io.StringIO(run.out)))
        self.assertEqual([row["games"] for row in rows], ["8"] * 3)
        for row in rows:
            self.assertLessEqual(float(row["score_low"]), float(row["score"]))
            self.assertLessEqual(float(row["score"]), float(row["score_high"]))

    async def test_bad_usage_names_its_cause(self):
        (self.folder / "file").touch()
        for flags, said in (
            (["--program", "python3 mine.py"], "NAME=COMMAND"),
            (["--program", "../a=true"], "needs a NAME"),
            (["--program", "a=true", "--program", "a=false"], "earlier program"),
            (["--program", "simple=true"], "has a strategy simple already"),
            (["--program", "a=true", "--strategies", "b,simple"], "b"),
            (["--game", "chuck", "--program", "a=true"], "never ends without `rounds`"),
            (
                ["--game", "chuck", "--options", '{"rounds":1}', "--strategies", "simple,simple"],
                "--program",
            ),
            ([*PIG, "--properties", "file"], "is for slop"),
            ([*PIG, "--seats", 1], "pig is for 2 to 8"),
            (["--seats", 3, "--strategies", "simple,perfect"], "two seats"),
            (["--options", "[]"], "--options must be an object"),
            (["--options", "{bad"], "--options: "),
            (["--json", "--csv"], "--json excludes --csv"),
            (["--save-games", "1"], "needs --save"),
            (["--save", "logs", "--save-games", "5-2"], "range"),
            ([*PIG, "--save", "file/logs"], "--save file/logs"),
        ):
            with self.subTest(flags):
                self.assertIn(said, (await self.command("arena", *flags, status=2)).err)


class PropertyFile(Programs):
    async def test_the_python_example_leaves_the_transcript_as_it_is(self):
        played = await self.command("slop", SEEDED, "--auto", "--program", f"mine={SIMPLE}")
        self.assertEqual(played.out, SEEDED.with_suffix(".txt").read_text())

    async def test_each_auto_player_has_its_own_strategy(self):
        file = "players.count=3\nplayers.0.isAuto=true\nplayers.2.isAuto=true\ndice.count=5\n"
        (self.folder / "f").write_text(file)
        program = "mine=" + each_line(f'echo "$line" >>asked; {KEEP}')
        await self.command(
            "slop", "f", "--program", program, "--strategies", "never,mine", typed="\n" * 100
        )
        asked = map(json.loads, (self.folder / "asked").read_text().splitlines())
        self.assertEqual({(q["seat"], q["options"]["dice"]) for q in asked}, {(2, 5)})
        for strategies, said in (("a,b,c", "2 auto players"), ("perfect", "two seats")):
            refused = await self.command("slop", "f", "--strategies", strategies, status=2)
            self.assertEqual(refused.out, "")
            self.assertIn(said, refused.err)

    async def test_a_program_hears_the_events_and_the_end(self):
        (self.folder / "program.py").write_text(PROGRAM)
        program = "mine=" + shlex.join([sys.executable, "-S", "program.py", "last"])
        await self.command("slop", SEEDED, "--auto", "--program", program)
        first, *_, last = told_in(self.folder)
        self.assertEqual(first["events"][0]["type"], "rolled")
        self.assertEqual(last["events"][-1], {"type": "won", "seat": last["outcome"]["winners"][0]})

    async def test_a_fault_ends_the_game(self):
        program = "mine=" + each_line("""echo '{"action":"roll"}'""")
        run = await self.command("slop", SEEDED, "--auto", "--program", program, status=1)
        self.assertRegex(run.err, "mine loses as player 1, in turn 1: .*illegal.*\nIt was sent: {")

    async def test_a_misspelt_key_gets_a_warning_and_the_same_transcript(self):
        (self.folder / "f").write_text(SEEDED.read_text() + "\ndice.cuont=3\n")
        played = await self.command("slop", "f", "--auto")
        self.assertEqual(played.out, SEEDED.with_suffix(".txt").read_text())
        self.assertRegex(played.err, r"warning: f:\d+: dice.cuont: .* dice.count\?")
