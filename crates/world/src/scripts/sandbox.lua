-- Narrows the standard library to what cannot hang, escape, or differ from one run to the next.

---@type Budget, fun(caught: any): any
local budget, as_caught = ...

local error, next, pcall, rawget, select, setmetatable, type = error, next, pcall, rawget, select, setmetatable, type
local create, resume, move, sort = coroutine.create, coroutine.resume, table.move, table.sort
local getmetatable, rawequal = getmetatable, rawequal
local charge, is_spent, metatables = budget.charge, budget.is_spent, budget.metatables

_G.dofile, _G.loadfile, _G.load, _G.collectgarbage, _G.warn = nil, nil, nil, nil, nil
string.dump, coroutine.close, math.randomseed = nil, nil, function() end

--- Passes on the results of a protected call, unless what it caught was the end of the budget.
---@param ok boolean
---@return boolean, ...
local function unless_spent(ok, ...)
  if ok then return ok, ... end
  if is_spent() then error((...), 0) end
  return false, as_caught((...))
end

---@param ok boolean
---@return ...
local function or_raise(ok, ...)
  if not ok then error((...), 0) end
  return ...
end

--- Lua runs a real message handler with the budget's hook switched off, so this one runs after the call has unwound.
---@param handler function
---@param ok boolean
---@return boolean, ...
local function handled(handler, ok, ...)
  if ok then return ok, ... end
  return false, (select(2, unless_spent(pcall(handler, (...)))))
end

function _G.pcall(...) return unless_spent(pcall(...)) end
function _G.xpcall(call, handler, ...) return handled(handler, unless_spent(pcall(call, ...))) end
function coroutine.resume(...) return unless_spent(resume(...)) end

--- Each coroutine counts its instructions from nought, so one that ends before its first check must pay beforehand.
---@param body function
---@return thread
function coroutine.create(body)
  if type(body) ~= "function" then error("a coroutine needs a function, not a " .. type(body), 2) end
  charge(budget.instructions_per_check)
  return create(body)
end

local create_charged = coroutine.create

function coroutine.wrap(body)
  local thread = create_charged(body)
  return function(...) return or_raise(resume(thread, ...)) end
end

local LONGEST_CALL_CHAIN = 15

--- Lua follows a `__call` that is a table without running an instruction, even in a circle.
---@param object table
---@param metatable table What `object` is about to get.
---@return boolean
local function has_endless_call(object, metatable)
  for _ = 1, LONGEST_CALL_CHAIN do
    local callee = rawget(metatable, "__call")
    if type(callee) ~= "table" then return false end
    if rawequal(callee, object) then return true end
    metatable = getmetatable(callee)
    if type(metatable) ~= "table" then return false end
  end
  return true
end

metatables[getmetatable("")] = false

function _G.setmetatable(object, metatable)
  if type(metatable) == "table" then
    -- Finalisers run with the hook switched off too.
    if rawget(metatable, "__gc") ~= nil then error("__gc is not available", 2) end
    if rawget(metatable, "__call") and has_endless_call(object, metatable) then
      error("__call does not lead to a function", 2)
    end
    metatables[metatable] = false
  end
  return setmetatable(object, metatable)
end

local RANKS = { number = 1, string = 2, boolean = 3 }

---@param one number|string|boolean
---@param other number|string|boolean
---@return boolean
local function comes_first(one, other)
  if type(one) ~= type(other) then return RANKS[type(one)] < RANKS[type(other)] end
  if type(one) == "boolean" then return other and not one end
  return one < other
end

-- Lua's own order depends on addresses. Keys that are tables or functions have no other order, and come last.
function _G.pairs(object)
  if type(object) ~= "table" then error("'pairs' needs a table, not a " .. type(object), 2) end
  local metatable = getmetatable(object)
  if type(metatable) == "table" and metatable.__pairs then return metatable.__pairs(object) end
  local keys, unordered, position = {}, {}, 0
  for key in next, object do
    local list = RANKS[type(key)] and keys or unordered
    list[#list + 1] = key
  end
  sort(keys, comes_first)
  move(unordered, 1, #unordered, #keys + 1, keys)
  return function()
    repeat position = position + 1 until keys[position] == nil or rawget(object, keys[position]) ~= nil
    if keys[position] ~= nil then return keys[position], rawget(object, keys[position]) end
  end, object, nil
end
