return transact(ARGV[1])
