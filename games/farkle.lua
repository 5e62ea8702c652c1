---@type Game
local game = {
  order = 5,
  summary = "Six dice and a growing pot. Keep what scores, then bank it or push your luck.",
  rules = {
    "After each throw, keep at least one die that scores. Then bank the pot, or throw the rest.",
    "A 1 is 100 and a 5 is 50. Three of a face are 100 times the face, but three 1s are 1,000.",
    "Each further die of that face doubles it. 1 to 6, or three pairs, are 1,500.",
    "A throw in which nothing scores loses the pot. Keep all six, and you may throw all six again.",
    "Once someone reaches the target, the others have one more turn. The highest score wins.",
  },
  picture = {
    dice = { 1, 1, 1, 5, 5, 5 }, color = "#8a2b1c",
    path = "M52 2Q58 26 74 40Q90 56 82 76Q73 97 50 97Q26 97 18 76Q12 56 32 36Q33 50 41 54Q35 24 52 2Z",
  },
  seats = { min = 2, max = 8 },
  dice = 6,
  rated = true,
  options = { target = { title = "Points to reach", minimum = 500, maximum = 20000, default = 5000 } },
  actions = {
    { action = "roll", description = "Throw the rest, and risk the pot.", arguments = { keep = "Places" } },
    { action = "bank", description = "Take the pot and end your turn.", arguments = { keep = "Places" } },
  },
  state = { dice = "DiceOrNull", kept = "Counts", pot = "Count", scores = "Counts" },
  view = { aside = "state.kept" },
  events = {
    kept = "{seat} keeps {dice} for {points}.",
    farkled = {
      { when = { points = 0 }, text = "{seat} throws nothing that scores.", banner = "Farkle!", loss = true },
      { text = "{seat} loses the pot of {points}.", banner = "Farkle!", loss = true },
    },
    banked = { text = "{seat} banks {points}, and has {score}.", banner = "+{points}" },
    last_round = { text = "{seat} has {score}. One more turn to beat it!", banner = "Last round!" },
  },
  statistics = { { statistic = "turns", labels = { "banked", "lost" } } },
}

---@param dice integer[]
---@return integer points
---@return boolean all Whether every one of the dice scores.
local function worth(dice)
  local points, all, singles, doubles = 0, true, 0, 0
  for face, count in ipairs(kit.counts(dice)) do
    if count >= 3 then
      points = points + ((face == 1 and 1000 or 100 * face) << (count - 3))
    elseif face == 1 or face == 5 then
      points = points + count * (face == 1 and 100 or 50)
    elseif count > 0 then
      all = false
    end
    if count == 1 then singles = singles + 1 end
    if count == 2 then doubles = doubles + 1 end
  end
  if singles == 6 or doubles == 3 then return 1500, true end
  return points, all
end

---@param state table
---@param turn Turn
---@param how "banked" | "lost"
local function end_turn(state, turn, how)
  state.dice, state.kept, state.pot = nil, {}, 0
  turn.count("turns", how)
  turn.pass()
end

function game.setup(seats)
  return { kept = {}, pot = 0, scores = kit.list(seats, 0) }
end

function game.moves(state)
  if not state.dice then return { "roll" } end
  local moves = {}
  for _, keep in ipairs(kit.subsets(#state.dice)) do
    local points, all = worth(kit.pick(state.dice, keep))
    if all and points > 0 then
      moves[#moves + 1] = { action = "roll", keep = keep, points = points }
      moves[#moves + 1] = { action = "bank", keep = keep, points = state.pot + points }
    end
  end
  return moves
end

function game.play(state, move, turn)
  if #move.keep > 0 then
    local dice = kit.pick(state.dice, move.keep)
    local points = worth(dice)
    for _, die in ipairs(dice) do table.insert(state.kept, die) end
    state.pot = state.pot + points
    turn.tell("kept", { dice = dice, points = points })
  end
  if move.action == "bank" then
    local lead, score = math.max(table.unpack(state.scores)), state.scores[turn.seat] + state.pot
    state.scores[turn.seat] = score
    turn.tell("banked", { points = state.pot, score = score })
    if lead < turn.options.target and score >= turn.options.target then
      turn.tell("last_round", { score = score })
    end
    return end_turn(state, turn, "banked")
  end
  if #state.kept == 6 then state.kept = {} end
  state.dice = turn.roll(6 - #state.kept)
  if worth(state.dice) == 0 then
    turn.tell("farkled", { points = state.pot })
    end_turn(state, turn, "lost")
  end
end

-- The turn comes back first to whoever reached the target first.
function game.result(state, options)
  if state.scores[state.turn] >= options.target then return { scores = state.scores } end
end

-- The house. For each number of dice: how often they score, and about what that is then worth.
local SAFE = { 0.33, 0.56, 0.72, 0.84, 0.92, 0.98 }
local GAIN = { 450, 180, 140, 200, 320, 520 }

game.strategies = {
  {
    strategy = "steady",
    description = "Throws on while that promises more than the pot, and chases a leader at the end.",
    choose = function(state, moves, options)
      local own, lead = state.scores[state.turn], math.max(table.unpack(state.scores))
      return kit.best(moves, function(move)
        if move.action == "roll" then
          local left = (#state.dice - #move.keep - 1) % 6 + 1
          return SAFE[left] * (state.pot + move.points + GAIN[left])
        end
        if lead < options.target then return move.points end
        return own + move.points > lead and math.huge or 0
      end)
    end,
  },
}

return game
