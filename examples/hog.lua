---@type Game
local game = {
  summary = "Roll as often as you dare, but a 1 loses the pot.",
  options = { target = { title = "Points to win", minimum = 10, maximum = 1000, default = 100 } },
  actions = {
    { action = "roll", description = "Add to the pot, unless it is a 1." },
    { action = "hold", description = "Bank the pot and end your turn." },
  },
  events = {
    banked = { text = "{seat} banks {points}.", banner = "+{points}" },
    bust = { text = "{seat} loses the pot.", banner = "Bust!", loss = true },
  },
}

function game.setup(seats)
  return { scores = kit.list(seats, 0), pot = 0 }
end

function game.moves(state)
  return state.pot == 0 and { "roll" } or { "roll", "hold" }
end

function game.play(state, move, turn)
  if move.action == "roll" then
    local die = turn.roll()
    state.pot = state.pot + die
    if die > 1 then return end
    turn.tell("bust")
  else
    state.scores[turn.seat] = state.scores[turn.seat] + state.pot
    turn.tell("banked", { points = state.pot })
  end
  state.pot = 0
  turn.pass()
end

function game.result(state, options)
  if math.max(table.unpack(state.scores)) >= options.target then return { scores = state.scores } end
end
return game
