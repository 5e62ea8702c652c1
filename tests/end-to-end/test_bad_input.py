"""Bad input gets a clear error or close code, while a game on another connection goes on."""

import contextlib
import json

from harness import EndToEnd
from raw_socket import TEXT, UPGRADE, RawSocket


class BadInput(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve("--allow-origin", "https://friend.example")
        self.bystander = await self.server.player("Ada")
        self.table = await self.bystander.create("chuck")
        self.sender = await self.server.player("Bob")

    async def asyncTearDown(self):
        await self.assert_the_game_goes_on()

    async def assert_the_game_goes_on(self):
        seq = self.bystander.views[self.table]["seq"]
        self.assertEqual((await self.bystander.act(self.table, "roll"))["seq"], seq + 1)

    async def refusal_of(self, text, code):
        await self.sender.socket.send(text)
        refusal = await self.sender.receive()
        self.assert_refused(refusal, code)
        await self.assert_the_game_goes_on()
        await self.sender.do("list")
        return refusal["message"]

    async def assert_bad_json(self, *texts):
        for text in texts:
            with self.subTest(text[:50]):
                await self.refusal_of(text, "bad_json")

    async def assert_field_is_named(self, request, field, value):
        with self.subTest(field=field, value=value):
            text = json.dumps(request | {field: value})
            self.assertIn(field, await self.refusal_of(text, "bad_request"))

    async def test_malformed_json_is_bad_json(self):
        await self.assert_bad_json(
            "", "{", "roll", '{"type":"list",}', '{"type":"list"} x', '{"type":"list"}\0', "NaN"
        )
        await self.assert_bad_json('{"type":"\\ud800"}', '{"type":"a\nb"}')

    async def test_a_repeated_key_is_bad_json(self):
        await self.assert_bad_json(
            '{"type":"list","type":"list"}',
            '{"type":"list","\\u0074ype":"list"}',
            '{"type":"create","game":"slop","options":{"dice":1,"dice":2}}',
        )

    async def test_deep_nesting_is_bad_json(self):
        await self.assert_bad_json("[" * 30_000 + "]" * 30_000, '{"a":' * 17 + "1" + "}" * 17)

    async def test_json_that_is_no_request_is_a_bad_request(self):
        for text in ("[]", "null", "7", '"list"', "{}", '{"type":"dance"}'):
            with self.subTest(text):
                await self.refusal_of(text, "bad_request")

    async def test_a_wrong_type_or_a_misspelt_field_is_named(self):
        create = {"type": "create", "game": "slop"}
        wrong = {"type": 1, "id": "7", "game": [], "seats": "2", "private": 1, "bots": "simple"}
        for field, value in (wrong | {"options": [], "practice": 5, "saets": 2}).items():
            await self.assert_field_is_named(create, field, value)
        await self.assert_field_is_named({"type": "join"}, "table", 5)

    async def test_a_number_out_of_range_is_named(self):
        for value in (-1, 2.5, 2**63, 2**64, 1e300):
            for field in ("seats", "turn_seconds"):
                await self.assert_field_is_named({"type": "create", "game": "slop"}, field, value)
            await self.assert_field_is_named({"type": "watch", "table": self.table}, "since", value)
            act = {"type": "act", "table": self.table, "action": "roll"}
            await self.assert_field_is_named(act, "step", value)

    async def test_a_name_must_be_short_plain_text_in_any_script(self):
        stranger = await self.server.connect()
        self.assert_refused(await stranger.ask("list"), "hello_first")
        for name in ("", " ", "x" * 33, "a\x1b[2J", "a\u202eb", "a\0b", "\u3164", "\u2800"):
            with self.subTest(name):
                self.assert_refused(await stranger.ask("hello", name=name), "bad_request")
        self.assertEqual((await stranger.do("hello", name="骰" * 32))["name"], "骰" * 32)

    async def test_bad_utf8_closes_with_1007(self):
        raw = RawSocket(self.server).upgrade()
        raw.send_frame(TEXT, b'{"type":"hello","name":"\xc3\x28"}')
        self.assertEqual((list(raw.texts()), raw.close_code), ([], 1007))

    async def test_a_message_one_byte_over_64_kib_closes_with_1009(self):
        await self.sender.socket.send('{"type":"list"}'.ljust(65536))
        self.assertEqual((await self.sender.receive())["type"], "tables")
        await self.sender.socket.send('{"type":"list"}'.ljust(65537))
        self.assertEqual(await self.sender.close_code(), 1009)

    async def test_a_binary_message_closes_with_1003(self):
        await self.sender.socket.send(b'{"type":"list"}')
        self.assertEqual(await self.sender.close_code(), 1003)

    async def test_garbage_http_gets_400(self):
        for garbage in (b"\x16\x03\x01\x00\xff junk\r\n\r\n", b"GET /\r\n\r\n", b"hello\r\n\r\n"):
            with self.subTest(garbage), contextlib.closing(RawSocket(self.server)) as raw:
                raw.socket.sendall(garbage)
                self.assertRegex(raw.input.readline(), rb"^HTTP/1\.[01] 400 ")

    async def test_a_wrong_path_or_method_gets_its_http_status(self):
        for method, path, status in (
            ("GET", "/nowhere", 404),
            ("GET", "/../data/dicehall.sqlite3", 404),
            ("GET", "/v1/tables/K7QM-2XWD/log", 404),
            ("GET", "/v1/ws", 426),
            ("POST", "/healthz", 405),
        ):
            with self.subTest(path):
                self.assertEqual((await self.server.http(path, method))[0], status)

    async def test_a_foreign_origin_gets_403_unless_it_is_allowed(self):
        for origin, status in (
            ("https://stranger.example", 403),
            ("https://friend.example.stranger.example", 403),
            ("null", 403),
            ("https://friend.example", 101),
            (f"http://127.0.0.1:{self.server.port}", 101),
        ):
            with self.subTest(origin):
                answer = await self.server.http("/v1/ws", headers=UPGRADE | {"Origin": origin})
                self.assertEqual(answer[0], status)
