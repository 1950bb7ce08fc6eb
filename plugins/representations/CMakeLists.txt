journeyman_library(representations
    SOURCES evaluator.cpp heuristics.cpp integers.cpp permutation.cpp
    LIBRARIES fmt::fmt hyflex)
