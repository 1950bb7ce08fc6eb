find_package(SQLite3 REQUIRED)
if(NOT TARGET SQLite3::SQLite3)  # Its name before CMake 4.3.
    add_library(SQLite3::SQLite3 ALIAS SQLite::SQLite3)
endif()
find_package(indicators CONFIG REQUIRED)
find_package(toml11 4 CONFIG REQUIRED)

# The library host_NAME, of the files under LAYER/FOLDER. Each layer is an include root, so a file
# cannot include one from a layer that its library does not link.
function(journeyman_host_library name path)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${path}/*.cpp)
    string(REGEX MATCH "^[a-z]+" layer ${path})
    add_library(host_${name} STATIC ${sources})
    target_include_directories(host_${name} PUBLIC ${layer})
    target_link_libraries(host_${name} PUBLIC ${ARGN})
    # Only these have inner loops; the rest compiles faster with less optimisation.
    if(NOT name MATCHES "search|pareto|statistics")
        target_compile_options(host_${name} PRIVATE
            $<$<CONFIG:Release>:$<IF:$<BOOL:${JOURNEYMAN_SANITIZER}>,-O0,-O1>>)
        if(name STREQUAL common)
            target_precompile_headers(host_common PRIVATE prelude.hpp)
        else()
            target_precompile_headers(host_${name} REUSE_FROM host_common)
        endif()
    endif()
endfunction()

# The library `tables`, with an include root that shows no other folder of plugins/.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/plugins/formats ${CMAKE_CURRENT_BINARY_DIR}/include/formats
    SYMBOLIC)
add_library(host_tables INTERFACE)
target_include_directories(host_tables INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/include)
target_link_libraries(host_tables INTERFACE $<LINK_ONLY:tables> Journeyman::sdk fmt::fmt)

journeyman_host_library(common core/common host_tables nlohmann_json::nlohmann_json Boost::headers)
journeyman_host_library(pareto core/pareto host_common)
journeyman_host_library(loader core/loader host_common ${CMAKE_DL_LIBS})
journeyman_host_library(search core/search host_loader host_pareto Threads::Threads)
journeyman_host_library(store core/store host_search SQLite3::SQLite3)

journeyman_host_library(statistics analysis/statistics Boost::headers)
journeyman_host_library(comparison analysis/comparison host_statistics host_store)
journeyman_host_library(figures analysis/figures host_common)
journeyman_host_library(report analysis/report host_comparison host_figures)
journeyman_host_library(fronts analysis/fronts host_figures host_search)
journeyman_host_library(exchange analysis/exchange host_fronts host_store)

journeyman_host_library(plans experiment/plans host_fronts toml11::toml11)
journeyman_host_library(workers experiment/workers host_common Threads::Threads)
journeyman_host_library(scheduling experiment/scheduling host_plans host_store host_workers)

journeyman_host_library(api api host_exchange host_report host_scheduling)
journeyman_host_library(conformance conformance host_api)
journeyman_host_library(cli cli/commands
    host_conformance Boost::program_options hwy::hwy indicators::indicators)

target_compile_definitions(host_common PUBLIC JOURNEYMAN_VERSION="${PROJECT_VERSION}")
set_source_files_properties(cli/commands/version.cpp PROPERTIES
    COMPILE_DEFINITIONS JOURNEYMAN_BACK_ENDS="$<JOIN:$<TARGET_PROPERTY:plugins,BACK_ENDS>,$<COMMA>>")
target_compile_definitions(host_loader PRIVATE BOOST_DLL_USE_STD_FS)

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
    set_target_properties(journeyman-mpi PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    journeyman_install(journeyman-mpi bin)
endif()
