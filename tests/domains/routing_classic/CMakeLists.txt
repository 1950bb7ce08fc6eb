journeyman_test(routing_classic SOURCES classic_test.cpp plain_heuristics.cpp
    LIBRARIES routing_classic hwy::hwy)
