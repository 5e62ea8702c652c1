"""A site's logins on PostgreSQL and in a cluster."""

import asyncio

from harness import eventually
from logins import SITES, assert_only_good_tokens_get_in, flags_for, log_in
from services import WithCluster, insist
from wire import message


class Logins(WithCluster):
    async def test_they_move_from_sqlite_to_postgres_where_only_good_tokens_get_in(self):
        old = await self.serve(*flags_for(self, SITES[0]))
        ada = (await log_in(old, SITES[0]["good"])).welcome
        await old.stop()
        database = ("--database", self.postgres.url)
        await self.command("--data", "data", *database, "migrate")
        for site in SITES:
            server = await self.serve(*database, *flags_for(self, site))
            welcome = await assert_only_good_tokens_get_in(self, server, site)
            self.assertEqual(welcome["player"], ada["player"])
            again = await (await server.connect()).ask("hello", token=ada["token"])
            self.assertEqual(again.get("code"), None if site is SITES[0] else "login_required")
            await server.stop()

    async def test_a_login_is_one_player_at_every_node_and_a_guest_is_a_guest(self):
        site = SITES[1]
        nodes = await self.nodes(2, *flags_for(self, site), "--guests", "casual")
        bobs = await asyncio.gather(*(log_in(node, site["other"]) for node in nodes * 3))
        [bob] = {client.welcome["player"] for client in bobs}
        await assert_only_good_tokens_get_in(self, nodes[1], site)

        # Wherever the queue and the tournament are, one of each pair asks from another node.
        cup = (await bobs[0].do("create_tournament", name="Cup"))["table"]
        for node, member in zip(nodes, bobs, strict=False):
            guest = await node.player("Guest")
            for kind, fields in (("queue", {}), ("enter", {"table": cup})):
                await insist(member, message(kind, **fields))
                self.assert_refused(await guest.ask(kind, **fields), "login_required")

        async def outcome():
            return (await (await nodes[1].connect()).ask("hello", jwt=site["other"])).get("code")

        await nodes[0].admin("ban", bob)
        self.assertEqual(await eventually(outcome, "the ban to reach the other node"), "banned")
        await nodes[0].admin("delete", bob)
        self.assertNotEqual((await log_in(nodes[1], site["other"])).welcome["player"], bob)
