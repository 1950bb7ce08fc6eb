journeyman_library(maxcut_parts SOURCES generator.cpp graph.cpp heuristics.cpp LIBRARIES hyflex)
journeyman_plugin(maxcut SOURCES maxcut.cpp LIBRARIES maxcut_parts)
