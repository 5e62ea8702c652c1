-- A game for Dicehall: throw three dice, hold some, throw the rest once more, and take the points.
-- Change anything. The file's name is the game's, and the manual is docs/adding-a-game.md.

---@type Game
local game = {
  summary = "Three dice and a second chance. A pair counts double.",
  rules = {
    "Throw three dice. You may hold some, and throw the others once more.",
    "Then take their total: double for a pair, and triple for three alike.",
    "The first to reach the target wins.",
  },
  seats = { min = 2, max = 8 },
  dice = 3,
  -- Whoever opens a table can set these. `target`, with `state.scores`, also gives progress bars.
  options = { target = { title = "Points to win", minimum = 20, maximum = 500, default = 100 } },
  -- A button each. An argument of the type "Places" is chosen by tapping the dice in `state.dice`.
  actions = {
    { action = "roll", description = "Throw the dice that are not held.", arguments = { hold = "Places" } },
    { action = "take", description = "Take the points and end your turn." },
  },
  -- What `turn.tell` can say. A banner is told large.
  events = { took = { text = "{seat} takes {points}.", banner = "+{points}" } },
}

---@param dice integer[]
local function worth(dice)
  return kit.sum(dice) * math.max(table.unpack(kit.counts(dice)))
end

-- The state at the start. All that changes must be in it. `state.turn` is added, and begins at 1.
function game.setup(seats)
  return { scores = kit.list(seats, 0), throws_left = 2 }
end

-- Every move that the seat whose turn it is may make. `play` never gets another.
function game.moves(state)
  if not state.dice then return { "roll" } end
  local moves = { { action = "take", points = worth(state.dice) } }
  for _, hold in ipairs(kit.subsets(3)) do
    if state.throws_left > 0 and #hold < 3 then table.insert(moves, { action = "roll", hold = hold }) end
  end
  return moves
end

-- Changes the state. Dice fall only in the action "roll".
function game.play(state, move, turn)
  if move.action == "roll" then
    state.dice = kit.refill(state.dice, move.hold, turn.roll(3 - #move.hold))
    state.throws_left = state.throws_left - 1
  else
    state.scores[turn.seat] = state.scores[turn.seat] + move.points
    state.dice, state.throws_left = nil, 2
    turn.tell("took", { points = move.points })
    turn.pass()
  end
end

-- Nothing while the game goes on. The highest score wins.
function game.result(state, options)
  if math.max(table.unpack(state.scores)) >= options.target then return { scores = state.scores } end
end

return game
