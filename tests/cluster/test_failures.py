"""One failure at a time, and what the players see of it."""

import time

from harness import eventually
from services import Resuming, Tap, WithCluster, everything, insist
from wire import check_proofs, message


class Failures(WithCluster):
    async def sit_down(self, owner, other):
        """Ada's table is on her own node, and Bob's seat at it is relayed."""
        self.ada = await owner.connect()
        self.ada.token = (await insist(self.ada, message("hello", name="Ada")))["token"]
        self.table = (await insist(self.ada, message("create", game="chuck", key="k")))["table"]
        self.bob = await Resuming.seated(other, "Bob", self.table)

    def act(self, action, step, **fields):
        return message("act", table=self.table, action=action, step=step, **fields)

    async def assert_heard_the_log(self, client, node):
        await node.answers("/readyz", 200)
        log = await node.log(self.table)
        await client.update(self.table, len(log) - 1)
        heard = client.updates[self.table]
        self.assertEqual(list(heard.values()), log[min(heard) :])
        check_proofs(log)

    async def assert_sent_away_and_told_nothing(self, node, fresh):
        """Ada's node has lost its lease, and another has made the update `fresh`."""
        self.assertEqual(await self.ada.close_code(), 1012)
        self.assertNotIn("small", "".join(self.ada.updates[self.table].values()))
        await node.answers("/readyz", 200)
        ada = await node.connect()
        await insist(ada, message("hello", token=self.ada.token))
        await insist(ada, message("join", table=self.table, since=1))
        self.assertEqual(await ada.update(self.table, 2), fresh)
        await insist(ada, self.act("roll", 1))
        await self.assert_heard_the_log(ada, node)


class WithLongLeases(Failures):
    async def test_sigterm_hands_over_without_waiting_for_the_lease(self):
        first, second = await self.nodes(2)
        await self.sit_down(first, second)
        for step, (leaving, staying) in enumerate([(first, second), (second, first)] * 2):
            bob = await staying.player(token=self.bob.token)
            await insist(bob, message("join", table=self.table))
            await leaving.stop()
            self.assertEqual(await bob.close_code(), 1012)
            bob = await staying.player(token=self.bob.token)
            self.assertEqual((await insist(bob, self.act("clear", step)))["seq"], step + 2)
            await leaving.start()

    async def test_a_node_that_believes_in_a_revoked_lease_is_stopped_by_its_commit(self):
        first, second = await self.nodes(2)
        await self.sit_down(first, second)
        await self.ada.update(self.table, 1)
        await first.freeze()
        await self.ada.send(self.act("bet", 0, bet="small"))
        await self.postgres.sql(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity, dicehall.tables"
            " WHERE application_name = 'dicehall ' || owner;"
            "DELETE FROM dicehall.leases WHERE epoch = (SELECT owner FROM dicehall.tables);"
            "UPDATE dicehall.tables SET owner = NULL"
        )
        twin = await second.connect()
        await insist(twin, message("hello", token=self.ada.token))
        fresh = await insist(twin, self.act("bet", 0, bet="large"))
        first.thaw()
        await self.assert_sent_away_and_told_nothing(first, fresh)

    async def test_a_lost_request_ends_in_an_error_and_a_lost_update_comes_from_the_journal(self):
        def losing(word):
            async def publications(reader):
                while line := await reader.readline():
                    size = int(line.split()[-1]) + 2 if line.startswith(b"PUB") else 0
                    payload = await reader.readexactly(size)
                    if word in payload and word not in lost:
                        lost.append(word)
                    else:
                        yield line + payload

            return Tap(self, self.nats, publications).start()

        lost = []
        owner = await self.node(nats=await losing(b"bet_placed"))
        other = await self.node(nats=await losing(b"add_credits"))
        await self.sit_down(owner, other)

        update = await self.ada.exchange(self.act("bet", 0, bet="small"))
        self.assertEqual(await self.bob.update(self.table, update["seq"]), update)
        request = self.act("add_credits", 0, amount=5)
        self.assert_refused(await self.bob.exchange(request), "unavailable")
        await self.bob.insist(request)
        self.assertEqual(lost, [b"bet_placed", b"add_credits"])
        await self.assert_heard_the_log(self.bob, other)

    async def test_without_postgresql_requests_are_unavailable_until_it_is_back(self):
        first, second = await self.nodes(2)
        await self.sit_down(first, second)
        await self.postgres.stop()
        for client in (self.ada, self.bob):
            self.assert_refused(await client.exchange(self.act("clear", 0)), "unavailable")
            self.assert_refused(await client.ask("watch", table="0000-0000"), "unavailable")
        await second.answers("/readyz", 503)
        await self.postgres.start()
        for client in (self.ada, self.bob):
            await insist(client, self.act("roll", (await self.next_step(client))))
        await self.assert_heard_the_log(self.bob, second)

    async def next_step(self, client):
        joined = await insist(client, message("join", table=self.table, since=1))
        return next(turn["step"] for turn in joined["waiting"] if turn["seat"] == joined["seat"])

    async def test_a_player_whose_matchmaker_has_gone_is_asked_to_come_back(self):
        first, second = await self.nodes(2)
        await (await first.player("Ada")).do("unqueue")
        bob = await second.player("Bob")
        await bob.do("queue", game="slop")
        await first.stop()
        self.assertEqual(await bob.close_code(), 1012)
        await insist(await second.player(token=bob.token), message("queue", game="slop"))


