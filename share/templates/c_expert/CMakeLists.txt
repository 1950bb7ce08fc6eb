cmake_minimum_required(VERSION 3.18)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug")
project(my_c_expert LANGUAGES C)

find_package(Journeyman REQUIRED)
journeyman_add_plugin(plugin plugin.c)
set_target_properties(plugin PROPERTIES OUTPUT_NAME my_c_expert)
