journeyman_test(conformance
    SOURCES conformance_test.cpp
    LIBRARIES nlohmann_json::nlohmann_json
    DEPENDS journeyman plugins)
journeyman_fixture(flawed_domain flawed_domain.cpp FOLDER flawed FOR conformance_test)
journeyman_fixture(flawed_learner flawed_learner.cpp FOLDER flawed FOR conformance_test)

add_test(NAME Conformance.EveryShippedPluginPasses COMMAND journeyman plugins check --all)
# Only the two plugins `java` need options, and `drl-moa` and `ml-dam` a model.
set_tests_properties(Conformance.EveryShippedPluginPasses PROPERTIES TIMEOUT 600
    FAIL_REGULAR_EXPRESSION " '([^jdm]|d[^r]|m[^l])[^']*'\n  skipped +(loads|searches) ")
