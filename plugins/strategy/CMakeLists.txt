journeyman_library(strategy
    SOURCES acceptance.cpp iterated_local_search.cpp options.cpp heuristic_pool.cpp selection.cpp single_point_search.cpp)
