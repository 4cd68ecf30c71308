-- Each of these keys' type, expiry and value, all at one moment.
local READ = {
  string = {'GET'}, list = {'LRANGE', 0, -1}, set = {'SMEMBERS'}, hash = {'HGETALL'},
  zset = {'ZRANGE', 0, -1, 'WITHSCORES'}, stream = {'XRANGE', '-', '+'},
}
local found = {}
for i, key in ipairs(KEYS) do
  local kind = redis.call('TYPE', key).ok
  local read = READ[kind]
  found[i] = {kind, redis.call('PEXPIRETIME', key), read and redis.call(read[1], key, unpack(read, 2))}
end
return found
