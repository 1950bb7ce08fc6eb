journeyman_test(tour SOURCES exchange_test.cpp guide_test.cpp heuristics_test.cpp LIBRARIES tour)
journeyman_test(tour_classic SOURCES classic_test.cpp LIBRARIES tour)
