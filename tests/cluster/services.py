"""Real PostgreSQL, NATS and HAProxy on loopback, and the nodes that use them."""

import asyncio
import glob
import os
import re
import shutil
import signal

import websockets
from harness import ROOT, SECRET, EndToEnd, accepts_connections, eventually
from wire import Client, message

# PostgreSQL will not run as root.
AS_POSTGRES = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}


def installed(name):
    folders = [os.environ["PATH"], "/usr/sbin", *glob.glob("/usr/lib/postgresql/*/bin")]
    found = shutil.which(name, path=os.pathsep.join(folders))
    assert found, f"{name} is not installed"
    return found


class Service:
    def __init__(self, test):
        self.test, self.port, self.program = test, test.reserve_port(), None

    async def launch(self, name, *arguments, **options):
        self.program = await self.test.spawn(installed(name), *arguments, **options)
        self.test.addAsyncCleanup(self.stop)

        async def is_up():
            assert self.program.status is None, str(self.program)
            return await self.is_ready()

        await eventually(is_up, name)
        return self

    async def is_ready(self):
        return accepts_connections(self.port)

    async def stop(self):
        if self.program.status is None:
            self.program.signal(self.stop_signal)
        await self.program.finish()

    stop_signal = signal.SIGKILL


class Postgres(Service):
    stop_signal = signal.SIGQUIT  # Like a crash: the next start has to recover.

    @property
    def data(self):
        return self.test.folder / f"postgres-{self.port}"

    async def start(self, *more_flags):
        self.url = f"postgres://dicehall@127.0.0.1:{self.port}/postgres?sslmode=disable"
        data = self.data
        if not data.exists():
            data.mkdir(mode=0o700)
            if AS_POSTGRES:
                self.test.folder.chmod(0o755)
                shutil.chown(data, **AS_POSTGRES)
            flags = ("-D", data, "-U", "dicehall", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
            await self.test.ends(await self.test.spawn(installed("initdb"), *flags, **AS_POSTGRES))
        flags = ("-D", data, "-h", "127.0.0.1", "-p", self.port, "-k", "", *more_flags)
        # No test cuts the power, and none should take as long as the machine's disk likes.
        return await self.launch("postgres", *flags, "-c", "fsync=off", **AS_POSTGRES)

    async def is_ready(self):
        return re.search("ready to accept (read-only )?connections", self.program.err)

    async def standby(self):
        """One that has all that is committed now, and gets nothing more."""
        standby = Postgres(self.test)
        flags = ("-d", self.url, "-D", standby.data, "--checkpoint=fast", "--no-sync")
        await self.test.ends(await self.test.spawn(installed("pg_basebackup"), *flags))
        (standby.data / "standby.signal").touch()
        if AS_POSTGRES:
            for path in (standby.data, *standby.data.rglob("*")):
                shutil.chown(path, **AS_POSTGRES)
        return await standby.start("-c", "wal_retrieve_retry_interval=50")

    async def sql(self, statement):
        psql = await self.test.spawn(installed("psql"), "-AtXc", statement, self.url)
        return (await self.test.ends(psql)).out.strip()


class PgBouncer(Service):
    async def start(self, postgres, mode, settings=""):
        self.url = postgres.url.replace(f":{postgres.port}", f":{self.port}")
        file = self.test.folder / f"pgbouncer-{self.port}.ini"
        file.write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={postgres.port} user=dicehall\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = {mode}\n{settings}\n"
        )
        file.chmod(0o644)
        return await self.launch("pgbouncer", file, **AS_POSTGRES)


class Nats(Service):
    async def start(self, settings=""):
        self.url = f"nats://127.0.0.1:{self.port}"
        file = self.test.folder / f"nats-{self.port}.conf"
        file.write_text(f"listen: 127.0.0.1:{self.port}\n{settings}\n")
        return await self.launch("nats-server", "-c", file)

    async def restart(self, settings=""):
        await self.stop()
        return await self.start(settings)


class Haproxy(Service):
    async def start(self, nodes):
        self.url = f"ws://127.0.0.1:{self.port}/v1/ws"
        env = {f"NODE{number}": node.listen for number, node in enumerate(nodes, 1)}
        env["BIND"] = f"127.0.0.1:{self.port}"
        return await self.launch("haproxy", "-db", "-f", ROOT / "docker/haproxy.cfg", env=env)


