-- Append a batch of steps, from any number of rooms. One line in and one line out for each.
local timers, me = KEYS[1], ARGV[1]

local function append(head, log, code, race, player, claim, previous, deadline, timer, entry)
  local last, open_race, latest_step, latest_claim, servers, counted = unpack(redis.call('HMGET',
    head, 'last', 'race', 'step:' .. player, 'seat:' .. player, 'servers', 'unmoved'))
  -- The step was checked against the racer's game as of `previous`. This also catches a duplicate.
  if (latest_step or '-') ~= previous then return 'stale' end
  if claim ~= '-' and tonumber(latest_claim or 0) > tonumber(claim) then return 'taken' end
  if open_race ~= race then return 'stale' end
  local id, at = next_id(last)
  if at >= tonumber(deadline) then return 'late' end

  redis.call('XADD', log, id, 'entry', entry)
  redis.call('HSET', head, 'last', id, 'step:' .. player, id)
  if timer ~= '-' then redis.call('ZADD', timers, timer, code) end
  if counted then
    -- Release 0.1 works out a deadline from counts in the head, which would now go stale. With
    -- these values, its servers refuse no step too soon while they share the race in an upgrade.
    redis.call('HDEL', head, 'unmoved')
    redis.call('HSET', head, 'deadline', redis.call('HGET', head, 'limit'), 'racers', 1, 'racing', 9)
  end
  if servers ~= me then notify(servers, me, table.concat({code, last, id, entry}, ' ')) end
  return last .. ' ' .. id
end

local replies = {}
for code, race, player, claim, previous, deadline, timer, entry in
  string.gmatch(ARGV[2], '(%S+) (%S+) (%S+) (%S+) (%S+) (%S+) (%S+) (%S+)') do
  local key = 2 * #replies + 2
  replies[#replies + 1] =
    append(KEYS[key], KEYS[key + 1], code, race, player, claim, previous, deadline, timer, entry)
end
return table.concat(replies, '\n')
