journeyman_test(routing_search
    SOURCES cases.cpp fleet_cases.cpp fleet_test.cpp heuristics_test.cpp prediction_test.cpp
    LIBRARIES routing_search hwy::hwy)
