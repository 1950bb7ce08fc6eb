journeyman_test(tour_domains
    SOURCES motsp_test.cpp tsp_test.cpp
    LIBRARIES tour nlohmann_json::nlohmann_json
    DEPENDS journeyman tsp_plugin motsp_plugin anneal_plugin memetic_plugin pls_plugin)
