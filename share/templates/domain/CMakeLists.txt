cmake_minimum_required(VERSION 3.18)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug")
project(my_domain LANGUAGES CXX)

find_package(Journeyman REQUIRED)
journeyman_add_plugin(plugin plugin.cpp)
set_target_properties(plugin PROPERTIES OUTPUT_NAME my_domain)
