-- An event's head, and each of its parts whose mark is not the one that the caller has.
local head = redis.call('HGETALL', KEYS[1])
local reply = {cjson.encode(head)}
for i = 2, #KEYS do
  local name = string.match(KEYS[i], '[^:]+$')
  if (redis.call('HGET', KEYS[1], name) or '') == ARGV[i - 1] then
    reply[i] = ''
  elseif name == 'entrants' then
    reply[i] = cjson.encode(redis.call('ZRANGE', KEYS[i], 0, -1, 'WITHSCORES'))
  else
    reply[i] = cjson.encode(redis.call('HGETALL', KEYS[i]))
  end
end
return reply
