-- The milliseconds until there is room for one more act in this set of recent ones. If there is
-- room now, and a mark is given, it is added.
local most, span, mark = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', text(now - span))
if redis.call('ZCARD', KEYS[1]) >= most then
  return redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2] + span - now
end
if mark ~= '' then
  redis.call('ZADD', KEYS[1], text(now), mark)
  redis.call('PEXPIRE', KEYS[1], span)
end
return 0
