-- Makes a description, as docs/games.md has it, from a script's short forms and its defaults.

local pairs = ...

local ARGUMENTS = {
  Places = { type = "array", format = "places", uniqueItems = true, items = { type = "integer", minimum = 0 } },
  Face = { type = "integer", format = "face", minimum = 1 },
  Row = { type = "string", format = "row" },
  Seat = { type = "integer", format = "seat", minimum = 0 },
  Integer = { type = "integer" },
  Text = { type = "string" },
  Boolean = { type = "boolean" },
}

---@param holds any
---@param path string
---@param problem string
local function check(holds, path, problem)
  return holds or error("`" .. path .. "` " .. problem, 0)
end

--- A copy without the functions, which are no part of a description.
---@param object table?
---@param path string
local function data(object, path)
  check(object == nil or type(object) == "table", path, "must be a table")
  local copy = {}
  for key, value in pairs(object or {}) do
    if type(value) ~= "function" then copy[key] = value end
  end
  return copy
end

---@param name any
local function is_name(name)
  return type(name) == "string" and #name <= 32 and string.find(name, "^%a[%w_]*$")
end

--- "little_straight" becomes "Little straight".
---@param name string
---@param path string
local function title_of(name, path)
  check(is_name(name), path, 'needs a name of up to 32 letters, digits and _, such as "full_house"')
  return (string.gsub(string.upper(string.sub(name, 1, 1)) .. string.sub(name, 2), "_", " "))
end