class Tap:
    """Stands before a service. `upstream(reader)` yields the bytes that are to reach it."""

    def __init__(self, test, service, upstream):
        self.test, self.service, self.upstream = test, service, upstream
        self.writers, self.is_open = [], True

    async def start(self):
        server = await asyncio.start_server(self.serve, "127.0.0.1", 0)
        self.test.addCleanup(server.close)
        self.test.addCleanup(self.cut)
        port = server.sockets[0].getsockname()[1]
        self.url = self.service.url.replace(f":{self.service.port}", f":{port}")
        return self

    def cut(self):
        for writer in self.writers:
            writer.transport.abort()

    async def serve(self, reader, writer):
        async def copy(chunks, to):
            try:
                async for chunk in chunks:
                    if to.is_closing():
                        break
                    to.write(chunk)
            except (ConnectionError, asyncio.IncompleteReadError):
                pass
            to.close()

        self.writers.append(writer)
        if not self.is_open:
            writer.close()
            return
        answers, onward = await asyncio.open_connection("127.0.0.1", self.service.port)
        await asyncio.gather(copy(self.upstream(reader), onward), copy(everything(answers), writer))


async def everything(reader):
    while chunk := await reader.read(65536):
        yield chunk


class WithPostgres(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.postgres = await Postgres(self).start()


class WithCluster(WithPostgres):
    # So long that no lease ends but by a test's doing, however slow the machine.
    lease_seconds = 1000

    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.nats = await Nats(self).start()

    async def node(self, *flags, nats=None):
        shared = ["--database", self.postgres.url, "--nats", (nats or self.nats).url]
        shared += ["--lease-seconds", self.lease_seconds, "--admin-secret", SECRET]
        return await EndToEnd.serve(self, *shared, *flags, port=self.reserve_port())

    async def nodes(self, count, *flags):
        return [await self.node(*flags) for _ in range(count)]


async def certify(test, name, subject="IP:127.0.0.1"):
    """Makes a key, and a certificate that is its own authority, and returns their paths."""
    certificate, key = test.folder / f"{name}.pem", test.folder / f"{name}.key"
    flags = ["req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
    flags += ["-subj", f"/CN={name}", "-addext", f"subjectAltName={subject}"]
    await test.ends(
        await test.spawn(installed("openssl"), *flags, "-out", certificate, "-keyout", key)
    )
    return certificate, key


async def insist(client: Client, request):
    """Sends it again for as long as the answer is `unavailable`."""

    async def is_served():
        answer = await client.exchange(request)
        return answer.get("code") != "unavailable" and answer

    answer = await eventually(is_served, f"an answer to {request}")
    assert answer["type"] != "error", f"{request} was refused: {answer}"
    return answer


class Resuming(Client):
    """A player at one table, who comes back to the same node after each 1012, and resumes."""

    @classmethod
    async def seated(cls, node, name, table):
        player = await cls.connect(node.url)
        node.test.addAsyncCleanup(player.drop)
        player.node, player.table, player.returns = node, table, 0
        player.token = (await insist(player, message("hello", name=name)))["token"]
        player.have = (await insist(player, message("join", table=table)))["seq"]
        player.on_message = player.check_for_a_gap
        return player

    def check_for_a_gap(self, heard):
        if heard["type"] == "update" and heard["table"] == self.table:
            assert heard["seq"] <= self.have + 1, f"{heard} follows {self.have}"
            self.have = max(self.have, heard["seq"])

    async def persist(self, attempt):
        is_sent_away = False
        while True:
            try:
                if is_sent_away:
                    self.socket = (await self.node.connect()).socket
                    await insist(self, message("hello", token=self.token))
                    await insist(self, message("join", table=self.table, since=self.have))
                return await attempt()
            except websockets.ConnectionClosed as closed:
                assert closed.rcvd and closed.rcvd.code == 1012, closed
                is_sent_away = True
                self.returns += 1

    async def insist(self, request):
        return await self.persist(lambda: insist(self, request))

    async def update(self, table, seq):
        return await self.persist(lambda: Client.update(self, table, seq))
