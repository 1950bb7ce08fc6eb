journeyman_test(kit SOURCES commands_test.cpp reader_test.cpp
    LIBRARIES nlohmann_json::nlohmann_json
    DEPENDS journeyman plugins)

# The scripts build these with the system's compiler. Here they meet our warnings and checks.
foreach(example domain/plugin.cpp front_domain/plugin.cpp expert/plugin.cpp learner/plugin.cpp
        c_expert/plugin.c)
    cmake_path(GET example PARENT_PATH name)
    journeyman_fixture(my_${name} ${PROJECT_SOURCE_DIR}/share/templates/${example}
        FOLDER templates FOR kit_test)
endforeach()

journeyman_script_test(Kit.NewProjectsBuildAndPassTheirCheck projects_test.sh)
journeyman_script_test(Kit.PluginsBuiltWithoutCMakeAreSeparateAndChecked plain_compiler_test.sh)
journeyman_script_test(Kit.CompletionKnowsCommandsOptionsAndPlugins completion_test.sh)
if(JOURNEYMAN_TORCH)
    journeyman_script_test(Kit.TheTutorialRuns tutorial_test.sh)
endif()
