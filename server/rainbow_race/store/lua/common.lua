-- Put in front of every script. Scripts do not roll back, so each checks before it writes.

local time = redis.call('TIME')
local redis_time = time[1] * 1000 + math.floor(time[2] / 1000)
-- The last argument is how far the caller's clock (clock.py) has been advanced.
local now = redis_time + table.remove(ARGV)

local function text(number) return string.format('%.0f', number) end

-- An entry's id is its time. Ids are therefore not used again after the log is rolled back.
local first_id = text(now) .. '-0'
local function next_id(last)
  -- The sequence is nearly always one digit, and a pattern costs several times as much.
  if not last or (tonumber(string.sub(last, 1, -3)) or now) < now then return first_id, now end
  local at, sequence = string.match(last, '(%d+)-(%d+)')
  if now > tonumber(at) then return first_id, now end
  return at .. '-' .. (sequence + 1), tonumber(at)
end

-- Tell the other processes that have someone in the room.
local function notify(servers, me, message)
  if not servers or servers == me then return end
  for server in string.gmatch(servers, '%S+') do
    if server ~= me then redis.call(PUBLISH, NOTICES .. server, message) end
  end
end

-- A room that everyone has left goes soon; one that was only abandoned waits for their return.
local function keep(head, log, rooms, code, kept, deserted_kept)
  local room = redis.call('HMGET', head, 'deserted', 'servers')
  local span = (room[1] == '1' and (room[2] or '') == '') and deserted_kept or kept
  redis.call('PEXPIRE', head, span)
  redis.call('PEXPIRE', log, span)
  redis.call('ZADD', rooms, text(now + span), code)
end

-- A transaction (transaction.py) is commands that must give a certain reply, and writes to make.
local function transact(json)
  local not_before, checks, writes = unpack(cjson.decode(json))
  if now < not_before then return false end
  for _, check in ipairs(checks) do
    local reply = redis.call(check[2], KEYS[check[3]], unpack(check, 4)) or ''
    if reply ~= check[1] then return false end
  end
  for _, write in ipairs(writes) do redis.call(write[1], KEYS[write[2]], unpack(write, 3)) end
  return true
end
