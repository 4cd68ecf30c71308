-- The codes and ranks of the public rooms most worth listing: those at each end of the ranking,
-- and then rooms that a server of release 0.1 has listed without a rank.
local public, ranked, most = KEYS[1], KEYS[2], tonumber(ARGV[1])
local codes, seen = {}, {}
local function take(...)
  for _, code in ipairs(redis.call('ZRANGE', ...)) do
    if tonumber(redis.call('ZSCORE', public, code) or 0) <= now then
      redis.call('ZREM', ranked, code)
    elseif #codes < most and not seen[code] then
      codes[#codes + 1], seen[code] = {code, redis.call('ZSCORE', ranked, code) or ''}, true
    end
  end
end
take(ranked, 0, most / 2 - 1, 'REV')
take(ranked, 0, most / 2 - 1)
take(public, text(now), '+inf', 'BYSCORE', 'LIMIT', 0, most)
return codes
