#include "apprentice/designs.hpp"
#include "apprentice/paper/training/train.hpp"
#include "apprentice/transfer/training/train.hpp"
#include "neural/trainer_library.hpp"

jm_status journeyman_train(const jm_training* raw, jm_sink error) {
    using namespace apprentice;
    return jm::guard(error, [&] {
        const jm::Training training(*raw);
        if (design_for_training(training.settings(), training.from()) == design::paper) {
            if (training.checkpoint()) {
                throw jm::BadInput(
                    "design=paper keeps no checkpoints to resume from; go on from a model with "
                    "--from");
            }
            paper::train(training);
        } else {
            transfer::train(training);
        }
    });
}
