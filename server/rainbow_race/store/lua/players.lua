-- Each of these players' name and profile, both empty for a player who is not there.
local players = {}
for i, key in ipairs(KEYS) do
  local player = redis.call('HMGET', key, 'name', 'profile')
  players[i] = {player[1] or '', player[2] or ''}
end
return players
