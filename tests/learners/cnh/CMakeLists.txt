if(JOURNEYMAN_TORCH)
    journeyman_test(cnh
        SOURCES backends_test.cpp baselines_test.cpp examples.cpp solve_test.cpp trainer_test.cpp
            train_test.cpp
        LIBRARIES cnh_driving nlohmann_json::nlohmann_json
        DEPENDS journeyman cnh-driver cnh_plugin cnh_trainer anneal_plugin memetic_plugin mocvrp_plugin
            motsp_plugin pls_plugin tsp_plugin pmoco_plugin drl-moa_plugin ml-dam_plugin)
endif()
