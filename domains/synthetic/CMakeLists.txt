journeyman_library(synthetic
    SOURCES integer_objectives.cpp permutation_objectives.cpp
    LIBRARIES representations)
journeyman_plugin(synthetic-integers SOURCES integers.cpp LIBRARIES synthetic)
journeyman_plugin(synthetic-permutation SOURCES permutation.cpp LIBRARIES synthetic)
