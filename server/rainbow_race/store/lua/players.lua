-- Each of these players' name and profile, empty for a player who is not there.
local players = {}
for i, key in ipairs(KEYS) do
  local player = redis.call('HMGET', key, 'name', 'profile', 'more')
  players[i] = {player[1] or '', player[2] or '', player[3] or ''}
end
return players
