find_package(GTest CONFIG REQUIRED)
find_package(benchmark CONFIG REQUIRED)
include(GoogleTest)

add_custom_target(tests)
add_custom_target(benchmarks)

# journeyman_test(NAME SOURCES ... [LIBRARIES ...] [DEPENDS ...]): the program NAME_test. Test code
# is not optimised, since it compiles in half the time; the libraries that it tests are.
function(journeyman_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;DEPENDS")
    add_executable(${name}_test ${arg_SOURCES})
    target_compile_options(${name}_test PRIVATE -O0 -fPIC)  # As the precompiled header was.
    target_precompile_headers(${name}_test REUSE_FROM test_support)
    target_link_libraries(${name}_test PRIVATE
        ${arg_LIBRARIES} test_support GTest::gmock GTest::gtest_main)
    set_target_properties(${name}_test PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    if(arg_DEPENDS)
        add_dependencies(${name}_test ${arg_DEPENDS})
    endif()
    gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
    add_dependencies(tests ${name}_test)
endfunction()

# journeyman_fixture(NAME SOURCE FOLDER folder FOR target): a plugin for that test, in that folder of
# build/tests, as target NAME_fixture. It is in the oldest languages that the SDK promises.
function(journeyman_fixture name source)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "FOLDER;FOR" "")
    journeyman_add_own_plugin(${name}_fixture ${source})
    target_compile_options(${name}_fixture PRIVATE -O0)
    set_target_properties(${name}_fixture PROPERTIES
        OUTPUT_NAME ${name}
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/${arg_FOLDER}
        C_EXTENSIONS OFF
        CXX_STANDARD 17)
    add_dependencies(${arg_FOR} ${name}_fixture)
endfunction()

# journeyman_script_test(NAME SCRIPT): a script that begins with support/script.sh.
function(journeyman_script_test name script)
    add_test(NAME ${name}
        COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
    add_dependencies(tests journeyman plugins)
endfunction()

# journeyman_benchmark(NAME SOURCES ... [LIBRARIES ...]): the program build/bench/NAME.
function(journeyman_benchmark name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name}_bench ${arg_SOURCES})
    target_link_libraries(${name}_bench PRIVATE
        ${arg_LIBRARIES} test_support benchmark::benchmark_main)
    set_target_properties(${name}_bench PROPERTIES
        OUTPUT_NAME ${name}
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
    add_dependencies(benchmarks ${name}_bench)
endfunction()

journeyman_add_subdirectories(.)
foreach(group plugins domains experts learners bench)
    journeyman_add_subdirectories(${group})
endforeach()
