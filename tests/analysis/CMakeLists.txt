journeyman_test(analysis SOURCES archive_test.cpp indicators_test.cpp LIBRARIES host_search)
