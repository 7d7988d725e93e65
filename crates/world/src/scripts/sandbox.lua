-- Narrows the standard library to what cannot hang, escape, or differ from one run to the next.

---@type fun(): boolean
local is_spent = ...

local error, next, pcall, rawget, select, setmetatable, type = error, next, pcall, rawget, select, setmetatable, type
local create, resume, move, sort, rep = coroutine.create, coroutine.resume, table.move, table.sort, string.rep
local gsub, min = string.gsub, math.min

_G.dofile, _G.loadfile, _G.load, _G.collectgarbage, _G.warn = nil, nil, nil, nil, nil
string.dump, coroutine.close, math.randomseed = nil, nil, function() end

--- Passes on the results of a protected call, unless what it caught was the end of the budget.
---@param ok boolean
---@return boolean, ...
local function unless_spent(ok, ...)
  if not ok and is_spent() then error((...), 0) end
  return ok, ...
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

function coroutine.wrap(body)
  local thread = create(body)
  return function(...) return or_raise(resume(thread, ...)) end
end

-- Finalisers run with the hook switched off too.
function _G.setmetatable(object, metatable)
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then error("__gc is not available", 2) end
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

-- The hook does not fire inside C functions, so those that can run for long are refused beforehand.
local MOST_STEPS = 5e8

function string.rep(text, times, separator)
  return rep(text, text == "" and (separator or "") == "" and min(times, 1) or times, separator)
end

function table.move(source, first, last, ...)
  if last + 0.0 - first > MOST_STEPS / 100 then error("table.move is past its limit", 2) end
  return move(source, first, last, ...)
end

for _, name in ipairs({ "find", "gmatch", "gsub", "match" }) do
  local search = string[name]
  string[name] = function(text, pattern, ...)
    if type(text) == "string" and type(pattern) == "string" then
      -- With k repeats, a match can backtrack through every way of cutting the text k times.
      local is_plain = name == "find" and select(2, ...)
      local _, repeats = gsub(gsub(gsub(is_plain and "" or pattern, "%%.", "x"), "%[.[^%]]*%]", "x"), "[*+-].", "")
      local steps = #text * (1 + #pattern / 16)
      for cut = 1, repeats do steps = steps * (#text + cut) / (cut + 1) end
      if steps > MOST_STEPS then error("this pattern could take too long on a text this long", 2) end
    end
    return search(text, pattern, ...)
  end
end
