"""One player on several devices. The cluster's tests run these with each device on its own node."""

import asyncio

from harness import EndToEnd, eventually
from wire import ONE_ROLL_GAME


def of_type(kind):
    return lambda heard: heard["type"] == kind


class Devices(EndToEnd):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.server = await self.serve()
        self.desktop = await self.server.player("Ada")

    async def linked(self):
        phone, code = await self.server.connect(), (await self.desktop.do("link"))["code"]
        phone.token = (await phone.do("hello", code=code))["token"]
        return phone

    async def test_one_of_many_devices_gets_a_link_code(self):
        code = (await self.desktop.do("link"))["code"]
        devices = [await self.server.connect() for _ in range(6)]
        answers = await asyncio.gather(*(device.ask("hello", code=code) for device in devices))
        outcomes = sorted(answer.get("code", answer["type"]) for answer in answers)
        self.assertEqual(outcomes, ["bad_code"] * 5 + ["welcome"])

    async def test_a_phone_follows_the_desktops_game_and_takes_a_turn(self):
        phone = await self.linked()
        await phone.do("mine")
        table = await self.desktop.create("chuck")
        self.assertEqual((await phone.until(of_type("new_table")))["table"], table)
        await phone.do("watch", table=table, passive=True)
        await self.desktop.drop()
        self.assertEqual((await phone.until(of_type("presence")))["away"], [0])
        self.assertEqual((await phone.do("join", table=table))["away"], [])
        self.assertIn("proof", await phone.act(table, "roll"))

    async def test_a_new_name_is_used_wherever_the_player_was_and_goes(self):
        phone, bob = await self.linked(), await self.server.player("Bob")
        before = await bob.create("chuck")
        await phone.do("watch", table=before)
        await self.desktop.do("rename", name="Countess")
        await phone.until(of_type("renamed"))

        async def chats_as_countess():
            return (await phone.do("chat", table=before, text="Hello"))["name"] == "Countess"

        await eventually(chats_as_countess, "the table's node to hear of the name")
        joined = await phone.do("join", table=await self.desktop.create("chuck"))
        self.assertEqual(joined["seats"][0]["name"], "Countess")

    async def test_a_device_that_is_signed_out_is_closed_and_stays_out(self):
        phone = await self.linked()
        await phone.do("sign_out_others")
        self.assertEqual(await self.desktop.close_code(), 1008)
        refusal = await (await self.server.connect()).ask("hello", token=self.desktop.token)
        self.assert_refused(refusal, "bad_token")
        await self.server.player(token=phone.token)

    async def test_an_offer_of_a_rematch_is_found_from_any_device(self):
        bob = await self.server.player("Bob")
        table = await self.desktop.create("slop", options=ONE_ROLL_GAME)
        await bob.do("join", table=table)
        await self.desktop.act(table, "roll")
        offer = (await bob.do("rematch", table=table))["table"]
        phone = await self.linked()
        self.assertEqual((await phone.do("mine"))["invitations"], [offer])
        self.assertEqual((await phone.do("watch", table=table))["rematch"], offer)
        self.assertEqual((await phone.do("rematch", table=table))["status"], "playing")
