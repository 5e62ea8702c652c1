-- Finds what a script keeps outside the state.

---@param game table
---@param globals table
---@return table<string, string> variables The content of each that the script's functions share.
local function survey(game, globals)
  local variables, seen = {}, {}
  local function content(value)
    local kind, parts = type(value), { tostring(value) }
    if (kind ~= "table" and kind ~= "function") or seen[value] then return parts[1] end
    seen[value] = true
    if kind == "table" then
      for key, item in next, value do parts[#parts + 1] = tostring(key) .. "=" .. content(item) end
    elseif debug.getinfo(value, "S").source ~= "=dicehall" then
      for at = 1, debug.getinfo(value, "u").nups do
        local name, shared = debug.getupvalue(value, at)
        local own = name ~= "_ENV" and content(shared)
        if own then variables[name] = (variables[name] or "") .. own end
      end
    end
    return table.concat(parts, ",")
  end
  seen[game] = true
  for name, value in next, game do variables["game." .. tostring(name)] = content(value) end
  for name, value in next, globals do variables[tostring(name)] = content(value) end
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
