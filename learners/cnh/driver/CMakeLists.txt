# The driver as a project of its own, which needs the SDK, LibTorch and, for the kernel, CUDA. The
# few header-only libraries come with the kit (target cnh_kit) or from the system.
cmake_minimum_required(VERSION 3.25)
project(CnhDriver LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
include(${root}/cmake/LibTorch.cmake)
include(../portable.cmake)

add_executable(cnh-driver
    ${cnh_core_sources} ${cnh_torch_sources} ${cnh_driver_sources} ${cnh_borrowed_sources} main.cpp)
target_include_directories(cnh-driver PRIVATE
    ${root}/learners ${root}/plugins ${root}/sdk/include ${root}/third_party)
target_compile_definitions(cnh-driver PRIVATE FMT_HEADER_ONLY)
find_package(Threads REQUIRED)
target_link_libraries(cnh-driver PRIVATE libtorch Threads::Threads)
cnh_add_kernel(cnh-driver)
