"""Whose address a connection has, and which address others are given."""

from harness import EndToEnd
from wire import ONE_ROLL_GAME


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

    async def test_the_public_path_may_be_left_on_all_but_the_operators_routes(self):
        server = await self.serve("--public-url", "https://example.org/games/dice/")
        await server.connect(origin="https://example.org")
        for path, status in (
            ("/games/dice", 200),
            ("/games/dice/", 200),
            ("/games/dice/v1/leaderboard?game=slop", 200),
            ("/v1/games", 200),
            ("/games/dicev1/games", 404),
            ("/games/dice/metrics", 404),
        ):
            self.assertEqual((await server.http(path))[0], status, path)

    async def test_a_public_path_that_browsers_would_not_keep_is_refused(self):
        for path, cause in (("/a//b", "has //"), ("/a/..", "has /../"), ("/a?b", "is not an")):
            refused = await self.command("--public-url", "https://example.org" + path, status=2)
            self.assertIn(cause, refused.err)

    async def test_a_password_in_the_environment_does_not_follow_a_link_elsewhere(self):
        server = await self.serve("--password", "sesame")
        link = f"http://127.0.0.1:{server.port}/#/table/0000-0000"
        for flags, cause in (((), "--password"), (("--server", server.url), "no table")):
            env = {"DICEHALL_PASSWORD": "sesame"}
            ada = await self.spawn("dicehall", "--name", "Ada", *flags, "watch", link, env=env)
            self.assertIn(cause, (await ada.finish()).err)

    async def test_the_terminal_follows_every_kind_of_link_under_a_path(self):
        port = self.reserve_port()
        hall = f"http://127.0.0.1:{port}/dice/"
        server = await self.serve("--public-url", hall, port=port)
        ada = await server.player()
        table = await ada.create("slop", options=ONE_ROLL_GAME)
        cup = (await ada.do("create_tournament", game="slop", name="Cup"))["table"]

        async def follow(name, *arguments):
            elsewhere = f"127.0.0.1:{self.reserve_port()}"
            return await self.terminal(elsewhere, name, *arguments)

        bob = await follow("Bob", "join", f"{hall}#/table/{table}")
        await ada.until(lambda heard: heard.get("status") == "playing")
        await ada.play(table)
        await self.ends(bob)
        code = (await ada.do("link"))["code"]
        for command, route, shown in (
            ("watch", f"replay/{table}", "one roll matches its proof"),
            ("stats", f"replay/{table}", "Bob"),
            ("sign-in", f"link/{code}", "You are Ada"),
        ):
            client = await self.ends(await follow(command, command, f"{hall}#/{route}"))
            self.assertIn(shown, client.out)
        guest = await follow("Cy", "tournament", f"{hall}#/tournament/{cup}")
        await guest.prints("Cup")
