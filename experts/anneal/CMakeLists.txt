journeyman_library(anneal_parts SOURCES annealer.cpp calibration.cpp metropolis.cpp LIBRARIES strategy)
journeyman_plugin(anneal SOURCES anneal.cpp LIBRARIES anneal_parts)
