-- For each room's head, a line that changes whenever its log does, or who is in it.
local marks = {}
for i, head in ipairs(KEYS) do
  local room = redis.call('HMGET', head, 'last', 'company')
  marks[i] = (room[1] or '') .. ' ' .. (room[2] or '')
end
return table.concat(marks, '\n')
