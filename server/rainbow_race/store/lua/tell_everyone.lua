-- Send a notice to every living process, the caller included.
notify(table.concat(redis.call('ZRANGE', KEYS[1], 0, -1), ' '), nil, ARGV[1])