class WithShortLeases(Failures):
    lease_seconds = 3

    async def test_a_killed_nodes_table_goes_on_and_a_retry_gets_its_old_answer(self):
        first, second = await self.nodes(2)
        await self.sit_down(first, second)
        bet = self.act("bet", 0, bet="small")
        original = await self.bob.insist(bet)
        await first.kill()
        await self.bob.insist(message("stats", table=self.table))
        self.assertEqual(await self.bob.insist(bet), original)
        await self.bob.insist(self.act("roll", 1))
        ada = await second.connect()
        await insist(ada, message("hello", token=self.ada.token))
        await insist(ada, self.act("roll", 0))
        await self.assert_heard_the_log(self.bob, second)

    async def test_a_killed_node_disturbs_nobody_who_has_no_table_there(self):
        first, second = await self.nodes(2)
        await self.sit_down(first, second)
        cy = await second.player("Cy")
        own = await cy.create("chuck")
        await insist(cy, message("join", table=self.table))
        await cy.do("leave", table=self.table)
        await first.kill()
        await self.bob.insist(self.act("roll", 0))
        self.assertGreater(self.bob.returns, 0)
        await cy.act(own, "roll")

    async def test_a_node_frozen_past_its_lease_neither_writes_nor_announces(self):
        first, second = await self.nodes(2)
        await self.sit_down(first, second)
        await self.ada.update(self.table, 1)
        await first.freeze()
        try:
            await self.ada.send(self.act("bet", 0, bet="small"))
            twin = await second.connect()
            await insist(twin, message("hello", token=self.ada.token))
            fresh = await insist(twin, self.act("bet", 0, bet="large"))
        finally:
            first.thaw()
        await self.assert_sent_away_and_told_nothing(first, fresh)

    async def test_a_node_cut_off_in_mid_commit_does_not_hold_up_the_takeover(self):
        async def stopping_short(reader):
            async for chunk in everything(reader):
                if b"bet_placed" in chunk:
                    yield chunk[: chunk.index(b"bet_placed")]
                    tap.is_open = False
                    async for _ in everything(reader):
                        pass
                    return
                yield chunk

        tap = await Tap(self, self.postgres, stopping_short).start()
        first, second = await self.node("--database", tap.url), await self.node()
        await self.sit_down(first, second)
        self.assert_refused(await self.ada.exchange(self.act("bet", 0, bet="small")), "unavailable")
        self.assertEqual((await self.bob.insist(self.act("roll", 0)))["seq"], 2)
        await first.kill()

    async def test_without_nats_only_relayed_tables_wait(self):
        first, second = await self.nodes(2)
        await self.sit_down(first, second)
        own = await self.bob.create("chuck")
        await self.nats.stop()
        await second.answers("/readyz", 503)
        self.assert_refused(await self.bob.exchange(self.act("clear", 0)), "unavailable")
        await insist(self.ada, self.act("roll", 0))
        # Nobody is to withdraw when NATS returns, however long it has been.
        later = time.monotonic() + self.lease_seconds + 1
        await eventually(lambda: time.monotonic() > later, "the outage to outlast a lease")
        # A balancer would not let Bob back in, so he keeps his connection until then.
        await self.bob.act(own, "roll")
        await self.nats.start()
        await self.bob.insist(self.act("clear", 0))
        await insist(self.ada, message("stats", table=self.table))
        await self.assert_heard_the_log(self.bob, second)

    async def test_without_nats_a_client_whom_its_own_hall_has_dropped_is_sent_away(self):
        node = await self.node()
        ada = await node.player("Ada")
        table = await ada.create("chuck")
        await self.nats.stop()
        await self.postgres.stop()
        later = time.monotonic() + self.lease_seconds + 1
        await eventually(lambda: time.monotonic() > later, "the outage to outlast a lease")
        await self.postgres.start()
        self.assertEqual(await ada.close_code(), 1012)
        again = await node.connect()
        await insist(again, message("hello", token=ada.token))
        await insist(again, message("act", table=table, action="roll", step=0))

    async def test_a_node_that_alone_has_lost_the_database_sends_its_clients_away(self):
        tap = await Tap(self, self.postgres, everything).start()
        first, second = await self.node("--database", tap.url), await self.node()
        await self.sit_down(first, second)
        tap.is_open = False
        tap.cut()
        self.assertEqual(await self.ada.close_code(), 1012)
        ada = await second.connect()
        await insist(ada, message("hello", token=self.ada.token))
        await insist(ada, self.act("roll", 0))
        await first.kill()

    async def test_a_node_that_alone_has_lost_nats_gives_up_its_tables_and_its_clients(self):
        tap = await Tap(self, self.nats, everything).start()
        first, second = await self.node(nats=tap), await self.node()
        await self.sit_down(first, second)
        tap.is_open = False
        tap.cut()
        self.assertEqual(await self.ada.close_code(), 1012)
        await self.bob.insist(self.act("roll", 0))
        tap.is_open = True
        await first.answers("/readyz", 200)
        ada = await first.connect()
        await insist(ada, message("hello", token=self.ada.token))
        await insist(ada, self.act("roll", 0))
        await self.assert_heard_the_log(self.bob, second)
