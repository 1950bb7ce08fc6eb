journeyman_library(hyflex SOURCES blocks.cpp permutation_check.cpp rows.cpp subset.cpp LIBRARIES formats)
