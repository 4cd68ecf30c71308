-- One field of each of these hashes, empty where there is none.
local values = {}
for i, key in ipairs(KEYS) do values[i] = redis.call('HGET', key, ARGV[1]) or '' end
return values
