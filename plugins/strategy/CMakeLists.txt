journeyman_library(strategy
    SOURCES acceptance.cpp iterated.cpp options.cpp repertoire.cpp selection.cpp walk.cpp)
