"""News about a player reaches every node, though NATS is down."""

from services import Resuming, WithCluster, insist
from wire import message


class WithoutNats(WithCluster):
    async def test_a_deletion_a_ban_a_sign_out_and_a_new_name(self):
        first, second = await self.nodes(2)
        ada, bob, cy = [await second.player(name) for name in ("Ada", "Bob", "Cy")]
        table = await ada.create("chuck")
        await ada.do("chat", table=table, text="Secret words")
        await cy.do("watch", table=table)
        code = (await cy.do("link"))["code"]
        phone = await first.connect()
        await phone.do("hello", code=code)
        await self.nats.stop()
        await second.answers("/readyz", 503)

        await first.admin("delete", ada.welcome["player"])
        self.assertNotIn("Ada", "".join(await first.log(table)))
        self.assertEqual(await ada.close_code(), 1008)
        self.assertEqual((await cy.do("watch", table=table, since=0))["chat"], [])

        await first.admin("ban", bob.welcome["player"])
        self.assertEqual(await bob.close_code(), 1008)
        await insist(phone, message("rename", name="Cyrus"))
        self.assertEqual((await cy.until(lambda m: m["type"] == "renamed"))["name"], "Cyrus")
        await insist(phone, message("sign_out_others"))
        self.assertEqual(await cy.close_code(), 1008)

    async def test_a_table_that_changes_hands_during_a_deletion_does_not_keep_the_name(self):
        first, second = await self.nodes(2)
        ada, bob = await first.player("Ada"), await first.player("Bob")
        table = await ada.create("pig")
        await bob.do("join", table=table)
        await bob.do("leave", table=table)
        # The deletion's first step.
        await self.postgres.sql("UPDATE dicehall.players SET token_hash = id WHERE name = 'Bob'")
        await first.stop()
        joined = await insist(await second.player("Cy"), message("watch", table=table))
        self.assertEqual([leaver["name"] for leaver in joined["leavers"]], ["Deleted player"])

    async def test_a_line_of_chat_that_was_missed_comes_once_it_is_back(self):
        first, second = await self.nodes(2, "--lease-seconds", 3)
        ada = await first.player("Ada")
        table = await ada.create("chuck")
        bob = await Resuming.seated(second, "Bob", table)
        await ada.do("chat", table=table, text="gg")
        await bob.until(lambda heard: heard["type"] == "chat")
        await self.nats.stop()
        await insist(ada, message("chat", table=table, text="gg"))
        await self.nats.start()
        self.assertEqual(await bob.close_code(), 1012)
        joined = await bob.insist(message("join", table=table, since=bob.have))
        self.assertEqual([line["number"] for line in joined["chat"]], [1, 2])
