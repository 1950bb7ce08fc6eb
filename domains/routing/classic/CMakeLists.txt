journeyman_library(routing_classic
    SOURCES classic.cpp construction.cpp crossover.cpp gap_scan.cpp geni.cpp radial_ruin.cpp
        shift.cpp classic_editor.cpp swaps.cpp tail_exchange.cpp timed_gaps.cpp
    LIBRARIES routing_search)
target_link_libraries(routing_classic PRIVATE hwy::hwy)
# Highway has it include itself.
set_source_files_properties(gap_scan.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
