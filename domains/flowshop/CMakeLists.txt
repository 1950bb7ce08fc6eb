journeyman_library(flowshop_parts
    SOURCES descent.cpp generator.cpp heuristics.cpp insertion.cpp reader.cpp heads_and_tails.cpp
    LIBRARIES hyflex hwy::hwy)
journeyman_plugin(flowshop SOURCES flowshop.cpp gantt.cpp LIBRARIES flowshop_parts)
