# Compiler settings, and the functions that every folder's CMakeLists.txt uses.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_C_STANDARD 11)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE} base_dir=${PROJECT_SOURCE_DIR} hash_dir=false
        sloppiness=pch_defines,time_macros)
endif()

# The files of a target are compiled as one unit, so that headers and templates are compiled once
# for all. One file's locals may then have the name of another's constants.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wshadow=local;-Wno-subobject-linkage>")

# No fused multiply-adds unless asked for, so that a seed gives one result on every processor.
add_compile_options(
    "$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wpedantic;-fno-math-errno;-ffp-contract=off>")
add_link_options(LINKER:--as-needed)

# For code that no search spends its time in. It compiles much sooner.
function(journeyman_optimise_less target)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# For such code of which several plugins each hold a copy.
function(journeyman_optimise_size target)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Os>)
endfunction()

set(JOURNEYMAN_LIBRARY_DIR lib/journeyman)
set(JOURNEYMAN_PLUGIN_DIR ${JOURNEYMAN_LIBRARY_DIR}/plugins)

# Installed files find their libraries from their own place: in the environment that `./dev install`
# adds, or in the prefix itself, as in a conda package. Those of a user's PyTorch stay where they are.
# The build uses the same paths: CMake would otherwise reserve room for them with empty entries,
# which the dynamic loader takes for the working folder.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
function(journeyman_install target folder)
    file(RELATIVE_PATH up /${folder} /)
    # CMake leaves out the linked folders within the checkout, where the environment usually is.
    list(TRANSFORM CMAKE_PREFIX_PATH APPEND /lib OUTPUT_VARIABLE linked)
    list(APPEND linked ${torch_libraries})
    list(FILTER linked INCLUDE REGEX "^/")
    list(PREPEND linked "$ORIGIN/${up}${JOURNEYMAN_LIBRARY_DIR}/runtime/lib" "$ORIGIN/${up}lib")
    set_target_properties(${target} PROPERTIES
        BUILD_WITH_INSTALL_RPATH ON
        INSTALL_RPATH "${linked}")
    install(TARGETS ${target} DESTINATION ${folder})
endfunction()

# Builds every shipped plugin. Its property BACK_ENDS lists those of this build, for --version.
add_custom_target(plugins)
set_property(TARGET plugins PROPERTY BACK_ENDS cpu)

# Adds each folder of `parent` that has a CMakeLists.txt.
function(journeyman_add_subdirectories parent)
    file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# journeyman_library(NAME SOURCES ... [LIBRARIES ...]): static code for plugins. Its headers are
# included by way of their folder's name, as in "geometry/metric.hpp".
function(journeyman_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_library(${name} STATIC ${arg_SOURCES})
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH group)
    target_include_directories(${name} PUBLIC ${group})
    target_link_libraries(${name} PUBLIC Journeyman::sdk ${arg_LIBRARIES})
endfunction()

# journeyman_add_plugin for this build. Clang keeps the sanitizers' code in the program.
function(journeyman_add_own_plugin target)
    journeyman_add_plugin(${target} ${ARGN})
    if(JOURNEYMAN_SANITIZER)
        target_link_options(${target} PRIVATE LINKER:-z,undefs)
    endif()
endfunction()

# journeyman_plugin(NAME SOURCES ... [LIBRARIES ...]): a shipped plugin, as target NAME_plugin.
function(journeyman_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    journeyman_add_own_plugin(${name}_plugin ${arg_SOURCES})
    target_link_libraries(${name}_plugin PRIVATE ${arg_LIBRARIES})
    set_target_properties(${name}_plugin PROPERTIES
        OUTPUT_NAME ${name}
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${JOURNEYMAN_PLUGIN_DIR})
    journeyman_install(${name}_plugin ${JOURNEYMAN_PLUGIN_DIR})
    add_dependencies(plugins ${name}_plugin)
endfunction()
