-- Drives the language server from Neovim's own client, set up as docs/editors.md says.
-- From the project's root, with `setsugekka` on the PATH: nvim --clean -l tests/editor/neovim.lua

local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(loadstring(manual:match("```lua\n(.-)```")))()

local function wait_for(what, condition)
  assert(vim.wait(20000, condition, 20), "gave up waiting for " .. what)
end

local function line(number)
  return vim.fn.getline(number)
end

local function put_cursor_on(number, text)
  vim.api.nvim_win_set_cursor(0, { number, assert(line(number):find(text, 1, true)) - 1 })
end

local file = vim.fn.tempname() .. ".rules"
vim.fn.writefile({
  'use "setsugekka"',
  "technique 𠮷の火 { school = 魔術; target = opponent; cots = 2; attack { deal 心 } }",
  'test "hit" { a = "2/3/4:𠮷の火"; b = "0/0/9"; expect a.used(𠮷の火) > 0 }',
  "amend sla { cost = 5 }",
}, file)
vim.cmd("filetype on")
vim.cmd.edit(file)
local buffer = vim.api.nvim_get_current_buf()
wait_for("diagnostics", function() return #vim.diagnostic.get(buffer) == 2 end)
local client = vim.lsp.get_clients({ bufnr = buffer })[1]

-- A quick fix.
put_cursor_on(2, "cots")
vim.lsp.buf.code_action({ apply = true })
wait_for("the quick fix", function() return line(2):find("opponent; cost = 2", 1, true) ~= nil end)

-- Completion, by the alias.
put_cursor_on(4, " {")
local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
local items = client:request_sync("textDocument/completion", params, 20000, buffer).result.items
local slash = vim.iter(items):find(function(item) return vim.startswith(item.filterText, "sla") end)
vim.lsp.util.apply_text_edits({ slash.textEdit }, buffer, client.offset_encoding)
assert(line(4) == "amend 斬撃 { cost = 5 }", line(4))
wait_for("a clean file", function() return #vim.diagnostic.get(buffer) == 0 end)

-- Hover, with the amended cost.
put_cursor_on(4, "斬撃")
vim.lsp.buf.hover()
wait_for("the hover", function() return vim.b[buffer].lsp_floating_preview ~= nil end)
local hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b[buffer].lsp_floating_preview), 0, -1, false)
assert(vim.iter(hover):any(function(text) return text:find("5$") end), vim.inspect(hover))

-- Rename, through the test's build.
put_cursor_on(2, "𠮷の火")
vim.lsp.buf.rename("焔")
wait_for("the rename", function() return line(2):find("technique 焔 {", 1, true) ~= nil end)
assert(line(3) == 'test "hit" { a = "2/3/4:焔"; b = "0/0/9"; expect a.used(焔) > 0 }', line(3))

-- Definition, into the built-in rules.
put_cursor_on(4, "斬撃")
vim.cmd.write({ mods = { silent = true } })
vim.lsp.buf.definition()
wait_for("the definition", function() return vim.api.nvim_get_current_buf() ~= buffer end)
assert(line(".") == "technique 斬撃 (slash) {", line("."))

client:stop()
wait_for("the server to end", function() return client:is_stopped() end)
print("Neovim: quick fix, completion, hover, rename and definition all work\n")
