"""A table that cannot be restored, in a cluster."""

import re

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

    async def test_any_node_lists_it_and_closes_it_and_then_it_expires(self):
        first, second = await self.nodes(2, "--keep-days", "0.00002")
        bad = await (await first.player()).create("chuck")
        await self.postgres.sql("UPDATE dicehall.tables SET snapshot = '!' || snapshot")
        await first.stop()

        async def counted(count):
            return (await second.metrics())["dicehall_tables_set_aside"] == count

        await eventually(lambda: counted(1), "a node to try it")
        await first.start()

        async def is_listed():
            return re.search(f"{bad} +damaged", (await first.admin("tables")).out)

        await eventually(is_listed, "it to be listed")
        await first.admin("close", bad)
        self.assertEqual((await second.admin("tables")).out, "")
        await eventually(lambda: counted(0), "the other node to stop counting it")
        await second.answers(f"/v1/tables/{bad}/log", 404)

    async def test_after_a_restore_it_costs_no_other_table_its_dice_twice(self):
        server = await self.serve("--database", self.postgres.url)
        ada = await server.player()
        tables = [await ada.create("chuck") for _ in range(2)]
        await server.stop()
        await self.command("--database", self.postgres.url, "rekey")
        for snapshot in ("'!' || snapshot", "ltrim(snapshot, '!')"):
            await self.postgres.sql(
                f"UPDATE dicehall.tables SET snapshot = {snapshot} WHERE number = 1"
            )
            await server.start()
            logs = ["".join(await server.log(table)) for table in tables]
            await server.stop()
        self.assertEqual([log.count('"rekeyed"') for log in logs], [1, 1])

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
