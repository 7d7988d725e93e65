std = "lua54"
max_line_length = 120

-- The sandbox replaces parts of the standard library on purpose.
files["crates/world/src/scripts"] = { ignore = { "122", "142" } }

files["tests/neovim"] = { std = "luajit", globals = { "vim" } }

files["sample"] = {
  globals = { "brick", "orion" },
  read_globals = { "item", "location", "log", "mobile", "random", "speech", "time" },
}
