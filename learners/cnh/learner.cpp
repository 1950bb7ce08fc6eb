#include "cnh/learner.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "cnh/baselines/networks.hpp"
#include "cnh/cpu/backend.hpp"
#include "cnh/cpu/bfloat.hpp"
#include "cnh/library.hpp"
#include "neural/trainer_library.hpp"

namespace cnh {
namespace {

// All four learners have one library.
template <class Function>
Function& library_function(const char* name) {
    return neural::trainer_function<Function>(learner_name(Method::cnh), name);
}

Model model_for(Method method, const jm::SolverRequest& request) {
    const Problem posed{request.brief.granted("demands"), request.brief.objective_count()};
    if (!request.model) {
        throw jm::BadInput(fmt::format(
            "{0} has no model for {1}; 'train {0}' makes one for two or three objectives, and "
            "--model FILE names it",
            learner_name(method), posed.describe()));
    }
    neural::ModelFile file = neural::read_model(*request.model, learner_name(method));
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
           library_function<decltype(cnh_has_cuda)>("cnh_has_cuda")();
}

MakeBackend chosen_backend(const jm::Settings& settings) {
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
        return [fused = name == "cuda", device](const Model& model) {
            Backend backend;
            library_function<decltype(cnh_library_backend)>("cnh_library_backend")(model, fused,
                                                                                   device, backend);
            return backend;
        };
    }
    if (device == Device::cuda) {
        throw jm::BadInput("backend=cpu cannot run on device=cuda; leave one of them out");
    }
    const std::string_view precision = settings.string("precision");
    return [bfloat16 = precision == "auto" ? cpu::has_bfloat16() : precision == "bfloat16"](
               const Model& model) { return cpu::backend(model, bfloat16); };
}

constexpr std::array summaries{
    "Builds a front with a neural network, one preference at a time",
    "A baseline for cnh, whose hypernetwork makes the decoder from the preference",
    "A baseline for cnh, which hands a network on from each preference to the next",
    "A baseline for cnh, which fine-tunes a Reptile meta-model for each preference"};

}  // namespace

jm::SolverAbout about(Method method) {
    namespace parameter = jm::parameter;
    return {
        .plugin =
            {learner_name(method),
             summaries.at(static_cast<std::size_t>(method)),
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
              parameter::boolean("reflect", true,
                                 "Without augment, each preference sees the instance in another "
                                 "reflection or rotation, which takes no more time."),
              parameter::choice("keep", "all", "all|best",
                                "Every non-dominated rollout, or as in the paper only each "
                                "preference's best.")}},
        .traits = JM_MULTI_OBJECTIVE | JM_CONSTRUCTIVE | JM_FINISHES,
        .required = "coordinates|" JM_FEATURE_SEQUENCES,
        .wanted = "demands|capacity",
        .children = method == Method::cnh ? teacher_name : ""};
}

jm::Parameters training_parameters(Method method) {
    jm::Parameters all = recipe_parameters(method);
    if (method == Method::cnh) {
        all.push_back(jm::parameter::integer(
            "export", "", 1, 1e6,
            "Trains nothing, and writes so many batches of labelled instances, for 'labels'."));
    }
    return all;
}

void train_in_library(Method method, const jm::Training& training) {
    library_function<decltype(cnh_train)>("cnh_train")(method, training);
}

Solver::Solver(Method method, const jm::SolverRequest& request) {
    const jm::Settings& settings = request.settings;
    Model model = model_for(method, request);
    options_ = {
        model.config.scalarisation,
        evolution::lattice(model.config.problem.objectives, settings.integer("preferences")),
        static_cast<std::size_t>(settings.integer("starts")),
        settings.boolean("augment"),
        settings.boolean("reflect"),
        settings.string("keep") == "all"};
    backend_ = backend_of(std::move(model), chosen_backend(settings));
}

}  // namespace cnh
