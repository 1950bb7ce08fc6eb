journeyman_test(compatibility
    SOURCES compatibility_test.cpp
    LIBRARIES host_store
    DEPENDS journeyman plugins)
target_compile_definitions(compatibility_test PRIVATE RELEASED="${CMAKE_CURRENT_SOURCE_DIR}/v1/")

# The released plugins, built from the headers of their day and from today's.
foreach(source domain.cpp expert.cpp learner.cpp c_expert.c)
    cmake_path(GET source STEM name)
    journeyman_fixture(v1_${name} v1/plugins/${source} FOLDER v1/then FOR compatibility_test)
    target_include_directories(v1_${name}_fixture BEFORE PRIVATE v1/include)
    journeyman_fixture(v1_${name}_rebuilt v1/plugins/${source} FOLDER v1/now FOR compatibility_test)
endforeach()

journeyman_script_test(Compatibility.TheAbiOnlyGrows abi_test.sh)
journeyman_script_test(Compatibility.HeadersAreC11AndCxx17 headers_test.sh)
