-- Helpers for brains that listen.

local words = {}

--- Whether a speech has any of some words, in any case.
---@param speech string
---@param wanted string[]
---@return boolean
function words.has_any(speech, wanted)
  local lower = speech:lower()
  for _, word in ipairs(wanted) do
    if lower:find(word, 1, true) then return true end
  end
  return false
end

return words
