find_package(nlohmann_json CONFIG REQUIRED)
journeyman_test(experts_program SOURCES experts_test.cpp LIBRARIES nlohmann_json::nlohmann_json
    DEPENDS journeyman adaphh_plugin mshh_plugin simple_plugin fsils_plugin tsils_plugin sshh_plugin
        rate_anneal_plugin memetic_plugin ovrp_plugin tsp_plugin)
