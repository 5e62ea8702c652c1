"""Games over wss://, through a real nginx and a real Caddy."""

import ssl
import subprocess

from harness import ROOT, EndToEnd, eventually
from proxies import start_caddy, start_nginx
from wire import Client

PROXY_TIMEOUT = 4  # Seconds.

NGINX = """
    server {{
        listen 127.0.0.1:{port} ssl default_server;
        ssl_certificate {default}.pem; ssl_certificate_key {default}.key;
    }}
    server {{
        listen 127.0.0.1:{port} ssl; server_name localhost;
        ssl_certificate {named}.pem; ssl_certificate_key {named}.key;
        location / {{
            proxy_pass http://127.0.0.1:{upstream};
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
            proxy_set_header Host $http_host;
            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
            proxy_read_timeout {timeout}s;
        }}
    }}
"""

A_WHOLE_GAME = "roll\nkeep\n" * 1000


class ThroughAProxy(EndToEnd):
    def make_certificate(self, host):
        """Its own authority, as HOST.pem."""
        command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2"]
        command += ["-subj", f"/CN={host}", "-addext", f"subjectAltName=DNS:{host}"]
        command += ["-keyout", f"{host}.key", "-out", f"{host}.pem"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)

    async def nginx(self, server, named="localhost"):
        """A client that sends no server name gets a certificate for elsewhere.example."""
        for host in ("localhost", "elsewhere.example"):
            if not (self.folder / f"{host}.pem").exists():
                self.make_certificate(host)
        port = self.reserve_port()
        settings = {"default": "elsewhere.example", "named": named, "timeout": PROXY_TIMEOUT}
        await start_nginx(self, port, NGINX.format(port=port, upstream=server.port, **settings))
        return port

    async def play(self, url, ca_file):
        game = ("play", "slop", "--bots", "simple")
        return await self.terminal(url, "Ada", "--ca-file", ca_file, *game)

    async def test_a_game_outlasts_a_silence_longer_than_the_proxys_timeout(self):
        port = await self.nginx(await self.serve("--ping-seconds", 1))
        ada = await self.play(f"wss://localhost:{port}", "localhost.pem")
        await ada.prints("Type `help`")

        # The same silence, twice over, ends a connection to a server that does not ping.
        quiet_port = await self.nginx(await self.serve("--ping-seconds", 0, data="second"))
        trust = ssl.create_default_context(cafile=self.folder / "localhost.pem")
        for _ in range(2):
            quiet = await Client.connect(f"wss://localhost:{quiet_port}/v1/ws", ssl=trust)
            self.assertIsNone(await quiet.close_code())

        await self.ends(ada, typed=A_WHOLE_GAME)
        self.assertIn("wins", ada.out)
        self.assertNotIn("Reconnecting", ada.out)

    async def test_an_untrusted_certificate_is_refused(self):
        url = f"wss://localhost:{await self.nginx(await self.serve())}"
        for client in (
            await self.terminal(url, "Ada", "list"),
            await self.play(url, "elsewhere.example.pem"),
        ):
            await self.ends(client, status=1)
            self.assertIn("its certificate is refused: self-signed certificate", client.err)

    async def test_a_trusted_certificate_for_another_host_is_refused(self):
        port = await self.nginx(await self.serve(), named="elsewhere.example")
        for host, cause in (("localhost", "hostname"), ("127.0.0.1", "IP address")):
            client = await self.play(f"wss://{host}:{port}", "elsewhere.example.pem")
            await self.ends(client, status=1)
            self.assertIn(f"its certificate is refused: {cause} mismatch", client.err)

    async def test_a_ca_file_without_certificates_is_bad_usage(self):
        client = await self.ends(await self.play("wss://localhost:1", "missing.pem"), status=2)
        self.assertIn("--ca-file", client.err)

    async def test_a_game_is_played_through_the_shipped_caddyfile(self):
        server, port = await self.serve("--trusted-proxy", "127.0.0.1"), self.reserve_port()
        env = {"DOMAIN": "localhost", "UPSTREAM": f"127.0.0.1:{server.port}"}
        caddy = await start_caddy(self, port, f"import {ROOT / 'docker/Caddyfile'}", **env)
        url, authority = f"https://localhost:{port}", "caddy/pki/authorities/local/root.crt"

        async def has_its_certificate():
            assert caddy.status is None, str(caddy)
            probe = await self.terminal(url, "Bob", "--ca-file", authority, "list")
            return (await probe.finish()).status == 0

        await eventually(has_its_certificate, "Caddy's certificate")
        ada = await self.ends(await self.play(url, authority), typed=A_WHOLE_GAME)
        self.assertIn("wins", ada.out)
