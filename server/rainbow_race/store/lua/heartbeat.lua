-- Renew this process's lease and its public rooms', and read who is alive and what is overdue.
local living, public, timers, rooms, ranked = unpack(KEYS)
local me, lease, grace, count = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]

redis.call('ZADD', living, text(now + lease), me)
for code, rank in string.gmatch(ARGV[5], '(%S+) (%S+)') do
  redis.call('ZADD', public, text(now + lease), code)
  redis.call('ZADD', ranked, rank, code)
end
for _, code in ipairs(redis.call('ZRANGE', public, '-inf', text(now), 'BYSCORE')) do
  redis.call('ZREM', ranked, code)
end
for _, key in ipairs({living, public, rooms}) do
  redis.call('ZREMRANGEBYSCORE', key, '-inf', text(now))
end
return {redis_time, redis.call('ZRANGE', living, 0, -1),
  redis.call('ZRANGE', timers, '-inf', text(now - grace), 'BYSCORE', 'LIMIT', 0, count),
  redis.call('ZCARD', rooms)}
