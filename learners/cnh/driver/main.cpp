// Trains, checks and times CNH with no host. docs/cnh-gpu.md says how to build and use it.
#include <fmt/format.h>

#include <algorithm>

#include "cnh/cuda/backend.hpp"
#include "cnh/driver/checks.hpp"
#include "cnh/driver/training_host.hpp"
#include "cnh/torch/backend.hpp"
#include "cnh/torch/trainer.hpp"

namespace cnh::driver {
namespace {

namespace parameter = jm::parameter;

jm::Parameters trial_parameters(jm::Parameters more) {
    more.insert(
        more.begin(),
        {parameter::file("model", "The model to run."),
         parameter::choice("device", "cuda", "cpu|cuda",
                           "With 'cpu', the kernel's code runs on the processor."),
         parameter::integer("size", "100", 2, max_nodes - 1, "The customers of an instance.")});
    return more;
}

Model model_of(const jm::Settings& settings) {
    if (!settings.has("model")) {
        throw jm::BadInput("name a model, with model=FILE");
    }
    return read_model(settings.file("model"), Method::cnh);
}

Device device_of(const jm::Settings& settings) {
    return settings.string("device") == "cpu" ? Device::cpu : Device::cuda;
}

int train_model(const Arguments& arguments) {
    run_training(arguments);
    return 0;
}

// Says why not, so that a server without the kernel can still try `torch`.
bool kernel_runs(Device device) {
    const auto obstacle = device == Device::cpu ? std::nullopt : cuda::obstacle();
    if (obstacle) {
        fmt::print("cuda is left out: {}\n", *obstacle);
    }
    return !obstacle;
}

bool show(const std::vector<CheckResult>& check_results) {
    for (const CheckResult& check_result : check_results) {
        fmt::print("{:40} {:8.1e}  {} {:.0e}\n", check_result.subject, check_result.error,
                   check_result.passes() ? "within" : "FAILS, beyond", check_result.tolerance);
    }
    return std::ranges::all_of(check_results, &CheckResult::passes);
}

int check_backends(const Arguments& arguments) {
    const jm::Settings settings = arguments.settings();
    const Model model = model_of(settings);
    const Device device = device_of(settings);
    // On fewer nodes, the normalisations of a trained model magnify rounding a thousandfold.
    const std::vector<std::size_t> sizes{10, 33,
                                         static_cast<std::size_t>(settings.integer("size"))};
    const bool plain = show(check_torch(model, device, sizes));
    const bool fused = !kernel_runs(device) || show(check_kernel(model, device, sizes));
    return plain && fused ? 0 : 1;
}

int time_backends(const Arguments& arguments) {
    const jm::Settings settings = arguments.settings();
    const Model model = model_of(settings);
    const Device device = device_of(settings);
    const auto seconds = [&](const Backend& backend) {
        return time_front(backend, model.config.problem, settings.integer("size"),
                          settings.integer("preferences"), settings.integer("repeats"));
    };
    const double plain = seconds(torch::backend(model, device));
    fmt::print("torch {:9.4f} s\n", plain);
    if (kernel_runs(device)) {
        const double fused = seconds(cuda::backend(model, device));
        fmt::print("cuda  {:9.4f} s, {:.1f} times as fast\n", fused, plain / fused);
    }
    return 0;
}

struct Command {
    std::string_view name;
    std::string_view summary;
    jm::Parameters parameters;
    int (*run)(const Arguments&);
};

int run(std::span<const std::string> words) {
    const std::array commands{
        Command{"train", "Trains a model.", training_parameters(), train_model},
        Command{"check",
                "Tests the back ends on the device against the reference on the processor.",
                trial_parameters({}), check_backends},
        Command{"time", "Times the rollouts of one front on both back ends.",
                trial_parameters(
                    {parameter::integer("preferences", "101", 2, 5000, "Of the front."),
                     parameter::integer("repeats", "5", 1, 1000, "The median of so many counts.")}),
                time_backends}};
    const bool help = std::ranges::count(words, "--help") + std::ranges::count(words, "help") > 0;
    for (const Command& command : commands) {
        if (!help && !words.empty() && words.front() == command.name) {
            torch::use_threads(1);
            return command.run(Arguments(command.parameters, words.subspan(1)));
        }
    }
    for (const Command& command : commands) {
        fmt::print(help ? stdout : stderr, "cnh-driver {} KEY=VALUE...\n{}\n{}\n", command.name,
                   command.summary, describe(command.parameters));
    }
    return help ? 0 : 2;
}

}  // namespace
}  // namespace cnh::driver

int main(int count, char** words) {
    try {
        return cnh::driver::run(std::vector<std::string>(words + 1, words + count));
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "cnh-driver: %s\n", failure.what());
        return dynamic_cast<const jm::BadInput*>(&failure) != nullptr ? 2 : 3;
    }
}
