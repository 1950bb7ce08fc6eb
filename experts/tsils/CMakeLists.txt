journeyman_library(tsils_parts SOURCES bandit.cpp thompson_search.cpp LIBRARIES strategy)
journeyman_plugin(tsils SOURCES tsils.cpp LIBRARIES tsils_parts)
