-- Note a player's address and, for a new one, the time. A deleted player must not come back by it.
if redis.call('EXISTS', KEYS[1]) == 0 then return end
redis.call('HSET', KEYS[1], 'address', ARGV[1])
if ARGV[2] ~= '' then redis.call('HSET', KEYS[1], 'since', ARGV[2]) end
