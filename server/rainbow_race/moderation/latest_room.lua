-- The processes that have someone in a room, and the room as it last changed. Unlike a process's
-- own read, this does not put off the room's expiry.
local servers, version = unpack(redis.call('HMGET', KEYS[1], 'servers', 'version'))
if not version then return {'', ''} end
local id = string.match(version, '%S+')
local entry = redis.call('XRANGE', KEYS[2], id, id)[1]
return {servers or '', entry and entry[2][2] or ''}
