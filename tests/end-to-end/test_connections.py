"""Connections that are silent, slow, doubled or gone, and what becomes of their seats."""

import asyncio
import itertools
import json
import time

from harness import SANITIZED, EndToEnd
from raw_socket import CLOSE, PING, PONG, RawSocket
from wire import PATIENCE, events


def presence(client):
    return [heard["away"] for heard in client.heard if heard["type"] == "presence"]


def is_presence(heard):
    return heard["type"] == "presence"


class Deadlines(EndToEnd):
    async def test_pings_do_not_put_off_the_deadline_for_hello(self):
        server = await self.serve("--hello-seconds", 3)
        without_request = RawSocket(server)
        raw = RawSocket(server).upgrade()
        deadline, opcode = time.monotonic() + PATIENCE, PONG
        while opcode == PONG and time.monotonic() < deadline:
            await asyncio.sleep(0.1)
            raw.send_frame(PING)
            opcode, payload = raw.read_frame()
        self.assertEqual((opcode, int.from_bytes(payload[:2], "big")), (CLOSE, 1008))
        self.assertEqual(without_request.input.read(), b"")

    async def test_a_hello_that_waits_its_turn_is_in_time(self):
        server = await self.serve("--hello-seconds", 1, "--rate-limit", 500, "--work-per-ip", 300)
        await asyncio.gather(server.player("Ada"), server.player("Bob"))

    async def test_a_quiet_connection_is_pinged_again_after_each_answer(self):
        raw = RawSocket(await self.serve("--ping-seconds", 1, "--silence-seconds", 0)).upgrade()
        raw.ask("hello", name="Ada")
        for _ in range(2):
            self.assertEqual(raw.read_frame()[0], PING)
            raw.send_frame(PONG)

    async def test_a_silent_connection_is_dropped_and_keeps_its_seat(self):
        server = await self.serve("--ping-seconds", 1, "--silence-seconds", 4)
        raw = RawSocket(server).upgrade()
        token = raw.ask("hello", name="Ada")["token"]
        table = raw.ask("create", game="chuck")["table"]
        self.assertEqual((list(raw.texts()), raw.close_code), ([], 1008))
        raw.close()
        joined = await (await server.player(token=token)).do("join", table=table)
        self.assertEqual((joined["seat"], joined["seq"]), (0, 0))

    async def test_the_server_plays_a_turn_that_times_out(self):
        ada = await (await self.serve("--turn-seconds", 1)).player()
        joined = await ada.do("create", game="slop", bots=["simple"])
        self.assertIn("deadline", joined["waiting"][0])
        update = await ada.update(joined["table"], 1)
        self.assertEqual(update["cause"], {"seat": 0, "action": "roll", "step": 0, "timeout": True})
        self.assertTrue(events(update, "rolled"))
        late = await ada.ask("act", table=joined["table"], action="roll", step=0)
        self.assert_refused(late, "stale_step")


class Presence(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()
        self.ada, self.bob = await self.server.player("Ada"), await self.server.player("Bob")
        self.table = await self.ada.create("slop")
        await self.bob.do("join", table=self.table)

    async def test_the_others_see_who_is_away_and_who_is_back(self):
        await self.ada.drop()
        await self.bob.until(is_presence)
        spectator = await self.server.player("Cy")
        self.assertEqual((await spectator.do("watch", table=self.table))["away"], [0])
        back = await self.server.player(token=self.ada.token)
        self.assertEqual((await back.do("join", table=self.table))["seq"], 1)
        await self.bob.until(is_presence)
        self.assertEqual(presence(self.bob), [[0], []])

    async def test_a_second_connection_and_the_late_close_of_the_first_disturb_nothing(self):
        second = await self.server.player(token=self.ada.token)
        joined = await second.do("join", table=self.table)
        self.assertEqual((joined["seat"], joined["seq"]), (0, 1))
        self.assertEqual(await self.ada.act(self.table, "roll"), await second.update(self.table, 2))
        await self.ada.socket.close()
        self.assertEqual((await second.act(self.table, "keep"))["seq"], 3)
        self.assertEqual((await self.bob.do("join", table=self.table))["away"], [])
        self.assertEqual(presence(self.bob), [])


class SlowReaders(EndToEnd):
    async def test_a_stalled_reader_is_closed_without_a_gap_while_others_play_on(self):
        server = await self.serve("--max-output-bytes", 32768)
        ada = await server.player()
        table = await ada.create("chuck")
        stalled = RawSocket(server, narrow=True).upgrade()
        stalled.ask("hello", name="Bob")
        first = stalled.ask("join", table=table)["seq"] + 1

        while not presence(ada):
            last = (await ada.make_updates(table, 25))["seq"]
            self.assertLess(last, 50_000, "the stalled reader was never closed")
            await asyncio.sleep(0.01)  # Bounds the load while the close takes its course.
        self.assertEqual(presence(ada), [[1]])
        self.assertEqual(list(ada.updates[table]), list(range(1, last + 1)))
        received = list(stalled.texts())
        self.assertIn(len(received), range(1, last - first))
        self.assertEqual(received, [ada.updates[table][first + n] for n in range(len(received))])

    async def test_a_catch_up_far_over_the_output_limit_arrives_whole(self):
        server = await self.serve("--max-output-bytes", 8192)
        ada = await server.player()
        table = await ada.create("chuck")
        for _ in range(100 if SANITIZED else 300):
            await ada.make_updates(table, 10)
        reader = RawSocket(server, narrow=True).upgrade()
        reader.ask("hello", name="Bob")
        reader.ask("watch", table=table, since=0)
        last = (await ada.make_updates(table, 10))["seq"]

        received = list(itertools.islice(reader.texts(), last))
        self.assertEqual([json.loads(text)["seq"] for text in received], list(range(1, last + 1)))
        self.assertTrue(received == list(ada.updates[table].values()))
        self.assertEqual(reader.ask("list")["type"], "tables")
