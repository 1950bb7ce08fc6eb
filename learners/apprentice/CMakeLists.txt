journeyman_library(apprentice
    SOURCES
        designs.cpp
        paper/model.cpp
        paper/policy.cpp
        paper/searcher.cpp
        transfer/feature_extractor.cpp
        transfer/arm_statistics.cpp
        transfer/model.cpp
        transfer/network.cpp
        transfer/action_space.cpp
        transfer/policy.cpp
        transfer/chain.cpp
        transfer/constraint_handler.cpp
        transfer/cooperation.cpp
        transfer/population.cpp
        transfer/searcher.cpp
        transfer/untrained.cpp
    LIBRARIES neural fmt::fmt)
journeyman_plugin(apprentice SOURCES plugin.cpp LIBRARIES apprentice)

if(JOURNEYMAN_TORCH)
    journeyman_library(apprentice_training
        SOURCES
            classifier_json.cpp
            paper/training/cross_validation.cpp
            paper/training/fit.cpp
            paper/training/training_data.cpp
            paper/training/report.cpp
            paper/training/samples.cpp
            paper/training/torch_perceptron.cpp
            paper/training/train.cpp
            transfer/training/evaluator.cpp
            transfer/training/examples.cpp
            transfer/training/imitation.cpp
            transfer/training/report.cpp
            transfer/training/instance_split.cpp
            transfer/training/torch_network.cpp
            transfer/training/train.cpp
            transfer/training/evolution_strategy.cpp
            transfer/training/matches.cpp
            transfer/training/search_space.cpp
            transfer/training/variation.cpp
        LIBRARIES apprentice)
    target_link_libraries(apprentice_training PRIVATE libtorch nlohmann_json::nlohmann_json Threads::Threads)
    journeyman_optimise_less(apprentice_training)
    journeyman_trainer(apprentice SOURCES trainer.cpp LIBRARIES apprentice_training)
endif()
