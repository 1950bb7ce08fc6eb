find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -c "import nanobind; print(nanobind.__path__[0])"
    OUTPUT_VARIABLE nanobind OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(Python_EXECUTABLE ${Python_EXECUTABLE} CACHE FILEPATH "The Python to build the module for")

set(site_packages lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages)
set(built_package ${PROJECT_BINARY_DIR}/${site_packages}/journeyman)
# A wheel's package holds the whole installation.
if(SKBUILD)
    set(installed_package .)
else()
    set(installed_package ${site_packages}/journeyman)
endif()

# The module for the Python of these headers. nanobind's own CMake functions serve only one Python
# in a build, and the wheel needs two.
function(journeyman_python_module target headers suffix)
    add_library(${target}_nanobind STATIC EXCLUDE_FROM_ALL ${nanobind}/src/nb_combined.cpp)
    target_include_directories(${target}_nanobind SYSTEM PUBLIC
        ${nanobind}/include ${nanobind}/ext/robin_map/include ${headers})
    target_compile_definitions(${target}_nanobind PUBLIC NB_DOMAIN=journeyman
        $<$<STREQUAL:${suffix},abi3>:Py_LIMITED_API=0x030C0000>)
    target_compile_options(${target}_nanobind PRIVATE -O1 -w -fno-strict-aliasing)
    set_target_properties(${target}_nanobind PROPERTIES UNITY_BUILD OFF)

    file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
    add_library(${target} MODULE ${sources})
    target_include_directories(${target} PRIVATE .)
    target_compile_options(${target} PRIVATE -O1)
    target_link_libraries(${target} PRIVATE host_cli representations ${target}_nanobind)
    target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
    set_target_properties(${target} PROPERTIES
        PREFIX "" OUTPUT_NAME _native SUFFIX .${suffix}.so LIBRARY_OUTPUT_DIRECTORY ${built_package})
    journeyman_install(${target} ${installed_package})
endfunction()

# One module serves 3.12 and all later versions.
if(Python_VERSION VERSION_LESS 3.12)
    journeyman_python_module(python "${Python_INCLUDE_DIRS}" ${Python_SOABI})
else()
    journeyman_python_module(python "${Python_INCLUDE_DIRS}" abi3)
endif()

set(JOURNEYMAN_PYTHON_311_HEADERS "" CACHE PATH "For the target python_311, which the wheel holds")
if(JOURNEYMAN_PYTHON_311_HEADERS)
    journeyman_python_module(python_311 ${JOURNEYMAN_PYTHON_311_HEADERS} cpython-311-x86_64-linux-gnu)
endif()

file(GLOB package_files CONFIGURE_DEPENDS journeyman/*.py journeyman/*.pyi journeyman/py.typed)
file(GLOB old_links ${built_package}/*.py)
file(REMOVE ${old_links} ${built_package}/py.typed)
file(MAKE_DIRECTORY ${built_package})
foreach(file IN LISTS package_files)
    cmake_path(GET file FILENAME name)
    file(CREATE_LINK ${file} ${built_package}/${name} SYMBOLIC)
endforeach()
install(FILES ${package_files} DESTINATION ${installed_package})

configure_file(journeyman-python.in ${PROJECT_BINARY_DIR}/bin/journeyman-python @ONLY
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
install(PROGRAMS ${PROJECT_BINARY_DIR}/bin/journeyman-python DESTINATION bin)
