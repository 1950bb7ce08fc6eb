journeyman_test(host
    SOURCES harness.cpp barrier_test.cpp search_test.cpp store_test.cpp training_test.cpp
            library_test.cpp program_test.cpp in_memory_test.cpp
    LIBRARIES host_api
    DEPENDS journeyman simple_plugin tsp_plugin cvrp_plugin)
target_compile_definitions(host_test PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

# The test programs find these as the real program finds its own.
journeyman_fixture(pegs fixtures/pegs.cpp FOLDER ${JOURNEYMAN_PLUGIN_DIR} FOR host_test)
journeyman_fixture(pry fixtures/pry.c FOLDER ${JOURNEYMAN_PLUGIN_DIR} FOR host_test)
foreach(flaw IN ITEMS newer_major newer_minor no_entry no_table crashes)
    string(TOUPPER ${flaw} macro)
    journeyman_fixture(${flaw} fixtures/broken.c FOLDER broken FOR host_test)
    target_compile_definitions(${flaw}_fixture PRIVATE ${macro})
endforeach()
