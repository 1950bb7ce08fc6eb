#include "cnh/library.hpp"

#include "cnh/cpu/backend.hpp"
#include "cnh/cuda/backend.hpp"
#include "cnh/torch/backend.hpp"
#include "cnh/torch/trainer.hpp"
#include "cnh/training/train.hpp"
#include "neural/trainer_library.hpp"

bool cnh_has_cuda() { return !cnh::cuda::obstacle(); }

void cnh_library_backend(const cnh::Model& model, bool fused, cnh::Device device,
                         cnh::Backend& backend) {
    backend = [make =
                   fused ? cnh::cuda::backend(model, device) : cnh::torch::backend(model, device)] {
        cnh::torch::use_threads(1);  // The host owns the threads.
        return make();
    };
}

jm_status journeyman_train(const jm_training* raw, jm_sink error) {
    return jm::guard(error, [&] {
        const jm::Training training(*raw);
        const jm::Settings settings = training.settings();
        const jm::Practice practice(training);
        if (settings.has("labels") && (practice.given() > 0 || practice.generates())) {
            throw jm::BadInput(
                "labels bring their own instances; leave out --domain and --instances");
        }
        const auto source = settings.has("labels") ? cnh::stored_source({settings.file("labels")})
                                                   : cnh::domain_source(practice);
        if (settings.has("export")) {
            cnh::export_labels(training, *source, settings.integer("export"));
        } else {
            cnh::train(training, *source,
                       [](const cnh::Model& model) { return cnh::cpu::backend(model); });
        }
    });
}
