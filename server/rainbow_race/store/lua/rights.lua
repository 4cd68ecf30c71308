#!lua flags=no-writes
-- Which of these calls the user may not make. It runs without common.lua, which needs a right.
local denied = {}
for name, call in pairs(cjson.decode(ARGV[1])) do
  -- A store that cannot tell, or that has dropped the command, is given the benefit of the doubt.
  local answered, allowed = pcall(function() return redis.acl_check_cmd(unpack(call)) end)
  if answered and not allowed then table.insert(denied, name) end
end
return denied
