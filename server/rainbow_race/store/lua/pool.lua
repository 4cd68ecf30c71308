-- Take a deal from a pool, add one to it, or count them.
local pool, action, new_mark = KEYS[1], ARGV[1], ARGV[5]

-- A store that was restarted, restored or promoted may hold deals that have since been used and
-- revealed. So a pool is good only in the run, and the line of replication, that filled it.
local filled_in, run, mark = redis.call('LINDEX', pool, 0), nil, false
local info = redis.pcall('INFO', 'server', 'replication')
if type(info) == 'string' and string.find(info, 'run_id:%x') then
  run = string.match(info, 'run_id:(%x+)') .. (string.match(info, 'master_replid:(%x+)') or '')
else
  -- Hosted services withhold INFO. The caller then tells runs apart by a mark: see pools.py.
  mark = new_mark ~= '' and new_mark or filled_in or 'unmarked'
  run = mark
end
if filled_in ~= run then
  redis.call('DEL', pool)
  redis.call('RPUSH', pool, run)
end
redis.call('PEXPIRE', pool, ARGV[2])

local size = redis.call('LLEN', pool) - 1
if action == 'take' then return {size > tonumber(ARGV[3]) and redis.call('RPOP', pool), mark} end
if action == 'add' and size < tonumber(ARGV[3]) then size = redis.call('RPUSH', pool, ARGV[4]) - 1 end
return {size, mark}
