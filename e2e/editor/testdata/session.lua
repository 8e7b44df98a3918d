-- What a user does with the example, none of it saved.

---@param what string
---@param done fun(): boolean
local function await(what, done)
  assert(vim.wait(120000, done, 20), 'never happened: ' .. what .. '\n' .. vim.inspect(vim.diagnostic.get()))
end

---@param buffer integer
---@param rule string
---@return vim.Diagnostic?
local function find(buffer, rule)
  return vim.iter(vim.diagnostic.get(buffer)):find(function(d) return d.code == rule end)
end

---@param text string
---@return string
local function hover(text)
  assert(vim.fn.search(text, 'cw') > 0, text)
  local answers = vim.lsp.buf_request_sync(0, 'textDocument/hover', vim.lsp.util.make_position_params(0, 'utf-16'), 120000)
  return vim.inspect(answers)
end

---@param buffer integer
---@param rule string
---@param title string
local function act(buffer, rule, title)
  local d = assert(find(buffer, rule), rule)
  vim.api.nvim_win_set_cursor(0, { d.lnum + 1, d.col })
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, title) end })
  await(title, function() return not find(buffer, rule) end)
end

vim.cmd('filetype on | edit controller.go')
local main = vim.api.nvim_get_current_buf()
await('diagnostics', function() return find(main, 'lostrequeue') ~= nil end)

local shown, printed = {}, {} ---@type string[], string[]
for _, d in ipairs(vim.diagnostic.get(main)) do
  table.insert(shown, ('controller.go:%d:%d: %s (%s)'):format(d.lnum + 1, d.col + 1, d.message, d.code))
end
for _, line in ipairs(vim.fn.systemlist({ 'reconcilelint' })) do
  if vim.startswith(line, 'controller.go') then table.insert(printed, line) end
end
table.sort(shown)
table.sort(printed)
assert(vim.deep_equal(shown, printed), vim.inspect({ shown, printed }))
assert(find(main, 'lostrequeue').severity == vim.diagnostic.severity.ERROR)

assert(hover([[certs\.\zsWait]]):find('certs/certs.go'), 'no explanation')
assert(hover([[) \zsReconcile(]]):find('woken by'), 'no map')

act(main, 'requeuewitherror', 'Clear')
act(main, 'lostrequeue', 'Ignore')

-- An edit to the helper leaves the directive in the other file with nothing to do.
vim.cmd([[edit certs/certs.go | %s/RequeueAfter: [^}]*/RequeueAfter: 0 * time.Second/]])
await('a refresh', function() return find(main, 'directive') ~= nil end)
print('all done')
