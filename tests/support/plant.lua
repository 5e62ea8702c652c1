-- Its move takes both dice and a row.
local game = {
  seats = { min = 1 },
  actions = { { action = "plant", arguments = { pick = "Places", row = "Row" } } },
  view = { rows = { "sum", "product" } },
}
function game.setup(seats) return { dice = { 2, 3, 6 }, sheets = kit.list(seats, {}) } end
function game.moves(state)
  local moves = {}
  for _, pick in ipairs({ { 1, 2 }, { 1, 3 }, { 2, 3 } }) do
    local one, other = table.unpack(kit.pick(state.dice, pick))
    moves[#moves + 1] = { action = "plant", pick = pick, row = "sum", points = one + other }
    moves[#moves + 1] = { action = "plant", pick = pick, row = "product", points = one * other }
  end
  return moves
end
function game.play(state, move) state.sheets[1][move.row] = move.points end
function game.result(state) return next(state.sheets[1]) and { winners = { 1 } } end
return game
