-- Append a batch of steps, from any number of rooms. The reply has two words for each.
-- Making a string is the dearest thing here besides the three calls, so it makes few.
local timers, me, fields = KEYS[1], ARGV[1], cmsgpack.unpack(ARGV[2])
local call = redis.call

local function append(head, log, code, race, player, claim, previous, deadline, timer, entry)
  local step = 'step:' .. player
  local last, open_race, latest_step, latest_claim, servers, counted = unpack(
    call('HMGET', head, 'last', 'race', step, 'seat:' .. player, 'servers', 'unmoved'))
  -- The step was checked against the racer's game as of `previous`. This also catches a duplicate.
  if (latest_step or '') ~= previous then return '-', 'stale' end
  if claim and tonumber(latest_claim or 0) > claim then return '-', 'taken' end
  if open_race ~= race then return '-', 'stale' end
  local id, at = next_id(last)
  if at >= deadline then return '-', 'late' end

  call('XADD', log, id, 'entry', entry)
  call('HSET', head, 'last', id, step, id)
  if timer then call('ZADD', timers, text(timer), code) end
  if counted then
    -- Release 0.1 works out a deadline from counts in the head, which would now go stale. With
    -- these values, its servers refuse no step too soon while they share the race in an upgrade.
    call('HDEL', head, 'unmoved')
    call('HSET', head, 'deadline', call('HGET', head, 'limit'), 'racers', 1, 'racing', 9)
  end
  if servers ~= me then notify(servers, me, code .. ' ' .. last .. ' ' .. id .. ' ' .. entry) end
  return last, id
end

local replies = {}
for n = 1, #fields / 8 do
  replies[2 * n - 1], replies[2 * n] =
    append(KEYS[2 * n], KEYS[2 * n + 1], unpack(fields, 8 * n - 7, 8 * n))
end
return table.concat(replies, ' ')
