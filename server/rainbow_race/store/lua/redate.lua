-- In a sorted set of things by when they expire, give one its new time, if it is there.
-- The set outlasts the last of them by a margin.
local index, member, expires_at, margin = KEYS[1], unpack(ARGV)
redis.call('ZADD', index, 'XX', expires_at, member)
local last = redis.call('ZRANGE', index, -1, -1, 'WITHSCORES')[2]
if last then redis.call('PEXPIRE', index, text(last + margin - now)) end
