-- What most dice games need. dicehall.d.lua describes these for authors.

local kit = {}

---@param count integer
---@param value any
function kit.list(count, value)
  local list = {}
  for at = 1, count do list[at] = kit.copy(value) end
  return list
end

---@param value any
function kit.copy(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, item in next, value do copy[key] = kit.copy(item) end
  return copy
end

---@param numbers integer[]
function kit.sum(numbers)
  local sum = 0
  for at = 1, #numbers do sum = sum + numbers[at] end
  return sum
end

---@param dice integer[]
---@param sides? integer
function kit.counts(dice, sides)
  local counts = { 0, 0, 0, 0, 0, 0 }
  if sides then counts = kit.list(sides, 0) end
  for at = 1, #dice do
    local face = dice[at]
    counts[face] = (counts[face] or error("kit.counts needs the number of sides, to count a " .. face, 0)) + 1
  end
  return counts
end

---@param count integer
function kit.subsets(count)
  local all, unpack = { {} }, table.unpack
  for place = count, 1, -1 do
    local known = #all
    for at = 1, known do all[known + at] = { place, unpack(all[at]) } end
  end
  return all
end

---@param dice integer[]
---@param places integer[]
function kit.pick(dice, places)
  local picked = {}
  for at = 1, #places do picked[at] = dice[places[at]] end
  return picked
end

---@param dice integer[]
---@param held integer[]
---@param thrown integer[]
function kit.refill(dice, held, thrown)
  local all, used = {}, 0
  for _, place in ipairs(held) do all[place] = dice[place] end
  for place = 1, #held + #thrown do
    if not all[place] then used, all[place] = used + 1, thrown[used + 1] end
  end
  return all
end

---@param items any[]
---@param rate fun(item: any): number
function kit.best(items, rate)
  local best, most
  for _, item in ipairs(items) do
    local rating = rate(item)
    if not most or rating > most then best, most = item, rating end
  end
  return best
end

return kit
