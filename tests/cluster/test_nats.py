"""A NATS that hangs, refuses or cannot be trusted."""

import asyncio
import contextlib
import json
import signal
import ssl
from urllib.parse import quote

from harness import eventually
from services import Nats, Tap, WithCluster, certify, everything, insist
from wire import message

PASSWORD = "hunter2"
MESSAGE = 0  # A kind of broadcast.


def account(password=PASSWORD, permissions=""):
    user = f"user: dicehall, password: {password}, permissions: {{{permissions}}}"
    return f"authorization {{ users: [{{{user}}}] }}"


def tls(certificate, key):
    return f'tls {{ cert_file: "{certificate}", key_file: "{key}" }}'


class WithNats(WithCluster):
    def url(self, scheme="nats", service=None):
        return (service or self.nats).url.replace("nats://", f"{scheme}://dicehall:{PASSWORD}@")

    async def node_at(self, url, *flags):
        shared = ("--database", self.postgres.url, "--lease-seconds", self.lease_seconds)
        return await self.serve(*shared, "--nats", url, *flags)

    async def assert_relayed(self, owner, other):
        for node in (owner, other):
            await node.answers("/readyz", 200)
        table = await (await owner.player("Ada")).create("chuck")
        await insist(await other.player("Bob"), message("join", table=table))

    async def assert_reports(self, node, to_anybody, in_the_log):
        async def is_reported():
            status, body = await node.http("/readyz")
            return status == 503 and to_anybody in body and in_the_log in node.program.err

        await eventually(is_reported, f"{to_anybody} from /readyz, and {in_the_log} in the log")
        self.assertNotIn(PASSWORD, node.program.err)


class Hanging(WithNats):
    async def test_play_goes_on_while_a_call_to_nats_is_under_way(self):
        async def unanswered_when_deaf(reader):
            async for chunk in everything(reader):
                if not is_deaf:
                    yield chunk
                elif chunk.startswith(b"CONNECT"):
                    await logins.put(reader)

        is_deaf, logins = False, asyncio.Queue()
        tap = await Tap(self, self.nats, unanswered_when_deaf).start()
        node = await self.node(nats=tap)
        ada = await node.player()
        table = await ada.create("chuck")
        is_deaf = True
        tap.cut()

        async def is_served_during_a_login():
            login = await logins.get()
            self.assertEqual((await node.http("/readyz"))[0], 503)
            await ada.act(table, "clear")
            return not login.at_eof()

        await eventually(is_served_during_a_login, "an answer before the node gives up its login")
        is_deaf = False
        await node.answers("/readyz", 200)

    async def test_a_frozen_nats_is_noticed_and_does_not_keep_a_node_from_stopping(self):
        first, second, third = await self.nodes(3)
        self.nats.program.signal(signal.SIGSTOP)
        await self.assert_reports(first, "cannot reach NATS", "NATS at 127.0.0.1")
        await third.stop()
        self.nats.program.signal(signal.SIGCONT)
        await self.assert_relayed(first, second)

    async def test_a_tls_handshake_or_login_that_is_never_answered_is_given_up(self):
        async def hanging(context):
            async def greet_and_hang(reader, writer):
                info = {"proto": 1, "max_payload": 1 << 20, "tls_required": True}
                writer.write(f"INFO {json.dumps(info)}\r\n".encode())
                with contextlib.suppress(OSError):
                    if context:
                        await writer.start_tls(context)
                    await reader.read()
                writer.close()

            mute = await asyncio.start_server(greet_and_hang, "127.0.0.1", 0)
            self.addCleanup(mute.close)
            flags = ("--listen", "127.0.0.1:0", "--database", self.postgres.url)
            flags += ("--nats", f"tls://127.0.0.1:{mute.sockets[0].getsockname()[1]}")
            refused = await self.command(*flags, "--nats-ca", ours[0], status=1)
            self.assertIn("does not answer", refused.err)

        ours, answering = await certify(self, "ours"), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        answering.load_cert_chain(*ours)
        await asyncio.gather(hanging(None), hanging(answering))

    async def test_a_node_moves_to_a_server_that_it_was_only_told_of(self):
        def clustered(port, other):
            routes = f'routes: ["nats://127.0.0.1:{other}"]'
            return f"{account()}\ncluster {{ name: c, listen: 127.0.0.1:{port}, {routes} }}"

        ports = self.reserve_port(), self.reserve_port()
        await self.nats.restart(clustered(*ports))
        spare = await Nats(self).start(clustered(*reversed(ports)))

        async def is_told_of():
            reader, writer = await asyncio.open_connection("127.0.0.1", self.nats.port)
            greeting = await reader.readline()
            writer.close()
            return f":{spare.port}".encode() in greeting

        await eventually(is_told_of, "the servers to meet")
        first, second = await self.node_at(self.url()), await self.node_at(self.url(service=spare))
        await self.nats.stop()
        await self.assert_relayed(first, second)


