"""Small programs for `dicehall bot`, and what tests need to run them."""

import json
import re
import shlex
import sys

from harness import EndToEnd, eventually

# Keeps every line that it is sent, and answers questions with whatever `answer` evaluates to.
PROGRAM = """
import json, os, sys, time

def hold(number):
    print("holding", number, os.getpid(), file=sys.stderr, flush=True)
    while not os.path.exists(f"go-{number}"):
        time.sleep(0.01)

def questions():
    for line in sys.stdin:
        with open("told.jsonl", "a") as told:
            told.write(line)
        if json.loads(line)["type"] == "decide":
            yield json.loads(line)

for number, question in enumerate(questions(), 1):
    last = {"action": question["actions"][-1]}
    print(json.dumps(eval(sys.argv[1])), flush=True)
"""


def told_in(folder):
    return [json.loads(line) for line in (folder / "told.jsonl").read_text().splitlines()]


class WithBots(EndToEnd):
    async def bot(self, url, *flags, answer="last", name="Robo", names_its_game=True):
        (self.folder / "program.py").write_text(PROGRAM)
        command = shlex.join([sys.executable, "-S", "program.py", answer])
        patient = ("--answer-seconds", 1000)
        if names_its_game and not {"--game", "--wait", "--tournament"} & set(flags):
            flags = ("--game", "slop", *flags)
        return await self.terminal(url, name, "bot", "--program", command, *patient, *flags)

    def told(self, kind=None):
        return [line for line in told_in(self.folder) if kind in (None, line["type"])]

    async def id_of(self, bot):
        return (await bot.prints(r"is player (\S+)\n"))[1]

    async def complains(self, program, pattern):
        return await eventually(lambda: re.search(pattern, program.err), pattern)

    def release(self, number):
        (self.folder / f"go-{number}").touch()

    async def assert_rated_across_kills(self, server):
        """Two bots meet in the queue, and one of them makes three decisions during an outage."""
        flags = ("--games", 1, "--house", "none")
        held = await self.bot(server.url, *flags, answer="number <= 3 and hold(number) or last")
        other = await self.bot(server.url, *flags, name="Other")
        for number in (1, 2, 3):
            await self.complains(held, f"holding {number}")
            await server.kill()
            self.release(number)
            await server.start()

        lines = [(await self.ends(bot)).out.splitlines()[1] for bot in (held, other)]
        table = lines[0].split()[0]
        results = ["won, rating: 1662 (+162)", "lost, rating: 1338 (-162)"]
        self.assertCountEqual(lines, [f"{table} rated {result}" for result in results])
        self.assertEqual(held.err.count("Connected again."), 3, held.err)
        replay = await self.command("replay", "-", typed="\n".join(await server.log(table)))
        self.assertEqual(replay.out.count("after the first rounds nobody"), 1, replay.out[-500:])
