"""A table that cannot be restored, in a cluster."""

from harness import eventually
from services import WithCluster, insist
from wire import message


class DamagedTable(WithCluster):
    async def test_no_node_keeps_it_each_refuses_it_by_name_and_it_can_be_mended(self):
        first, second, third = await self.nodes(3)
        ada = await first.player()
        bad, good = await ada.create("chuck"), await ada.create("chuck")
        await self.command("--database", self.postgres.url, "check")
        await self.postgres.sql(
            "UPDATE dicehall.tables SET snapshot = '!' || snapshot WHERE number = 1"
        )
        await first.stop()

        async def is_set_aside():
            return await self.postgres.sql("SELECT min(owner) FROM dicehall.tables") == "-1"

        await eventually(is_set_aside, "a node to try it")
        for node in (second, third):
            again = await node.player(token=ada.token)
            await insist(again, message("join", table=good))
            refusal = await again.ask("join", table=bad)
            self.assert_refused(refusal, "damaged")
            self.assertIn(bad, refusal["message"])
            self.assertEqual(
                [entry["table"] for entry in (await again.do("list"))["tables"]], [good]
            )
        report = await self.command("--database", self.postgres.url, "check", status=1)
        self.assertIn(bad, report.out)

        await self.postgres.sql("UPDATE dicehall.tables SET snapshot = ltrim(snapshot, '!')")
        await first.start()
        await insist(again, message("join", table=bad))

    async def test_a_lease_from_before_the_databases_clock_was_set_back_still_ends(self):
        first, second = await self.nodes(2)
        ada = await first.player()
        table = await ada.create("chuck")
        await first.kill()
        await self.postgres.sql(
            "UPDATE dicehall.leases SET expires = now() + interval '1 day'"
            " WHERE epoch = (SELECT owner FROM dicehall.tables)"
        )
        await insist(await second.player(token=ada.token), message("join", table=table))
