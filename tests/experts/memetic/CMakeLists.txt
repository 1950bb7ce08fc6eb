journeyman_test(memetic
    SOURCES memetic_test.cpp
    LIBRARIES nlohmann_json::nlohmann_json
    DEPENDS journeyman anneal_plugin memetic_plugin cvrp_plugin tsp_plugin)
