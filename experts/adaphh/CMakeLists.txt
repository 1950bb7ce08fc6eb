journeyman_library(adaphh_parts
    SOURCES acceptance.cpp heuristic_set.cpp parameter_adaptation.cpp records.cpp relay.cpp restarts.cpp
        selection.cpp adaptive_search.cpp
    LIBRARIES strategy)
journeyman_plugin(adaphh SOURCES adaphh.cpp LIBRARIES adaphh_parts)
