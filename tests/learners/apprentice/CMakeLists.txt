journeyman_test(apprentice
    SOURCES paper/policy_test.cpp transfer/model_test.cpp transfer/search_test.cpp
        transfer/repertoire_test.cpp
    LIBRARIES apprentice scripted_search)

if(JOURNEYMAN_TORCH)
    journeyman_test(apprentice_training
        SOURCES
            paper/recorded_training.cpp
            paper/loop_test.cpp
            paper/samples_test.cpp
            paper/training_test.cpp
            transfer/learning_test.cpp
            transfer/loop_test.cpp
        LIBRARIES apprentice_training nlohmann_json::nlohmann_json
        DEPENDS journeyman apprentice_plugin apprentice_trainer
            ovrp_plugin cvrp_plugin tsp_plugin motsp_plugin flowshop_plugin maxsat_plugin
            adaphh_plugin anneal_plugin memetic_plugin decompose_plugin mshh_plugin simple_plugin
            synthetic-integers_plugin fsils_plugin sshh_plugin tsils_plugin)
endif()
