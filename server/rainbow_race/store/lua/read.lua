-- Say who this process has in a room, and read who else is there and what is new in the log.
local head, log, rooms, living = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local code, me, here, claimant, cursor, count = unpack(ARGV, 1, 6)
local CLAIM_KEPT = 2 * 3600 * 1000 -- longer than any race

local flat = redis.call('HGETALL', head)
if #flat == 0 then return {redis_time} end
local room = {}
for i = 1, #flat, 2 do room[flat[i]] = flat[i + 1] end

local changed = false
local function set(field, value)
  if room[field] == value then return end
  room[field], changed = value, true
  if value then redis.call('HSET', head, field, value) else redis.call('HDEL', head, field) end
end

set('here:' .. me, here ~= '' and here or nil)
if claimant ~= '' then
  set('seat:' .. claimant, text(math.max(now, tonumber(room['seat:' .. claimant] or 0) + 1)))
end

local servers, others, claims = {}, {}, {}
for field, value in pairs(room) do
  local kind, id = string.sub(field, 1, 5), string.sub(field, 6)
  if kind == 'here:' then
    if id == me or tonumber(redis.call('ZSCORE', living, id) or 0) > now then
      servers[#servers + 1] = id
      if id ~= me then others[#others + 1] = id .. ' ' .. value end
    else
      set(field, nil)
    end
  elseif kind == 'seat:' then
    if tonumber(value) > now - CLAIM_KEPT then
      claims[#claims + 1] = id .. ' ' .. value
    else
      set(field, nil)
    end
  end
end

if changed then
  room.servers, room.company = table.concat(servers, ' '), next_id(room.company)
  redis.call('HSET', head, 'servers', room.servers, 'company', room.company)
  notify(room.servers, me, code)
end
keep(head, log, rooms, code, tonumber(ARGV[7]), tonumber(ARGV[8]))

local entries = {}
for i, item in ipairs(redis.call('XRANGE', log, cursor, '+', 'COUNT', count)) do
  entries[i] = item[1] .. ' ' .. (item[2][1] == 'entry' and #item[2] == 2 and item[2][2] or '?')
end
return {redis_time, now, room.last, room.company or '', table.concat(others, '\n'),
  table.concat(claims, '\n'), table.concat(entries, '\n'), room.result or ''}
