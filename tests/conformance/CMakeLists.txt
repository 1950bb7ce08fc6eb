journeyman_test(conformance
    SOURCES conformance_test.cpp
    LIBRARIES nlohmann_json::nlohmann_json
    DEPENDS journeyman plugins)
journeyman_fixture(flawed_domain flawed_domain.cpp FOLDER flawed FOR conformance_test)
journeyman_fixture(flawed_learner flawed_learner.cpp FOLDER flawed FOR conformance_test)

add_test(NAME Conformance.EveryShippedPluginPasses COMMAND journeyman plugins check --all)
# Only the two plugins `java` cannot be set up without options.
set_tests_properties(Conformance.EveryShippedPluginPasses PROPERTIES
    FAIL_REGULAR_EXPRESSION " '[^j][^']*'\n  skipped +(loads|searches) ")
