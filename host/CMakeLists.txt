find_package(SQLite3 REQUIRED)
if(NOT TARGET SQLite3::SQLite3)  # Its name before CMake 4.3.
    add_library(SQLite3::SQLite3 ALIAS SQLite::SQLite3)
endif()
find_package(indicators CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)

# Each folder is a library, and may use only those that it names here.
function(journeyman_host_library folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(folder STREQUAL api)
        file(GLOB sources CONFIGURE_DEPENDS api/*/*.cpp)
    endif()
    add_library(host_${folder} STATIC ${sources})
    target_include_directories(host_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} api)
    target_link_libraries(host_${folder} PUBLIC ${ARGN})
    # Only these have inner loops; the rest compiles faster with less optimisation.
    if(NOT folder MATCHES "search|analysis|statistics")
        target_compile_options(host_${folder} PRIVATE
            $<$<CONFIG:Release>:$<IF:$<BOOL:${JOURNEYMAN_SANITIZER}>,-O0,-O1>>)
        journeyman_compile_together(host_${folder})
        if(folder STREQUAL common)
            target_precompile_headers(host_common PRIVATE prelude.hpp)
        else()
            target_precompile_headers(host_${folder} REUSE_FROM host_common)
        endif()
    endif()
endfunction()

journeyman_host_library(common tables fmt::fmt nlohmann_json::nlohmann_json Boost::headers)
journeyman_host_library(analysis host_common)
journeyman_host_library(loader host_common ${CMAKE_DL_LIBS})
journeyman_host_library(search host_loader host_analysis Threads::Threads)
journeyman_host_library(store host_search SQLite3::SQLite3)
journeyman_host_library(statistics Boost::headers)
journeyman_host_library(comparison host_statistics host_store)
journeyman_host_library(report host_comparison)
journeyman_host_library(fronts host_search)
journeyman_host_library(exchange host_fronts host_store)
journeyman_host_library(plans host_fronts host_store tomlplusplus::tomlplusplus)
journeyman_host_library(workforce host_common Threads::Threads)
journeyman_host_library(experiment host_plans host_workforce)
journeyman_host_library(api host_experiment host_report)
journeyman_host_library(conformance host_api)
journeyman_host_library(cli
    host_conformance
    host_exchange
    Boost::program_options
    hwy::hwy
    indicators::indicators)

target_compile_definitions(host_common PUBLIC JOURNEYMAN_VERSION="${PROJECT_VERSION}")
set_source_files_properties(cli/version.cpp PROPERTIES
    COMPILE_DEFINITIONS JOURNEYMAN_BACK_ENDS="$<JOIN:$<TARGET_PROPERTY:plugins,BACK_ENDS>,$<COMMA>>")
target_compile_definitions(host_loader PRIVATE BOOST_DLL_USE_STD_FS)

add_executable(journeyman main.cpp)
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
    add_executable(journeyman-mpi mpi/main.cpp mpi/ranks.cpp)
    target_link_libraries(journeyman-mpi PRIVATE host_cli MPI::MPI_CXX)
    set_target_properties(journeyman-mpi PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    journeyman_install(journeyman-mpi bin)
endif()
