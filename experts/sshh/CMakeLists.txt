journeyman_library(sshh_parts SOURCES sequence_search.cpp LIBRARIES strategy)
journeyman_plugin(sshh SOURCES sshh.cpp LIBRARIES sshh_parts)
