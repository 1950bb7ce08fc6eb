journeyman_library(layouts SOURCES node_sections.cpp points.cpp roads.cpp LIBRARIES geometry fmt::fmt)
