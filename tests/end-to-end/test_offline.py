"""The `slop` and `dice-test` commands."""

from harness import ROOT, EndToEnd

CASES = ROOT / "tests/cases"
SHORT_GAME = """
players.count=2
players.0.isAuto=false
players.1.isAuto=true
die_values.0=2
die_values.1=1
snakes.count=0
ladders.count=1
ladders.0=5,100
"""


class Slop(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        (self.folder / "short.properties").write_text(SHORT_GAME)

    async def test_the_transcript_is_printed_byte_for_byte(self):
        file = CASES / "transcripts/scripted.properties"
        for flags, suffix in (([], ".txt"), (["--classic"], ".classic.txt")):
            with self.subTest(suffix):
                expected = file.with_suffix(suffix).read_text()
                played = await self.command("slop", file, "--auto", *flags)
                self.assertEqual(played.out[: len(expected)], expected)

    async def test_a_manual_player_rolls_picks_and_toggles_at_prompts_on_stderr(self):
        # The other player toggles too, which turns the paths back.
        played = await self.command("slop", "short.properties", typed="\nmaybe\ny\n7\n3\n")
        self.assertRegex(played.err, "(?s)Enter to roll.*toggle them.*maybe.*not a choice.*7")
        self.assertNotIn("Enter to roll", played.out)
        self.assertIn("Result: Player 1 - pos: 2\n", played.out)
        self.assertIn("WINNING INFORMATION: 1-100,1\n", played.out)
        self.assertIn("Player 1 rolled: 1-0, 2-1, 3-1, 4-0, 5-0, 6-0\n", played.out)

    async def test_when_the_input_ends_it_says_to_use_auto(self):
        self.assertIn("use --auto", (await self.command("slop", "short.properties", status=2)).err)
        played = await self.command("slop", "short.properties", "--auto")
        self.assertIn("Result: Game over", played.out)

    async def test_without_a_file_it_plays_the_one_that_the_test_suite_names(self):
        missing = await self.command("slop", status=2)
        self.assertIn("properties/testsuite.properties", missing.err)
        example, folder = ROOT / "examples/scripted.properties", self.folder / "properties"
        folder.mkdir()
        (folder / "testsuite.properties").write_text("current_test=test1.properties\n")
        (folder / "test1.properties").write_text(example.read_text())
        named, given = await self.command("slop"), await self.command("slop", example)
        self.assertEqual(named.out, "properties/test1.properties\n" + given.out)

    async def test_a_bad_file_is_refused_with_its_name_line_and_key(self):
        (self.folder / "bad.properties").write_text(SHORT_GAME.replace("values.1=1", "values.1=9"))
        refused = await self.command("slop", "bad.properties", status=2)
        self.assertRegex(refused.err, r"bad\.properties:6\b.*die_values\.1")
        self.assertEqual(refused.out, "")
        self.assertIn("absent", (await self.command("slop", "absent", status=2)).err)


class DiceTest(EndToEnd):
    async def test_recorded_rolls_get_their_report_and_the_verdict_is_the_status(self):
        for name, status in (("even", 0), ("off-by-one", 1)):
            with self.subTest(name):
                rolls = CASES / f"dice-test/{name}.rolls"
                expected = rolls.with_suffix(".txt").read_text()
                report = await self.command("dice-test", "--from", rolls, status=status)
                self.assertEqual(report.out[: len(expected)], expected)

    async def test_a_cycle_on_standard_input_fails_though_its_counts_are_even(self):
        report = await self.command(
            "dice-test", "--from", "-", typed="1,2,3;4 5 6\n" * 200, status=1
        )
        self.assertIn("Counts: 200 200 200 200 200 200\n", report.out)
        self.assertIn("Verdict: FAIL", report.out)

    async def test_a_column_is_found_or_named_and_only_stderr_says_which(self):
        rolls = CASES / "dice-test/even.rolls"
        plain = await self.command("dice-test", "--from", rolls)
        rows = "".join(f"{n},{roll},6\n" for n, roll in enumerate(rolls.read_text().split()))
        for heading, flags in (("trial,value,sides\n", []), ("", ["--column", 2])):
            read = await self.command("dice-test", "--from", "-", *flags, typed=heading + rows)
            self.assertEqual(read.out, plain.out)
            self.assertIn("read column 2", read.err)

    async def test_raw_prints_as_many_dice_as_were_asked_for(self):
        raw = await self.command("dice-test", "--raw", "--rolls", 500)
        self.assertRegex(raw.out, r"\A([1-6]\n){500}\Z")

    async def test_the_servers_own_dice_are_all_counted(self):
        report = await (await self.spawn("dicehall-server", "dice-test", "--rolls", 1200)).finish()
        self.assertEqual(sum(map(int, report.out.splitlines()[0].split()[1:])), 1200)
        self.assertEqual(report.status, 0 if "Verdict: PASS" in report.out else 1)

    async def test_bad_usage_or_input_exits_2(self):
        for arguments, typed, said in (
            (["--rolls", 999], "", "1000"),
            (["--from", "-"], "1 2 3", "1000"),
            (["--from", "-"], "1 2 3\n" * 400 + "4 five 6\n", "five"),
            (["--from", "absent"], "", "absent"),
            (["--from", "-", "--raw"], "", "--raw"),
            (["--column", 2], "", "--from"),
        ):
            with self.subTest(arguments):
                refused = await self.command("dice-test", *arguments, typed=typed, status=2)
                self.assertIn(said, refused.err)
