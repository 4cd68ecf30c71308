-- Renew this process's lease and its public rooms', and read who is alive and what is overdue.
local living, public, timers, rooms = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local me, lease, grace, count = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]

redis.call('ZADD', living, text(now + lease), me)
for code in string.gmatch(ARGV[5], '%S+') do redis.call('ZADD', public, text(now + lease), code) end
for _, key in ipairs({living, public, rooms}) do
  redis.call('ZREMRANGEBYSCORE', key, '-inf', text(now))
end
return {redis_time, redis.call('ZRANGE', living, 0, -1),
  redis.call('ZRANGE', timers, '-inf', text(now - grace), 'BYSCORE', 'LIMIT', 0, count),
  redis.call('ZCARD', rooms)}
