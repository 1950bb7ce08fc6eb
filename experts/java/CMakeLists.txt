journeyman_library(verdict_inference SOURCES verdict_inference.cpp)
if(TARGET jvm)
    journeyman_plugin(java_expert SOURCES hyflex_search.cpp plugin.cpp LIBRARIES jvm verdict_inference)
endif()
