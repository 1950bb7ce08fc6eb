journeyman_test(verdict_inference SOURCES verdict_inference_test.cpp LIBRARIES verdict_inference)

# A JVM uses signals and memory in ways that the sanitizers report.
if(NOT TARGET jvm OR JOURNEYMAN_SANITIZER)
    return()
endif()
file(GLOB examples CONFIGURE_DEPENDS example/*.java)
file(GLOB stand_ins ${PROJECT_SOURCE_DIR}/plugins/java/AbstractClasses/*.java)
journeyman_jar(example_jar ${CMAKE_CURRENT_BINARY_DIR}/example.jar ${examples})
journeyman_jar(stand_in_jar ${CMAKE_CURRENT_BINARY_DIR}/hyflex.jar ${stand_ins})
journeyman_test(java SOURCES java_test.cpp ../experiment/laboratory.cpp
    LIBRARIES host_experiment
    DEPENDS journeyman example_jar stand_in_jar java_domain_plugin java_expert_plugin anneal_plugin
        apprentice_plugin decompose_plugin mix_plugin ovrp_plugin simple_plugin)
target_compile_definitions(java_test PRIVATE JDK="${JOURNEYMAN_JDK}")
