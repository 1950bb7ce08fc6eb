journeyman_library(qap_parts
    SOURCES domain.cpp generator.cpp instance.cpp instance_file.cpp ruin_and_crossover.cpp rows.cpp
        solution_file.cpp swap_table.cpp swaps.cpp)
journeyman_plugin(qap SOURCES plugin.cpp LIBRARIES qap_parts)
