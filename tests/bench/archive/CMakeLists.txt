journeyman_benchmark(archive SOURCES archive_bench.cpp LIBRARIES host_search)
