-- How many results wait for the webhook, and those that are due, each put off for a lease.
local due, results = KEYS[1], KEYS[2]
local reply = {redis.call('ZCARD', due)}
for _, id in ipairs(redis.call('ZRANGE', due, '-inf', text(now), 'BYSCORE', 'LIMIT', 0, ARGV[1])) do
  local result = redis.call('HGET', results, id)
  if result then
    redis.call('ZADD', due, text(now + ARGV[2]), id)
    reply[#reply + 1] = id .. ' ' .. result
  else
    redis.call('ZREM', due, id)
  end
end
return reply