class Refusing(WithNats):
    async def test_each_refusal_is_reported_and_outlasted(self):
        await self.nats.restart(account())
        first, second = await self.node_at(self.url()), await self.node_at(self.url())

        await self.nats.restart(account(password="another"))
        await self.assert_reports(first, "login is refused", "Authorization Violation")
        await eventually(
            lambda: self.nats.program.err.count("authentication error") > 6, "more logins"
        )
        for settings, *report in (
            (account(permissions='subscribe: "other.>"'), "permissions", "for Subscription"),
            (account(permissions='publish: "other.>"'), "permissions", "for Publish"),
            (account() + "\nmax_payload: 4096", "max_payload", "max_payload is 4096"),
        ):
            await self.nats.restart(settings)
            await self.assert_reports(first, *report)

        late = await self.node_at(self.url())
        await self.assert_reports(late, "max_payload", "max_payload is 4096")
        await self.nats.restart(
            account(permissions='publish: "dicehall.>", subscribe: "dicehall.>"')
        )
        await self.assert_relayed(first, second)
        await self.assert_relayed(late, first)


class Logins(WithNats):
    async def test_a_login_is_percent_decoded(self):
        odd = 'p@ss/w:"r\\d, 100%ü'
        for settings, login in (
            (f"user: 'a@b', password: '{odd}'", f"a%40b:{quote(odd, safe='')}"),
            (f"token: '{odd}'", quote(odd, safe="")),
            ("user: ada, password: '100%sure@'", "ada:100%sure@"),
        ):
            await self.nats.restart(f"authorization {{ {settings} }}")
            node = await self.node_at(self.nats.url.replace("://", f"://{login}@"))
            await node.answers("/readyz", 200)
            await node.stop()


class Garbling(WithNats):
    async def test_a_broadcast_that_cannot_be_read_is_ignored(self):
        ada = await (await self.node()).player()
        name = await self.postgres.sql("SELECT name FROM dicehall.hall")
        _, writer = await asyncio.open_connection("127.0.0.1", self.nats.port)
        self.addCleanup(writer.close)
        sound = {"kind": MESSAGE, "player": ada.welcome["player"], "text": '{"type":"x"}'}
        for text in ("", "{}", json.dumps(sound)):
            writer.write(f"PUB dicehall.3.{name}.broadcasts {len(text)}\r\n{text}\r\n".encode())
        await ada.until(lambda heard: heard["type"] == "x")


class Tls(WithNats):
    async def test_no_password_goes_to_a_server_that_is_not_verified(self):
        async def overheard(reader):
            async for chunk in everything(reader):
                heard.extend(chunk)
                yield chunk

        heard = bytearray()
        tap = await Tap(self, self.nats, overheard).start()
        ours, theirs = await certify(self, "ours"), await certify(self, "theirs")
        misnamed = await certify(self, "misnamed", "DNS:nats.example.org")
        flags = ("--listen", "127.0.0.1:0", "--database", self.postgres.url)
        for settings, scheme, trust, cause in (
            ("", "tls", (), "(?i)secure connection"),
            ("", "nats", ("--nats-ca", ours[0]), "(?i)secure connection"),
            (tls(*ours), "tls", (), "self.signed"),
            (tls(*theirs), "tls", ("--nats-ca", ours[0]), "self.signed"),
            (tls(*misnamed), "tls", ("--nats-ca", misnamed[0]), "mismatch"),
            (tls(*ours), "tls", ("--nats-ca", "missing.pem"), "--nats-ca"),
        ):
            await self.nats.restart(f"{account()}\n{settings}")
            refused = await self.command(*flags, "--nats", self.url(scheme, tap), *trust, status=1)
            self.assertRegex(refused.err, cause)
            self.assertNotIn(PASSWORD, refused.err + heard.decode("latin-1"))

    async def test_a_host_is_asked_for_by_name_but_an_address_is_not(self):
        async def greet(reader, writer):
            info = {"proto": 1, "max_payload": 1 << 20, "tls_required": True}
            writer.write(f"INFO {json.dumps(info)}\r\n".encode())
            with contextlib.suppress(OSError):
                await writer.start_tls(context)
            writer.close()

        ours, names = await certify(self, "ours", "DNS:localhost,IP:127.0.0.1"), []
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(*ours)
        context.sni_callback = lambda _socket, name, _context: names.append(name)
        front = await asyncio.start_server(greet, "127.0.0.1", 0)
        self.addCleanup(front.close)
        flags = ("--listen", "127.0.0.1:0", "--database", self.postgres.url, "--nats-ca", ours[0])
        for host in ("localhost", "127.0.0.1"):
            url = f"tls://{host}:{front.sockets[0].getsockname()[1]}"
            await self.command(*flags, "--nats", url, status=1)
        self.assertEqual(names, ["localhost", None])

    async def test_nodes_talk_over_tls_never_fall_back_and_stop_cleanly(self):
        ours = await certify(self, "ours")
        await self.nats.restart(f"{account()}\n{tls(*ours)}")
        nodes = [await self.node_at(self.url("tls"), "--nats-ca", ours[0]) for _ in range(2)]
        await self.assert_relayed(*nodes)
        await self.nats.restart(account())
        await self.assert_reports(nodes[0], "TLS has failed", "NATS at 127.0.0.1")
        await self.nats.restart(f"{account()}\n{tls(*ours)}")
        await self.assert_relayed(*nodes)
        for _ in range(5):
            await nodes[0].stop()
            await nodes[0].start()