--- A list whose entries may be just their names. Each gets a title, or its name in words as `field`.
---@param list (string | table)[]?
---@param path string
---@param key string
---@param field? string
local function entries(list, path, key, field)
  local all, seen = {}, {}
  for at, given in pairs(data(list, path)) do
    check(at == #all + 1, path, "must be a list, such as { { " .. key .. " = \"" .. at .. "\" } }")
    check(at <= 100, path, "has over 100 entries")
    local entry = type(given) == "table" and data(given, path) or { [key] = given }
    local title = title_of(entry[key], path .. "[" .. at .. "]." .. key)
    check(not seen[entry[key]], path, "has " .. entry[key] .. " twice")
    entry[field or "title"] = entry[field or "title"] or title
    all[at], seen[entry[key]] = entry, true
  end
  return all
end

--- From a name such as "Seat", a list of one type such as { "Seat" }, or a table of fields.
---@param kind string | table
---@param path string
local function schema_of(kind, path)
  if type(kind) == "string" then return { ["$ref"] = "#/components/schemas/" .. kind } end
  local fields = data(kind, path)
  if fields[1] then return { type = "array", items = schema_of(fields[1], path) } end
  local schema = { type = "object", additionalProperties = schema_of(fields["*"] or "Any", path) }
  fields["*"] = nil
  for name, field in pairs(fields) do fields[name] = schema_of(field, path .. "." .. name) end
  schema.properties = next(fields) and fields
  return schema
end

---@param given table?
---@param path string
local function fields_of(given, path)
  local fields = data(given, path)
  for name, kind in pairs(fields) do
    fields[name] = type(kind) == "string" and kind or schema_of(kind, path .. "." .. name)
  end
  fields["*"] = fields["*"] or "Any"
  return fields
end

---@param given table?
local function options_of(given)
  local properties, usual = data(given, "options"), {}
  for name, schema in pairs(properties) do
    local path = "options." .. name
    local option, title = data(schema, path), title_of(name, path)
    option.title = option.title or title
    option.type = check(({ number = "integer", boolean = "boolean", string = "string" })[type(option.default)],
      path, "needs a `default`: a number, a string, or true or false")
    check(option.type == "boolean" or option.enum or (option.minimum and option.maximum), path,
      "needs a `minimum` and a `maximum`, or an `enum`")
    properties[name], usual[name] = option, option.default
  end
  return next(usual) and { type = "object", additionalProperties = false, properties = properties }, usual
end

---@param given table?
---@return table[] actions
---@return table<string, boolean> formats Those of their arguments.
local function actions_of(given)
  local actions, formats = entries(given or { "roll" }, "actions", "action"), {}
  for _, action in ipairs(actions) do
    local arguments, count = data(action.arguments, action.action .. ".arguments"), 0
    for name, kind in pairs(arguments) do
      local path = action.action .. ".arguments." .. name
      count = check(count < 10, path, "is one too many; an action has up to 10") and count + 1
      local schema = data(check(ARGUMENTS[kind], path,
        'must be "Places", "Face", "Row", "Seat", "Integer", "Text" or "Boolean"'), path)
      check(name ~= "points", path, "has the name of what a move is worth; choose another")
      schema.title, schema.maxItems = title_of(name, path), schema.items and 100
      arguments[name], formats[schema.format or ""] = schema, true
    end
    action.arguments = next(arguments) and arguments
  end
  return actions, formats
end

--- An event's fields are the blanks in its sentences, and perhaps those that choose among them.
---@param given table?
local function events_of(given)
  local events = {}
  for name, told in pairs(data(given, "events")) do
    local path, fields = "events." .. name, { seat = "Seat" }
    title_of(name, path)
    local sentences = data(type(told) == "table" and told[1] and told or { told }, path)
    for at, sentence in ipairs(sentences) do
      sentences[at] = type(sentence) == "string" and { text = sentence } or data(sentence, path)
      check(type(sentences[at].text) == "string", path, "needs a `text`")
      for blank in string.gmatch(sentences[at].text .. tostring(sentences[at].banner), "{(.-)}") do
        local field, is_seat = string.gsub(blank, ":seat$", "")
        check(is_name(field) and field ~= "type", path, "cannot have a field called `" .. field .. "`")
        fields[field] = is_seat > 0 and "Seat" or fields[field] or "Any"
      end
    end
    for _, sentence in ipairs(sentences) do
      for field in pairs(data(sentence.when, path)) do
        check(is_name(field) and field ~= "type", path, "has a `when` that names no field")
        fields[field .. "?"] = not fields[field] and "Any" or nil
      end
    end
    check(sentences[#sentences].when == nil, path, "needs a last sentence without `when`")
    events[#events + 1] = { type = name, fields = fields, sentences = sentences }
  end
  return events
end

--- The faces that are rolled are counted unasked, if they are few.
---@param given table?
---@param sides integer[]
local function statistics_of(given, sides)
  local all = data(given, "statistics")
  if #sides == 1 and sides[1] <= 20 then
    table.insert(all, 1, { statistic = "rolled", title = "Faces rolled", labels = {} })
    for face = 1, sides[1] do all[1].labels[face] = tostring(face) end
  end
  all = entries(all, "statistics", "statistic")
  for _, statistic in ipairs(all) do
    local path, seen = statistic.statistic .. ".labels", {}
    check(type(statistic.labels) == "table" and statistic.labels[1] and #statistic.labels <= 100, path,
      "must be a list of 1 to 100")
    for _, label in ipairs(statistic.labels) do
      check(string.find(tostring(label), "^[%w_]+$") and not seen[label], path, "must be names, each once")
      seen[label] = true
    end
  end
  return all
end

--- Whatever it does not say follows from the usual names, and from the state at the start.
---@param game table
---@param state table
---@param options table
---@param formats table<string, boolean>
local function view_of(game, state, options, formats)
  local view, facts, seats = data(game.view, "view"), {}, {}
  view.rows = view.rows and entries(view.rows, "view.rows", "row")
  check(view.rows or not formats.row, "view.rows", "is needed, since an action takes a Row")
  view.sheets = view.sheets or (view.rows and "state.sheets")
  view.dice = view.dice or ((formats.places or game.state.dice or state.dice) and "state.dice")
  view.scores = view.scores or (state.scores and "state.scores")
  view.target = view.target or (view.scores and options.target and "options.target")
  view.pot = view.pot or (view.target and state.pot and "state.pot")
  for name, value in pairs(state) do
    local path, is_seat = "state." .. name, string.find(tostring(game.state[name]), "^Seat")
    if is_name(name) and not is_seat and path ~= view.dice and path ~= view.aside then
      local label = title_of(name, path)
      if type(value) ~= "table" then
        facts[path] = label
      elseif #value == game.seats.default and type(value[1]) ~= "table" then
        seats[path .. ".#"] = path == view.scores and "Score" or label
      end
    end
  end
  view.facts, view.seats = view.facts or facts, view.seats or seats
  if not next(view.facts) then view.facts = nil end
  if not next(view.seats) then view.seats = nil end
  return view
end

---@param script table
---@param name string
return function(script, name)
  for _, needed in ipairs({ "setup", "play", "result" }) do
    check(type(script[needed]) == "function", "game." .. needed, "must be a function")
  end
  for field, value in pairs(script) do
    check(type(value) ~= "function" or ({ setup = 1, moves = 1, play = 1, result = 1 })[field], "game." .. field,
      "is none of setup, moves, play and result; a function of your own is `local`")
  end
  local game = data(script, "game")
  for _, field in ipairs({ "game", "drop_in", "version", "joined", "preview", "schemas" }) do
    check(game[field] == nil, field, "is not for a script")
  end
  game.game, game.title, game.simultaneous = name, game.title or title_of(name, "the file"), nil
  game.summary, game.rules, game.rated = game.summary or "", game.rules or {}, game.rated or false
  game.seats = data(game.seats, "seats")
  game.seats.min, game.seats.max = game.seats.min or math.min(2, game.seats.max or 2), game.seats.max or 8
  game.seats.default = game.seats.default or math.max(game.seats.min, math.min(2, game.seats.max))
  if type(game.sides) == "number" then game.sides = game.sides ~= 6 and { game.sides } or nil end

  local usual, formats
  game.options, usual = options_of(game.options)
  game.actions, formats = actions_of(game.actions)
  game.events = events_of(game.events)
  game.state = fields_of(game.state, "state")
  game.state.turn = "Seat"
  game.strategies = entries(game.strategies, "strategies", "strategy", "description")
  for at, strategy in ipairs(game.strategies) do
    check(not strategy.solved, "solved", "is not for a script")
    local given = script.strategies[at]
    check(type(given) == "table" and type(given.choose) == "function", "strategies[" .. at .. "].choose",
      "must be a function")
  end
  game.statistics = statistics_of(game.statistics, data(game.sides or { 6 }, "sides"))
  local state = script.setup(game.seats.default, usual)
  check(type(state) == "table", "game.setup", "must return the state, as a table")
  game.view = view_of(game, state, usual, formats)
  return game
end
