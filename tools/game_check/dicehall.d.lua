---@meta
-- Types for editors that use the Lua language server. The server does not load a NAME.d.lua.
-- docs/scripts.md says more. Seats, and the places of dice, count from 1.

---@alias TypeName "Seat"|"SeatOrNull"|"SeatList"|"Count"|"Counts"|"Integer"|"Text"|"Boolean"|"Dice"|"DiceOrNull"|"Any"
---@alias Type TypeName|table A name, a list of one type, or a table of fields in which "*" is any other.
---@alias State table<string, any> Plain data. `turn` is the seat whose turn it is.
---@alias Options table<string, any>

---@class Move
---@field action string
---@field points? integer What it is worth, for the players to see.
---@field [string] any The action's arguments.

---@alias MoveOrName Move|string

---@class Result
---@field scores? integer[] By seat. Without `winners`, the highest win.
---@field winners? integer[]

---@class Turn
---@field seat integer Who moves.
---@field seats integer How many there are.
---@field options Options
local turn = {}

--- Throws one die, or so many and gives their list. Only once, and only in the action "roll".
---@overload fun(): integer
---@param count integer
---@param sides? integer One of the game's `sides`; by default the first.
---@return integer[]
function turn.roll(count, sides) end

--- Hides so many dice under each seat's cup, in a game with `cups`. Only in the action "roll".
---@param counts integer[]
function turn.shake(counts) end

--- Shows everyone what is under the cups, and gives a list for each seat.
---@return integer[][]
function turn.lift() end

--- Tells one of the game's `events`. Its `seat` is the mover, unless it is given.
---@param event string
---@param fields? table<string, any>
function turn.tell(event, fields) end

--- Ends the turn, and gives it to the next seat or to this one.
---@param seat? integer
function turn.pass(seat) end

--- Adds to one of the mover's `statistics`.
---@param statistic string
---@param label string
---@param amount? integer
function turn.count(statistic, label, amount) end

---@class (exact) Option
---@field default integer|string|boolean
---@field title? string
---@field description? string
---@field minimum? integer
---@field maximum? integer
---@field enum? (integer|string)[]

---@class (exact) Action
---@field action string
---@field title? string
---@field description? string Shown on its button.
---@field arguments? table<string, "Places"|"Face"|"Row"|"Seat"|"Integer"|"Text"|"Boolean">

---@class (exact) Sentence
---@field text string With blanks such as {seat}, {points} and {victim:seat}.
---@field banner? string A word or two, to be told large.
---@field loss? boolean Whether that is bad news.
---@field when? table<string, any> The values that the event must have.

---@class (exact) Strategy
---@field strategy string
---@field description? string
---@field choose fun(state: State, moves: Move[], options: Options, seat: integer, cup: integer[]): MoveOrName

--- Each path says where a value is, as "state.pot" and "options.target" do.
---@class (exact) View
---@field facts? table<string, string> A label for each path.
---@field seats? table<string, string> The same for each seat, which is # in the path.
---@field dice? string
---@field aside? string
---@field bid? string
---@field marked? string
---@field scores? string
---@field target? string|integer
---@field pot? string
---@field sheets? string
---@field rows? (string|{row: string, title?: string, description?: string})[]

---@class Game
---@field setup? fun(seats: integer, options: Options): State Needed.
---@field moves? fun(state: State, options: Options, seat: integer): MoveOrName[]
---@field play? fun(state: State, move: Move, turn: Turn) Needed.
---@field result? fun(state: State, options: Options): Result? Needed.
---@field title? string
---@field summary? string
---@field rules? string[]
---@field order? integer
---@field picture? {dice?: integer[], color?: string, path?: string}
---@field seats? {min?: integer, max?: integer, default?: integer}
---@field dice? integer
---@field sides? integer|integer[]
---@field cups? boolean
---@field rated? boolean
---@field simultaneous? boolean
---@field options? table<string, Option>
---@field actions? (string|Action)[]
---@field events? table<string, string|Sentence|Sentence[]>
---@field state? table<string, Type>
---@field view? View
---@field strategies? Strategy[]
---@field statistics? {statistic: string, title?: string, labels: string[]}[]

---@class Kit
kit = {}

--- So many copies of a value.
---@generic T
---@param count integer
---@param value T
---@return T[]
function kit.list(count, value) end

--- A copy that shares nothing with the value.
---@generic T
---@param value T
---@return T
function kit.copy(value) end

---@param numbers integer[]
---@return integer
function kit.sum(numbers) end

--- For each face, how many dice show it.
---@param dice integer[]
---@param sides? integer By default 6.
---@return integer[]
function kit.counts(dice, sides) end

--- Every way to choose among so many dice, as lists of places, from none to all.
---@param count integer
---@return integer[][]
function kit.subsets(count) end

--- The faces in those places.
---@param dice integer[]
---@param places integer[]
---@return integer[]
function kit.pick(dice, places) end

--- The dice after a throw: those that are held keep their places, and the new ones fill the others.
---@param dice? integer[]
---@param held integer[]
---@param thrown integer[]
---@return integer[]
function kit.refill(dice, held, thrown) end

--- The first of the items that rate highest.
---@generic T
---@param items T[]
---@param rate fun(item: T): number
---@return T
function kit.best(items, rate) end
