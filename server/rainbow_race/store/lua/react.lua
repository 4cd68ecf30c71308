-- Pass a reaction to the other processes in the room, unless its player has only just sent one.
if not redis.call('SET', KEYS[2], 1, 'NX', 'PX', ARGV[1]) then return 0 end
notify(redis.call('HGET', KEYS[1], 'servers'), ARGV[2], ARGV[3])
return 1
