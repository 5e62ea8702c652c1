"""The terminal client against a mock server that cheats, or writes to the terminal."""

import json

from front import Front, http
from harness import EndToEnd
from mock_server import TABLE, MockServer, serving
from wire import ONE_ROLL_GAME

ESCAPES = "\x1b]0;title\x07\x1b[2J\x9b31m\r\x08\x7f\u202e"


class DishonestServer(EndToEnd):
    async def visit(self, mock, *arguments, status, typed=""):
        async with serving(mock):
            client = await self.terminal(mock.url, "Ada", *arguments)
            return await self.ends(client, status, typed)

    async def assert_caught(self, cheat, reason):
        client = await self.visit(MockServer(cheat), "join", TABLE, status=1, typed="roll\n")
        for output in (client.out, client.err):
            self.assertRegex(output, f"PROOF FAILED at update 1: .*{reason}")

    async def test_an_honest_roll_is_verified(self):
        client = await self.visit(MockServer(), "join", TABLE, status=0, typed="roll\n")
        self.assertRegex(client.out, r"Ada rolls a \d\. \(verified\)")

    async def test_a_changed_die_is_caught(self):
        await self.assert_caught("changed die", "dice do not follow")

    async def test_omitted_entropy_is_caught(self):
        await self.assert_caught("omitted entropy", "entropy was left out")

    async def test_entropy_invented_for_another_seat_is_caught(self):
        await self.assert_caught("invented entropy", "no seat sent")

    async def test_a_commit_swapped_before_the_roll_is_caught(self):
        await self.assert_caught("swapped commit", "commit changed")

    async def test_a_secret_other_than_the_committed_one_is_caught(self):
        await self.assert_caught("other secret", "not the one that was committed")

    async def test_a_roll_without_a_proof_is_caught(self):
        await self.assert_caught("no proof", "proof")

    async def test_a_changed_die_in_the_log_of_missed_rolls_is_caught(self):
        server = await self.serve()
        bob = await server.player("Bob")
        table = await bob.create("slop", bots=["simple"], options=ONE_ROLL_GAME)
        await bob.play(table)
        header, update = map(json.loads, await server.log(table))
        update["events"][0]["dice"][0] = 7 - update["events"][0]["dice"][0]
        front = await Front(server).start(self)
        front.answers = [http(200, f"{json.dumps(header)}\n{json.dumps(update)}\n")]
        client = await self.ends(await self.terminal(front.url, "Ada", "watch", table), 1)
        self.assertIn("PROOFS FAILED in this game: 1", client.err)

    async def test_a_roll_whose_commit_came_after_the_entropy_is_only_committed(self):
        mock = MockServer("late commit")
        client = await self.visit(mock, "join", TABLE, status=0, typed="roll\n")
        self.assertRegex(client.out, r"Ada rolls a \d\. \(committed\)")

    async def test_escape_sequences_never_reach_the_output(self):
        for arguments, status, shown in (
            (["join", TABLE], 0, "(?s)Eve.*wave.*No waving.*ladder.*wins.*rolled"),
            (["list"], 0, "(?s)Eve.*You have a seat"),
            (["watch", TABLE], 1, "Not here"),
        ):
            with self.subTest(arguments[0]):
                mock = MockServer(decoration=ESCAPES)
                client = await self.visit(mock, *arguments, status=status, typed="wave\nroll\n")
                output = client.out + client.err
                self.assertRegex(output, shown)
                self.assertEqual([c for c in output if c != "\n" and not c.isprintable()], [])
