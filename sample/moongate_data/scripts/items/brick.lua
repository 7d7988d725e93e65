-- The brick tells whoever uses it what it rolled.

brick = {}

---@param context { mobile_id: integer, item: { serial: integer } }
function brick.on_double_click(context)
  local this = item.get(context.item.serial)
  speech.send(context.mobile_id, ("A brick of hue %d, worth %d gold."):format(this.hue, this.buy_price))
end
