#include "cnh/library.hpp"

#include "cnh/cpu/backend.hpp"
#include "cnh/cuda/backend.hpp"
#include "cnh/torch/backend.hpp"
#include "cnh/torch/trainer.hpp"
#include "cnh/training/train.hpp"

bool cnh_has_cuda() { return !cnh::cuda::obstacle(); }

void cnh_library_backend(const cnh::Model& model, bool fused, cnh::Device device,
                         cnh::Backend& backend) {
    backend = [make =
                   fused ? cnh::cuda::backend(model, device) : cnh::torch::backend(model, device)] {
        cnh::torch::use_threads(1);  // The host owns the threads.
        return make();
    };
}

void cnh_train(cnh::Method method, const jm::Training& training) {
    const jm::Settings settings = training.settings();
    const jm::Practice practice(training);
    const bool labelled = method == cnh::Method::cnh && settings.has("labels");
    if (labelled && (practice.given() > 0 || practice.generates())) {
        throw jm::BadInput("labels bring their own instances; leave out --domain and --instances");
    }
    const auto source =
        labelled ? cnh::stored_source(settings.files("labels")) : cnh::domain_source(practice);
    if (method == cnh::Method::cnh && settings.has("export")) {
        cnh::export_labels(training, *source, settings.integer("export"));
    } else {
        cnh::train(method, training, *source,
                   [](const cnh::Model& model) { return cnh::cpu::backend(model); });
    }
}
