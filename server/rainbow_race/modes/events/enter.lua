-- Number a new entrant if there is room, and make this connection the newest to their place.
local head, entrants, claims = KEYS[1], KEYS[2], KEYS[3]
local player, most, transaction, expires_at = unpack(ARGV)

local is_new = not redis.call('ZSCORE', entrants, player)
if is_new and redis.call('ZCARD', entrants) >= tonumber(most) then return 'full' end
if not transact(transaction) then return 'stale' end
if is_new then
  local number = tonumber(redis.call('HGET', head, 'entered') or 0) + 1
  redis.call('HSET', head, 'entered', number)
  redis.call('ZADD', entrants, number, player)
end
local claim = text(math.max(now, tonumber(redis.call('HGET', claims, player) or 0) + 1))
redis.call('HSET', claims, player, claim)
redis.call('PEXPIREAT', entrants, expires_at)
redis.call('PEXPIREAT', claims, expires_at)
return claim
