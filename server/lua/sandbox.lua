-- What a script can reach. It gives the same on every run, and each function of Lua's that is here
-- returns in a time that the size of a script's values bounds. Those that are written in Lua count
-- toward the script's instructions.

local LONGEST = 1 << 16

--- It is stable. Lua's own looks at the clock.
---@param list any[]
---@param before? fun(one: any, other: any): boolean
local function sort(list, before)
  for last = 2, #list do
    local item, low, high = list[last], 1, last
    while low < high do
      local middle = (low + high) // 2
      if before and before(item, list[middle]) or not before and item < list[middle] then
        high = middle
      else
        low = middle + 1
      end
    end
    table.move(list, low, last - 1, low + 1)[low] = item
  end
end

--- Numbers first, and then texts.
---@param object table
local function sorted_keys(object)
  if type(object) ~= "table" then error("expected a table, but got " .. type(object), 0) end
  local keys = { number = {}, string = {} }
  for key in next, object do
    local alike = keys[type(key)] or error("only a table with numbers and strings for keys has an order", 0)
    alike[#alike + 1] = key
  end
  sort(keys.number)
  sort(keys.string)
  return table.move(keys.string, 1, #keys.string, #keys.number + 1, keys.number)
end

---@param object table
local function ordered_pairs(object)
  local keys, at = sorted_keys(object), 0
  return function()
    repeat
      at = at + 1
    until keys[at] == nil or object[keys[at]] ~= nil
    return keys[at], object[keys[at]]
  end
end

---@param object table
---@param after any
local function ordered_next(object, after)
  for _, key in ipairs(sorted_keys(object)) do
    if after == nil or (type(key) == type(after) and key > after) or type(key) > type(after) then
      return key, object[key]
    end
  end
end

--- Lua's own would tell an address.
---@param value any
local function text_of(value)
  local kind = type(value)
  return (kind == "table" or kind == "function") and kind or tostring(value)
end

---@param pattern string
local function format(pattern, ...)
  local directives = string.gsub(pattern, "%%%%", "")
  if string.find(directives, "%%[-%d]*p") then error("%p would differ from run to run", 0) end
  local values = table.pack(...)
  for at = 1, values.n do
    if type(values[at]) ~= "number" then values[at] = text_of(values[at]) end
  end
  return string.format(pattern, table.unpack(values, 1, values.n))
end

---@param text string
---@param count integer
---@param between? string
local function rep(text, count, between)
  if count > LONGEST then error("that is too many repeats", 0) end
  return string.rep(text, count, between)
end

--- A table with a few far keys can claim any length.
---@param shift function
local function bounded(shift)
  return function(list, ...)
    if type(list) == "table" and #list > LONGEST then error("the list is too long", 0) end
    return shift(list, ...)
  end
end

--- Lua's own would compare texts too, for any time.
---@param choose function
local function of_numbers(choose)
  return function(...)
    for _, value in ipairs({ ... }) do
      if type(value) ~= "number" then error("expected a number, but got " .. type(value), 0) end
    end
    return choose(...)
  end
end

--- Every script shares it, so none may change it.
---@param prefix string
---@param members table
local function library(prefix, members)
  setmetatable(members, {
    __index = function(_, key)
      local advice = key == "random" and "; chance comes from turn.roll" or ""
      error("a game has no `" .. prefix .. text_of(key) .. "`" .. advice, 0)
    end,
  })
  return setmetatable({}, {
    __index = members,
    __newindex = function(_, key) error("`" .. prefix .. text_of(key) .. "` cannot be set", 0) end,
  })
end

local own_math = { max = of_numbers(math.max), min = of_numbers(math.min) }
for name, member in pairs(math) do
  if name ~= "random" and name ~= "randomseed" then own_math[name] = own_math[name] or member end
end

-- Matching a pattern can take any time.
local own_string = library("string.", {
  byte = string.byte, char = string.char, format = format, len = string.len, lower = string.lower,
  rep = rep, reverse = string.reverse, sub = string.sub, upper = string.upper,
})
getmetatable("").__index = own_string

---@param given {kit: table, pcall: function, print: fun(line: string)}
---@return table globals
return function(given)
  return library("", {
    assert = assert, error = error, ipairs = ipairs, next = ordered_next, pairs = ordered_pairs,
    pcall = given.pcall, select = select, tonumber = tonumber, tostring = text_of, type = type,
    print = function(...) given.print(format(rep("%s", select("#", ...), " "), ...)) end,
    kit = library("kit.", given.kit),
    math = library("math.", own_math),
    string = own_string,
    table = library("table.", {
      concat = table.concat, insert = bounded(table.insert), pack = table.pack,
      remove = bounded(table.remove), sort = sort, unpack = table.unpack,
    }),
  })
end
