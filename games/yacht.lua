local BOXES = {
  "ones", "twos", "threes", "fours", "fives", "sixes",
  "full_house", "four_of_a_kind", "little_straight", "big_straight", "choice", "yacht",
}

---@type Game
local game = {
  order = 4,
  summary = "Five dice, three throws and twelve boxes to fill. Where will you put this one?",
  rules = {
    "Throw up to three times, holding any dice you like. Then fill an empty box, with 0 if the dice do not fit.",
    "Ones to Sixes add up the dice of that face, and Four of a kind those four. Choice adds up all five.",
    "So does Full house: three of one face and two of another.",
    "Little straight (1 to 5) and Big straight (2 to 6) are 30. Yacht, five of a face, is 50.",
    "When every box is full, the highest total wins.",
  },
  picture = {
    dice = { 6, 6, 6, 6, 6 }, color = "#17537e", path = "M48 4V68H14ZM54 16Q84 40 84 68H54ZM6 75H94L78 94H22Z",
  },
  seats = { min = 1, max = 8 },
  dice = 5,
  rated = true,
  actions = {
    { action = "roll", description = "Throw the dice that are not held.", arguments = { hold = "Places" } },
    { action = "score", description = "Fill a box and end your turn.", arguments = { box = "Row" } },
  },
  state = { dice = "DiceOrNull", throws = "Count", totals = "Counts", sheets = { { ["*"] = "Count" } } },
  view = { facts = { ["state.throws"] = "Throws left" }, scores = "state.totals", rows = BOXES },
  events = {
    scored = {
      { when = { points = 0 }, text = "{seat} gives up {box}.", banner = "0", loss = true },
      { when = { points = 50 }, text = "{seat} scores 50 for a {box}!", banner = "Yacht!" },
      { text = "{seat} scores {points} in {box}.", banner = "+{points}" },
    },
  },
}

---@param dice integer[]
---@return table<string, integer> points In each box.
local function worth(dice)
  local counts, sum, most, faces, points = kit.counts(dice), kit.sum(dice), 1, 0, {}
  for face, count in ipairs(counts) do
    points[BOXES[face]] = face * count
    if count > 0 then faces = faces + 1 end
    if count > counts[most] then most = face end
  end
  points.full_house = (faces == 2 and counts[most] == 3) and sum or 0
  points.four_of_a_kind = counts[most] >= 4 and 4 * most or 0
  points.little_straight = (faces == 5 and counts[6] == 0) and 30 or 0
  points.big_straight = (faces == 5 and counts[1] == 0) and 30 or 0
  points.choice, points.yacht = sum, faces == 1 and 50 or 0
  return points
end

function game.setup(seats)
  return { throws = 3, totals = kit.list(seats, 0), sheets = kit.list(seats, {}) }
end

function game.moves(state)
  if not state.dice then return { "roll" } end
  local moves, points = {}, worth(state.dice)
  for _, hold in ipairs(state.throws > 0 and kit.subsets(5) or {}) do
    if #hold < 5 then moves[#moves + 1] = { action = "roll", hold = hold } end
  end
  for _, box in ipairs(BOXES) do
    if not state.sheets[state.turn][box] then
      moves[#moves + 1] = { action = "score", box = box, points = points[box] }
    end
  end
  return moves
end

function game.play(state, move, turn)
  if move.action == "roll" then
    state.dice = kit.refill(state.dice, move.hold, turn.roll(5 - #move.hold))
    state.throws = state.throws - 1
    return
  end
  state.sheets[turn.seat][move.box] = move.points
  state.totals[turn.seat] = state.totals[turn.seat] + move.points
  state.dice, state.throws = nil, 3
  turn.tell("scored", { box = move.box, points = move.points })
  turn.pass()
end

function game.result(state)
  for _, box in ipairs(BOXES) do
    if not state.sheets[#state.sheets][box] then return nil end
  end
  return { scores = state.totals }
end

-- The house. It measures a box by what it would bring in if it were left for later.
local LATER = {
  ones = 1.5, twos = 4, threes = 7, fours = 10, fives = 13, sixes = 16,
  full_house = 11, four_of_a_kind = 10, little_straight = 7, big_straight = 7, choice = 21, yacht = 6,
}

--- What holding some dice promises, beyond what is lost by filling the box that they aim at.
---@param held integer[]
---@param throws integer Those that are left.
---@param sheet table<string, integer>
local function promise(held, throws, sheet)
  local counts, free, hit = kit.counts(held), 5 - #held, 1 - (5 / 6) ^ throws
  local faces, face, best = 0, held[1] or 6, -math.huge
  for _, count in ipairs(counts) do faces = faces + math.min(count, 1) end
  local function aim(box, points)
    if not sheet[box] then best = math.max(best, points - LATER[box]) end
  end
  local run = 30 * ({ 1 / 6, 1 / 18, 1 / 36, 1 / 54, 1 / 65 })[free] * (throws == 2 and 1 + 0.85 * free or 1)
  local yacht = sheet.yacht and 0 or 40 * hit ^ free
  if faces <= 1 then
    aim(BOXES[face], face * (#held + free * hit) + yacht + #held / 2)
    aim("four_of_a_kind", 4 * face * (hit ^ free + free * hit ^ (free - 1) * (1 - hit)) + yacht + 2)
    aim("yacht", yacht + 3)
  end
  if faces == #held and counts[6] == 0 then aim("little_straight", run + 4) end
  if faces == #held and counts[1] == 0 then aim("big_straight", run + 4) end
  if faces == 2 and free == 1 and counts[face] == 2 then
    aim("full_house", kit.sum(held) * 1.25 * (1 - (2 / 3) ^ throws) + 4)
  end
  aim("choice", kit.sum(held) + free * (throws == 2 and 4.25 or 3.5) - 2)
  return best
end

game.strategies = {
  {
    strategy = "skipper",
    description = "Holds for the box with the best prospects.",
    choose = function(state, moves)
      return kit.best(moves, function(move)
        if move.box then return move.points - LATER[move.box] end
        return promise(kit.pick(state.dice, move.hold), state.throws, state.sheets[state.turn])
      end)
    end,
  },
}

return game
