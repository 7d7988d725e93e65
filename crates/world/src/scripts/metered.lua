-- Makes library functions pay for their work, since no instruction is counted while one of them runs.
--
-- Left as they are: those that take constant time, and those that pass once over one text, table or list of arguments
-- and are called too often to be slowed down, such as `string.sub` and `select`. Patterns are matched in Rust.

---@class Budget
---@field charge fun(steps: number) Raises an error if the budget is spent.
---@field is_spent fun(): boolean
---@field metatables table<table, any>
---@field bytes_per_step integer
---@field instructions_per_check integer

---@type Budget, fun(message: string), fun(callee: function): boolean
local budget, fail, is_native = ...

local error, getmetatable, pcall, rawequal, select = error, getmetatable, pcall, rawequal, select
local setmetatable, tonumber, type = setmetatable, tonumber, type
local find, match, rep, tointeger = string.find, string.match, string.rep, math.tointeger
local concat, insert, move, remove = table.concat, table.insert, table.move, table.remove
local sort, unpack = table.sort, table.unpack
local charge, BYTES_PER_STEP = budget.charge, budget.bytes_per_step

local ELEMENTS_PER_STEP = 8
--- Work of fewer steps is paid for by the instructions around it.
local FREE_STEPS = 8

--- Raises what a library function raised, at the script's line instead of this file's.
---@param name string
---@param cause any
local function raise(name, cause)
  if type(cause) == "string" and cause ~= "not enough memory" then
    local number, fault = match(cause, "^bad argument #(%d+) to '[^']*' (.*)")
    if number then fail("bad argument #" .. number .. " to '" .. name .. "' " .. fault) end
    local own = match(cause, "^metered:%d+: (.*)")
    if own or not find(cause, "^[^\n]-:%d+: ") then fail(own or cause) end
  end
  error(cause, 0)
end

--- Pays for the results of a protected call of a library function, and passes them on.
---@param name string
---@param ok boolean
---@param ... any
---@return any ...
local function finish(name, ok, ...)
  local first = ...
  if not ok then raise(name, first) end
  local steps = select("#", ...) / ELEMENTS_PER_STEP
  if type(first) == "string" and name ~= "remove" then steps = steps + #first / BYTES_PER_STEP end
  if steps > FREE_STEPS then charge(steps) end
  return ...
end

-- These read each text among their arguments once, and one huge text can be passed any number of times.
for library, names in next, {
  [math] = { "max", "min" },
  [string] = { "char", "format", "lower", "pack", "packsize", "reverse", "upper" },
  [utf8] = { "char" },
} do
  for _, name in ipairs(names) do
    local original = library[name]
    library[name] = function(...)
      local arguments = { ... }
      local bytes = 0
      for index = 1, select("#", ...) do
        if type(arguments[index]) == "string" then bytes = bytes + #arguments[index] end
      end
      if bytes > FREE_STEPS * BYTES_PER_STEP then charge(bytes / BYTES_PER_STEP) end
      return finish(name, pcall(original, ...))
    end
  end
end

---@param value any
---@return integer? integer What a library function would take the value for.
local function integer_of(value)
  local number = tonumber(value)
  return number and tointeger(number)
end

function string.rep(text, times, separator)
  -- Copies of nothing never run out of memory.
  if text == "" and (separator or "") == "" and integer_of(times) then times = 1 end
  return finish("rep", pcall(rep, text, times, separator))
end

--- What a table function may be given in place of `list`. Metamethods can claim any length and any elements, so a
--- list that has them is reached through functions in Lua, whose instructions are counted.
---@param list any
---@return any
local function counted(list)
  if getmetatable(list) == nil then return list end
  if type(list) ~= "table" then fail("a table function needs a table, not a " .. type(list)) end
  return setmetatable({}, {
    __len = function() return #list end,
    __index = function(_, key) return list[key] end,
    __newindex = function(_, key, value) list[key] = value end,
  })
end

--- Pays beforehand for going through a range. Even a table without metamethods can have a huge length, by its holes.
---@param first any
---@param last any
local function charge_range(first, last)
  local from, to = integer_of(first), integer_of(last)
  -- In floating point, since the difference of two integers can wrap around.
  if from and to and to > from then charge((to + 0.0 - from) / ELEMENTS_PER_STEP) end
end

---@param list any
---@return boolean
local function is_plain(list)
  return type(list) == "table" and getmetatable(list) == nil
end

--- Pays for shifting the elements from a position on.
---@param list any
---@param position any
local function charge_shift(list, position)
  if is_plain(list) and (integer_of(position) or 0) > 0 then charge_range(position, #list) end
end

function table.insert(list, ...)
  if select("#", ...) == 1 and type(list) == "table" then return insert(list, ...) end
  charge_shift(list, (...))
  return finish("insert", pcall(insert, counted(list), ...))
end

function table.remove(list, position)
  if position == nil and type(list) == "table" then return remove(list) end
  charge_shift(list, position)
  return finish("remove", pcall(remove, counted(list), position))
end

function table.move(source, first, last, start, target)
  if target == nil then target = source end
  charge_range(first, last)
  local from = counted(source)
  -- Overlapping ranges are only noticed within one table.
  local to = rawequal(source, target) and from or counted(target)
  finish("move", pcall(move, from, first, last, start, to))
  return target
end

function table.concat(list, separator, first, last)
  if is_plain(list) then charge_range(first or 1, last or #list) end
  return finish("concat", pcall(concat, counted(list), separator, first, last))
end

function table.unpack(list, first, last)
  return finish("unpack", pcall(unpack, counted(list), first, last))
end

---@param one any
---@param other any
---@return boolean
local function is_less(one, other) return one < other end

-- Sorting does little between two comparisons, so it is enough that those run instructions.
function table.sort(list, order)
  local counted_order = order
  if order == nil then
    counted_order = is_less
  elseif type(order) == "function" and is_native(order) then
    counted_order = function(one, other) return order(one, other) end
  end
  return finish("sort", pcall(sort, list, counted_order))
end
