local LOST_DIE = "{found} found, for {claim}. {seat} loses a die."

---@type Game
local game = {
  order = 6,
  title = "Liar's Dice",
  summary = "Everyone has a cup of hidden dice. Bid on what they all hold, or call the bluff.",
  rules = {
    "You see only your own dice. A bid says that all the cups together hold at least so many of a face.",
    "In turn, raise the count, or keep it and raise the face. Or challenge the last bid, which lifts the cups.",
    "If the bid was true the challenger loses a die, and otherwise the bidder does. The loser opens the next round.",
    "Where ones are wild, a 1 counts as any face and cannot be bid. The last player with dice wins.",
  },
  picture = { dice = { 1, 4, 4 }, color = "#4a2d6b", path = "M30 10H70L82 78H18ZM12 83H88V93H12Z" },
  seats = { min = 2, max = 6 },
  dice = 5,
  cups = true,
  rated = true,
  simultaneous = true,
  options = {
    dice = { title = "Dice each", minimum = 1, maximum = 5, default = 5 },
    wild = { title = "Ones are wild", default = true },
  },
  actions = {
    { action = "roll", description = "Shake for a new round." },
    { action = "bid", description = "Claim so many of a face.", arguments = { count = "Integer", face = "Face" } },
    { action = "challenge", description = "Call the last bid a lie." },
  },
  state = { counts = "Counts", ready = { "Boolean" }, bid = "Any", bidder = "SeatOrNull", shown = "Any" },
  view = {
    facts = { ["options.wild"] = "Ones wild" }, seats = { ["state.counts.#"] = "Dice" },
    bid = "state.shown", marked = "state.shown.faces",
  },
  events = {
    bid = "{seat} bids {claim}.",
    challenged = "{seat} challenges the bid of {claim}.",
    lost_die = {
      { when = { lied = true }, text = LOST_DIE, banner = "Liar!", loss = true },
      { text = LOST_DIE, banner = "True!" },
    },
    out = "{seat} is out.",
  },
  statistics = { { statistic = "challenges", labels = { "won", "lost" } } },
}

local NUMBERS = { "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve" }

---@param bid {count: integer, face: integer}
local function claim_of(bid)
  return (NUMBERS[bid.count] or bid.count .. " ×") .. " " .. bid.face .. (bid.count == 1 and "" or "s")
end

--- How many of the dice count as that face.
---@param dice integer[]
---@param face integer
---@param options Options
local function tally(dice, face, options)
  local counts = kit.counts(dice)
  return counts[face] + (options.wild and counts[1] or 0)
end

---@param state table
local function is_shaken(state)
  for seat, count in ipairs(state.counts) do
    if count > 0 and not state.ready[seat] then return false end
  end
  return true
end

--- That seat, or else the next after it that has dice.
---@param state table
---@param seat integer
local function with_dice(state, seat)
  seat = (seat - 1) % #state.counts + 1
  return state.counts[seat] > 0 and seat or with_dice(state, seat + 1)
end

---@param state table
---@param turn Turn
local function challenge(state, turn)
  turn.tell("challenged", { claim = claim_of(state.bid) })
  local found = 0
  for _, cup in ipairs(turn.lift()) do found = found + tally(cup, state.bid.face, turn.options) end
  local lied = found < state.bid.count
  local loser = lied and state.bidder or turn.seat
  state.counts[loser] = state.counts[loser] - 1
  turn.tell("lost_die", { seat = loser, claim = claim_of(state.bid), found = found, lied = lied })
  if state.counts[loser] == 0 then turn.tell("out", { seat = loser }) end
  turn.count("challenges", lied and "won" or "lost")
  state.bid, state.bidder, state.ready = nil, nil, kit.list(turn.seats, false)
  turn.pass(with_dice(state, loser))
end

function game.setup(seats, options)
  return { counts = kit.list(seats, options.dice), ready = kit.list(seats, false) }
end

function game.moves(state, options, seat)
  if not is_shaken(state) then return state.counts[seat] > 0 and not state.ready[seat] and { "roll" } or {} end
  if seat ~= state.turn then return {} end
  local moves, last = { state.bid and { action = "challenge" } }, state.bid or { count = 1, face = 0 }
  for count = last.count, kit.sum(state.counts) do
    for face = options.wild and 2 or 1, 6 do
      if count > last.count or face > last.face then
        moves[#moves + 1] = { action = "bid", count = count, face = face }
      end
    end
  end
  return moves
end

function game.play(state, move, turn)
  if move.action == "challenge" then return challenge(state, turn) end
  if move.action == "bid" then
    state.bid, state.bidder = { count = move.count, face = move.face }, turn.seat
    -- Unlike the bid, this stays while the lifted cups are on show.
    state.shown = { count = move.count, face = move.face, faces = { move.face, turn.options.wild and 1 or nil } }
    turn.tell("bid", { claim = claim_of(state.bid) })
    return turn.pass(with_dice(state, turn.seat + 1))
  end
  state.ready[turn.seat] = true
  if is_shaken(state) then
    state.shown = nil
    turn.shake(state.counts)
  end
end

function game.result(state)
  if state.counts[state.turn] == kit.sum(state.counts) then return { scores = state.counts } end
end

-- The house.

--- For each number from 1, the chance that at least so many of the unseen dice count.
---@param unseen integer
---@param each number The chance for one die.
local function chances(unseen, each)
  local at_least, exactly = {}, each ^ unseen
  for count = unseen, 1, -1 do
    at_least[count] = exactly + (at_least[count + 1] or 0)
    exactly = exactly * count / (unseen - count + 1) * (1 - each) / each
  end
  return at_least
end

--- About one time in six, it bids as if it had other dice. The order of its own is chance enough.
---@param cup integer[]
---@param state table
local function pretence(cup, state)
  local whim, other = kit.sum(state.counts) + (state.bid and state.bid.count * 7 + state.bid.face or 0), {}
  for at, face in ipairs(cup) do whim, other[at] = (whim * 31 + face * 17) % 1009, face % 6 + 1 end
  return whim % 6 == 0 and other or cup
end

game.strategies = {
  {
    strategy = "odds",
    description = "Counts the odds, bids as high as is fairly safe, and sometimes bluffs.",
    choose = function(state, moves, options, _, cup)
      local at_least = chances(kit.sum(state.counts) - #cup, options.wild and 1 / 3 or 1 / 6)
      local shown = pretence(cup, state)
      ---@type fun(bid: table, dice: integer[]): number
      local function truth(bid, dice)
        local lacking = bid.count - tally(dice, bid.face, options)
        return lacking <= 0 and 1 or at_least[lacking] or 0
      end
      return kit.best(moves, function(move)
        -- People mostly bid what they hold, so a bid is likelier than the odds alone say.
        if move.action == "challenge" then return 1 - truth(state.bid, cup) ^ 0.6 end
        return math.min(truth(move, shown), 0.75) + move.count / 1000 + tally(shown, move.face, options) / 100000
      end)
    end,
  },
}

return game
