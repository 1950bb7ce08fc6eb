journeyman_library(routing_classic
    SOURCES classic.cpp construction.cpp crossover.cpp gap_scan.cpp geni.cpp radial_ruin.cpp
        shift.cpp classic_editor.cpp swaps.cpp tail_exchange.cpp timed_gaps.cpp
    LIBRARIES routing_search)
target_link_libraries(routing_classic PRIVATE hwy::hwy)
