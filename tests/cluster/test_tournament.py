"""A tournament in a cluster."""

from crowd import WithCrowd
from services import WithCluster


class Tournament(WithCrowd, WithCluster):
    lease_seconds = 3

    async def test_sixty_bots_finish_a_round_robin_while_its_node_is_killed(self):
        owner, *others = await self.nodes(3)
        await self.open_tournament(owner, [node.url for node in (owner, *others)], 60)
        await self.progress(others[0], 0.3)
        await owner.kill()
        await self.progress(others[0], 0.6)
        await self.assert_every_game_counts_once(others[1])
