"""Descriptors are given back, and running out is survived. DICEHALL_CYCLES sets the churn."""

import asyncio
import os
import re
import resource
import unittest
from pathlib import Path

from harness import SANITIZED, EndToEnd, eventually
from raw_socket import RawSocket
from wire import ONE_ROLL_GAME, Client

CYCLES = int(os.environ.get("DICEHALL_CYCLES", "50" if SANITIZED else "200"))


def resident_kib(server):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1])


async def churn(server, cycles):
    """In each cycle a new player plays a whole game; half say goodbye and half vanish."""
    numbers = iter(range(cycles))

    async def worker():
        for number in numbers:
            client = await (await Client.connect(server.url)).hello(f"Player {number}")
            await client.play(await client.create("slop", bots=["simple"], options=ONE_ROLL_GAME))
            await (client.drop() if number % 2 else client.socket.close())

    await asyncio.gather(*(worker() for _ in range(8)))


class Descriptors(EndToEnd):
    async def test_connect_play_drop_cycles_leave_descriptors_flat(self):
        server = await self.serve("--signups-per-ip", 0)
        await (await server.player()).create("slop")  # By now every file of the store is open.
        idle = server.descriptors()
        for stage, cycles in (("warm-up", max(CYCLES // 10, 8)), ("end", CYCLES)):
            await churn(server, cycles)
            await eventually(lambda: server.descriptors() <= idle, f"{idle} descriptors")
            print(
                f"\n{stage}, after {cycles} cycles: RSS {resident_kib(server)} KiB, "
                f"{server.descriptors()} descriptors"
            )
            self.assertEqual(server.descriptors(), idle)

    @unittest.skipIf(SANITIZED, "the sanitizers need descriptors of their own")
    async def test_running_out_of_descriptors_backs_off_and_recovers(self):
        server = await self.serve()
        ada = await server.player()
        table = await ada.create("chuck")
        limit = server.descriptors() + 5
        resource.prlimit(server.pid, resource.RLIMIT_NOFILE, (limit, limit))

        crowd = [RawSocket(server) for _ in range(20)]
        await eventually(lambda: "backing off" in server.program.err, "the warning")
        self.assertEqual((await ada.act(table, "roll"))["seq"], 1)
        for waiting in crowd[:-1]:
            waiting.close()
        self.assertEqual(crowd[-1].upgrade().ask("hello", name="Bob")["type"], "welcome")
        await server.answers("/readyz", 200)
