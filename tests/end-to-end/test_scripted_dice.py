"""`dicehall play --script`."""

import json
import re

from harness import ROOT, EndToEnd


class ScriptedDice(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()

    async def play(self, *arguments, status=0, typed=""):
        client = await self.terminal(self.server.url, "Ada", "play", *arguments)
        return await self.ends(client, status, typed)

    async def practice_dice(self, client):
        table = re.search(r"Table (\S+):", client.out)[1]
        return json.loads((await self.server.log(table))[0])["practice_dice"]

    async def test_each_seat_rolls_its_script_and_then_the_seed(self):
        flags = ("--bots", "never", "--script", "6,1", "--script", "2", "--seed", 7)
        client = await self.play("slop", *flags, typed="\n" * 3)
        rolls = re.findall(r"(\w+).* rolls a (\d)", client.out)
        self.assertEqual(rolls, [("Ada", "6"), ("House", "2"), ("Ada", "1")])
        self.assertEqual((await self.practice_dice(client))["seed"], 7)

    async def test_shared_dice_take_one_script(self):
        client = await self.play("chuck", "--script", "1,2,5", typed="bet small\nroll\n")
        self.assertIn("[1,2,5]", client.out)

    async def test_it_replaces_only_the_scripts_of_a_property_file_that_it_gives(self):
        file = ROOT / "tests/cases/transcripts/scripted.properties"
        client = await self.play("slop", "--properties", file, "--script", "", "--script", "6 6")
        practice = await self.practice_dice(client)
        self.assertEqual((practice["dice"], practice["seed"]), ([[1, 3, 1, 1, 6], [6, 6]], 5))

    async def test_a_bad_script_is_named(self):
        for game, scripts, cause in (
            ("chuck", ["1,7"], "a die shows 1 to 6"),
            ("pig", ["six"], "no face of a die"),
            ("slop", [","], "no faces"),
            ("slop", ["1," * 6000] * 2, "over 10000 faces"),
            ("slop", ["1", "2", "3"], "more lists than there are seats"),
            ("chuck", ["1", "2"], "must be one list"),
        ):
            with self.subTest(cause):
                flags = [word for script in scripts for word in ("--script", script)]
                self.assertRegex(
                    (await self.play(game, *flags, status=2)).err, "--script.*" + cause
                )
