find_package(nanoflann CONFIG REQUIRED)

journeyman_library(geometry SOURCES far_neighbours.cpp metric.cpp neighbours.cpp plane.cpp)
target_link_libraries(geometry PRIVATE nanoflann::nanoflann)
