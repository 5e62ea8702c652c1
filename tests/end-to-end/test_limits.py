"""The limits on how much a client may ask for."""

import asyncio

from harness import EndToEnd, eventually
from raw_socket import UPGRADE
from wire import events


class Limits(EndToEnd):
    async def assert_third_connection_gets(self, status, flag):
        server = await self.serve(flag, 2)
        ada, bob = await server.player("Ada"), await server.player("Bob")
        self.assertEqual((await server.http("/v1/ws", headers=UPGRADE))[0], status)
        await ada.do("list")
        await bob.drop()

        async def admitted():
            return (await server.http("/v1/ws", headers=UPGRADE))[0] == 101

        await eventually(admitted, "the place to be free")

    async def test_too_many_connections_from_an_address_get_429(self):
        await self.assert_third_connection_gets(429, "--connections-per-ip")

    async def test_too_many_connections_in_all_get_503(self):
        await self.assert_third_connection_gets(503, "--max-connections")

    async def test_a_hasty_connection_is_told_how_long_to_wait_and_others_are_served(self):
        server = await self.serve("--rate-limit", 1)
        ada = await server.player()
        for _ in range(100):
            if (answer := await ada.ask("list"))["type"] == "error":
                break
        self.assert_refused(answer, "rate_limited")
        self.assertIn(answer["retry_after_ms"], range(1, 1001))
        await (await server.player("Bob")).do("list")
        await asyncio.sleep(answer["retry_after_ms"] / 1000 + 0.01)
        await ada.do("list")

    async def test_signups_run_out_but_known_players_come_back(self):
        server = await self.serve("--signups-per-ip", 1)
        ada, stranger = await server.player(), await server.connect()
        self.assert_refused(await stranger.ask("hello", name="Bob"), "rate_limited")
        self.assertEqual((await stranger.do("hello", token=ada.token))["name"], "Ada")

    async def test_guesses_run_out_but_a_valid_token_and_its_seat_still_work(self):
        server = await self.serve("--guesses-per-ip", 2)
        ada, bob = await server.player("Ada"), await server.player("Bob")
        table = await ada.create("chuck", private=True)
        stranger = await server.connect()
        for _ in range(2):
            self.assert_refused(await bob.ask("watch", table="K7QM-2XWD"), "no_such_table")

        for wrong_or_right in ("K7QM-2XWE", table):
            self.assert_refused(await bob.ask("watch", table=wrong_or_right), "rate_limited")
            self.assertEqual((await server.http(f"/v1/tables/{wrong_or_right}/log"))[0], 429)
        await stranger.do("hello", token=ada.token)
        self.assertEqual((await stranger.do("join", table=table))["seat"], 0)

    async def test_a_player_at_too_many_tables_must_leave_one(self):
        server = await self.serve("--tables-per-player", 1)
        ada, bob = await server.player("Ada"), await server.player("Bob")
        own, other = await ada.create("slop"), await bob.create("slop")
        self.assert_refused(await ada.ask("create", game="slop"), "too_many_tables")
        self.assert_refused(await ada.ask("join", table=other), "too_many_tables")
        await ada.do("leave", table=own)
        await ada.do("join", table=other)

    async def test_a_server_with_too_many_tables_opens_another_when_one_ends(self):
        server = await self.serve("--max-tables", 1)
        ada, bob = await server.player("Ada"), await server.player("Bob")
        table = await ada.create("slop")
        self.assert_refused(await bob.ask("create", game="slop"), "too_many_tables")
        await ada.do("leave", table=table)
        await bob.create("slop")

    async def test_a_connection_hears_only_so_many_tables(self):
        server = await self.serve("--tables-per-connection", 1)
        ada, bob = await server.player("Ada"), await server.player("Bob")
        await ada.create("slop")
        table = await bob.create("slop")
        self.assert_refused(await ada.ask("watch", table=table), "too_many_tables")

    async def test_a_table_with_too_many_updates_is_closed(self):
        ada = await (await self.serve("--max-updates", 3)).player()
        table = await ada.create("chuck")
        await ada.make_updates(table, 3)
        self.assertEqual(events(await ada.update(table, 4), "closed")[0]["reason"], "too_long")

    async def test_a_table_at_a_standstill_is_closed(self):
        ada = await (await self.serve("--abandon-minutes", "0.01")).player()
        table = await ada.create("slop")
        self.assertEqual(events(await ada.update(table, 1), "closed")[0]["reason"], "abandoned")

    async def test_flags_lower_the_size_and_depth_of_a_request(self):
        ada = await (await self.serve("--max-message-bytes", 200, "--max-depth", 2)).player()
        await ada.socket.send("[[[]]]")
        self.assert_refused(await ada.receive(), "bad_json")
        await ada.socket.send(" " * 201)
        self.assertEqual(await ada.close_code(), 1009)

    async def test_zero_lifts_the_limits_on_a_request(self):
        server = await self.serve(
            "--max-message-bytes", 0, "--max-name-length", 0, "--max-depth", 0
        )
        ada = await server.player("x" * 100_000)
        self.assertEqual(len(ada.welcome["name"]), 100_000)
        await ada.socket.send("[" * 100 + "]" * 100)
        self.assert_refused(await ada.receive(), "bad_request")
