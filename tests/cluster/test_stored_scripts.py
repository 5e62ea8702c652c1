"""A script on PostgreSQL and in a cluster."""

from game_folder import TWENTY, folder_with
from services import WithCluster, insist
from wire import check_proofs, message


class Scripts(WithCluster):
    lease_seconds = 3

    async def test_a_node_without_the_file_takes_a_table_over(self):
        owner = await self.node("--games", folder_with(self, twenty=TWENTY))
        other = await self.node()
        ada = await owner.player()
        table = await ada.create("twenty", bots=["random"])
        await ada.act(table, "roll")
        await owner.kill()

        ada = await other.player(token=ada.token)
        joined = await insist(ada, message("join", table=table))
        self.assertEqual(joined["description"]["title"], "Twenty")
        self.assertEqual((await ada.play(table))["seq"], 6)
        log = await other.log(table)
        self.assertEqual(check_proofs(log), 6)
        await self.command("replay", "-", typed="\n".join(log))
        self.assertEqual((await ada.do("history", all=True))["games"][0]["game"], "twenty")

    async def test_a_table_keeps_its_script_through_a_migration(self):
        server = await self.serve("--games", folder_with(self, twenty=TWENTY))
        ada = await server.player()
        table = await ada.create("twenty", bots=["random"])
        await server.stop()
        await self.command("--data", "data", "--database", self.postgres.url, "migrate")
        ada = await (await self.serve("--database", self.postgres.url)).player(token=ada.token)
        await ada.do("join", table=table)
        self.assertEqual((await ada.play(table))["outcome"]["reason"], "finished")
