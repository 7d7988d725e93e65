-- Drives the language server through Neovim, set up as the manual says.
-- Run from the repository's root, with `shardwright` on the PATH: nvim --clean --headless -l tests/neovim/test.lua

local PATIENCE_MS = 60000

---@param path string
---@return string
local function read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

local root = vim.fn.tempname() .. "/Mühle und Moor"

---@param name string
---@param bytes string
local function write(name, bytes)
  vim.fn.mkdir(vim.fs.dirname(root .. "/" .. name), "p")
  local file = assert(io.open(root .. "/" .. name, "wb"))
  file:write(bytes)
  file:close()
end

---@param what string
---@param is_so fun(): boolean
local function await(what, is_so)
  assert(vim.wait(PATIENCE_MS, is_so, 10), "in vain: " .. what)
  io.stdout:write("ok: ", what, "\n")
end

---Opens a file, and waits until the server has it.
---@param name string
local function edit(name)
  vim.cmd.edit(vim.fn.fnameescape(root .. "/" .. name))
  await("attached to " .. name, function()
    local client = vim.lsp.get_clients({ bufnr = 0, name = "shardwright" })[1]
    return client ~= nil and client.initialized == true
  end)
end

---Puts the cursor on the first character of a word.
---@param word string
local function go_to(word)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\C\\V" .. word, "c") > 0, "no " .. word)
end

---@param keys string
local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "ntx", false)
end

---@param method string
---@return table
local function ask(method)
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, method, params, PATIENCE_MS)))
  return assert(answer and answer.result, "no answer to " .. method)
end

---The text that each of the buffer's diagnostics with a code underlines.
---@param code string
---@return string
local function underlined(code)
  local texts = {}
  for _, found in ipairs(vim.diagnostic.get(0)) do
    if found.code == code then
      vim.list_extend(texts, vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {}))
    end
  end
  return table.concat(texts, "|")
end

---@param text string
---@return boolean
local function line_has(text)
  return vim.api.nvim_get_current_line():find(text, 1, true) ~= nil
end

local CATS = "moongate_data/templates/mobiles/cats.json"
local SPAWNS = "Spawns/fen.xml"
local DECORATION = "Data/Decoration/Felucca/fen.cfg"
local NPCS = "dfndata/npc/fen.dfn"
local cats = '\239\187\191[\r\n{"name": "Кот 🐈", "type": "mobile", "id": "cat", "body": "0xC9"},\r\n'
  .. '{"name": "🐈🐈 Küçük", "type": "mobile", "id": "kitten", "base_mobile": "cat"}\r\n]\r\n'
local spawns = "<Spawns>\r\n<Points><Name>Žabí 🐸</Name><Map>Felucca</Map><CentreX>161</CentreX><CentreY>166</CentreY>"
  .. "<CentreZ>0</CentreZ><Objects2>cat:MX=1</Objects2></Points>\r\n</Spawns>\r\n"
write("shard.toml", "encoding = 'windows-1252'\r\n")
write(CATS, cats)
write(SPAWNS, spawns)
write(DECORATION, "Static 0x0B2C (Name=M\252hle; Huue=5)\r\n101 102 3\r\n")
write(NPCS, "[reaper]\r\n{\r\nid=0x190\r\nname=Mäher\r\n}\r\n")

local guide = read("docs/guides/editor.md")
assert(load(assert(guide:match("```lua\n(.-)```"))))()
vim.cmd("filetype on")
---@diagnostic disable-next-line: duplicate-set-field
vim.ui.select = function(items, _, choose)
  choose(items[1], 1)
end

edit(CATS)
assert(vim.bo.fileformat == "dos" and vim.bo.bomb)
go_to('cat"}')
press("lxp")
await("a slip after wide characters is underlined, unsaved", function()
  return underlined("unknown-base") == '"cta"'
end)
vim.lsp.buf.code_action()
await("its quick fix mends it", function()
  return line_has('"base_mobile": "cat"}') and underlined("unknown-base") == ""
end)

edit(SPAWNS)
go_to("cat:")
assert(ask("textDocument/hover").contents.value:find("Кот 🐈", 1, true))
vim.lsp.buf.definition()
await("a name leads to its definition in another format", function()
  return vim.fn.expand("%:t") == "cats.json" and vim.fn.getline("."):sub(vim.fn.col(".")):find('^cat", "body"') ~= nil
end)

vim.lsp.buf.rename("Kätzchen")
await("a rename reaches both files", function()
  return line_has("Kätzchen")
end)
vim.cmd("silent wall")
assert(read(root .. "/" .. CATS) == cats:gsub('"cat"', '"Kätzchen"'), "only the names differ in the JSON")
assert(read(root .. "/" .. SPAWNS) == spawns:gsub(">cat:", ">Kätzchen:"), "only the name differs in the XML")

edit(SPAWNS)
go_to("Kätzchen")
press("ct:kit<Esc>l")
local offer = ask("textDocument/completion").items[1]
vim.lsp.util.apply_text_edits({ offer.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
assert(line_has("<Objects2>kitten:MX=1"), "completion replaces what is typed")
go_to("166")
assert(ask("textDocument/hover").contents.value:find("x=161&y=166", 1, true))

edit(DECORATION)
assert(vim.bo.fileencoding == "latin1")
await("columns are right in a code page", function()
  return underlined("unknown-field") == "Huue=5"
end)

edit(NPCS)
press("ggjoequipitem=sickle<CR>get=farmer<Esc>")
await("new lines are checked", function()
  return underlined("unknown-base") == "farmer"
end)
write("dfndata/npc/more.dfn", "[farmer]\r\n{\r\nid=0x190\r\n}\r\n")
await("a file that comes on disk is noticed", function()
  return underlined("unknown-base") == ""
end)

local client = vim.lsp.get_clients({ name = "shardwright" })[1]
assert(#vim.lsp.get_clients() == 1, "one server has all the files")
client:stop()
await("the server ends", function()
  return vim.lsp.get_client_by_id(client.id) == nil
end)
