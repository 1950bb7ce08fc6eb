journeyman_test(routing_search
    SOURCES cases.cpp heuristics_test.cpp prediction_test.cpp
    LIBRARIES routing_search hwy::hwy)
