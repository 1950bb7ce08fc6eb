find_package(SQLite3 REQUIRED)
if(NOT TARGET SQLite3::SQLite3)  # Its name before CMake 4.3.
    add_library(SQLite3::SQLite3 ALIAS SQLite::SQLite3)
endif()
find_package(indicators CONFIG REQUIRED)

# The library host_NAME, of the files under FOLDERS of a layer. Each layer is an include root, so a
# file cannot include one from a layer that its library does not link. A library is one unit, and
# there are few, since each compiles the templates of JSON and fmt anew.
function(journeyman_host_library name layer)
    cmake_parse_arguments(PARSE_ARGV 2 arg "OPTIMISED" "" "FOLDERS;LIBRARIES")
    list(TRANSFORM arg_FOLDERS REPLACE ".+" "${layer}/\\0/*.cpp")
    file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
    add_library(host_${name} STATIC ${sources})
    target_include_directories(host_${name} PUBLIC ${layer})
    target_link_libraries(host_${name} PUBLIC ${arg_LIBRARIES})
    if(NOT arg_OPTIMISED)
        journeyman_host_settings(host_${name})
    endif()
endfunction()

# For code without inner loops.
function(journeyman_host_settings target)
    journeyman_optimise_less(${target})
    target_compile_options(${target} PRIVATE $<$<BOOL:${JOURNEYMAN_SANITIZER}>:-O0>)
    if(target STREQUAL host_common)
        target_precompile_headers(host_common PRIVATE prelude.hpp)
    else()
        target_precompile_headers(${target} REUSE_FROM host_common)
    endif()
endfunction()

# The library `tables`, with an include root that shows no other folder of plugins/.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/plugins/formats ${CMAKE_CURRENT_BINARY_DIR}/include/formats
    SYMBOLIC)
add_library(host_tables INTERFACE)
target_include_directories(host_tables INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/include)
target_link_libraries(host_tables INTERFACE $<LINK_ONLY:tables> Journeyman::sdk fmt::fmt)

journeyman_host_library(common core FOLDERS common loader
    LIBRARIES host_tables nlohmann_json::nlohmann_json Boost::headers ${CMAKE_DL_LIBS})
journeyman_host_library(search core OPTIMISED FOLDERS pareto search
    LIBRARIES host_common Threads::Threads)
journeyman_host_library(store core FOLDERS store LIBRARIES host_search SQLite3::SQLite3)
journeyman_host_library(statistics analysis OPTIMISED FOLDERS statistics LIBRARIES Boost::headers)
journeyman_host_library(analysis analysis FOLDERS comparison exchange figures fronts report
    LIBRARIES host_statistics host_store)
journeyman_host_library(experiment experiment FOLDERS *
    LIBRARIES host_analysis $<LINK_ONLY:toml>)
journeyman_host_library(api api FOLDERS * LIBRARIES host_experiment)
journeyman_host_library(conformance conformance FOLDERS * LIBRARIES host_api)
journeyman_host_library(cli cli FOLDERS commands
    LIBRARIES host_conformance Boost::program_options hwy::hwy indicators::indicators)

target_compile_definitions(host_common PUBLIC
    JOURNEYMAN_VERSION="${PROJECT_VERSION}" BOOST_DLL_USE_STD_FS)
target_compile_definitions(host_cli PRIVATE
    JOURNEYMAN_BACK_ENDS="$<JOIN:$<TARGET_PROPERTY:plugins,BACK_ENDS>,$<COMMA>>")

add_executable(journeyman cli/main.cpp)
target_link_libraries(journeyman PRIVATE host_cli)
set_target_properties(journeyman PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
journeyman_install(journeyman bin)

if(JOURNEYMAN_MPI)
    set_property(TARGET plugins APPEND PROPERTY BACK_ENDS mpi)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI REQUIRED COMPONENTS CXX)
    # The search path of MPI's compiler wrapper would go before the installation's own.
    string(REGEX REPLACE "-Wl,-rpath( -Wl,|[,=])[^ ]+" "" mpi_flags "${MPI_CXX_LINK_FLAGS}")
    set_target_properties(MPI::MPI_CXX PROPERTIES INTERFACE_LINK_OPTIONS "SHELL:${mpi_flags}")
    add_executable(journeyman-mpi cli/mpi/main.cpp cli/mpi/ranks.cpp)
    target_link_libraries(journeyman-mpi PRIVATE host_cli MPI::MPI_CXX)
    journeyman_optimise_less(journeyman-mpi)
    set_target_properties(journeyman-mpi PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    journeyman_install(journeyman-mpi bin)
endif()

if(JOURNEYMAN_MODULE)
    add_subdirectory(python)
endif()
