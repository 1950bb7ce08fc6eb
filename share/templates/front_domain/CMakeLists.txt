cmake_minimum_required(VERSION 3.18)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug")
project(my_front_domain LANGUAGES CXX)

find_package(Journeyman REQUIRED)
# List further sources here. For C++20, add: target_compile_features(plugin PRIVATE cxx_std_20)
journeyman_add_plugin(plugin plugin.cpp)
set_target_properties(plugin PROPERTIES OUTPUT_NAME my_front_domain)
