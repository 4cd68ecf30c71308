-- The name and profile of the player who holds this token, if any, and whether the name is new.
-- Coming back puts off their expiry.
local player = redis.call('HMGET', KEYS[1], 'token', 'name', 'profile', 'barred', 'more')
if player[1] ~= ARGV[1] then return false end
-- A browser offers the name it remembers, which may be one that the operator has taken away.
local name = (ARGV[2] ~= '' and ARGV[2] ~= player[4]) and ARGV[2] or player[2]
if name ~= player[2] then redis.call('HSET', KEYS[1], 'name', name) end
redis.call('PEXPIRE', KEYS[1], player[3] and ARGV[3] or ARGV[4])
return {name, player[3] or '', player[5] or '', name ~= player[2] and 1 or 0}
