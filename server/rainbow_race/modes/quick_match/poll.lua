-- Renew this process's tickets, and read what became of them and who else is in the queue.
local seekers, leases = KEYS[1], KEYS[2]
local lease, most = tonumber(ARGV[1]), ARGV[2]

local mine = {}
for i = 3, #ARGV, 2 do
  local player, ticket = ARGV[i], ARGV[i + 1]
  -- A ticket lapses in an outage of the store, and is put back.
  redis.call('HSETNX', seekers, player, ticket)
  mine[#mine + 1] = redis.call('HGET', seekers, player)
  if mine[#mine] == ticket then redis.call('ZADD', leases, text(now + lease), player) end
end
for _, player in ipairs(redis.call('ZRANGE', leases, '-inf', text(now), 'BYSCORE')) do
  redis.call('HDEL', seekers, player)
  redis.call('ZREM', leases, player)
end

-- The mark of a pairing has a far longer lease than a ticket, so this range holds the tickets.
local queue = {}
for i, player in ipairs(
  redis.call('ZRANGE', leases, '-inf', text(now + lease), 'BYSCORE', 'LIMIT', 0, most)) do
  queue[i] = redis.call('HGET', seekers, player) or ''
end
return {mine, queue}
