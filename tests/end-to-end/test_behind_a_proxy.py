"""Whose address a connection has, and which address others are given."""

from harness import EndToEnd


class BehindAProxy(EndToEnd):
    async def can_sign_up(self, server, forwarded_for):
        client = await server.connect(headers={"X-Forwarded-For": forwarded_for})
        return (await client.ask("hello", name="Ada"))["type"] == "welcome"

    async def test_a_trusted_proxy_says_whose_limit_it_is(self):
        server = await self.serve("--signups-per-ip", 1, "--trusted-proxy", "127.0.0.0/8,10.0.0.1")
        for forwarded_for, is_new in (
            ("192.0.2.1", True),
            ("192.0.2.2", True),
            ("198.51.100.9, 192.0.2.1", False),
            ("192.0.2.2, 10.0.0.1", False),
            ("2001:db8:0:1::1", True),
            ("2001:db8:0:1::2", False),
            ("2001:db8:0:2::1", True),
        ):
            self.assertEqual(await self.can_sign_up(server, forwarded_for), is_new, forwarded_for)

    async def test_anyone_else_is_not_believed(self):
        server = await self.serve("--signups-per-ip", 1, "--trusted-proxy", "10.0.0.0/8")
        self.assertTrue(await self.can_sign_up(server, "192.0.2.1"))
        self.assertFalse(await self.can_sign_up(server, "192.0.2.2"))

    async def test_connections_are_counted_by_client_and_not_by_proxy(self):
        server = await self.serve("--connections-per-ip", 1, "--trusted-proxy", "127.0.0.1")
        self.assertTrue(await self.can_sign_up(server, "192.0.2.1"))
        for client, expected in (("192.0.2.1", 429), ("192.0.2.2", 200)):
            status, _ = await server.http("/", headers={"X-Forwarded-For": client})
            self.assertEqual(status, expected)

    async def test_invitations_give_the_public_address_whose_pages_may_connect(self):
        server = await self.serve("--public-url", "https://dice.example.org/")
        await server.connect(origin="https://dice.example.org")
        opened = await self.ends(await self.terminal(server.url, "Ada", "play", "slop"))
        self.assertIn("https://dice.example.org/#/table/", opened.out)
        self.assertIn("dicehall --server https://dice.example.org join", opened.out)
