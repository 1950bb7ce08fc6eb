journeyman_library(fsils_parts SOURCES fair_share_search.cpp LIBRARIES strategy)
journeyman_plugin(fsils SOURCES fsils.cpp LIBRARIES fsils_parts)
