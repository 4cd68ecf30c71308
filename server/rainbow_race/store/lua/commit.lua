-- Add a whole room to its log, together with a transaction, if that transaction's checks hold.
local head, log, rooms = KEYS[1], KEYS[2], KEYS[3]
local code, me, entry, transaction, most_rooms, kept, deserted_kept = unpack(ARGV)

if most_rooms ~= '-1' and redis.call('ZCOUNT', rooms, text(now), '+inf') >= tonumber(most_rooms) then
  return {'full'}
end
if not transact(transaction) then return {'stale'} end

local last, servers = unpack(redis.call('HMGET', head, 'last', 'servers'))
local id = next_id(last)
redis.call('XADD', log, id, 'entry', entry)
redis.call('HSET', head, 'version', id, 'last', id)
keep(head, log, rooms, code, kept, deserted_kept)
notify(servers, me, table.concat({code, last or '', id, entry}, ' '))
return {'stored', last or '', id}
