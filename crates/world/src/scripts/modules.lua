-- The modules that scripts use. Everything that touches the world goes through `bridge.call`.

---@type { call: fun(request: string, ...: any): any }
local bridge = ...

---@class Mobile
---@field serial integer
local Mobile = {}

---@param other Mobile|integer
---@return integer
local function serial_of(other)
  return type(other) == "table" and other.serial or other --[[@as integer]]
end

function Mobile:move(direction) return bridge.call("move", self.serial, direction) end
function Mobile:say(text) return bridge.call("say", self.serial, tostring(text)) end
function Mobile:play_sound(sound) return bridge.call("sound", self.serial, sound) end
function Mobile:is_alive() return bridge.call("field", self.serial, "serial") ~= nil end
function Mobile:distance_to(other) return bridge.call("distance", self.serial, serial_of(other)) or math.maxinteger end
function Mobile:is_in_range(other, range) return self:distance_to(other) <= range end
Mobile.Move, Mobile.Say, Mobile.PlaySound = Mobile.move, Mobile.say, Mobile.play_sound

-- Fields are read from the world each time, so that they are right after a move.
local live = { __index = function(self, key) return Mobile[key] or bridge.call("field", self.serial, key) end }

---@param is_alive boolean
---@return fun(serial: integer): Mobile?
local function getter(is_alive)
  return function(serial)
    if not serial or bridge.call("field", serial, "is_mobile") ~= is_alive then return nil end
    return setmetatable({ serial = serial }, live)
  end
end

_G.mobile = { get = getter(true) }
_G.item = { get = getter(false) }
_G.time = { now_ms = function() return bridge.call("now") end }
_G.speech = { send = function(player, text) return bridge.call("tell", player, tostring(text)) end }

_G.location = {
  count = function() return bridge.call("locations") end,
  get = function(index) return bridge.call("location", index) end,
  find = function(name) return bridge.call("find_location", name) end,
}

_G.random = {
  int = function(min, max) return bridge.call("random", min, max) end,
  direction = function() return bridge.call("random", 0, 7) end,
  element = function(list) return list[bridge.call("random", 1, #list)] end,
}

function math.random(...)
  local first, last = ...
  if not first then return bridge.call("random", 0, (1 << 53) - 1) / (1 << 53) end
  if not last then first, last = 1, first end
  if first > last then error("bad argument to 'random' (interval is empty)", 2) end
  return bridge.call("random", first, last)
end

_G.log = {}
for _, level in ipairs({ "info", "warning", "error" }) do
  _G.log[level] = function(format, ...)
    local values = { ... }
    local text = tostring(format):gsub("{(%d)}", function(index) return tostring(values[tonumber(index) + 1]) end)
    bridge.call("log", level, text)
  end
end

function _G.print(...)
  local values = table.pack(...)
  for index = 1, values.n do values[index] = tostring(values[index]) end
  bridge.call("log", "info", table.concat(values, " "))
end

local loaded = {}

function _G.require(name)
  if loaded[name] == nil then
    local chunk = bridge.call("module", name)
    -- A module that requires itself, however indirectly, gets this.
    loaded[name] = true
    local ok, result = pcall(chunk, name)
    if not ok then
      loaded[name] = nil
      error(result, 0)
    end
    if result ~= nil then loaded[name] = result end
  end
  return loaded[name]
end
