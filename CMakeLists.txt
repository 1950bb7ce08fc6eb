cmake_minimum_required(VERSION 3.25)
project(Journeyman VERSION 0.1.0 LANGUAGES C CXX)

option(JOURNEYMAN_TESTS "Define the tests and microbenchmarks (targets 'tests' and 'benchmarks')" ON)
option(JOURNEYMAN_TORCH "Build the trainers, which need LibTorch" ON)
option(JOURNEYMAN_MODULE "Build the Python package, which needs Python and nanobind" ON)
option(JOURNEYMAN_MPI "Build journeyman-mpi, which needs MPI" ON)

# Libraries are later found in these prefixes, so pip's temporary one and conda's old glibc stay out.
if(SKBUILD)
    cmake_path(CONVERT "$ENV{CMAKE_PREFIX_PATH}:$ENV{CONDA_PREFIX}" TO_CMAKE_PATH_LIST CMAKE_PREFIX_PATH)
    list(FILTER CMAKE_PREFIX_PATH EXCLUDE REGEX "^$|/sysroot/")
endif()

include(cmake/Conventions.cmake)
include(cmake/Plotly.cmake)
include(cmake/Sanitizers.cmake)

find_package(Boost 1.89 CONFIG REQUIRED COMPONENTS filesystem program_options)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(Threads REQUIRED)
if(JOURNEYMAN_TORCH)
    include(cmake/LibTorch.cmake)
    set_property(TARGET plugins APPEND PROPERTY BACK_ENDS torch)
endif()

get_directory_property(plain_flags COMPILE_OPTIONS)
add_compile_options(${sanitizer_flags})
add_subdirectory(sdk)
add_subdirectory(host)
foreach(group plugins domains experts learners)
    journeyman_add_subdirectories(${group})
endforeach()
# ThreadSanitizer would take what a plain copy of an inline function locks for unlocked.
if(NOT JOURNEYMAN_SANITIZER STREQUAL thread)
    set_directory_properties(PROPERTIES COMPILE_OPTIONS "${plain_flags}")
endif()

# The build tree has the layout of an installation, so the program finds its files in either.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/share ${PROJECT_BINARY_DIR}/share/journeyman SYMBOLIC)
install(DIRECTORY share/ DESTINATION share/journeyman USE_SOURCE_PERMISSIONS)
install(FILES share/completion.bash DESTINATION share/bash-completion/completions RENAME journeyman)
install(DIRECTORY docs DESTINATION share/doc/journeyman)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/journeyman)

if(JOURNEYMAN_TESTS)
    enable_testing()
    add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()
