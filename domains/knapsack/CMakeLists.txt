journeyman_library(knapsack_parts SOURCES generator.cpp heuristics.cpp problem.cpp LIBRARIES hyflex)
journeyman_plugin(knapsack SOURCES knapsack.cpp LIBRARIES knapsack_parts)
