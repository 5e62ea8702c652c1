-- Finds what a script keeps outside the state.

---@param game table
---@param globals table
---@return table<string, string> variables The content of each that the script's functions share.
local function survey(game, globals)
  local variables, seen = {}, {}
  local function note(name, value)
    local kind, parts = type(value), variables[name] or {}
    variables[name], parts[#parts + 1] = parts, tostring(value)
    if (kind ~= "table" and kind ~= "function") or seen[value] then return end
    seen[value] = true
    if kind == "table" then
      for key, item in next, value do
        parts[#parts + 1] = tostring(key)
        note(name, item)
      end
    elseif debug.getinfo(value, "S").source ~= "=dicehall" then
      for at = 1, debug.getinfo(value, "u").nups do
        local own_name, shared = debug.getupvalue(value, at)
        if own_name ~= "_ENV" then note(own_name, shared) end
      end
    end
  end
  seen[game] = true
  for name, value in next, game do note("game." .. tostring(name), value) end
  for name, value in next, globals do note(tostring(name), value) end
  for name, parts in next, variables do variables[name] = table.concat(parts, ",") end
  return variables
end

---@param game table
---@param globals table
---@return fun(): string? changed Names a variable that has changed since.
return function(game, globals)
  local before = survey(game, globals)
  return function()
    for name, content in next, survey(game, globals) do
      if before[name] ~= content then return name end
    end
  end
end
