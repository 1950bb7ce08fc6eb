find_package(nlohmann_json CONFIG REQUIRED)

journeyman_test(routing_domains SOURCES columns_test.cpp instances_test.cpp solutions_test.cpp
    LIBRARIES nlohmann_json::nlohmann_json
    DEPENDS journeyman anneal_plugin memetic_plugin cvrp_plugin ovrp_plugin simple_plugin)

journeyman_test(vrptw SOURCES vrptw_test.cpp windows_test.cpp
    LIBRARIES nlohmann_json::nlohmann_json
    DEPENDS journeyman anneal_plugin cvrp_plugin simple_plugin vrptw_plugin)

journeyman_test(fleets SOURCES fleets_test.cpp
    LIBRARIES nlohmann_json::nlohmann_json
    DEPENDS journeyman anneal_plugin pls_plugin cvrp_plugin ovrp_plugin vrptw_plugin mocvrp_plugin
        tsp_plugin)
journeyman_script_test(Fleets.TheWorkedExampleRuns example_test.sh)

journeyman_test(layouts SOURCES layouts_test.cpp
    LIBRARIES nlohmann_json::nlohmann_json
    DEPENDS journeyman anneal_plugin pls_plugin cvrp_plugin ovrp_plugin vrptw_plugin mocvrp_plugin
        tsp_plugin motsp_plugin)
