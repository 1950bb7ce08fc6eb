// The conditional neural heuristic of Fan et al. (2024). docs/cnh.md lists what follows their
// program rather than their paper, and what is ours.
#include <fmt/format.h>

#include <filesystem>

#include "cnh/cpu/backend.hpp"
#include "cnh/cpu/bfloat.hpp"
#include "cnh/library.hpp"
#include "cnh/sweep.hpp"
#include "cnh/training/recipe.hpp"
#include "evolution/weights.hpp"
#include "journeyman/learner.hpp"
#include "neural/trainer_library.hpp"

namespace cnh {
namespace {

namespace parameter = jm::parameter;

Model model_for(const jm::SolverRequest& request) {
    const Problem posed{request.brief.granted("demands"), request.brief.objective_count()};
    if (!request.model) {
        throw jm::BadInput(fmt::format(
            "cnh has no model for {}; 'train cnh' makes one for two or three objectives, and "
            "--model FILE names it",
            posed.describe()));
    }
    neural::ModelFile file = neural::read_model(*request.model, learner_name);
    Model model = take_model(file, request.model->name);
    if (model.config.problem != posed) {
        throw jm::BadInput(fmt::format("{}: the model is for {}, and the granted features show {}",
                                       request.model->name, model.config.problem.describe(),
                                       posed.describe()));
    }
    neural::require_suitable(file.card, request.model->name, request.brief);
    return model;
}

// Asking LibTorch takes seconds, so the build and the device file of Linux or WSL are asked first.
bool has_cuda() {
    return CNH_CUDA_BUILD &&
           (std::filesystem::exists("/dev/nvidiactl") || std::filesystem::exists("/dev/dxg")) &&
           neural::trainer_function<decltype(cnh_has_cuda)>(learner_name, "cnh_has_cuda")();
}

Backend backend_for(const Model& model, const jm::Settings& settings) {
    const auto device = settings.choice<Device>("device");
    std::string_view name = settings.string("backend");
    if (name == "auto") {
        name = device == Device::cuda ||
                       (device == Device::automatic && !settings.given("precision") && has_cuda())
                   ? "cuda"
                   : "cpu";
    }
    if (name != "cpu") {
        if (settings.string("precision") == "bfloat16") {
            throw jm::BadInput("precision=bfloat16 needs backend=cpu");
        }
        Backend backend;
        neural::trainer_function<decltype(cnh_library_backend)>(
            learner_name, "cnh_library_backend")(model, name == "cuda", device, backend);
        return backend;
    }
    if (device == Device::cuda) {
        throw jm::BadInput("backend=cpu cannot run on device=cuda; leave one of them out");
    }
    const std::string_view precision = settings.string("precision");
    return cpu::backend(model, precision == "auto" ? cpu::has_bfloat16() : precision == "bfloat16");
}

class Cnh {
public:
    static jm::SolverAbout about() {
        return {
            .plugin =
                {learner_name,
                 "Builds a front with a neural network, one preference at a time",
                 {parameter::choice(
                      "backend", "auto", "auto|torch|cpu|cuda",
                      "What computes the network. 'auto' takes 'cuda' where it can run, and "
                      "otherwise the tuned 'cpu'; 'torch' is the reference."),
                  parameter::choice(
                      "device", "auto", device_choices,
                      "Where 'torch' and 'cuda' compute. 'auto' takes a GPU if there is one; "
                      "'cuda' runs on the processor only if told to, as a slow check."),
                  parameter::choice("precision", "auto", "auto|float|bfloat16",
                                    "Of the products in 'cpu'. 'auto' takes bfloat16 where the "
                                    "processor has it."),
                  parameter::integer("preferences", "101", 2, 5000,
                                     "How many weight vectors. Three objectives take the next "
                                     "whole lattice, so 101 gives 105."),
                  parameter::integer("starts", "", 1, max_nodes,
                                     "The rollouts for each preference. By default one from every "
                                     "customer, and fewer beyond 200 customers."),
                  parameter::boolean("augment", false,
                                     "Also solve mirror images: 64 for tours, 8 for routes."),
                  parameter::boolean(
                      "reflect", true,
                      "Without augment, each preference sees the instance in another "
                      "reflection or rotation, which takes no more time."),
                  parameter::choice("keep", "all", "all|best",
                                    "Every non-dominated rollout, or as in the paper only each "
                                    "preference's best.")}},
            .traits = JM_MULTI_OBJECTIVE | JM_CONSTRUCTIVE | JM_FINISHES,
            .required = "coordinates|" JM_FEATURE_SEQUENCES,
            .wanted = "demands|capacity",
            .children = teacher_name};
    }

    static jm::Parameters training_parameters() {
        jm::Parameters all = recipe_parameters();
        all.push_back(parameter::integer(
            "export", "", 1, 1e6,
            "Trains nothing, and writes so many batches of labelled instances, for 'labels'."));
        return all;
    }
    static void train(jm::Training& training) { neural::train_in_library(learner_name, training); }

    explicit Cnh(const jm::SolverRequest& request) {
        const jm::Settings& settings = request.settings;
        const Model model = model_for(request);
        options_ = {
            model.config.scalarisation,
            evolution::lattice(model.config.problem.objectives, settings.integer("preferences")),
            static_cast<std::size_t>(settings.integer("starts")),
            settings.boolean("augment"),
            settings.boolean("reflect"),
            settings.string("keep") == "all"};
        backend_ = backend_for(model, settings);
    }

    void run(jm::Search& search) const { sweep(search, backend_, options_); }

private:
    Options options_;
    Backend backend_;
};

}  // namespace
}  // namespace cnh

JOURNEYMAN_LEARNER(cnh::Cnh)
