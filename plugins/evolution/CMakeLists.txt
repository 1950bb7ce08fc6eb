journeyman_library(evolution SOURCES
    variation.cpp current_set.cpp niching.cpp preference.cpp ranking.cpp subproblems.cpp weights.cpp)
