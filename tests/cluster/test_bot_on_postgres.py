"""`dicehall bot` on PostgreSQL."""

from bot_programs import WithBots
from services import WithPostgres


class BotOnPostgres(WithBots, WithPostgres):
    async def test_two_get_ratings_and_open_every_seal_while_the_server_is_killed(self):
        server = await self.serve("--database", self.postgres.url, port=self.reserve_port())
        await self.assert_rated_across_kills(server)
