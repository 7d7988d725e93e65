-- Orione, the village cat: he strolls about, notices visitors, and answers them.

local words = require("common.words")

local MEOW = 0x69

orion = {}

---@param cat_id integer
function orion.brain_loop(cat_id)
  while true do
    coroutine.yield(random.int(4000, 9000))
    mobile.get(cat_id):move(random.direction())
  end
end

---@param cat_id integer
---@param data { source_is_player: boolean, source_name: string }
function orion.on_in_range(cat_id, _, data)
  if data.source_is_player then mobile.get(cat_id):play_sound(MEOW) end
end

---@param cat_id integer
---@param speaker_id integer
---@param text string
function orion.on_speech(cat_id, speaker_id, text)
  local cat, speaker = mobile.get(cat_id), mobile.get(speaker_id)
  if not (speaker and speaker.is_player) then return end

  if words.has_any(text, { "dungeon", "barrow" }) then
    local entrance = location.find("Dungeon Entrance")
    cat:say(("Hiss! Keep away from %d, %d."):format(entrance.location_x, entrance.location_y))
  elseif words.has_any(text, { "hello", "orione", "cat" }) then
    cat:say(("Meow, %s!"):format(speaker.name))
  else
    cat:say("Meow?")
  end
end

---@param data { mobile_id: integer }
function orion.on_death(_, data)
  mobile.get(data.mobile_id):say("Eight lives to go.")
end
