"""A folder of scripts, for the tests of a server that follows one."""

import json

from harness import eventually

# Three rolls of a d20 each, and the highest total wins.
TWENTY = """
local game = { title = "Twenty", sides = 20, rated = true, dice = 2 }
function game.setup(seats) return { scores = kit.list(seats, 0), left = 3 * seats } end
function game.play(state, move, turn)
  state.scores[turn.seat] = state.scores[turn.seat] + kit.sum(turn.roll(2))
  state.left = state.left - 1
  turn.pass()
end
function game.result(state) return state.left == 0 and { scores = state.scores } end
return game
"""
EDITED = TWENTY.replace("Twenty", "Twenty again").replace("3 * seats", "seats")


def folder_with(test, **scripts):
    folder = test.folder / "games"
    folder.mkdir()
    for name, source in scripts.items():
        (folder / f"{name}.lua").write_text(source)
    return folder


async def described(server):
    return {game["game"]: game for game in json.loads((await server.http("/v1/games"))[1])["games"]}


async def until_titled(server, name, title):
    """None waits for the game to go."""

    async def has_it():
        return (await described(server)).get(name, {}).get("title") == title

    await eventually(has_it, f"{name} to be {title}")
