journeyman_test(anneal
    SOURCES anneal_test.cpp
    LIBRARIES nlohmann_json::nlohmann_json
    DEPENDS journeyman anneal_plugin memetic_plugin ovrp_plugin cvrp_plugin tsp_plugin)
